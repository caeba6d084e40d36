"""The position editor. The game lies untouched beneath it until Play."""
