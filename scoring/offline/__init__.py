"""What a phone needs to keep a sheet without the server, and how its entries come in afterwards."""
