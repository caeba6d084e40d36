"""The rules panel's text, written from a `Rules` value."""

from __future__ import annotations

from ...engine.cards import rank_word
from ...engine.errors import counted
from ...engine.refusals import BUILD_WORDS, group_words
from ...engine.rules import Rules

_SUITS = {"suit": "of its own suit", "alternate": "of the other colour", "any": "of any suit"}


def next_higher(rules: Rules) -> str:
    """What a card goes on in the columns."""
    return f"the next higher card {_SUITS[rules.build]}"


def rulebook(rules: Rules, base: int) -> dict[str, str]:
    book = {
        "Aim": f"Move all {52 * rules.packs} cards to the {4 * rules.packs} foundations.",
        "Foundations": _foundations(rules, base),
        "Columns": _columns(rules, base),
        "Spaces": _spaces(rules),
        "Stock": _stock(rules),
    }
    if rules.reserve:
        book["Reserve"] = (
            f"It starts with {counted(rules.reserve, 'card')}. Its top one is in play."
        )
    return book


def glossary(rules: Rules) -> dict[str, str]:
    """The words that the board uses, as far as these rules have a use for them."""
    words = {
        "Bank": "To move a card to a foundation.",
        "Top card": "The one with nothing on it. In a column it lies lowest on the screen.",
        "Waste": "The cards that you have drawn from the stock, face up.",
        "Base": "The rank that every foundation starts from.",
        "Host": f"A card that another may go on: {next_higher(rules)}.",
    }
    words["Run"] = "Cards that each lie on a host. " + (
        "Drag any card of a run, and the cards on it go along, as one move."
        if rules.partial_runs
        else "Outside lessons you can drag a run, and it goes card by card, if there are places "
        "for the cards to wait on the way."
    )
    if rules.packs > 1:
        words["Twin"] = "The other copy of a card. Either will do as a host or on a foundation."
    if rules.fill:
        words["Fill"] = "The card that an emptied column has to take."
    if "stock" in rules.fill:
        words["Blind fill"] = "A fill from the stock, so that you cannot know which card comes."
    return words


def _foundations(rules: Rules, base: int) -> str:
    turned = " Each deal picks the rank that they start from." * (rules.base == "turned")
    wraps = " The ace follows the king." * (base != 1)
    back = "A top card may come back" if rules.take_back else "A banked card never comes back"
    return (
        f"Each takes one suit, in order from the {rank_word(base)} up to the {rank_word(base - 1)}."
        f"{wraps}{turned} {back}."
    )


def _columns(rules: Rules, base: int) -> str:
    wraps = rules.wrap and (rules.onto_base or base != 1)
    sentences = [
        f"Build down {BUILD_WORDS[rules.build]}: a card goes on {next_higher(rules)}.",
        "A king may go on an ace." if wraps else "A king never goes on an ace.",
        "" if rules.onto_base else "Nothing goes on a base card.",
        f"Move an uncovered card, or {groups}."
        if (groups := group_words(rules))
        else "Only an uncovered card moves, one at a time.",
    ]
    return " ".join(filter(None, sentences))


def _spaces(rules: Rules) -> str:
    if not rules.fill:
        return "An empty column stays open and takes any card that can move."
    sources = " or, if that is empty, the ".join(rules.fill)
    return (
        f"An empty column is filled at once from the {sources}. "
        "With nothing left to fill it, it stays open and takes any card that can move."
    )


def _stock(rules: Rules) -> str:
    if rules.redeals == "unlimited":
        passes = "An empty stock is made again from the waste, as often as you like."
    elif rules.redeals:
        passes = f"The waste may be turned over {counted(rules.redeals, 'time')}."
    else:
        passes = "You go through the stock only once."
    return (
        f"At any time, draw {counted(rules.draw, 'card')} to the waste, whose top card is in "
        f"play. {passes}"
    )
