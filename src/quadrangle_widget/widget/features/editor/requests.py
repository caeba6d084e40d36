"""Opening the editor, its changes, and its panels."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from ....engine.cards import SUITS, Card, rank_label
from ....engine.deal import random_seed
from ....engine.errors import InvalidPositionError, NotationError
from ....engine.piles import ladder
from ....formats.marks import pile_words
from ....formats.python import write_python
from ....formats.rules_text import read_count
from ....formats.text import write_sketch
from ....position import Position
from ....teaching.draft import TRAY, Draft, Rest
from ...protocol import frames
from ...protocol.controls import button, code, controls, form, heading, panel, paragraph
from ...search_job import SearchJob
from ...session import Session
from ...state import Panel, Snapshot
from ..coach import SwitchCoach
from .mode import EditMode, EditorRequest

_LONGEST_TYPED = 20_000
_RESTS: dict[Rest, str] = {
    "columns": "Empty columns",
    "stock": "Stock",
    "banked": "Foundations",
    "followed": "A real table",
}


@dataclass(frozen=True)
class Edit(EditorRequest, kind="edit"):
    """With `follows`, it opens on an empty table, for a real one to be copied."""

    follows: bool | None = None

    def apply(self, session: Session) -> None:
        if not isinstance(session.state.mode, EditMode):
            session.state.guide.run(session, False)
            session.state.mode.run(session, False)
            session.job(SearchJob).stop()
            SwitchCoach(False).apply(session)
            session.recorder.stop_clock()
            state = session.state
            draft = Draft.of(state.position, random_seed())
            session.say(None)
            session.set_mode(EditMode((draft,), 0, state.cards))
        if self.follows and isinstance(mode := session.state.mode, EditMode):
            mode.change(session, mode.draft.cleared().with_rest("followed"))
        session.show_panel(SetUpPanel())


@dataclass(frozen=True)
class Place(EditorRequest, kind="place"):
    """From and to a pile or the tray. `index` and `at` count cards from a pile's first."""

    face: str
    from_: str
    index: int
    to: str
    at: int | None = None

    def edit(self, session: Session, mode: EditMode) -> None:
        card, to = Card(self.face), self.to
        draft = mode.draft.moved(card, self.from_, self.index, to, self.at)
        where = "the tray" if to == TRAY else pile_words(to)
        mode.change(session, draft, f"{card.label} to {where}.")


@dataclass(frozen=True)
class SetBase(EditorRequest, kind="set-base"):
    rank: int

    def edit(self, session: Session, mode: EditMode) -> None:
        if mode.draft.rules.base == "turned" and self.rank in range(1, 14):
            mode.change(session, mode.draft.with_base(self.rank))


@dataclass(frozen=True)
class SetRest(EditorRequest, kind="set-rest"):
    rest: Rest

    def edit(self, session: Session, mode: EditMode) -> None:
        mode.change(session, mode.draft.with_rest(self.rest))


@dataclass(frozen=True)
class SetSize(EditorRequest, kind="set-size"):
    """`value` is a number of cards, or blank for as many as are left."""

    pile: Literal["stock", "reserve"]
    value: str = ""

    def edit(self, session: Session, mode: EditMode) -> None:
        size, draft = read_count(self.value.strip()) if self.value.strip() else None, mode.draft
        is_stock = self.pile == "stock"
        mode.change(
            session,
            replace(draft, stock_size=size) if is_stock else replace(draft, reserve_size=size),
        )


@dataclass(frozen=True)
class ClearTable(EditorRequest, kind="clear-table"):
    def edit(self, session: Session, mode: EditMode) -> None:
        mode.change(session, mode.draft.cleared(), "Every card is in the tray.")


@dataclass(frozen=True)
class OrderStock(EditorRequest, kind="order-stock"):
    """Lay the whole stock out, or else leave it to chance."""

    on: bool

    def edit(self, session: Session, mode: EditMode) -> None:
        draft = mode.draft
        mode.change(session, draft.with_stock_shown() if self.on else draft.shuffled(random_seed()))
        if self.on and draft.hidden_stock:  # the game beneath has the same order
            session.note_help()


