"""The wire between Python and the page."""
