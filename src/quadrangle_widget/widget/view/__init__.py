"""A position and its moves as the page shows them."""
