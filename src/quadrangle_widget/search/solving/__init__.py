"""The search for a win. It sees the hidden cards."""
