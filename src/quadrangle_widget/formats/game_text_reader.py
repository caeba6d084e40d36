"""Reading game text, as `Game.to_text` writes it or as people type and paste it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.deal import deal
from ..engine.errors import NotationError, quoted
from ..engine.moves import DASH, GLYPH, is_move_text, read_parts
from ..engine.typed_text import visible
from .files import one_at_a_time
from .pasted import FENCE, unquoted, up_to_the_fence
from .saved import Saved, SavedMove, check_size, read_comment
from .text import PositionReader

VERSION = 2
MAX_NESTING = 100

# What a forum puts round a text.
_FENCE = rf"{FENCE}|[-=_]{{3,}}"
_END = r"[\w♠♥♣♦♤♡♧♢❤×\ufe0e\ufe0f]+"
_TOKEN = re.compile(
    rf"(?P<space>[\s,;|.]+|(?:#|//)[^\n]*|{_FENCE})"
    r"|(?P<number>[0-9]{1,6})[.:]+"
    rf"|(?P<move>{_END}(?:[^\S\n]*(?:{DASH})[^\S\n]*{_END})?)"
    r"|\{(?P<comment>[^\\{}]*(?:\\.[^\\{}]*)*)\}"
    r"|\[(?P<tag>here|shown|earlier)\]"
    r"|\[marks?:?\s(?P<marks>[^\[\]]*)\]"
    rf"|(?P<glyph>{GLYPH})"
    r"|(?P<sign>[()+])"
    r"|(?P<stray>\S+)",
    re.IGNORECASE | re.DOTALL,
)
# Comments, which keep every character. A remark comes first, since a brace in one opens nothing.
_REMARK_OR_COMMENT = re.compile(r"(?:#|//)[^\n]*|\{[^\\{}]*(?:\\.[^\\{}]*)*(\})?", re.DOTALL)
_ANOTHER_HEADER = re.compile(r"(?:version|game|deal)\b[^\w]*[:=,;\t]|deal #?[0-9]", re.IGNORECASE)
# Chess's signs for a move, in the order of their numbers: $1 is !.
_GLYPHS = {
    "!": "A good move.",
    "?": "A mistake.",
    "!!": "A brilliant move.",
    "??": "A blunder.",
    "!?": "An interesting move.",
    "?!": "A doubtful move.",
}
_GLYPHS |= {f"${number}": words for number, words in enumerate(_GLYPHS.values(), 1)}
_ESCAPE = re.compile(r"\\([\\{}]|u[0-9a-fA-F]{4})")
_MOVES_LABEL = re.compile(r"^[^\S\n]*moves[^\S\n]*(?:[:=：]|[,;]*$|[,;\t])", re.I | re.M)
# After a deal, a line that begins otherwise is taken for moves.
_HEADER_LINE = re.compile(
    r"(?:game|rules?|house rules|title|deal|version|base|column|waste|stock)\b|#|//|$", re.I
)


def read_game_text(text: str) -> Saved:
    """The moves are read but not played: the game does that."""
    text = _visible_but_for_comments(up_to_the_fence(unquoted(text)))
    header, moves = _Header("game", VERSION), _MoveReader()
    start = header.read_to_moves(text)
    moves.read(text, start)
    return moves.added_to(header.game_start())


def _visible_but_for_comments(text: str) -> str:
    if visible(text) == text:
        return text
    parts, end = [], 0
    for found in _REMARK_OR_COMMENT.finditer(text):
        if found[1]:
            parts += [visible(text[end : found.start()]), found[0]]
            end = found.end()
    return "".join(parts) + visible(text[end:])


class _Header(PositionReader):
    """Position text, in which a deal number may stand for the piles."""

    def read_to_moves(self, text: str) -> int:
        """Returns where in the text the moves begin."""
        label = _MOVES_LABEL.search(text)
        if label and _opens_a_comment(text[: label.start()]):
            label = None
        offset = 0
        for number, match in enumerate(
            re.finditer(r".+\n?|\n", text[: label and label.start()]), 1
        ):
            line = "" if re.fullmatch(_FENCE, match[0].strip(), re.I) else match[0].strip()
            if not label and self._begins_moves(line):
                break
            self.read_line(line and match[0].rstrip(), number)
            offset = match.end()
        return label.end() if label else offset

    def game_start(self) -> Saved:
        if self.piles_named or self.doubtful:
            rules, start, filled = self.position()
            return Saved(rules, self.deal, start, filled=filled)
        if not self.seen.keys() & {"deal", "seed"}:
            raise NotationError(
                "There is no game here: begin with lines such as 'game: corona' and 'deal: 7', "
                "or with a position, and then give the moves"
            )
        # With no piles to fill, `seed` means what it does in Game(seed=...).
        self.whole_sketch()
        rules, seed = self.rules(), self.seed if self.deal is None else self.deal
        return Saved(rules, seed, deal(rules, seed))

    def _begins_moves(self, line: str) -> bool:
        if self.deal is not None and not self.piles_named:
            return not _HEADER_LINE.match(line.strip(',;"'))
        looks = [
            token.lastgroup != "stray" and (token.lastgroup != "move" or is_move_text(token[0]))
            for token in _TOKEN.finditer(line[:200])
            if token.lastgroup not in ("space", "number", *(() if self.seen else ("comment",)))
        ]
        # A title may begin as moves do: "Draw first?"
        return bool(looks) and (looks[0] if self.seen else all(looks))


def _opens_a_comment(header: str) -> bool:
    """Whether what follows is within one. A lone brace on the first line, or a title's, is none."""
    left = _REMARK_OR_COMMENT.sub(lambda it: "{" * (it[0][0] == "{" and not it[1]), header)
    return bool(re.search(r"^(?![^\S\n]*title\b)[^\n{]*\{", left.partition("\n")[2], re.I | re.M))


