"""Lessons: positions with a goal, and the built-in course."""