@dataclass(frozen=True)
class ReadTyped(EditorRequest, kind="read-typed"):
    value: str = ""

    def edit(self, session: Session, mode: EditMode) -> None:
        try:
            mode.change(session, Draft.typed(self.value))
        except (NotationError, InvalidPositionError) as error:
            session.show_panel(TypePanel(f"{error}."))
        else:
            session.show_panel(SetUpPanel())


class _EditorPanel(Panel):
    lasts = False

    def view(self, state: Snapshot) -> frames.Panel:
        if isinstance(state.mode, EditMode):
            return self.view_of(state.mode.draft)
        return panel("Editor", controls([button("Edit the position", Edit())]))

    def view_of(self, draft: Draft) -> frames.Panel:
        raise NotImplementedError


class SetUpPanel(_EditorPanel, key="editor"):
    tab = "Set up"

    def view_of(self, draft: Draft) -> frames.Panel:
        whole, base = draft.outcome, draft.piles.base.rank
        tray = [(str(card), draft.tray[card]) for suit in SUITS for card in ladder(1, suit)]
        rows = [("s", "Stock, first drawn first"), ("w", "Waste, top card last")]
        rows += [("r", "Reserve, top card last")] if draft.rules.reserve else []
        stock = [
            button("Order it all", OrderStock(True), note="peeks" * bool(draft.hidden_stock)),
            button("Leave to chance", OrderStock(False)),
        ]
        ranks = [button(rank_label(r), SetBase(r), checked=r == base) for r in range(1, 14)]
        rests = [button(to, SetRest(r), checked=r == draft.rest) for r, to in _RESTS.items()]
        laid = [
            _cards(name, label, [(str(c), 1) for c in draft.pile(name)]) for name, label in rows
        ]
        follows = draft.rest == "followed"
        is_blank = follows and not any(draft.piles.columns)
        faults = () if isinstance(whole, Position) or is_blank else whole
        return panel(
            "Position editor",
            _cards(TRAY, f"Tray: {draft.tray.total()} not placed", tray),
            {"kind": "faults", "text": "\n".join(f"{fault}." for fault in faults)},
            controls([button("Clear the table", ClearTable())]),
            *(_sizes(draft) if follows else []),
            *([laid[0]] if not follows or draft.piles.stock else []),
            *([] if follows else [controls(stock)]),
            *laid[1:],
            *([heading("Base"), controls(ranks)] if draft.rules.base == "turned" else []),
            heading("The tray's cards go to"),
            controls(rests),
            paragraph("For other rules, choose New, Another game."),
        )


def _sizes(draft: Draft) -> list[frames.Block]:
    asked = [("Cards in the stock, if not all the rest", SetSize("stock"), draft.stock_size)]
    if draft.rules.reserve:
        label = f"Cards in the reserve, if not {draft.rules.reserve}"
        asked.append((label, SetSize("reserve"), draft.reserve_size))
    return [
        {
            **form(label, button("Set", request)),
            "live": True,
            "most": 3,
            "value": "" if size is None else str(size),
        }
        for label, request, size in asked
    ]


def _cards(pile: str, label: str, cards: list[tuple[str, int]]) -> frames.Block:
    return {"kind": "tray", "pile": pile, "label": label, "cards": cards}


@dataclass(frozen=True)
class TypePanel(_EditorPanel, key="editor-type"):
    error: str = ""
    tab = "Type"

    def view_of(self, draft: Draft) -> frames.Panel:
        typed = form("Position text", button("Set it up", ReadTyped()), self.error)
        example = "A line for each pile, such as “base: 10”, “1: 4C KH” and “waste: 2C 7D”."
        example += " To follow a real table, add the stock’s size, as in “stock size: 40”."
        return panel(
            "Type or paste", {**typed, "lines": 7, "most": _LONGEST_TYPED}, paragraph(example)
        )


class CopyPanel(_EditorPanel, key="editor-copy"):
    tab = "Copy"

    def view_of(self, draft: Draft) -> frames.Panel:
        if not isinstance(draft.outcome, Position):
            return panel("Copy", paragraph("The position is still impossible."))
        return panel(
            "Copy",
            heading("As text"),
            code(write_sketch(draft.rules, draft.sketch, **draft.settings)),
            heading("As Python"),
            code(write_python(draft.rules, draft.sketch, **draft.settings)),
            *([paragraph("Both list the hidden cards in order.")] if draft.hidden_stock else []),
        )
