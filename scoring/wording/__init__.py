"""The engine's codes and numbers in the players' words, in English and German."""
