"""A frame: everything that the page shows, replaced whole. It mirrors js/frame.ts."""

from __future__ import annotations

from .features.panels import PANELS
from .menus import write_menus
from .protocol.controls import Json, ask, bar, button
from .session import Session
from .view.commentary import aloud, standing
from .view.piles import write_cloth, write_mark

_SEARCHES = {
    "solution": "Looking for a win…",
    "rewind": "Looking for the last winnable position…",
    "deal": "Looking for a winnable deal…",
}


def write_frame(table: Session) -> Json:
    game, guide = table.game, table.guide
    position = game.position
    seconds, runs_for = table.entry.clock()
    said = _bar(table)
    wait = 0.0 if table.oracle.is_busy(game) else guide.wait if guide else None
    return {
        **write_cloth(position, table.ids),
        "title": game.rules.title,
        "deal": None if game.seed is None else str(game.seed),
        "status": str(position.status),
        "banked": position.banked,
        "total": 52 * game.rules.packs,
        "clock": [round(seconds, 2), round(runs_for, 2)],
        "canUndo": game._cursor > 0,
        "canRedo": game._cursor < len(game._moves),
        "motion": table.motion,
        "mark": write_mark(position, table.ids, guide.move) if guide and guide.move else None,
        "bar": said,
        "aloud": aloud(f"{said['headline']} {said['text']}".strip()),
        "brief": table.classroom.brief() if table.classroom else None,
        "menus": write_menus(table),
        "panel": PANELS[table.panel](table) if table.panel else None,
        "lamp": table.oracle.lamp(game),
        "settings": dict(table.keeper.settings),
        "notice": table.keeper.notice,
        "gift": table.gift,
        "tick": None if wait is None else round(1000 * wait),
    }


def _bar(table: Session) -> Json:
    if table.message:
        return table.message
    if search := _SEARCHES.get(table.oracle.errand or ""):
        return bar(search, "The solver sees the hidden cards.", button("Stop", ask("dismiss")))
    # At the end of a lesson's solution, the lesson has more to say than the guide.
    if table.guide and (table.guide.move or not table.classroom):
        return table.guide.bar()
    return table.classroom.feedback() if table.classroom else standing(table.game)
