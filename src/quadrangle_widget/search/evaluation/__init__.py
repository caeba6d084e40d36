"""How good a table is."""
