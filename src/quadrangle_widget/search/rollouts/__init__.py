"""How sure a chance is: moves played out on shuffles of the hidden cards."""
