"""The editor's mode: its drafts, and the table that shows one in place of the game."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ....engine.cards import rank_label
from ....engine.errors import counted
from ....engine.guesses import count_guesses, unmarked
from ....formats.marks import carried_over
from ....game import Game, Node
from ....position import Position, position_of
from ....teaching.draft import Draft
from ...protocol import frames
from ...protocol.controls import bar, button
from ...protocol.requests import Request, RequestError
from ...session import Session
from ...state import Mode, Snapshot
from ...view.card_ids import CardIds
from ...view.commentary import aloud
from ...view.piles import write_piles
from ..chooser import ChooseGame, ChooserPanel
from ..games import begin
from ..panels import OpenPanel
from ..play import Redo, Undo

_MOST_UNDONE = 500
# What still makes sense with the game out of sight. To begin another game is allowed too, since
# the way back from it leads to the editor as it was.
_ALLOWED = {"dismiss", "setting", "look", "new", "resume", "open", "lesson", "puzzles", "back"}
_ALLOWED |= {"link", "app-address", "open-link", "rated-deal", "deal-of-the-day"}
_PANELS = {None, "editor", "editor-copy", "editor-type", "settings", "deal", "lessons", "games"}
_PANELS |= {"link", "open-link", "difficulty", "chooser"}
# The editor's own panels stand in for these.
_INSTEAD = {"text": "editor-copy", "python": "editor-copy"}


@dataclass(frozen=True)
class EditMode(Mode):
    """`drafts` are all that Undo and Redo lead through, and `index` is the one on the table."""

    drafts: tuple[Draft, ...]
    index: int
    cards: CardIds
    # What the last change was, for a screen reader.
    said: str = ""

    @property
    def draft(self) -> Draft:
        return self.drafts[self.index]

    def change(self, session: Session, draft: Draft, said: str = "") -> None:
        if draft != self.draft:
            drafts = (*self.drafts[: self.index + 1], draft)[-_MOST_UNDONE:]
            self._go_to(session, drafts, len(drafts) - 1, said)

    def _go_to(self, session: Session, drafts: tuple[Draft, ...], index: int, said: str) -> None:
        if index in range(len(drafts)):
            cards = self.cards.moved_to(drafts[index].piles)
            session.set_mode(replace(self, drafts=drafts, index=index, cards=cards, said=said))

    def answers(self, session: Session, request: Request) -> bool:
        if isinstance(request, Undo | Redo):
            by, said = (-1, "Undone.") if isinstance(request, Undo) else (1, "Redone.")
            self._go_to(session, self.drafts, self.index + by, said)
        elif isinstance(request, ChooseGame):
            self.change(session, self.draft.with_rules(request.rules(session)))
            OpenPanel("editor").apply(session)
        elif isinstance(request, OpenPanel) and request.name not in _PANELS:
            replace(request, name=_INSTEAD.get(request.name or "", "editor")).apply(session)
        elif isinstance(request, EditorRequest | OpenPanel) or request.kind in _ALLOWED:
            return False
        else:
            raise RequestError("The editor is open: press Play or Cancel first")
        return True

    def bar(self, state: Snapshot) -> frames.Bar:
        whole = self.draft.outcome
        ready, follows = isinstance(whole, Position), self.draft.rest == "followed"
        buttons = [
            button("Cancel", CancelEdit()),
            button("Copy", OpenPanel("editor-copy"), disabled=not ready),
            button("Follow" if follows else "Play", PlayEdit(), primary=True, disabled=not ready),
        ]
        if follows and not any(self.draft.piles.columns):
            said = "Put each card that shows on your table in its place, or use Type."
            return bar("Copy your table.", said, *buttons)
        if not isinstance(whole, Position):
            more = f" ({counted(len(whole) - 1, 'more fault')} in the panel)" if whole[1:] else ""
            if follows:
                return bar("Not whole yet:", f"{whole[0]}{more}.", *buttons)
            return bar("Impossible so far:", f"{whole[0]}{more}.", *buttons, tone="bad")
        if follows:
            return bar("Ready to follow.", _hidden_words(whole), *buttons)
        where = "banked" if self.draft.rest == "banked" else "left to chance"
        left = f"{counted(whole.filled, 'card')} will be {where}." if whole.filled else ""
        return bar("Ready to play.", left or "Drag any card anywhere.", *buttons)

    def adjust(self, frame: frames.Frame, state: Snapshot) -> frames.Frame:
        draft, whole = self.draft, self.draft.outcome
        # The stock and the reserve show how many cards they will get.
        hidden = whole.piles if isinstance(whole, Position) else None
        piles = unmarked(draft.piles)._replace(stock=hidden.stock if hidden else draft.sketch.stock)
        piles = piles._replace(
            reserve=hidden.reserve if hidden and piles.reserve else piles.reserve
        )
        rules, menus = draft.rules, frame["menus"]
        if isinstance(state.panel, ChooserPanel):
            frame = {**frame, "panel": replace(state.panel, in_progress={}).offer(rules)}
        return {
            **frame,
            "input": "edit",
            "brief": None,
            "piles": write_piles(position_of(rules, piles), self.cards),
            "plays": {},
            "hosts": {},
            "motion": [],
            "marks": {"arrows": [], "highlights": [], "fill": None},
            "ranks": [rank_label(piles.base.rank + step) for step in range(13)],
            "title": rules.title,
            "deal": None,
            "status": "playing",
            "celebrate": False,
            "verdict": None,
            "banked": sum(piles.heights),
            "total": 52 * rules.packs,
            "clock": (frame["clock"][0], 0),
            "canUndo": self.index > 0,
            "canRedo": self.index + 1 < len(self.drafts),
            "canHint": False,
            "aloud": f"{aloud(self.said)} {frame['aloud']}".strip(),
            "menus": {**menus, "tabs": _TABS},
        }


def _hidden_words(position: Position) -> str:
    piles = position.marked
    said = f"The stock has {counted(len(piles.stock), 'card')}"
    said += f", and the reserve {len(piles.reserve)}." if piles.reserve else "."
    covered = count_guesses(piles.waste)
    return f"{said} The other {covered} will lie under the waste, unnamed." if covered else said


_TABS = [
    button(label, OpenPanel(name))
    for label, name in (("Set up", "editor"), ("Type", "editor-type"), ("Copy", "editor-copy"))
]


@dataclass(frozen=True)
class EditorRequest(Request):
    def apply(self, session: Session) -> None:
        if isinstance(mode := session.state.mode, EditMode):
            self.edit(session, mode)

    def edit(self, session: Session, mode: EditMode) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class CancelEdit(EditorRequest, kind="cancel-edit"):
    def edit(self, session: Session, mode: EditMode) -> None:
        session.show_panel(None)
        session.end_mode(EditMode)


@dataclass(frozen=True)
class PlayEdit(EditorRequest, kind="play-edit"):
    def edit(self, session: Session, mode: EditMode) -> None:
        if isinstance(whole := mode.draft.outcome, Position):
            CancelEdit().edit(session, mode)
            edited, game = session.state.node, Game(whole)
            begin(session, game, "Your position is on the table.")
            if whole.filling.is_followed and not edited.position.filling.is_followed:
                session.say(None)  # a real table has nothing to do with the game before it
            else:
                _keep_notes(edited, game)


def _keep_notes(edited: Node, game: Game) -> None:
    start = game.start
    if edited.comment:
        game.tree.comment(game.tree.root, edited.comment)
    if marks := carried_over(edited.marks, edited.position.piles, start.referee, start.piles):
        game.tree.mark(game.tree.root, marks)
