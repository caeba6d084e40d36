"""What a player can do. Each module keeps its requests and its view together.

A request or a panel is known once its module is imported, which `menus.py` does for most.
"""
