"""Moving cards, and taking moves back."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.errors import IllegalMoveError, Refusal
from ...engine.moves import DRAW, Move, Place, move_of
from ...engine.referee import moved_cards
from ...engine.refusals import buried, why_not
from ...game.events import Actor
from ...game.game import finish
from ...game.tree import StaleError
from ...position import Status
from ..protocol.controls import bar
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import PLAYING, State
from ..view.piles import fill_tag


@dataclass(frozen=True)
class Draw(Request, kind="draw"):
    def apply(self, session: Session) -> None:
        session.play([DRAW])


@dataclass(frozen=True, kw_only=True)
class _CardRequest(Request):
    """The page names a card and its pile, and the fill that it saw, by which it may be stale."""

    card: int
    from_: str
    fill: str | None = None

    def lifted(self, state: State) -> Move:
        """What picking up the card lifts, as a move that has yet to get its target."""
        position, found = state.position, state.cards.find(self.card)
        if found is None or found[0] != self.from_:
            raise StaleError
        if self.fill and self.fill != fill_tag(position):
            raise StaleError
        name, index = found
        cards = state.cards.layout[name]
        card, size = cards[index][1], len(cards) - index
        place: Place = int(name) if name.isdecimal() else name[0]
        move = move_of(place, "f", 1 if place == "f" else size, card if place == "f" else None)
        refusal: Refusal | None = None
        if size > 1 and not (position.rules.whole_columns and name.isdecimal() and index == 0):
            refusal = buried(position.referee, card, place)
        elif place == "f" and not position.rules.take_back:
            refusal = why_not(position.referee, position.piles, move)
        if refusal:
            raise IllegalMoveError(refusal.message, refusal.code)
        return move


@dataclass(frozen=True, kw_only=True)
class MoveCard(_CardRequest, kind="move"):
    """`onto` is the card that the player saw on top of the target."""

    to: str
    onto: int | None = None

    def apply(self, session: Session) -> None:
        state, to = session.state, self.to
        lifted = self.lifted(state)
        if to in ("s", "w", "r"):
            raise IllegalMoveError(
                "A card goes to a column or a foundation, never back to this pile"
            )
        if to not in state.cards.layout:
            raise RequestError("The page named a pile that this game does not have")
        if to.isdecimal() and state.cards.top(to) != self.onto:
            raise StaleError
        target = int(to) if to.isdecimal() else "f"
        session.play([move_of(lifted.source, target, lifted.size, lifted.card)], at=state.node)


@dataclass(frozen=True, kw_only=True)
class ObviousMove(_CardRequest, kind="auto"):
    """To a foundation, or else to a host, or else to a space."""

    def apply(self, session: Session) -> None:
        state = session.state
        lifted, position = self.lifted(state), state.position
        same = (lifted.source, lifted.size, lifted.card)
        moves = [m for m in position.legal_moves if (m.source, m.size, m.card) == same]
        if not moves:
            card = moved_cards(position.piles, lifted)[0]
            hosts = " or ".join(host.label for host in position.referee.hosts[card])
            takes = f"no {hosts} is on top of a column" if hosts else "it has no host"
            banks = "" if lifted.card or lifted.size > 1 else "no foundation wants it yet, and "
            raise IllegalMoveError(f"{card.label} has nowhere to go: {banks}{takes}")

        def rank(move: Move) -> tuple[bool, bool, int]:
            length = len(position.column(move.target)) if isinstance(move.target, int) else -1
            # A lone card is nearly a space, so a longer column is the better host.
            return length >= 0, length == 0, -length

        session.play([min(moves, key=rank)], at=state.node)


@dataclass(frozen=True, kw_only=True)
class Lift(_CardRequest, kind="lift"):
    """Sent for a card that the page would not pick up, so that the player is told why."""

    def apply(self, session: Session) -> None:
        self.lifted(session.state)


@dataclass(frozen=True)
class Undo(Request, kind="undo"):
    def apply(self, session: Session) -> None:
        if not session.tree.undo(Actor.PLAYER):
            return
        state = session.state
        plain = state.guide is PLAYING and not (state.message or state.is_looking)
        if plain and state.position.status == Status.PLAYING:
            number = state.node.number
            session.say(bar("Undone.", f"Back at {f'move {number}' if number else 'the start'}."))


@dataclass(frozen=True)
class Redo(Request, kind="redo"):
    def apply(self, session: Session) -> None:
        session.tree.redo(Actor.PLAYER)


@dataclass(frozen=True)
class Finish(Request, kind="finish"):
    def apply(self, session: Session) -> None:
        finish(session.tree, Actor.PLAYER)
