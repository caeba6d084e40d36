"""Lessons on the board: a mode for each kind of step, and the panels of progress."""
