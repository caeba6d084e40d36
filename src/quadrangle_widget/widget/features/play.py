"""Requests that move cards in the game on the table."""

from __future__ import annotations

from ...engine.errors import IllegalMoveError, Refusal
from ...engine.moves import DRAW, Move, Place, move_of
from ...engine.referee import moved_cards
from ...engine.refusals import buried, why_not
from ..protocol.controls import ask, bar, button
from ..protocol.requests import Handler, Request, RequestError
from ..session import Session
from ..view.piles import fill_tag
from .replay import HintGuide, LineGuide

_STALE = "The table changed before that move arrived, so it was not played"


def _draw(table: Session, request: Request) -> None:
    table.game.play(DRAW)


def _move(table: Session, request: Request) -> None:
    """The page names a card and a pile, and says what it saw there, by which it may be stale."""
    lifted, to = _lifted(table, request), request.get("to", str)
    if to in ("s", "w", "r"):
        raise IllegalMoveError("A card goes to a column or a foundation, never back to this pile")
    if to not in table.ids.layout:
        raise RequestError("The page named a pile that this game does not have")
    if to.isdecimal() and table.ids.top(to) != request.maybe("onto", int):
        raise RequestError(_STALE)
    target = int(to) if to.isdecimal() else "f"
    table.game.play(move_of(lifted.source, target, lifted.size, lifted.card))


def _auto(table: Session, request: Request) -> None:
    """The obvious move: to a foundation, or else to a host, or else to a space."""
    lifted, position = _lifted(table, request), table.game.position
    same = (lifted.source, lifted.size, lifted.card)
    moves = [move for move in position.legal_moves if (move.source, move.size, move.card) == same]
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

    table.game.play(min(moves, key=rank))


def _lift(table: Session, request: Request) -> None:
    """Sent for a card that the page would not pick up, so that the player is told why."""
    _lifted(table, request)


def _lifted(table: Session, request: Request) -> Move:
    """What picking up the request's card lifts, as a move that has yet to get its target."""
    position = table.game.position
    found = table.ids.find(request.get("card", int))
    seen_fill = request.maybe("fill", str)
    if found is None or found[0] != request.get("from", str):
        raise RequestError(_STALE)
    if seen_fill and seen_fill != fill_tag(position):
        raise RequestError(_STALE)
    name, index = found
    cards = table.ids.layout[name]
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


def _undo(table: Session, request: Request) -> None:
    if table.game.undo():
        table.message = table.message or _where(table, "Undone.")


def _redo(table: Session, request: Request) -> None:
    table.game.redo()


def _where(table: Session, said: str) -> dict[str, object] | None:
    quiet = table.guide or table.classroom or table.game.position.status != "playing"
    played = table.game._cursor
    return (
        None if quiet else bar(said, f"Back at move {played}." if played else "Back at the start.")
    )


def _go_to(table: Session, request: Request) -> None:
    table.game.go_to(request.get("number", int))


def _restart(table: Session, request: Request) -> None:
    game, history = table.game, table.game.history
    if not history:
        return

    def way_back() -> None:
        table.way_back = None
        if tuple(game._moves[: len(history)]) == history:
            game.go_to(len(history))
        else:
            game.restart()
            game.play(history)

    table.guide = None
    game.restart()
    table.way_back = way_back
    table.message = bar(
        "Restarted.", "The same deal, from the top.", button("Go back", ask("back"))
    )


def _finish(table: Session, request: Request) -> None:
    table.game.finish()


def _hint(table: Session, request: Request) -> None:
    table.show_hint(request.maybe("by", int) or 1)


def _play_hint(table: Session, request: Request) -> None:
    guide, seen = table.guide, request.maybe("move", str)
    if isinstance(guide, HintGuide) and guide.move and seen in (None, guide.move):
        table.game.play(guide.move)


def _run(table: Session, request: Request) -> None:
    if table.guide:
        table.guide.run(request.get("on", bool))


def _replay_game(table: Session, request: Request) -> None:
    table.show_line(None, "This game")


def _seek(table: Session, request: Request) -> None:
    if isinstance(guide := table.guide, LineGuide):
        guide.run(False)
        guide.seek(request.get("value", int))


def _step(table: Session, request: Request) -> None:
    if isinstance(guide := table.guide, LineGuide):
        guide.run(False)
        guide.seek(guide.step + request.get("by", int))


HANDLERS: dict[str, Handler] = {
    "draw": _draw,
    "move": _move,
    "auto": _auto,
    "lift": _lift,
    "undo": _undo,
    "redo": _redo,
    "go-to": _go_to,
    "restart": _restart,
    "finish": _finish,
    "hint": _hint,
    "play-hint": _play_hint,
    "run": _run,
    "replay-game": _replay_game,
    "seek": _seek,
    "step": _step,
}
