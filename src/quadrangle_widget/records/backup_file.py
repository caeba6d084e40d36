"""A backup as versioned JSON. What it holds is packed, so that a changed byte is always noticed."""

from __future__ import annotations

import base64
import json
import re
import zlib
from typing import Any, NamedTuple, get_args, get_type_hints

from ..engine.errors import NotationError, quoted
from ..engine.moves import Move
from ..engine.rules import naming_of, rules_from, values_of
from ..formats.files import as_text, check_version
from ..formats.game_json import read_json, write_json
from ..formats.links import read_address
from ..formats.pasted import as_written
from ..formats.saved import Saved
from ..position import Status
from ..teaching.results import RESULTS, StepKey, StepResult
from .settings import DEFAULTS, choices_in
from .variants import Variant

FORMAT = "quadrangle-widget backup"
VERSION = 1
MOST_BYTES, _MOST_UNPACKED = 50_000_000, 300_000_000
# For each move of a game: whether it was hinted, or that this is not known.
_HINTED = {"0": False, "1": True, "?": None}
_LETTERS = {flag: letter for letter, flag in _HINTED.items()}
_DATA = re.compile('"data"')
_LARGEST = {float: 1e11, int: 2**61}


class Standing(NamedTuple):
    """The columns of `games` that a backup holds. `number` is None if the game does not count."""

    id: str
    number: int | None
    started: float
    updated: float
    status: str
    moves: int
    banked: int
    seconds: float
    helped: int
    advised: int
    clock: float
    bookmark: int | None
    ending: int | None
    reached: int | None


class BackedUpGame(NamedTuple):
    """`saved` has no moves if they were discarded. `hinted` has an entry for each that it has."""

    standing: Standing
    saved: Saved
    hinted: list[bool | None]


class Backup(NamedTuple):
    games: list[BackedUpGame]
    results: dict[StepKey, StepResult]
    settings: dict[str, bool | str]
    variants: list[Variant]


def write_backup(backup: Backup) -> str:
    games = [
        {
            **standing._asdict(),
            "save": write_json(saved),
            "hinted": "".join(map(_LETTERS.__getitem__, hinted)),
        }
        for standing, saved, hinted in backup.games
    ]
    results = [
        {"lesson": lesson, "step": step, **result._asdict()}
        for (lesson, step), result in backup.results.items()
    ]
    variants = [
        {"rules": values_of(rules), "game": naming_of(rules).game, "title": rules.title}
        | {"in_menu": in_menu}
        for rules, in_menu in backup.variants
    ]
    parts = {"games": games, "results": results, "settings": backup.settings, "variants": variants}
    held = json.dumps(parts).encode()
    data = base64.b64encode(zlib.compress(held)).decode()
    text = json.dumps({"format": FORMAT, "version": VERSION, "data": data}, indent=1) + "\n"
    if len(text) > MOST_BYTES or len(held) > _MOST_UNPACKED:
        raise NotationError("These records are too large for a backup: the limit is 50 MB")
    return text


def looks_like_backup(text: str) -> bool:
    return f'"{FORMAT}"' in text[:200] or f'"{FORMAT}"' in text[-200:]


def read_backup(source: str | bytes) -> Backup:
    """All of it is checked, short of playing the moves."""
    text = as_text(source, "backup", MOST_BYTES)
    if not looks_like_backup(text):
        raise NotationError(f"This is not a backup: its format should be {FORMAT!r}")
    try:
        fields = dict(json.loads(text if text[:1] == "{" else as_written(text, _DATA)))
    except (ValueError, TypeError, RecursionError):
        raise damaged("it is cut short or is not JSON") from None
    check_version(fields.get("version"), VERSION, "backup")
    try:
        held = json.loads(_unpacked(fields.get("data")))
        games = list(map(_read_game, held["games"]))
        results = dict(map(_read_result, held["results"]))
        variants = list(map(_read_variant, held.get("variants", ())))
        return Backup(games, results, _read_settings(held), variants)
    except _TooLargeError:
        raise
    except NotationError as error:
        raise damaged(error) from None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise damaged("a part of it is missing or makes no sense") from None


def damaged(cause: object) -> NotationError:
    return NotationError(f"This backup is damaged, so nothing was restored: {cause}")


class _TooLargeError(NotationError):
    def __init__(self) -> None:
        super().__init__("This backup is too large: the limit is 300 MB unpacked")


def _unpacked(data: Any) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        held = unpacker.decompress(base64.b64decode(data, validate=True), _MOST_UNPACKED + 1)
    except (zlib.error, ValueError):
        held = b""
    if len(held) > _MOST_UNPACKED:
        raise _TooLargeError
    if not unpacker.eof:
        raise NotationError("its data has been changed or cut short")
    return held


def _checked(fields: dict[str, Any], types: dict[str, Any]) -> dict[str, Any]:
    for name, declared in types.items():
        value, kinds = fields[name], get_args(declared) or (declared,)
        largest = _LARGEST.get(type(value))
        if type(value) not in kinds or (largest and not 0 <= value < largest):
            raise NotationError(f"{name!r} cannot be {quoted(value)}")
        if isinstance(value, str):
            value.encode()  # half a character raises
    return {name: fields[name] for name in types}


_STANDING = get_type_hints(Standing)
_RESULT = get_type_hints(StepResult) | {"result": str, "wrong": list}


def _read_game(fields: dict[str, Any]) -> BackedUpGame:
    standing, saved = Standing(**_checked(fields, _STANDING)), read_json(fields["save"])
    hinted = [_HINTED[letter] for letter in fields["hinted"]]
    if not (
        re.fullmatch("[0-9a-f]{1,32}", standing.id)
        and standing.status in list(Status)
        and max(standing.seconds, standing.clock, standing.moves) < 1e9
        and len(hinted) == len(saved.moves)
        and (saved.seed is not None or standing.number is None)
        and all(Move(move) == move for move in {stored.move for stored in saved.moves})
    ):
        raise NotationError(f"the game {quoted(standing.id)} makes no sense")
    return BackedUpGame(standing, saved, hinted)


def _read_result(fields: dict[str, Any]) -> tuple[StepKey, StepResult]:
    lesson, step = _checked(fields, {"lesson": str, "step": str}).values()
    result = StepResult(**_checked(fields, _RESULT))
    known = RESULTS[RESULTS.index(result.result)]
    return (lesson, step), result._replace(result=known, wrong=tuple(map(str, result.wrong)))


def _read_variant(fields: dict[str, Any]) -> Variant:
    types = {"rules": dict, "game": str, "title": str, "in_menu": bool}
    rules, game, title, in_menu = _checked(fields, types).values()
    return Variant(rules_from(rules, game, title), in_menu)


def _read_settings(held: dict[str, Any]) -> dict[str, bool | str]:
    given = held["settings"]
    settings = _checked(given, {name: bool for name in given if name in DEFAULTS})
    settings |= choices_in(given)
    if address := given.get("app_address"):
        settings["app_address"] = read_address(address)
    return settings
