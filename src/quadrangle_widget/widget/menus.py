"""What the three menus offer. An item with no request is a heading."""

from __future__ import annotations

from ..engine.errors import counted
from ..engine.rules import FAMILY
from .protocol.controls import Json, ask, button, note
from .session import Session


def write_menus(table: Session) -> Json:
    games = [
        button(
            name.replace("-", " ").title(), ask("new", game=name), checked=rules == table.game.rules
        )
        for name, rules in FAMILY.items()
    ]
    return {"game": games, "new": _new(table), "more": _more(table)}


def _new(table: Session) -> list[Json]:
    items = [
        button("New deal", ask("new")),
        button("New winnable deal", ask("errand", name="deal"), note="sees hidden cards"),
        button("Deal by number…", ask("panel", name="deal")),
        button("Restart", ask("restart"), disabled=not table.game._cursor),
    ]
    if table.way_back:
        items.append(button("Back to the previous game", ask("back")))
    if table.keeper.unfinished:
        items.append(note("Unfinished games"))
    for game in table.keeper.unfinished:
        title = game.game.replace("-", " ").title().replace("+House", " (house rules)")
        label = f"{title} {game.seed or 'position'}"
        items.append(button(label, ask("resume", id=game.id), note=counted(game.moves, "move")))
    return items


def _more(table: Session) -> list[Json]:
    def opens(label: str, name: str) -> Json:
        return button(label, ask("panel", name=name))

    def switches(label: str, name: str) -> Json:
        on = table.keeper.settings[name]
        return button(label, ask("setting", name=name, on=not on), checked=on)

    light = table.oracle.light
    return [
        note("Look up"),
        opens("Move list", "moves"),
        button("Step through this game", ask("replay-game"), disabled=not table.game._moves),
        opens("Cards not yet seen", "unseen"),
        opens("Statistics", "statistics"),
        opens("Lessons", "lessons"),
        button("Keyboard help", ask("help")),
        note("Solver: sees hidden cards"),
        button("Winnable light", ask("light", on=not light), checked=light),
        button("Show a solution", ask("errand", name="solution")),
        button("Last winnable position", ask("errand", name="rewind")),
        opens("Review this game", "review"),
        note("Keep and share"),
        opens("Copy position", "text"),
        opens("Copy as Python", "python"),
        button("Download saved game", ask("download")),
        button("Open saved game…", ask("choose-file")),
        note("Settings"),
        switches("Four-colour suits", "four_colours"),
        switches("Reduced motion", "reduced_motion"),
    ]
