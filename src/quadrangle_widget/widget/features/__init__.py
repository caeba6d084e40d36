"""What a player can do. Each module keeps its requests and its view together."""
