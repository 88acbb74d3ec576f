"""What the engine's coach finds, in the players' words."""
