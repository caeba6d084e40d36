"""Why a move is worth playing, in a player's words. Only face-up cards are named."""

from __future__ import annotations

from ...engine.cards import Card
from ...engine.explain import fill_after, headline
from ...engine.lines import distinct_moves
from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, height_of, hidden_stock, is_won
from ...engine.referee import Referee, moved_cards, pile_at
from ..evaluation.headway import draw_is_free, gains
from ..kernel import cycles


def reason(referee: Referee, piles: Piles, move: Move, *, first: bool) -> str:
    if move is DRAW:
        return _for_draw(referee, piles, first)
    after = referee.apply(piles, move)
    if is_won(after):
        return "That is the last card: it wins the game."
    effects = [*_for_card(referee, piles, move), *_for_source(referee, piles, move, after)]
    sentence = ", and ".join(effects)
    sentence = f"{sentence[:1].upper()}{sentence[1:]}." if effects else ""
    if follow := opened_by(referee, piles, move):
        sentence += f" This sets up the next move: {_uncapitalized(headline(after, follow))}."
    return sentence.strip()


def opened_by(referee: Referee, piles: Piles, shuffle: Move) -> Move | None:
    """A gainful move from a pile that had none before. None if the move is no shuffle."""
    if shuffle is DRAW or gains(referee, piles, shuffle):
        return None
    after = referee.apply(piles, shuffle)
    could = {move.source for move in referee.legal_moves(piles) if gains(referee, piles, move)}
    for move in distinct_moves(referee, after):
        fresh = move is not DRAW and move.source not in (*could, shuffle.target)
        if fresh and gains(referee, after, move):
            return move
    return None


def _uncapitalized(text: str) -> str:
    return text.replace("Bank", "bank")


def _for_draw(referee: Referee, piles: Piles, first: bool) -> str:
    if not piles.stock:
        return "The stock is used up, and the waste can be gone through again."
    if referee.legal_moves(piles) == (DRAW,):
        return "No card can move, so a draw is the only way on."
    if not hidden_stock(piles):
        return "Goes on through the stock, whose cards you have seen."
    if draw_is_free(referee.rules, piles):
        if cycles(referee.rules):
            return "A first pass through the stock costs nothing, and shows all of its cards."
        fills = referee.fill_source(piles._replace(waste=piles.stock)) == "waste"
        shows = " and shows which card would fill a space" if fills else ""
        return f"The waste is empty, so a draw buries nothing{shows}."
    if first:
        return "No move on the table looks better than seeing another card."
    buries = f", but buries the {piles.waste[-1].label}" if piles.waste else ""
    return f"Shows {'another card' if referee.rules.draw == 1 else 'more cards'}{buries}."


def _for_card(referee: Referee, piles: Piles, move: Move) -> list[str]:
    card = moved_cards(piles, move)[0]
    if move.card:
        return [f"brings the {card.label} back as a host"]
    if move.target == "f":
        verb = {0: "starts", 12: "completes"}.get(height_of(card, piles.base), "builds up")
        return [f"{verb} a foundation"]
    if move.source == "w" and piles.stock and not referee.can_redeal(piles):
        return [f"gets the {card.label} off the waste before a draw buries it"]
    if move.source in ("w", "r"):
        return [f"gets the {card.label} out of the {'waste' if move.source == 'w' else 'reserve'}"]
    return []


def _for_source(referee: Referee, piles: Piles, move: Move, after: Piles) -> list[str]:
    if fill := fill_after(referee, piles, move):
        empties = f"empties column {fill.column}, so"
        if fill.card is None:
            return [f"{empties} a hidden card from the {fill.source} fills it"]
        under = after.waste[-1:] if fill.source == "waste" else ()
        uncovers = f" and uncovers {_worth(referee, after, under[0], 0)}" if under else ""
        return [f"{empties} the {fill.card.label} leaves the {fill.source}{uncovers}"]
    if move.card:
        return []
    left = pile_at(after, move.source)
    if move.source == "r":
        turned = "the next card of the reserve" if move.target == "f" else "the next"
        return [f"turns up {turned}"] if left else []
    if left:
        column = move.source if isinstance(move.source, int) else 0
        return [f"uncovers {_worth(referee, after, left[-1], column)}"]
    return [f"opens a space in column {move.source}"] if isinstance(move.source, int) else []


def _worth(referee: Referee, piles: Piles, card: Card, column: int) -> str:
    """A card just uncovered in that column (0 for the waste), and what it is good for."""
    name = f"the {card.label}"
    if referee.can_bank(piles, card):
        base = height_of(card, piles.base) == 0
        return f"{name}, a base card" if base else f"{name}, which can be banked"
    tops = [pile[-1] for pile in piles.columns if pile]
    if host := next((top for top in tops if top in referee.hosts[card]), None):
        return f"{name}, which can go on the {host.label}"
    if column and piles.waste and card in referee.hosts[piles.waste[-1]]:
        return f"{name}, a host for the {piles.waste[-1].label} in the waste"
    return name
