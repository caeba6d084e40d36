"""Why a move is refused, in the terms of the rules."""

from __future__ import annotations

from .cards import SUIT_NAMES, Card, card_of, rank_word
from .errors import Refusal
from .moves import DRAW, Move, Place
from .piles import Piles, slots_of
from .referee import Referee, broken_rule, moved_cards, pile_at
from .rules import Rules

BUILD_WORDS = {"suit": "in suit", "alternate": "in alternate colours", "any": "in any suit"}
CODES = (
    *("wrong-suit", "wrong-colour", "wrong-rank", "no-wrap", "onto-base", "not-next", "buried"),
    *("not-in-play", "one-card", "part-of-column", "not-a-run", "no-take-back", "empty-source"),
    *("same-pile", "no-such-pile", "stock-empty"),
)


def place_name(place: Place) -> str:
    if isinstance(place, int):
        return f"column {place}"
    return {"w": "the waste", "r": "the reserve", "s": "the stock", "f": "the foundations"}[place]


def group_words(rules: Rules) -> str:
    """What `Referee.group_sizes` lets move, to follow "an uncovered card, or". It may be empty."""
    if rules.partial_runs:
        return "any run that ends in one"
    return "a whole column that is one run" if rules.whole_columns else ""


def why_not(referee: Referee, piles: Piles, move: Move) -> Refusal | None:
    if move is DRAW:
        return None if referee.can_draw(piles) else _no_draw(referee, piles)
    source, target, columns = move.source, move.target, piles.columns
    for place in (source, target):
        if isinstance(place, int) and place > len(columns):
            message = f"There is no column {place}: they run from 1 to {len(columns)}"
            return Refusal("no-such-pile", message)
    # The top card of a pile can always be lifted, and most moves are of one.
    if move.size == 1 and not move.card and (pile := pile_at(piles, source)):
        card = pile[-1]
    elif refusal := _cannot_lift(referee, piles, move):
        return refusal
    else:
        card = moved_cards(piles, move)[0]
    if source == target:
        return Refusal("same-pile", f"{card.label} is there already: a move goes to another pile")
    if isinstance(target, int):
        column = columns[target - 1]
        fits = not column or column[-1] in referee.hosts[card]
        return None if fits else cannot_build(referee, piles, card, column[-1])
    if move.size > 1:
        return Refusal("one-card", "Cards go to the foundations one at a time")
    return None if referee.can_bank(piles, card) else _cannot_bank(piles, card)


def buried(referee: Referee, card: Card, place: Place) -> Refusal:
    """The refusal for lifting a card that others cover."""
    if not isinstance(place, int):
        rule = f"only the top card of {place_name(place)} is in play"
    elif groups := group_words(referee.rules):
        rule = f"only an uncovered card moves, or {groups}"
    else:
        rule = "only a column's uncovered card moves, one card at a time"
    return Refusal("buried", f"{card.label} is buried in {place_name(place)}: {rule}")


def cannot_build(referee: Referee, piles: Piles, card: Card, host: Card) -> Refusal | None:
    code = broken_rule(referee.rules, piles.base.rank, card, host)
    if code is None:
        return None
    rule = f"columns build down {BUILD_WORDS[referee.rules.build]}"
    if code == "wrong-rank":
        rule += ", one rank at a time"
    elif code == "no-wrap":
        rule = "columns do not wrap, so a king never goes on an ace"
    elif code == "onto-base":
        rule = "under these rules nothing goes on a base card"
    return Refusal(code, f"{card.label} cannot go on {host.label}: {rule}")


def _no_draw(referee: Referee, piles: Piles) -> Refusal:
    if not referee.rules.redeals:
        return Refusal("stock-empty", "The stock is empty: there is one pass and no redeal")
    if not piles.waste:
        return Refusal("stock-empty", "The stock is empty, and there is no waste to turn over")
    return Refusal("stock-empty", "The stock is empty, and every redeal has been used")


def _cannot_lift(referee: Referee, piles: Piles, move: Move) -> Refusal | None:
    rules = referee.rules
    if move.card:
        if not rules.take_back:
            message = f"{move.card.label} cannot leave: a banked card never comes back"
            return Refusal("no-take-back", message)
        if move.card not in referee.foundation_tops(piles):
            return Refusal("not-in-play", f"{move.card.label} is not on top of a foundation")
    elif move.source == "r" and not rules.reserve:
        return Refusal("no-such-pile", "This game has no reserve")
    elif not pile_at(piles, move.source):
        name = place_name(move.source).capitalize()
        return Refusal("empty-source", f"{name} is empty: there is no card to move")
    return None if move.size == 1 else _no_group(referee, piles, move.source, move.size)


def _no_group(referee: Referee, piles: Piles, source: Place, size: int) -> Refusal | None:
    if not referee.moves_groups:
        return Refusal("one-card", "Only the top card moves: a run never travels")
    if not isinstance(source, int):
        return Refusal("one-card", f"Only the top card of {place_name(source)} moves")
    column = piles.columns[source - 1]
    if size in referee.group_sizes(column):
        return None
    if size == len(column):
        return Refusal("not-a-run", f"Column {source} is not one run, so it cannot move as a whole")
    holds = f"column {source} holds {len(column)}, not {size}"
    if not referee.rules.partial_runs:
        return Refusal("part-of-column", f"Only a top card or a whole column moves, and {holds}")
    if size > len(column):
        return Refusal("part-of-column", f"There are too few cards: {holds}")
    message = f"{column[-size].label} and the cards on it are not a run, so they cannot move as one"
    return Refusal("not-a-run", message)


def _cannot_bank(piles: Piles, card: Card) -> Refusal:
    heights = sorted({piles.heights[slot] for slot in slots_of(card.suit, piles)} - {13})
    wanted = " or ".join(card_of(piles.base.rank + h, card.suit).label for h in heights)
    return Refusal(
        "not-next",
        f"{card.label} cannot be banked yet: foundations build up in suit from the "
        f"{rank_word(piles.base.rank)}, and {SUIT_NAMES[card.suit]} need {wanted} next",
    )
