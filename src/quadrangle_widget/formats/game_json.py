"""Saved games as versioned JSON. Replaying the moves is the game's job."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import Any, TypeVar

from ..engine.deal import as_seed, deal
from ..engine.errors import InvalidPositionError, NotationError, quoted
from ..engine.family import FIRST_GAMES, GAMES
from ..engine.guesses import Guess, is_guess, loose_cards, with_loose_cards
from ..engine.piles import Piles
from ..engine.rules import FIRST_RULES, Rules, naming_of, rules_from, values_of
from .build import NONE_FILLED, Filled, complete, filled_of
from .files import as_text, check_version, checked_size
from .pasted import as_written, curly_quotes_on
from .rules_text import has_later_rules
from .saved import Saved, SavedMove, check_size, line_length, read_comment
from .sketch import read_sketch, sketch_of

FORMAT = "quadrangle-widget game"
VERSION = 3
MAX_LINE = 100_000
# What version 1 lacks.
_SINCE_VERSION_2: dict[str, Any] = {"branches": [], "shown": [], "comments": {}}

_OPENING = re.compile(r"""\s*\{\s*(?:["'“}]|\w+\s*:\s*["'“]|\Z)""")
_FORMAT_LINE = re.compile(rf'^(?:[>{{]|[^\S\n])*"format":\s*"{FORMAT}"', re.MULTILINE)

_T = TypeVar("_T")
# The move that a line follows, its moves, and whether it was tried before the continuation.
_Line = tuple[int, list[str], bool]


def table_fields(piles: Piles) -> dict[str, Any]:
    """The piles as the arguments of `Position.build`."""
    return {
        "base": str(piles.base),
        "foundations": " ".join(top for (top,) in sketch_of(piles).foundations or ()),
        "columns": [" ".join(column) for column in piles.columns],
        "reserve": " ".join(piles.reserve),
        "waste": " ".join(piles.waste),
        "stock": " ".join(piles.stock),
        "redealt": piles.redealt,
    }


def filled_fields(filled: Filled) -> dict[str, Any]:
    """`guessed` has a 1 for each card of the start that nobody named, and a 0 for each other."""
    if not filled.marked:
        return {}
    guessed = "".join(str(int(is_guess(card))) for card in loose_cards(filled.marked))
    return {"guessed": guessed, "followed": filled.is_followed}


def write_json(saved: Saved) -> str:
    """Moves are numbered from 1, through `moves`, `redo` and then each of `branches`."""
    length = line_length(saved.moves)
    _check_lengths(length, len(saved.moves))
    line = [move.move for move in saved.moves[:length]]
    numbered = list(enumerate(saved.moves, 1))
    comments = [(0, saved.comment), *((number, move.comment) for number, move in numbered)]
    game, is_house, title = naming_of(saved.rules)
    fields = {
        "format": FORMAT,
        # Version 3 adds only these, and without them release 1.1 can read the file.
        "version": VERSION if has_later_rules(saved.rules) or saved.filled.is_followed else 2,
        "rules": values_of(saved.rules),
        # The first games are told by their rules.
        **({"game": game} if is_house or GAMES[game] not in FIRST_GAMES else {}),
        **({"title": title} if title else {}),
        # A string, because deal numbers pass what JavaScript's numbers hold exactly.
        "seed": None if saved.seed is None else str(saved.seed),
        "start": table_fields(saved.start),
        **filled_fields(saved.filled),
        "moves": line[: saved.current],
        "redo": line[saved.current :],
        "branches": _write_branches(numbered[length:]),
        "joined": [number for number, move in numbered if move.joined],
        "shown": [number for number, move in numbered if move.shown],
        "comments": {number: comment for number, comment in comments if comment},
    }
    marks = [(0, saved.marks), *((number, move.marks) for number, move in numbered)]
    if marked := {number: text for number, text in marks if text}:
        fields["marks"] = marked
    # A line a key: indenting every move would double a large game's size.
    lines = (f' "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in fields.items())
    return checked_size("{\n" + ",\n".join(lines) + "\n}\n", "game")


def looks_like_json(text: str) -> bool:
    """Even with something before it, so that the error is about that."""
    return bool(_OPENING.match(text) or _FORMAT_LINE.search(text[:2000]))


def read_json(source: object) -> Saved:
    fields = _parse(as_text(source, "saved game"))
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise NotationError(f"This is not a saved game: its format should be {FORMAT!r}")
    check_version(fields.get("version"), VERSION, "saved game")
    if fields["version"] == 1:
        fields = _SINCE_VERSION_2 | fields
    try:
        given = _field(fields, "rules", dict)
        if missing := [rule for rule in FIRST_RULES if rule not in given]:
            raise NotationError(f"its rules lack {', '.join(missing)}")
        rules = rules_from(given, fields.get("game"), fields.get("title"))
        start = _read_start(rules, _field(fields, "start", dict))
        seed = None if _field(fields, "seed", object) is None else as_seed(fields["seed"])
        if seed is not None and deal(rules, seed) != start:
            raise NotationError(f"its start is not deal {seed}")
        filled = _read_filled(fields, start) if seed is None else NONE_FILLED
        played = _list(fields, "moves", str)
        lines = [(0, played + _list(fields, "redo", str), False)]
        lines += map(_read_branch, _list(fields, "branches", dict))
    except (NotationError, InvalidPositionError) as error:
        raise damaged(error) from None
    count = sum(len(moves) for _, moves, _ in lines)
    _check_lengths(len(lines[0][1]), count)
    try:
        comments = _texts_by_move(fields, "comments", count)
        marks = _texts_by_move({"marks": {}} | fields, "marks", count)
        joined, shown = _numbers(fields, "joined", 2, count), _numbers(fields, "shown", 1, count)
        moves = _read_moves(lines, comments, joined, shown)
    except NotationError as error:
        raise damaged(error) from None
    for number in marks.keys() - {0}:
        moves[number - 1] = moves[number - 1]._replace(marks=marks[number])
    notes = comments.get(0, ""), marks.get(0, "")
    return Saved(rules, seed, start, moves, len(played), *notes, filled)


def damaged(cause: object) -> NotationError:
    return NotationError(f"This saved game is damaged: {cause}")


def _check_lengths(line: int, in_all: int) -> None:
    if line > MAX_LINE:
        raise NotationError(
            f"This game is too long: a save holds at most {MAX_LINE:,} moves a line"
        )
    check_size(in_all)


def _write_branches(numbered: Sequence[tuple[int, SavedMove]]) -> list[dict[str, Any]]:
    branches: list[dict[str, Any]] = []
    for number, move in numbered:
        if move.parent != number - 1:
            earlier = {"earlier": True} if move.earlier else {}
            branches.append({"after": move.parent, **earlier, "moves": []})
        branches[-1]["moves"].append(move.move)
    return branches


def _read_branch(branch: dict[str, Any]) -> _Line:
    earlier = _field({"earlier": False} | branch, "earlier", bool)
    return _field(branch, "after", int), _list(branch, "moves", str), earlier


def _read_moves(
    lines: list[_Line], comments: dict[int, str], joined: set[int], shown: set[int]
) -> list[SavedMove]:
    moves: list[SavedMove] = []
    for parent, texts, earlier in lines:
        if isinstance(parent, bool) or not 0 <= parent <= len(moves):
            raise NotationError(f"a branch follows move {quoted(parent)}, which is not before it")
        for number, text in enumerate(texts, len(moves) + 1):
            flags = (number in joined, number in shown, earlier)
            moves.append(SavedMove(parent, text, comments.get(number, ""), *flags))
            parent, earlier = number, False
    return moves


def _numbers(fields: dict[str, Any], name: str, first: int, last: int) -> set[int]:
    numbers = set(_list(fields, name, int))
    if not all(first <= number <= last for number in numbers):
        raise NotationError(f"{name!r} names a move that is not there")
    return numbers


def _texts_by_move(fields: dict[str, Any], name: str, last: int) -> dict[int, str]:
    texts = _field(fields, name, dict)
    if not all(re.fullmatch("0|[1-9][0-9]{0,5}", key) and int(key) <= last for key in texts):
        raise NotationError(f"{name!r} names a move that is not there")
    return {int(key): read_comment(text) for key, text in texts.items()}


def _parse(text: str) -> object:
    try:
        try:
            return json.loads(text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError:
            return json.loads(
                text := as_written(text, _FORMAT_LINE), object_pairs_hook=_without_repeats
            )
    except RecursionError:
        raise damaged("it is nested too deeply") from None
    except json.JSONDecodeError as error:
        if text.count(f'"{FORMAT}"') > 1:
            raise NotationError("There are two saved games here: open one at a time") from None
        cause = f"line {error.lineno}: {error.msg}){curly_quotes_on(text, error.lineno)}"
        raise damaged(f"it is cut short or is not JSON ({cause}") from None
    except ValueError as error:  # a repeated key, or a number with thousands of digits
        raise damaged(str(error)[:80]) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise ValueError(f"{quoted(key)} is given twice")
        fields[key] = value
    return fields


def _field(fields: dict[str, Any], name: str, kind: type[_T]) -> _T:
    if name not in fields:
        raise NotationError(f"{name!r} is missing")
    if not isinstance(value := fields[name], kind):
        raise NotationError(f"{name!r} cannot be {quoted(value)}")
    return value


def _list(fields: dict[str, Any], name: str, kind: type[_T]) -> list[_T]:
    items = _field(fields, name, list)
    for item in items:
        if type(item) is not kind:
            raise NotationError(f"{name!r} cannot hold {quoted(item)}")
    return items


def _read_filled(fields: dict[str, Any], start: Piles) -> Filled:
    if "guessed" not in fields:
        return NONE_FILLED
    cards, guessed = loose_cards(start), _field(fields, "guessed", str)
    if len(guessed) != len(cards) or guessed.strip("01"):
        raise NotationError("'guessed' needs a 0 or a 1 for each card that is not banked")
    marked = (
        Guess(card) if flag == "1" else card for card, flag in zip(cards, guessed, strict=True)
    )
    return filled_of(with_loose_cards(start, marked), is_followed=_field(fields, "followed", bool))


def _read_start(rules: Rules, start: dict[str, Any]) -> Piles:
    sketch = read_sketch(
        columns=_list(start, "columns", str),
        redealt=_field(start, "redealt", int),
        stock_size=None,
        reserve_size=None,
        **{n: _field(start, n, str) for n in ("base", "foundations", "waste", "stock", "reserve")},
    )
    return complete(rules, sketch, strict=True)[0]
