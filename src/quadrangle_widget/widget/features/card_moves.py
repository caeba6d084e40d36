"""From what the player does with a card to the moves that it means."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.errors import IllegalMoveError
from ...engine.moves import Move, Place, move_of
from ...engine.referee import moved_cards
from ...engine.refusals import buried, cannot_build, place_name, why_not
from ...engine.resolve import lift_sizes
from ...engine.runs import run_length, run_moves
from ...game.tree import StaleError
from ...teaching.refusal_replies import IllegalTry
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import State
from ..view.plays import fill_tag, write_plays
from .play import play


@dataclass(frozen=True, kw_only=True)
class _CardRequest(Request):
    """The page names a card and its pile, and the fill that it saw, by which it may be stale."""

    card: int
    from_: str
    fill: str | None = None

    def lifted(self, state: State) -> Move:
        """The card and those on it, as a move that has yet to get its target."""
        found = state.cards.find(self.card)
        if found is None or found[0] != self.from_:
            raise StaleError
        if self.fill and self.fill != fill_tag(state.position):
            raise StaleError
        name, index = found
        cards = state.cards.layout[name]
        if name.startswith("f"):
            if index < len(cards) - 1:
                raise _buried(state, move_of("f", "f", 1, cards[index][1]))
            return move_of("f", "f", 1, cards[index][1])
        return move_of(int(name) if name.isdecimal() else name, "f", len(cards) - index)

    def was_banked_meanwhile(self, state: State) -> bool:
        """With a slow kernel, the player may bank a card that has just been banked for them."""
        pile, _ = state.cards.find(self.card) or ("", 0)
        return pile.startswith("f") and not self.from_.startswith("f")


@dataclass(frozen=True, kw_only=True)
class MoveCard(_CardRequest, kind="move"):
    """`onto` is the card that the player saw on top of the target."""

    to: str
    onto: int | None = None

    def apply(self, session: Session) -> None:
        state, to = session.state, self.to
        if to.startswith("f") and self.was_banked_meanwhile(state):
            return
        lifted = self.lifted(state)
        _check_can_lift(state, lifted)
        if to in ("s", "w", "r"):
            raise IllegalMoveError(f"No card can be put on {place_name(to)}")
        if to not in state.cards.layout:
            raise RequestError("The page named a pile that this game does not have")
        if to.isdecimal() and state.cards.top(to) != self.onto:
            raise StaleError
        play(session, _moves(state, lifted, to), state.node)


@dataclass(frozen=True, kw_only=True)
class ObviousMove(_CardRequest, kind="auto"):
    """A card with no move of its own goes with the largest group that it is part of."""

    def apply(self, session: Session) -> None:
        state = session.state
        if self.was_banked_meanwhile(state):
            return
        lifted, position = self.lifted(state), state.position
        plays = write_plays(position, state.cards, runs=state.has_shortcuts)
        own = plays.get(str(self.card))
        if own and "obvious" in own:
            play(session, _moves(state, lifted, own["obvious"]), state.node)
            return
        if (largest := _largest_group(state, lifted.source)) > lifted.size:
            group = plays[str(state.cards.layout[self.from_][-largest][0])]
            if (to := group.get("obvious", "")) in group["to"]:
                play(session, [Move(group["to"][to])], state.node)
                return
        _check_can_lift(state, lifted)
        raise _nowhere(state, lifted)


@dataclass(frozen=True, kw_only=True)
class Lift(_CardRequest, kind="lift"):
    """Sent for a card that the page would not pick up, so that the player is told why."""

    def apply(self, session: Session) -> None:
        state = session.state
        lifted = self.lifted(state)
        _check_can_lift(state, lifted)
        if _is_run(state, lifted) and not _is_group(state, lifted):
            raise _nowhere(state, lifted)


def illegal_try(state: State, request: Request, code: str) -> IllegalTry:
    """A refused request, as a lesson may have foreseen it."""

    def names(pile: str, index: int) -> frozenset[Place]:
        cards = [card for _, card in state.cards.layout.get(pile, ())[index:][:1]]
        return frozenset([int(pile) if pile.isdecimal() else pile[:1], *cards])

    if not isinstance(request, _CardRequest):
        return IllegalTry(code, names("s", 0), names("w", 0))
    pile, index = state.cards.find(request.card) or ("", 0)
    target = names(request.to, -1) if isinstance(request, MoveCard) else None
    size = len(state.cards.layout.get(pile, ())) - index
    return IllegalTry(code, names(pile, index), target, size)


def _largest_group(state: State, source: Place) -> int:
    position = state.position
    column = position.column(source) if isinstance(source, int) else ()
    return max(position.referee.group_sizes(column), default=1)


def _is_group(state: State, lifted: Move) -> bool:
    """Whether these cards are picked up in one piece, for the referee to judge their move."""
    position, source = state.position, lifted.source
    column = position.column(source) if isinstance(source, int) else ()
    return lifted.size == 1 or lifted.size in lift_sizes(position.referee, column)


def _is_run(state: State, lifted: Move) -> bool:
    """Whether the board would move them one by one, given room."""
    position, source = state.position, lifted.source
    if not (isinstance(source, int) and state.has_shortcuts):
        return False
    return lifted.size <= run_length(position.referee, position.column(source))


def _check_can_lift(state: State, lifted: Move) -> None:
    position = state.position
    if not (_is_group(state, lifted) or _is_run(state, lifted)):
        raise _buried(state, lifted)
    stays = lifted.card and not position.rules.take_back
    if stays and (refusal := why_not(position.referee, position.piles, lifted)):
        raise IllegalMoveError(refusal.message, refusal.code)


def _moves(state: State, lifted: Move, to: str) -> list[Move]:
    """The game checks a single move, and words its refusal."""
    referee, piles, source = state.position.referee, state.position.piles, lifted.source
    target: Place = int(to) if to.isdecimal() else "f"
    if _is_group(state, lifted):
        return [move_of(source, target, lifted.size, lifted.card)]
    if not (isinstance(source, int) and isinstance(target, int)):
        raise _buried(state, lifted)
    if moves := run_moves(referee, piles, source, lifted.size, target):
        return moves
    card, under = moved_cards(piles, lifted)[0], piles.columns[target - 1]
    if under and (refusal := cannot_build(referee, piles, card, under[-1])):
        raise IllegalMoveError(refusal.message, refusal.code)
    raise _no_room(state, lifted)


def _buried(state: State, lifted: Move) -> IllegalMoveError:
    card = moved_cards(state.position.piles, lifted)[0]
    refusal = buried(state.position.referee, card, lifted.source)
    return IllegalMoveError(refusal.message, refusal.code)


def _no_room(state: State, lifted: Move) -> IllegalMoveError:
    card = moved_cards(state.position.piles, lifted)[0]
    return IllegalMoveError(
        f"No room to move the run from {card.label}: cards move one at a time, "
        "and those on it have nowhere to wait meanwhile"
    )


def _nowhere(state: State, lifted: Move) -> IllegalMoveError:
    position = state.position
    card = moved_cards(position.piles, lifted)[0]
    hosts = position.referee.hosts[card]
    has_place = any(not column or column[-1] in hosts for column in position.columns)
    if has_place and not _is_group(state, lifted):
        return _no_room(state, lifted)
    if has_place and lifted.size > _largest_group(state, lifted.source):
        return _buried(state, lifted)
    named = " or ".join(host.label for host in hosts)
    takes = f"no {named} is uncovered in a column" if hosts else "it goes on no other card"
    banks = "" if lifted.card or lifted.size > 1 else "no foundation wants it yet, and "
    return IllegalMoveError(f"{card.label} has nowhere to go: {banks}{takes}")