@dataclass
class _Line:
    """The main line or a variation, as far as it has been read. Moves are counted from 1."""

    # The move that the line follows, and how many moves lead to that one.
    fork: int
    depth: int
    # The line of text with its bracket, and the number typed before the move that it replaces.
    opened_on: int = 0
    replaces: str = ""
    last: int = 0
    last_number: str = ""


class _MoveReader:
    def __init__(self) -> None:
        self._moves: list[SavedMove] = []
        self._comments: dict[int, str] = {}
        self._marks: dict[int, str] = {}
        self._here: int | None = None
        self._open = [_Line(0, 0)]
        # What stands before the coming move: its number, and a plus sign.
        self._number, self._joined = "", False

    def read(self, text: str, start: int) -> None:
        for kind, value, line in _tokens(text, start):
            try:
                self._take(kind, value, line)
            except NotationError as error:
                if kind in ("move", "stray") and (header := _next_header(text, line)):
                    said = f"Line {header} begins a header again: {one_at_a_time('game')}"
                    raise NotationError(said) from None
                depth = self._open[-1].depth
                where = f"move {depth + 1}" if kind == "move" else f"after move {depth}"
                raise NotationError(f"Line {line}, {where}: {error}") from None
        if len(self._open) > 1:
            left = self._open[-1]
            raise NotationError(
                f"Line {left.opened_on}, move {self._open[-2].depth}: this ( is never closed"
            )

    def added_to(self, saved: Saved) -> Saved:
        moves, comments, marks = self._moves, self._comments, self._marks
        for index in (comments.keys() | marks.keys()) - {0}:
            notes = comments.get(index, ""), marks.get(index, "")
            moves[index - 1] = moves[index - 1]._replace(comment=notes[0], marks=notes[1])
        current = self._open[0].last if self._here is None else self._here
        return saved._replace(
            moves=moves, current=current, comment=comments.get(0, ""), marks=marks.get(0, "")
        )

    def _take(self, kind: str, value: str, line: int) -> None:
        if kind == "move":
            self._add_move(value, line)
        elif kind == "number":
            self._number = value
        elif kind == "comment":
            self._add_comment(value)
        elif kind == "glyph" and self._open[-1].last:
            self._add_comment(_GLYPHS.get(value, value))
        elif kind == "marks":
            self._add_marks(value)
        elif kind == "tag":
            self._add_tag(value.lower())
        elif value == "+":
            self._joined = True
        elif value == "(":
            self._open_variation(line)
        elif value == ")":
            self._close_variation()
        elif value.startswith("{"):
            raise NotationError(r"this comment has no } to close it; within one, write \{ and \}")
        else:
            raise NotationError(f"{quoted(value)} is not a move, a (variation) or a {{comment}}")

    def _add_move(self, text: str, line: int) -> None:
        read_parts(text)
        check_size(len(self._moves) + 1)
        here = self._open[-1]
        if not here.last and here.replaces and self._number not in ("", here.replaces):
            raise NotationError(
                f"this variation is numbered {self._number}, but it stands in place of the move "
                f"before it, which is numbered {here.replaces}"
            )
        self._moves.append(SavedMove(here.last or here.fork, text, joined=self._joined, line=line))
        here.last, here.last_number, here.depth = len(self._moves), self._number, here.depth + 1
        self._number, self._joined = "", False

    def _add_comment(self, typed: str) -> None:
        plain = "\n".join(line.strip() for line in typed.strip().split("\n"))
        text = _ESCAPE.sub(lambda m: chr(int(m[1][1:], 16)) if m[1][1:] else m[1], plain)
        # One that opens a variation is about its first move.
        index = self._open[-1].last or (len(self._moves) + 1 if len(self._open) > 1 else 0)
        earlier = self._comments.get(index)
        self._comments[index] = read_comment("\n".join(filter(None, (earlier, text))))

    def _add_marks(self, typed: str) -> None:
        if not (last := self._open[-1].last) and len(self._open) > 1:
            raise NotationError("[marks] stands after the move that it is about")
        self._marks[last] = read_comment(f"{self._marks.get(last, '')} {typed}".strip())

    def _add_tag(self, tag: str) -> None:
        last = self._open[-1].last
        if not last and (tag != "here" or len(self._open) > 1):
            raise NotationError(f"[{tag}] stands after the move that it is about")
        if tag == "shown":
            self._moves[last - 1] = self._moves[last - 1]._replace(shown=True)
        elif tag == "earlier":
            self._moves[last - 1] = self._moves[last - 1]._replace(earlier=True)
        elif self._here is None:
            self._here = last
        else:
            raise NotationError("[here] is given twice")

    def _open_variation(self, line: int) -> None:
        outer = self._open[-1]
        if not outer.last:
            raise NotationError("a variation stands after the move that it replaces")
        if len(self._open) > MAX_NESTING:
            raise NotationError(f"variations are nested too deeply: the limit is {MAX_NESTING}")
        fork = self._moves[outer.last - 1].parent
        self._open.append(_Line(fork, outer.depth - 1, line, outer.last_number))

    def _close_variation(self) -> None:
        if len(self._open) == 1:
            raise NotationError("this ) closes no variation")
        if not self._open[-1].last:
            raise NotationError("this variation has no move; a remark goes in {braces}")
        self._open.pop()


def _next_header(text: str, line: int) -> int | None:
    """The line of a second game's header, if that or its title is what stands on this line."""
    near = enumerate(text.split("\n")[line - 1 : line + 3], line)
    return next((number for number, typed in near if _ANOTHER_HEADER.match(typed.strip())), None)


def _tokens(text: str, start: int) -> Iterator[tuple[str, str, int]]:
    """Each token's kind, its text and its line."""
    line = text.count("\n", 0, start) + 1
    for token in _TOKEN.finditer(text, start):
        if token.lastgroup and token.lastgroup != "space":
            yield token.lastgroup, token[token.lastgroup], line
        line += token[0].count("\n")
