"""The player's statistics."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Mapping
from datetime import datetime, timezone
from html import escape
from typing import TYPE_CHECKING

from ..engine.errors import NotationError
from ..engine.rules import HOUSE, Rules, naming_of
from ..formats.csv_cells import spreadsheet_file, text_cell
from ..formats.files import FilePath, write_text
from ..formats.rules_text import changes_text, distinct_title
from . import database, unsaved
from .tallies import Tally, figures, tallies_by_name, tallies_by_variant, tally_of
from .variants import rules_of

if TYPE_CHECKING:
    import sqlite3

# A spreadsheet shows a longer number as 1.23E+11, saves it so, and rounds it past 15 digits.
_SPREADSHEET_DIGITS = 11
_CSV_COLUMNS = (
    *("started", "game", "seed", "status", "moves", "banked", "seconds", "helped"),
    *("title", "rules"),
)


class Statistics(Mapping[str, Tally]):
    """A `Tally` for each game that has been played, by name. An unplayed game's is all zeros.

    `statistics()[rules]` is that of exactly these rules, and `variants` has one for each set of
    house rules. A name such as "canfield+house" pools all of that game's.

    >>> qw.statistics().to_csv().splitlines()[0]
    'started,game,seed,status,moves,banked,seconds,helped,title,rules'
    """

    def __init__(self) -> None:
        unsaved.write_all()
        nothing = dict[str, Tally](), dict[Rules, Tally]()
        self._tallies, self._variants = database.read(
            lambda db: (tallies_by_name(db), tallies_by_variant(db)), nothing
        )

    @property
    def variants(self) -> dict[Rules, Tally]:
        """Each set of house rules that has been played, the most played first."""
        return dict(self._variants)

    def __getitem__(self, game: Rules | str) -> Tally:
        if isinstance(game, Rules):
            is_house = naming_of(game).is_house
            return self._variants.get(game, Tally()) if is_house else self[game.name]
        if game in self._tallies:
            return self._tallies[game]
        is_pool = isinstance(game, str) and game.endswith(HOUSE)
        try:
            named = Rules.named(game.removesuffix(HOUSE) if is_pool else game)
            return self._tallies.get(named.name + HOUSE * is_pool, Tally())
        except NotationError as error:
            raise KeyError(str(error)) from None

    def __contains__(self, game: object) -> bool:
        if isinstance(game, Rules):
            return bool(self[game].played)
        return game in self._tallies

    def __iter__(self) -> Iterator[str]:
        return iter(self._tallies)

    def __len__(self) -> int:
        return len(self._tallies)

    def to_csv(self, path: FilePath | None = None) -> str:
        """A row for every counted game. With `path`, it is also written to that file."""
        unsaved.write_all()
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(_CSV_COLUMNS)
        writer.writerows(database.read(_csv_rows, []))
        if path is not None:
            write_text(path, spreadsheet_file(text.getvalue()))
        return text.getvalue()

    def reset(self, *, confirm: bool = False) -> None:
        """Delete every recorded game, unfinished ones too. It needs `confirm=True`."""
        if confirm is not True:
            raise ValueError("This deletes every recorded game: call reset(confirm=True) to do it")
        delete_all()
        self._tallies, self._variants = {}, {}

    def _rows(self) -> list[list[str]]:
        """A column for each named game, and then for each set of house rules."""
        shown = {name: tally for name, tally in self.items() if not name.endswith(HOUSE)}
        for rules, tally in self._variants.items():
            title = distinct_title(rules)
            if title in shown:  # a link may bring a title that is in use
                title += f" ({rules.name} {changes_text(rules)})"
            shown[title] = tally
        columns = [figures(tally) for tally in shown.values()]
        named = [[label, *(column[label] for column in columns)] for label in figures(Tally())]
        return [["", *shown], *named]

    def __repr__(self) -> str:
        if not self:
            return "No games are recorded yet."
        rows = self._rows()
        widths = [max(17, len(title) + 2) for title in rows[0][1:]]
        lines = (f"{label:<14}" + "".join(map(str.rjust, cells, widths)) for label, *cells in rows)
        return "\n".join(lines)

    def _repr_html_(self) -> str | None:
        cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in self._rows())
        return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>" if self else None


def statistics() -> Statistics:
    """The figures of the games played on a board. Scripted positions and lessons do not count.

    >>> qw.SolitaireWidget("chameleon", seed=7).game.play("draw")
    >>> qw.statistics()["chameleon"].played
    1
    """
    return Statistics()


def read_tally(rules: Rules) -> Tally:
    unsaved.write_all()
    return database.read(lambda db: tally_of(db, rules), Tally())


def delete_all() -> None:
    unsaved.write_all(database.PATIENCE)
    tables = ("games", "starts", "nodes", "analyses", "mistakes", "totals", "times")
    database.write(lambda db: [db.execute(f"DELETE FROM {table}") for table in tables])


def _csv_rows(db: sqlite3.Connection) -> list[list[object]]:
    rows: list[list[object]] = []
    named: dict[tuple[str, str], tuple[str, str]] = {}
    for game in db.execute("SELECT * FROM games WHERE number ORDER BY started, number"):
        if (key := (game["game"], game["rules"])) not in named:
            rules = rules_of(db, game)
            named[key] = text_cell(distinct_title(rules)), changes_text(rules)
        when = datetime.fromtimestamp(game["started"], timezone.utc).isoformat(timespec="seconds")
        # A tab makes it text to a spreadsheet, while `int` and `seed=` still read it.
        seed = f"\t{game['seed']}" if len(game["seed"]) > _SPREADSHEET_DIGITS else game["seed"]
        table = game["status"], game["moves"], game["banked"], round(game["seconds"])
        rows.append([when, game["game"], seed, *table, bool(game["helped"]), *named[key]])
    return rows
