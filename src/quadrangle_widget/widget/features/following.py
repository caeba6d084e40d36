"""Following a real table on the board: saying what was turned, and correcting a slip."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from ...engine.cards import SUITS
from ...engine.errors import counted
from ...engine.guesses import count_guesses, is_guess, loose_cards
from ...engine.piles import ladder
from ...formats.marks import Spot, face_up, pile_words
from ...formats.sketch import read_cards
from ...game import Node
from ...game.corrections import WouldDropError, origin_of, traced
from ...game.events import Actor
from ...game.following import naming_at, turned_by
from ...position import guesses_in
from ..protocol import frames
from ..protocol.controls import bar, button, controls, form, heading, keys, panel
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import Mode, Panel, Snapshot, State
from ..view.commentary import standing
from .card_moves import Lift, MoveCard, ObviousMove
from .hints import ChooseHint, PlayHint, ShowHint, SwitchWatch
from .lessons.questions import Point
from .panels import OpenPanel
from .play import Draw, Finish

_PLAYING_ON = (Draw, Finish, Lift, MoveCard, ObviousMove, ShowHint, ChooseHint, PlayHint)
_PICK = OpenPanel("spare-unseen")


@dataclass(frozen=True)
class NameCards(Request, kind="name-cards"):
    """`value` has the card that is asked for, and any that would be asked for next."""

    value: str = ""
    may_drop: bool | None = None

    def apply(self, session: Session) -> None:
        state, cards = session.state, read_cards(self.value)
        if not (spots := _asked(state)) or not cards:
            return
        if len(cards) > len(spots):
            raise RequestError(f"That is {len(cards)} cards: name {len(spots)} at most")
        naming = naming_at(state.node, spots[: len(cards)], cards)
        try:
            done = session.tree.correct(naming, Actor.PLAYER, may_drop=bool(self.may_drop))
        except WouldDropError as error:
            anyway = button("Change it anyway", replace(self, may_drop=True))
            session.say(bar("", f"{error}.", anyway, tone="bad"))
            return
        if isinstance(state.mode, CorrectionMode):
            session.end_mode(CorrectionMode)
            gone = sum(not node.shown for node in done.removed)
            said = f"{counted(gone, 'move')} that you had taken back no longer fitted." * bool(gone)
            session.say(bar(f"Corrected to the {cards[0].label}.", said))


@dataclass(frozen=True)
class Correct(Request, kind="correct"):
    """Begin to correct a card, or with `on` false, leave it."""

    on: bool

    def apply(self, session: Session) -> None:
        state = session.state
        if not self.on:
            session.end_mode(CorrectionMode)
        elif state.position.filling.is_followed and not state.find(CorrectionMode):
            had_panel = state.panel
            session.set_mode(CorrectionMode(state.node, _last_turned(state.node), had_panel))
            session.show_panel(CorrectionPanel())


_CORRECT = button("Correct a card", Correct(True))


@dataclass(frozen=True)
class CorrectionMode(Mode):
    """The player points at a card, and says what it should be."""

    node: Node
    spot: Spot | None
    had_panel: Panel | None
    outlasts_corrections = False

    def lasts_at(self, node: Node, *, played: bool) -> bool:
        return node is self.node

    def ended(self, session: Session) -> None:
        if isinstance(session.state.panel, CorrectionPanel):
            session.show_panel(self.had_panel and self.had_panel.afresh())

    def answers(self, session: Session, request: Request) -> bool:
        if isinstance(request, Point):
            pile = face_up(self.node.position.piles).get(request.pile, ())
            if request.pile[:1] == "f" or not pile or request.index not in range(-1, len(pile)):
                raise RequestError("Pick a face-up card that is not banked")
            session.set_mode(replace(self, spot=(request.pile, request.index % len(pile))))
        elif isinstance(request, _PLAYING_ON):
            session.end_mode(CorrectionMode)
        return isinstance(request, Point)

    def bar(self, state: Snapshot) -> frames.Bar:
        cancel = Correct(False)
        said = bar("Which card is wrong?", "Pick it on the table.", button("Cancel", cancel))
        if self.spot:
            said["headline"] = f"What should {_words_for(state, self.spot)} be?"
            said["text"] = "Or pick another card on the table."
        return {**said, "keys": keys({"Escape": cancel})}

    def adjust(self, frame: frames.Frame, state: Snapshot) -> frames.Frame:
        return {**frame, "input": "point", "plays": {}, "canHint": False}


class CorrectionPanel(Panel, key="correction"):
    lasts = False

    def close(self, session: Session) -> None:
        session.end_mode(CorrectionMode)

    def view(self, state: Snapshot) -> frames.Panel:
        spots, waste = _asked(state), list(enumerate(state.position.marked.waste))
        tiles = [
            button(
                "?" if is_guess(card) else card.label, Point("w", at), checked=("w", at) in spots
            )
            for at, card in reversed(waste)
        ]
        covered = [heading("The waste, from its top"), controls(tiles)] if waste[1:] else []
        return panel("Correct a card", *(_picker(state, "It is really") if spots else []), *covered)


def waits_for_a_card(session: Session, request: Request) -> bool:
    """Whether the request has to wait until the player has said what was turned."""
    plays_on = isinstance(request, _PLAYING_ON) or request == SwitchWatch(True)
    if not (plays_on and session.state.spots_to_name):
        return False
    session.say(bar("", "First say which card was turned."))
    if not _shows_question(session.state):
        _PICK.apply(session)
    return True


def asking_bar(state: Snapshot) -> frames.Bar | None:
    if not (spots := state.spots_to_name):
        return None
    name = spots[0][0]
    question = {"w": "is now on the waste", "r": "is now on top of the reserve"}.get(
        name, f"went to column {name}"
    )
    drawn = [spot for spot in spots if spot[0] == "w"]
    order = f"Name the {len(drawn)}, the top one last." if drawn[1:] else ""
    pick = [] if _shows_question(state) else [button("Pick the card", _PICK, primary=True)]
    headline = "Which cards were drawn?" if order else f"Which card {question}?"
    return bar(headline, order, _CORRECT, *pick)


def following_bar(state: Snapshot) -> frames.Bar:
    headline, text = standing(state.node)
    return bar(headline if state.node.parent else "Following your table.", text, _CORRECT)


def followed_frame(frame: frames.Frame, state: Snapshot) -> frames.Frame:
    """In play, a card that is only our guess lies face down."""
    position, asked = state.position, _asked(state)
    if asked:
        frame = {**frame, "marks": {**frame["marks"], "ringed": asked[:1]}}
    if state.is_looking or not guesses_in(position):
        return frame
    shown = face_up(position.marked)
    for pile in frame["piles"]:
        marked = zip(pile["cards"], shown.get(pile["name"], ()), strict=False)
        pile["cards"] = [(at, "" if is_guess(card) else face) for (at, face), card in marked]
    if state.spots_to_name:
        frame = {**frame, "plays": {}, "canHint": False, "status": "playing", "verdict": None}
        if _shows_question(state):
            frame["panel"] = panel("Which card was turned?", *_picker(state, "Not yet seen"))
    elif not state.modes[1:] and count_guesses(
        position.marked.stock if position.redealt else position.marked.waste
    ):
        said = "Part of the waste was not named, so hints and chances guess at its order."
        frame["notice"] = frame["notice"] or said
    return frame


def _shows_question(state: State) -> bool:
    return bool(state.panel and state.panel.tab)


def _asked(state: State) -> list[Spot]:
    if isinstance(mode := state.mode, CorrectionMode):
        return [mode.spot] if mode.spot else []
    return state.spots_to_name


def _picker(state: State, label: str) -> list[frames.Block]:
    unnamed = Counter(filter(is_guess, loose_cards(state.game.start.marked)))
    cards = [(str(card), unnamed[card]) for suit in SUITS for card in ladder(1, suit)]
    tray: frames.TrayBlock = {"kind": "tray", "pile": "unseen", "label": label, "cards": cards}
    # With the first spot in it, the field is a new and empty one for each question.
    name = f"Name the card in {pile_words(_asked(state)[0][0])}, {len(_asked(state))} to go"
    typed = form("Or type it, as in 7H", button("OK", NameCards(), name=name))
    return [{**tray, "request": NameCards().to_wire()}, typed]


def _last_turned(node: Node) -> Spot | None:
    origins, marked = turned_by(node), face_up(node.position.marked)
    spots = {
        origin_of(card): (name, index)
        for name, pile in face_up(traced(node)).items()
        for index, card in enumerate(pile)
        if not is_guess(marked[name][index])
    }
    return next((spots[origin] for origin in reversed(origins) if origin in spots), None)


def _words_for(state: State, spot: Spot) -> str:
    card = face_up(state.position.marked)[spot[0]][spot[1]]
    return f"the {'card' if is_guess(card) else card.label} in {pile_words(spot[0])}"
