"""Piles to text and back: position text, saved games and pictures."""
