"""Rules in the records, and the titles that house rules were given."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from ..engine.rules import HOUSE, Rules, naming_of, rules_from, values_of
from . import database

if TYPE_CHECKING:
    import sqlite3


class Variant(NamedTuple):
    """House rules with a title. Taken out of the game menu, they keep it in the statistics."""

    rules: Rules
    in_menu: bool = True


def rules_key(rules: Rules) -> str:
    """The same for all rules that play alike. Stored: never change this."""
    return json.dumps(values_of(rules))


def rules_of(db: sqlite3.Connection, game: sqlite3.Row) -> Rules:
    """Those of a row of `games`."""
    return titled(db, rules_from(json.loads(game["rules"]), game["game"].removesuffix(HOUSE)))


def titled(db: sqlite3.Connection, rules: Rules) -> Rules:
    """Under the title that they have now, which may have been given after a game was played."""
    if not naming_of(rules).is_house:
        return rules
    row = db.execute("SELECT * FROM variants WHERE rules = ?", (rules_key(rules),)).fetchone()
    return next((variant.rules for variant in _read([row] if row else [])), rules)


def variants_in(db: sqlite3.Connection) -> list[Variant]:
    """In the order that they were first kept."""
    return _read(db.execute("SELECT * FROM variants ORDER BY rowid"))


def add_variant(db: sqlite3.Connection, variant: Variant) -> int:
    """Unless the rules have no title, or are known already. Gives how many were added."""
    if not naming_of(variant.rules).title:
        return 0
    return db.execute("INSERT OR IGNORE INTO variants VALUES (?, ?, ?, ?)", _row(variant)).rowcount


def write_variant(variant: Variant, patience: float) -> None:
    query = (
        "INSERT INTO variants VALUES (?, ?, ?, ?) ON CONFLICT (rules) DO UPDATE "
        "SET game = excluded.game, title = excluded.title, in_menu = excluded.in_menu"
    )
    database.write(lambda db: db.execute(query, _row(variant)), patience=patience)


def _row(variant: Variant) -> tuple[str, str, str, bool]:
    game, _, title = naming_of(variant.rules)
    return rules_key(variant.rules), game, title, variant.in_menu


def _read(rows: Iterable[sqlite3.Row]) -> list[Variant]:
    variants = []
    for row in rows:
        # A later release may have written a rule that this one lacks.
        with suppress(ValueError, TypeError):
            rules = rules_from(json.loads(row["rules"]), row["game"], row["title"])
            variants.append(Variant(rules, bool(row["in_menu"])))
    return variants
