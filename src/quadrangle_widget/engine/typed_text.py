"""What pasting adds to a text without showing."""

from __future__ import annotations

import unicodedata


def visible(text: str) -> str:
    """Without Unicode's format characters: soft hyphens, joiners and marks of direction."""
    if text.isascii():
        return text
    return text.translate({ord(c): None for c in set(text) if unicodedata.category(c) == "Cf"})
