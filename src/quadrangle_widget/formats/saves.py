"""Saved games as versioned JSON. Replaying the moves is the game's job."""

from __future__ import annotations

import json
from typing import Any, NamedTuple, TypeVar

from ..engine.deal import as_seed, deal
from ..engine.errors import InvalidPositionError, NotationError, quoted
from ..engine.piles import Piles
from ..engine.rules import RULE_NAMES, Rules
from .build import complete
from .files import as_text, check_version
from .sketch import read_sketch, sketch_of

FORMAT = "quadrangle-widget game"
VERSION = 1
MAX_MOVES = 100_000

_T = TypeVar("_T")


class Saved(NamedTuple):
    rules: Rules
    seed: int | None
    start: Piles
    moves: list[str]
    redo: list[str]
    # The moves, counted from 1 and on through `redo`, that are undone with the one before.
    joined: list[int]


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


def write_game(saved: Saved) -> str:
    _check_length(saved.moves, saved.redo)
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "rules": {rule: getattr(saved.rules, rule) for rule in RULE_NAMES},
        # A string, because deal numbers pass what JavaScript's numbers hold exactly.
        "seed": None if saved.seed is None else str(saved.seed),
        "start": table_fields(saved.start),
        "moves": saved.moves,
        "redo": saved.redo,
        "joined": saved.joined,
    }
    return json.dumps(fields, indent=1) + "\n"


def read_game(source: object) -> Saved:
    fields = _parse(as_text(source, "saved game"))
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise NotationError(f"This is not a saved game: its format should be {FORMAT!r}")
    check_version(fields.get("version"), VERSION, "saved game")
    try:
        moves, redo = _list(fields, "moves", str), _list(fields, "redo", str)
        given = _field(fields, "rules", dict)
        if missing := [rule for rule in RULE_NAMES if rule not in given]:
            raise NotationError(f"its rules lack {', '.join(missing)}")
        rules = Rules().replace(**given)
        start = _read_start(rules, _field(fields, "start", dict))
        seed = None if _field(fields, "seed", object) is None else as_seed(fields["seed"])
        if seed is not None and deal(rules, seed) != start:
            raise NotationError(f"its start is not deal {seed}")
        joined = _list(fields, "joined", int)
        if not all(1 < number <= len(moves) + len(redo) for number in joined):
            raise NotationError("'joined' names a move that is not there")
    except (NotationError, InvalidPositionError) as error:
        raise damaged(error) from None
    _check_length(moves, redo)
    return Saved(rules, seed, start, moves, redo, joined)


def damaged(cause: object) -> NotationError:
    return NotationError(f"This saved game is damaged: {cause}")


def _check_length(moves: list[str], redo: list[str]) -> None:
    if len(moves) + len(redo) > MAX_MOVES:
        raise NotationError(f"This game is too long: a save holds at most {MAX_MOVES:,} moves")


def _parse(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise damaged("it is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise damaged(
            f"it is cut short or is not JSON (line {error.lineno}: {error.msg})"
        ) from None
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


def _read_start(rules: Rules, start: dict[str, Any]) -> Piles:
    sketch = read_sketch(
        columns=_list(start, "columns", str),
        redealt=_field(start, "redealt", int),
        **{n: _field(start, n, str) for n in ("base", "foundations", "waste", "stock", "reserve")},
    )
    return complete(rules, sketch, rest="none")
