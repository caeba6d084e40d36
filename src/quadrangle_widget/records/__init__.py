"""The player's games, statistics and settings, in SQLite."""
