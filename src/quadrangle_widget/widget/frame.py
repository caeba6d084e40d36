"""A frame, as a pure function of a session's snapshot."""

from __future__ import annotations

from ..engine.cards import rank_label
from ..position import Status
from .features.coach import coach_arrows, step_marks
from .features.following import followed_frame
from .features.solver import light_view
from .menus import write_menus
from .message_bar import tip_on_show, write_bar
from .protocol.frames import Frame
from .state import Snapshot
from .view.commentary import aloud, last_step
from .view.piles import write_fills, write_hosts, write_piles
from .view.plays import with_own_marks, write_marks, write_plays

_SLOW = "Hints run slowly on this device."


def write_frame(state: Snapshot, serial: int, acks: dict[str, int]) -> Frame:
    game, node, position, cards = state.game, state.node, state.position, state.cards
    guide, settings, tip = state.guide, state.records.settings, tip_on_show(state)
    said = write_bar(state, tip)
    panel = state.panel.view(state) if state.panel else None
    if panel and state.panel and state.panel.tab:
        panel["tab"] = state.panel.tab
    busy = state.is_working or guide.busy or (state.panel and state.panel.is_busy(state))
    due = state.now if busy else guide.due
    best = coach_arrows(state)
    pointed = tip.example if tip else best[0] if best else guide.move(node)
    marks = write_marks(position, cards, pointed, best[1:])
    if steps := step_marks(state):
        marks["steps"] = steps
    words = f"{said['headline']} {said['text']}".strip()
    if tip:
        marks["ringed"] = list(tip.spots)
        words = " ".join(filter(None, [*last_step(node), words]))
    frame: Frame = {
        "serial": serial,
        "acks": acks,
        "piles": write_piles(position, cards),
        "plays": write_plays(position, cards, runs=state.has_shortcuts),
        "hosts": write_hosts(position, cards),
        "fills": write_fills(position),
        "ranks": [rank_label(position.base + step) for step in range(13)],
        "title": game.rules.title,
        "deal": None if game.seed is None else str(game.seed),
        "status": position.status.value,
        "celebrate": position.status == Status.WON and not state.is_looking,
        "banked": position.banked,
        "total": 52 * game.rules.packs,
        "clock": (round(state.clock[0], 2), round(state.clock[1], 2)),
        "canUndo": node.parent is not None,
        "canRedo": node.next is not None,
        "canHint": position.status == Status.PLAYING,
        "input": "play",
        "motion": list(cards.motion),
        "marks": with_own_marks(marks, node),
        "bar": said,
        "aloud": aloud(words),
        "brief": None,
        "menus": write_menus(state),
        "panel": panel,
        "verdict": light_view(state.search, position),
        "settings": {
            "four_colours": settings["four_colours"],
            "reduced_motion": settings["reduced_motion"],
            "one_tap": settings["one_tap"],
            "left_handed": settings["left_handed"],
            "hide_clock": settings["hide_clock"],
            "sounds": settings["sounds"],
            "felt": state.records.choices["felt"],
            "back": state.records.choices["back"],
        },
        "notice": state.records.notice or (_SLOW if state.searches_slowly else None),
        "export": state.export,
        "tick": None if due is None else round(1000 * max(due - state.now, 0)),
    }
    if position.filling.is_followed:
        frame = followed_frame(frame, state)
    for mode in state.modes:
        frame = mode.adjust(frame, state)
    if state.panel and state.panel.input:
        frame["input"] = state.panel.input
    return frame
