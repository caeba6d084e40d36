"""What a person typed, as a cell that a spreadsheet leaves as text."""

from __future__ import annotations

import re

# Without it, Excel takes UTF-8 for the local code page.
BYTE_ORDER_MARK = "\ufeff"
_NOT_PLAIN = re.compile(r"^(?=[\W\d_]|(?:true|false)$)|(?<=;)(?= ?[=+@-])", re.IGNORECASE)


def one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\ud800-\udfff]", " ", text).split())


def text_cell(value: object) -> str:
    """An apostrophe keeps a spreadsheet from taking it for a formula, a number or a date.

    One goes after a semicolon too, since some spreadsheets begin a cell there.
    """
    return _NOT_PLAIN.sub("'", one_line(str(value)))


def spreadsheet_file(text: str) -> str:
    """With the mark only where it is needed, since a script may not expect it."""
    return text if text.isascii() else BYTE_ORDER_MARK + text
