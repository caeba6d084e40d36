"""The Jupyter widget: frames out to the page, requests in from it."""
