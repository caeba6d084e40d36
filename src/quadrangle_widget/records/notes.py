"""Merging a node's comment and marks with those that the records hold, so that neither is lost."""

from __future__ import annotations

from typing import NamedTuple

from ..formats.marks import MAX_MARKS, is_arrow
from ..formats.saved import MAX_COMMENT


class Notes(NamedTuple):
    comment: str = ""
    marks: str = ""


NO_NOTES = Notes()


def merged(stored: Notes, known: Notes, now: Notes) -> Notes:
    """What was `known` to a board has become `now`. Whatever else is `stored` stays."""
    if stored in (known, now):
        return now
    comment, marks = zip(stored, known, now, strict=True)
    return Notes(_merged_comment(*comment), _merged_marks(*(text.split() for text in marks)))


def _merged_comment(stored: str, known: str, now: str) -> str:
    """Line by line, so that to merge the same again adds nothing."""
    # The line ends make sure that only whole lines match.
    lines = f"\n{stored}\n"
    if known and f"\n{known}\n" in lines and stored != now:
        lines = lines.replace(f"\n{known}\n", f"\n{now}\n" if now else "\n", 1)
        return lines[1:-1][-MAX_COMMENT:]
    news = [line for line in now.split("\n") if line and f"\n{line}\n" not in lines]
    return "\n".join([stored, *news])[-MAX_COMMENT:] if stored else now


def _merged_marks(stored: list[str], known: list[str], now: list[str]) -> str:
    marks = dict.fromkeys([*(mark for mark in stored if mark in now or mark not in known), *now])
    arrows = [mark for mark in marks if is_arrow(mark)]
    highlights = [mark for mark in marks if not is_arrow(mark)]
    return " ".join(arrows[-MAX_MARKS:] + highlights[-MAX_MARKS:])
