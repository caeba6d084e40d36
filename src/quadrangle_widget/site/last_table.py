"""What was on the table when the app was last open: a game, a lesson's step, or the editor.

The records hold only games that have been played, and only while they are turned on.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..engine.cards import Card
from ..engine.piles import Pile, Piles
from ..engine.rules import naming_of, rules_from, values_of
from ..formats.files import check_version
from ..game import Game
from ..game.game import game_of
from ..game.storing import copy_tree
from ..records.recorder import recorder_of
from ..records.saved_games import game_in_progress, resume
from ..teaching.draft import Draft
from ..teaching.lesson import Lesson, toml_of
from ..widget.features.editor.mode import EditMode
from ..widget.features.editor.requests import SetUpPanel
from ..widget.features.lessons.mode import LessonMode, lesson_mode
from ..widget.features.mistakes import resume_review
from ..widget.frame import write_frame
from ..widget.session import Session
from ..widget.state import PLAYING

VERSION = 1
# A larger game is left to the records, since to write it whole would slow every move.
_MOST_NODES = 2_000


def table_of(session: Session) -> str:
    """As it was played: a reload ends any look, and any study but the review of mistakes."""
    state, recorder = session.state, session.recorder
    table: dict[str, object] = {"version": VERSION}
    recorded = state.base.is_recorded and session.autosave.status.settings["records"]
    if recorded and recorder.id and not (recorder.unsaved or recorder.is_fresh):
        table["record"] = recorder.id
    # Beside its record, which the player may discard.
    if "record" not in table or len(session.tree.nodes) <= _MOST_NODES:
        is_away = session.tree.played != session.tree.place
        played = game_of(copy_tree(session.tree, as_played=True)) if is_away else state.game
        table |= {"game": played.to_json(), "review": recorder.review}
    if isinstance(lesson := state.base, LessonMode):
        table |= {"lesson": toml_of(lesson.lesson), "step": lesson.index}
    if isinstance(state.mode, EditMode):
        draft = state.mode.draft
        fields = (draft.piles, draft.rest, draft.seed, draft.hidden_stock, draft.hidden_reserve)
        game, _, title = naming_of(draft.rules)
        table |= {"draft": [values_of(draft.rules), *fields], "draft_name": [game, title]}
        table["draft_sizes"] = [draft.stock_size, draft.reserve_size]
    return json.dumps(table)


def read_table(path: Path) -> Session:
    """If there is no such table, the latest unfinished game, or else a new deal."""
    # Whatever is wrong with a table, it must not stop the app at every start.
    with suppress(Exception):
        session = _seated(json.loads(path.read_text(encoding="utf-8")))
        write_frame(session.snapshot(), 0, {})
        return session
    game = None
    with suppress(OSError):  # the board says what is wrong with the records
        game = game_in_progress(None, None, float("inf"), or_earlier=True)
    return Session(game or Game(), PLAYING, record=True)


def _seated(table: dict[str, Any]) -> Session:
    check_version(table["version"], VERSION, "table")
    mode = PLAYING
    if "lesson" in table:
        mode = lesson_mode(Lesson.from_toml(table["lesson"]), table["step"])
    draft = _read_draft(table) if "draft" in table else None
    session = Session(game_on(table), mode, record=True)
    if draft:
        session.set_mode(EditMode((draft,), 0, session.state.cards.moved_to(draft.piles)))
        session.show_panel(SetUpPanel())
    resume_review(session)
    return session


def game_on(table: dict[str, Any]) -> Game:
    with suppress(OSError):
        if "record" in table and (game := resume(table["record"])):
            return game
    game = Game.from_json(table["game"])
    recorder_of(game).note_review(table.get("review"))
    return game


def _read_draft(table: dict[str, Any]) -> Draft:
    values, piles, rest, seed, *hidden = table["draft"]
    rules = rules_from(values, *table.get("draft_name", ()))
    columns, heights, waste, stock, reserve, base, redealt = piles
    loose = _pile(waste), _pile(stock), _pile(reserve)
    placed = Piles(tuple(map(_pile, columns)), tuple(heights), *loose, Card(base), redealt)
    stock_size, reserve_size = table.get("draft_sizes", (None, None))
    return Draft(
        rules, placed, rest, seed, _pile(hidden[0]), _pile(hidden[1]), stock_size, reserve_size
    )


def _pile(cards: Iterable[str]) -> Pile:
    return tuple(map(Card, cards))
