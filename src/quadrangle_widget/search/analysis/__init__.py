"""What can be said of a whole game."""
