"""Writing game text: a header, then moves with (variations), {comments} and [tags]."""

from __future__ import annotations

import re

from .files import checked_size
from .game_text_reader import MAX_NESTING
from .rules_text import rules_lines, text_version
from .saved import MAX_MOVES, Saved, check_size
from .text import write_position

_WIDTH = 72
_DEEPEST_INDENT = 8
# From this depth on, a variation goes on by its largest part. Each further bracket then holds
# at most half of the moves, so no tree can pass the limit.
_FREE_NESTING = MAX_NESTING - MAX_MOVES.bit_length() - 1
# What the reader would take for the comment's end, or tidy away.
_SPECIAL = re.compile(r"[\\{}]|[\x00-\x09\x0b-\x1f\x7f-\x9f]|\A\s|\s\Z|^[^\S\n]|[^\S\n]$", re.M)


def write_game_text(saved: Saved) -> str:
    check_size(len(saved.moves))
    if saved.seed is None:
        header = write_position(saved.rules, saved.start, saved.filled).splitlines()
        header[0] = " ".join(header[0].split())
    else:
        labelled = {"version": text_version(saved.rules), **rules_lines(saved.rules)}
        header = [f"{label}: {value}" for label, value in (labelled | {"deal": saved.seed}).items()]
    lines = [*header, "moves:", *_MoveWriter(saved).lines]
    return checked_size("\n".join(lines) + "\n", "game")


class _MoveWriter:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        # For the start and each move: the moves that follow it, and how many lie below it.
        self._after: list[list[int]] = [[] for _ in range(len(saved.moves) + 1)]
        self._sizes = [1] * len(self._after)
        for index, move in enumerate(saved.moves, 1):
            self._after[move.parent].append(index)
        for index in range(len(saved.moves), 0, -1):
            self._sizes[saved.moves[index - 1].parent] += self._sizes[index]
        opening = " ".join(self._notes(0, saved.comment, saved.marks))
        self.lines = [opening] if opening else []
        if saved.moves:
            self._write_line(self._after[0][0], self._after[0][1:], 1, 0)

    def _write_line(self, index: int, others: list[int], number: int, depth: int) -> None:
        """A move, the `others` that could be played in its place, and all that follows it."""
        indent = "  " * min(depth, _DEEPEST_INDENT)
        opening, fresh_line = "(" if depth else "", True
        while True:
            words = self._words(index, is_variation=bool(opening))
            # A move with variations carries its number, which they repeat.
            if fresh_line or others or len(self.lines[-1]) + len(words) >= _WIDTH:
                self.lines.append(f"{indent}{opening}{number}. {words}")
            else:
                self.lines[-1] += f" {words}"
            for other in others:
                self._write_line(other, [], number, depth + 1)
            opening, fresh_line = "", bool(others or self._saved.moves[index - 1].comment)
            if not (after := self._after[index]):
                break
            index = max(after, key=self._sizes.__getitem__) if depth >= _FREE_NESTING else after[0]
            others, number = [other for other in after if other != index], number + 1
        self.lines[-1] += ")" if depth else ""

    def _words(self, index: int, *, is_variation: bool) -> str:
        moves = self._saved.moves
        move = moves[index - 1]
        words = [("+" if move.joined else "") + move.move]
        if move.earlier and is_variation:
            words.append("[earlier]")
        if move.shown and not (move.parent and moves[move.parent - 1].shown):
            words.append("[shown]")
        return " ".join(words + self._notes(index, move.comment, move.marks))

    def _notes(self, index: int, comment: str, marks: str) -> list[str]:
        # A game that stands at the end of its main line needs no tag.
        notes = ["[here]"] if index == self._saved.current and self._after[index] else []
        notes += [f"[marks {marks}]"] if marks else []
        return [*notes, f"{{{_SPECIAL.sub(_escape, comment)}}}"] if comment else notes


def _escape(match: re.Match[str]) -> str:
    return f"\\{match[0]}" if match[0] in "\\{}" else f"\\u{ord(match[0]):04x}"
