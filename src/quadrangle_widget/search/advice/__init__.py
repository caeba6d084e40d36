"""Hints, chances and their reasons. Nothing here sees a hidden card."""
