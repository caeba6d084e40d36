"""Which tips the player has seen, so that none is shown twice."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from ..engine.rules import Rules
from ..formats.rules_text import changes_text
from . import database
from .variants import rules_of

# Stands for every tip on the rules: the player knew them before there were tips.
EXPERIENCED = "experienced"
_PREFIX = "seen "
_MOVES_TO_KNOW_A_GAME = 20
# By the records' file. It serves boards that may write nothing, and tells boards of each other.
_in_this_process: dict[Path, set[str]] = defaultdict(set)


def game_tip(rules: Rules) -> str:
    """The name of the tip that introduces a game, or a set of house rules."""
    return f"game {rules.name} {changes_text(rules)}".rstrip()


def seen_lately() -> frozenset[str]:
    return frozenset(_in_this_process[database.location()])


def read_seen(settings: Iterable[str], patience: float) -> frozenset[str]:
    """From the names of the stored settings or, if they have no tip, from the recorded games."""
    if seen := {name.removeprefix(_PREFIX) for name in settings if name.startswith(_PREFIX)}:
        return frozenset(seen)
    query = f"SELECT DISTINCT game, rules FROM games WHERE moves >= {_MOVES_TO_KNOW_A_GAME}"
    known: list[str] = database.read(
        lambda db: [game_tip(rules_of(db, row)) for row in db.execute(query)],
        [],
        patience=patience,
    )
    return frozenset([*known, EXPERIENCED] if known else [])


def note_seen(names: frozenset[str]) -> None:
    _in_this_process[database.location()] |= names


def write_seen(names: frozenset[str], patience: float) -> None:
    rows = [(_PREFIX + name,) for name in names]
    query = "INSERT OR IGNORE INTO settings VALUES (?, 1)"
    database.write(lambda db: db.executemany(query, rows), patience=patience)
