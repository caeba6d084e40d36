"""Reasons for ranked moves: what sets each apart from its nearest rival."""

from __future__ import annotations

from ...engine.errors import counted
from ...engine.explain import ends_that_differ, headline
from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, hidden_stock, is_won
from ...engine.referee import Referee
from ...engine.refusals import place_name
from ..evaluation.headway import draw_is_free
from ..kernel import cycles
from .differences import advantages
from .options import Option
from .reasons import reason

# Chances closer than this are within the evaluation's error.
ABOUT_EQUAL = 0.01
# Two advantages are given only if they take no more letters than this, so that they fit the bar.
_LONGEST = 80
_UNEXPLAINED = "leaves a table that the evaluation prefers, though no one card explains it"


def for_best(referee: Referee, piles: Piles, best: Option, others: list[Option]) -> str:
    effect = _drawn_for(best) or _effect(referee, piles, best.move)
    if best.for_the_win:
        return _joined(effect, _end_of_best(referee, piles, best, others))
    if not others:
        plain_draw = best.move is DRAW and not best.wanted
        return reason(referee, piles, DRAW, first=True) if plain_draw else effect
    if best.move is DRAW and hidden_stock(piles):
        return _for_draw(referee, piles, best, others)
    rival = others[0]
    if best.chance - rival.chance >= ABOUT_EQUAL:
        return why_better(referee, piles, best, rival)
    doing = _doing(referee, piles, rival.move)
    if rival.move is not DRAW and _same(best.table, rival.table):
        return _joined(effect, f"{_sentence(doing)} leads to the same table.")
    return _joined(effect, f"{_sentence(doing)} is about as good.")


def for_other(referee: Referee, piles: Piles, option: Option, best: Option) -> str:
    effect = _effect(referee, piles, option.move)
    if best.for_the_win:
        if not option.exact:
            return _joined(effect, "No win was found after it, nor ruled out.")
        ending = "This wins too." if option.chance else "This loses." if best.chance else ""
        return _joined(effect, ending)
    doing = _doing(referee, piles, best.move)
    if best.chance - option.chance < ABOUT_EQUAL:
        return _joined(effect, f"About as good as {doing}.")
    advantage = _advantage(referee, piles, best, option)
    return _joined(effect, f"{_sentence(doing)} is better: it {advantage}.")


def why_better(referee: Referee, piles: Piles, better: Option, worse: Option) -> str:
    """To follow the better move's headline."""
    if better.for_the_win:
        loses = "loses" if worse.exact else "leaves none that a search can find"
        doing = _doing(referee, piles, worse.move)
        return f"With every card known, this keeps a win; {doing} {loses}."
    advantage = _advantage(referee, piles, better, worse)
    one, other = better.move, worse.move
    if headline(piles, one) != headline(piles, other):
        doing = _doing(referee, piles, other)
        return _joined(_drawn_for(better), f"Better than {doing}: it {advantage}.")
    if one.source != other.source:
        return f"From {place_name(one.source)}, not its twin: that {advantage}."
    return f"To column {one.target}, not {other.target}: that {advantage}."


def _for_draw(referee: Referee, piles: Piles, draw: Option, others: list[Option]) -> str:
    """A card that could be banked is what a player will ask about, so that is the rival."""
    bank = next((option for option in others if option.move.target == "f"), None)
    rival = bank or others[0]
    doing = _doing(referee, piles, rival.move)
    if draw_is_free(referee.rules, piles):
        if cycles(referee.rules):
            free = "A first pass through the stock costs nothing, and shows all of it."
            return f"{free} {_sentence(doing)} can wait."
        waits = f"{_sentence(doing)} can wait until the card is seen."
        return f"The waste is empty, so a draw buries nothing. {waits}"
    if draw.chance - rival.chance >= ABOUT_EQUAL:
        return why_better(referee, piles, draw, rival)
    advantage = _advantage(referee, piles, draw, rival)
    # A draw changes no column, so a line that leaves the waste alone is still there after it.
    if rival.table and rival.table.waste == piles.waste:
        gain = "leaves the columns as they are" if advantage == _UNEXPLAINED else advantage
        return f"{_sentence(doing)} is about as good, but can wait. Drawing first {gain}."
    return f"{_sentence(doing)} is about as good, but drawing {advantage}."


def _drawn_for(option: Option) -> str:
    if not option.wanted:
        return ""
    card, draws = option.wanted
    when = "next" if draws == 1 else f"in {counted(draws, 'draw')}"
    return f"The {card.label} comes up {when}, to be played."


def _end_of_best(referee: Referee, piles: Piles, best: Option, others: list[Option]) -> str:
    if not best.exact:
        return "No win was found from here, nor ruled out."
    if not best.chance:
        return "No move can win now."
    if is_won(referee.apply(piles, best.move)):
        return ""
    if loser := next((option for option in others if option.exact and not option.chance), None):
        return f"This wins; {_doing(referee, piles, loser.move)} would lose."
    if others and others[0].exact:
        return f"This wins, and so does {_doing(referee, piles, others[0].move)}."
    return "This wins."


def _advantage(referee: Referee, piles: Piles, better: Option, worse: Option) -> str:
    if better.blind:
        return _UNEXPLAINED if worse.blind else "lets a hidden card fill a column"
    if worse.blind:
        return "does not let a hidden card fill a column"
    if better.table is None or worse.table is None:
        return "keeps a way to turn another card"
    found = advantages(referee, piles, better.table, worse.table)[:2]
    if better.move is DRAW and draw_is_free(referee.rules, piles):
        shown = "the stock" if cycles(referee.rules) else "the next card"
        found = [f"shows {shown} first", *found[:1]]
    if not found:
        return _UNEXPLAINED
    said = both if len(both := ", and ".join(found)) <= _LONGEST else found[0]
    at_once = piles if better.move is DRAW else referee.apply(piles, better.move)
    return said if _same(at_once, better.table) else f"begins a line that {said}"


def _same(one: Piles | None, other: Piles | None) -> bool:
    """Whatever the order of the columns, and wherever the stock stands."""
    if one is None or other is None:
        return False
    first, second = ((sorted(p.columns), p.heights, p.waste + p.stock) for p in (one, other))
    return first == second


def _effect(referee: Referee, piles: Piles, move: Move) -> str:
    effect = reason(referee, piles, move, first=False)
    if isinstance(move.target, int) and not piles.columns[move.target - 1]:
        effect = _joined("Takes a space.", effect)
    which = _which(referee, piles, move)
    return f"{_sentence(which)}. {effect}" if which else effect


def named(referee: Referee, piles: Piles, move: Move) -> str:
    """A move's headline, and if that is not enough, where it goes: "Bank 5♦ (from column 3)"."""
    which = _which(referee, piles, move)
    return headline(piles, move) + (f" ({which})" if which else "")


def _doing(referee: Referee, piles: Piles, move: Move) -> str:
    """A move as a noun."""
    return named(referee, piles, move).replace("Draw", "drawing").replace("Bank", "banking the")


def _which(referee: Referee, piles: Piles, move: Move) -> str:
    """What tells a move from another with the same headline."""
    by_source, by_target = ends_that_differ(piles, move, referee.legal_moves(piles))
    ends = []
    if by_source:
        ends.append(f"from {place_name(move.source)}")
    if by_target:
        ends.append(f"to {place_name(move.target)}")
    return " ".join(ends)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
