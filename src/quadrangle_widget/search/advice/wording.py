"""The one place where reasons become sentences, and get their themes."""

from __future__ import annotations

from ...engine.cards import Card
from ...engine.errors import counted
from ...engine.moves import DRAW, Move
from ...engine.near_games import is_trained
from ...engine.piles import Piles, hidden_stock
from ...engine.referee import Referee
from .claims import Claim, Copy, Reason
from .options import ABOUT_EQUAL, Option
from .steps import traced
from .themes import Theme

# Between chances this close there is nothing to explain.
_NO_GAP = 0.002

# {0} and {1} are the reason's cards, and {where} the place of the last. {when} is the foretold
# move's time. {number}, {cards} and {draws} count. {rival} is a move, as in "drawing".
SENTENCES: dict[Claim, tuple[Theme, str]] = {
    Claim.WINS: (Theme.ENDGAME, "this is the last card, and it wins the game"),
    Claim.BANKING_WINS: (Theme.ENDGAME, "banking the last {cards} wins the game"),
    Claim.TURNS_RESERVE: (Theme.RESERVE, "it takes {0} off the reserve, and turns up the next"),
    Claim.ENDS_RESERVE: (Theme.RESERVE, "it takes {0}, the last card, off the reserve"),
    Claim.FILLS_FROM_RESERVE: (
        Theme.RESERVE,
        "it empties column {number}, so {0} comes off the reserve to fill it",
    ),
    Claim.FILLS_FROM_WASTE: (
        Theme.FILLS,
        "it empties column {number}, so {0} comes out of the waste to fill it",
    ),
    Claim.FILLS_BLIND: (
        Theme.FILLS,
        "it empties column {number}, so a hidden card from the stock fills it",
    ),
    Claim.FREES_TO_BANK: (Theme.DIGGING, "it uncovers {0}, which is banked {when}"),
    Claim.FREES_TO_BUILD: (Theme.DIGGING, "it uncovers {0}, which goes onto {1} {when}"),
    Claim.FREES_FOR_SPACE: (Theme.DIGGING, "it uncovers {0}, which goes to an empty column {when}"),
    Claim.FREES_TO_FILL: (Theme.FILLS, "it uncovers {0}, which fills an emptied column {when}"),
    Claim.FREES_HOST: (Theme.HOSTS, "it uncovers {0}, so that {1} can go onto it {when}"),
    Claim.LAYS_HOST: (Theme.HOSTS, "it puts {0} where {1} can go onto it {when}"),
    Claim.BANKS_FOR_NEXT: (Theme.FOUNDATIONS, "it lets {0} be banked {when}"),
    Claim.OPENS_SPACE_FOR: (Theme.SPACES, "it empties column {number}, and {0} goes there {when}"),
    Claim.OPENS_SPACE: (Theme.SPACES, "it empties column {number}, so any card can go there"),
    Claim.DIGS: (Theme.DIGGING, "it digs down towards {0}, which is needed {when}"),
    Claim.SAVES_FROM_DRAW: (Theme.WASTE, "it gets {0} out of the waste before a draw buries it"),
    Claim.LEAVES_WASTE: (Theme.WASTE, "it gets {0} out of the waste"),
    Claim.STARTS_FOUNDATION: (Theme.FOUNDATIONS, "{0} starts a foundation, and uncovers {1}"),
    Claim.BANKS_SAFELY: (
        Theme.FOUNDATIONS,
        "no card needs to go onto {0} any more, and banking it uncovers {1}",
    ),
    Claim.SHOWS_HOST: (Theme.HOSTS, "it uncovers {0}, which can take {1} {where}"),
    Claim.SHOWS_WANTED: (Theme.DIGGING, "it uncovers {0}, which a foundation will soon want"),
    Claim.LEAVES_ALONE: (
        Theme.SPACES,
        "it leaves only {0} in column {number}, which is then easier to empty",
    ),
    Claim.BANKS: (Theme.FOUNDATIONS, "it builds up a foundation, and uncovers {0}"),
    Claim.UNCOVERS: (Theme.DIGGING, "it uncovers {0}"),
    Claim.TAKES_BACK: (Theme.HOSTS, "it brings {0} back from its foundation"),
    Claim.SHUFFLES: (Theme.HOSTS, "it only moves cards to a place that is much like their last"),
    Claim.ONLY_DRAW: (Theme.DRAWING, "no card can move, so a draw is the only way on"),
    Claim.NOTHING_GAINS: (
        Theme.DRAWING,
        "the other moves only shift cards about, so turn a new one",
    ),
    Claim.FREE_DRAW: (
        Theme.DRAWING,
        "the waste is empty, so a draw buries nothing, and any other move can wait for it",
    ),
    Claim.FREE_PASS: (
        Theme.PASSES,
        "look through the whole stock first: it costs nothing, as these cards come round again",
    ),
    Claim.FIRST_PASS: (
        Theme.PASSES,
        "see the rest of the stock first, to know which cards can come",
    ),
    Claim.DRAWS_TO_BANK: (Theme.PASSES, "{0} comes up in {draws}, and is then banked"),
    Claim.DRAWS_TO_BUILD: (Theme.PASSES, "{0} comes up in {draws}, and then goes onto {1}"),
    Claim.DRAWS_FOR_SPACE: (Theme.PASSES, "{0} comes up in {draws}, for an empty column"),
    Claim.DRAWS_OVER: (Theme.DRAWING, "it turns up a new card, which covers {0}"),
    Claim.DRAWS_ON: (Theme.DRAWING, "it goes on through the stock"),
    Claim.CAN_WAIT: (
        Theme.DRAWING,
        "{rival} is still possible after the draw, so see a card first",
    ),
    Claim.LOST: (Theme.ENDGAME, "no move can win now, but you can still bank {cards}"),
    Claim.UNDECIDED: (
        Theme.ENDGAME,
        "no win was found, nor ruled out, but this plan banks {cards}",
    ),
    Claim.LOSES: (Theme.ENDGAME, "this loses: every card is known, and no win is left after it"),
    Claim.MAY_LOSE: (Theme.ENDGAME, "no win was found after this move, nor ruled out"),
    Claim.RIVAL_LOSES: (Theme.ENDGAME, "every card is known, and {rival} would lose the game"),
    Claim.RIVAL_MAY_LOSE: (Theme.ENDGAME, "no win was found after {rival}, nor ruled out"),
    Claim.RIVAL_IS_LONGER: (Theme.HOSTS, "{rival} would waste a move"),
    Claim.RIVAL_BURIES: (Theme.WASTE, "{rival} would bury {0}, which can get out of the waste"),
    Claim.RIVAL_LEAVES_WASTE: (Theme.WASTE, "the plan after {rival} leaves {0} {where}"),
    Claim.RIVAL_SPENDS_FILL: (
        Theme.FILLS,
        "{rival} would fill column {number} with {0}; a better card may come",
    ),
    Claim.RIVAL_FILLS_BLIND: (Theme.FILLS, "{rival} would fill column {number} with a hidden card"),
    Claim.RIVAL_SPENDS_SPACE: (
        Theme.SPACES,
        "{rival} would use it up, and a later card may need it",
    ),
    Claim.RIVAL_BANKS_HOST: (
        Theme.HOSTS,
        "{rival} would mean that {1} {where} cannot be put on it",
    ),
    Claim.RIVAL_COVERS_HOST: (Theme.HOSTS, "{rival} would take a place that {1} {where} can use"),
    Claim.RIVAL_TAKES_PLACE: (
        Theme.FOUNDATIONS,
        "{rival} would take the one place on the foundations that its twin can use",
    ),
    Claim.RIVAL_COVERS_WANTED: (Theme.DIGGING, "{rival} would cover a card that is wanted soon"),
    Claim.RIVAL_COVERS_LONE: (Theme.SPACES, "{rival} would make column {number} harder to empty"),
    Claim.RIVAL_LEAVES_BURIED: (Theme.DIGGING, "the plan after {rival} leaves {0} {where} covered"),
    Claim.RIVAL_IS_CLOSE: (Theme.DRAWING, "it is a close choice: {rival} is about as good"),
    Claim.RIVAL_IS_WEAKER: (Theme.DRAWING, "{odds}"),
    Claim.RIVAL_ENDS_ALIKE: (Theme.HOSTS, "{rival} is another way to begin the same plan"),
    Claim.HAS_NO_RIVAL: (Theme.HOSTS, "there is no other useful move to compare it with"),
}


def theme_of(reason: Reason) -> Theme:
    """A host for the reserve's card counts as the reserve, and digging in the waste as that."""
    theme, piles = SENTENCES[reason.claim][0], [copy.pile for copy in reason.cards]
    if theme is Theme.HOSTS and "r" in piles:
        return Theme.RESERVE
    return Theme.WASTE if theme is Theme.DIGGING and piles[:1] == ["w"] else theme


def percent(chance: float) -> str:
    """An estimate never rounds to a certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


class Wording:
    """Sentences about a move, and perhaps a rival. Of twins, the second named is "the other"."""

    def __init__(
        self, referee: Referee, piles: Piles, option: Option, rival: Option | None = None
    ) -> None:
        self._referee, self._piles, self._option, self._rival = referee, piles, option, rival

    def sentence(self, reason: Reason) -> str:
        template, named = SENTENCES[reason.claim][1], dict[Card, Copy]()
        self._doing(self._option.move, named)
        rival = (
            self._doing(self._rival.move, named) if self._rival and "{rival}" in template else ""
        )
        text = template.format(
            *(_name(copy, named) for copy in reason.cards),
            where=self._where(reason.cards[-1]) if reason.cards else "",
            when="next" if reason.step == 1 else "later in the plan",
            number=reason.number,
            cards=counted(reason.number, "card"),
            draws=counted(reason.number, "draw"),
            rival=rival,
            odds=self._odds(),
        )
        return _sentence(text)

    def comparison(self, drawback: Reason) -> str:
        """Of the move with its rival, which is no better."""
        said, rival = self.sentence(drawback), self._rival
        has_odds = drawback.claim in (Claim.RIVAL_IS_WEAKER, Claim.RIVAL_IS_LONGER)
        if has_odds or not rival:
            return said
        if self._option.for_the_win and self._option.chance == 1:
            return f"{_sentence(self._doing(self._option.move, {}) + ' keeps a sure win')} {said}"
        odds = _sentence(self._odds())
        gap = self._option.chance - rival.chance
        if drawback.claim is Claim.RIVAL_IS_CLOSE or gap < _NO_GAP:
            return odds
        return (
            f"{odds} {said}" if gap >= ABOUT_EQUAL else f"{odds} Still, {said[0].lower()}{said[1:]}"
        )

    def _odds(self) -> str:
        if not (rival := self._rival):
            return ""
        best, named = self._option, dict[Card, Copy]()
        one, other = self._doing(best.move, named), self._doing(rival.move, named)
        if best.chance - rival.chance < ABOUT_EQUAL:
            return f"{one} is about as good as {other}"
        if not is_trained(self._referee.rules):
            return f"{one} looks better than {other}"
        high, low = percent(best.chance), percent(rival.chance)
        return f"{one} wins {high} of games, and {other} wins {low}"

    def _doing(self, move: Move, named: dict[Card, Copy]) -> str:
        """A move as a noun."""
        if move is DRAW:
            return "drawing"
        (step,) = traced(self._referee, self._piles, [move])
        if step.riders and not step.uncovers:
            card = f"column {move.source}"
        else:
            card = "the run from " * bool(step.riders) + _name(step.card, named)
        if move.target == "f":
            return f"banking {card}"
        return f"putting {card} {f'on {_name(step.onto, named)}' if step.onto else 'in a space'}"

    def _where(self, copy: Copy) -> str:
        if copy.pile == "s":
            return "still to come"
        if copy.pile == "w":
            is_drawn = copy.place < len(self._piles.waste) or hidden_stock(self._piles)
            return "in the waste" if is_drawn else "in the stock"
        return "on the reserve" if copy.pile == "r" else f"in column {copy.pile}"


def _name(copy: Copy, named: dict[Card, Copy]) -> str:
    other = "" if named.setdefault(copy.card, copy) == copy else "other "
    return f"the {other}{copy.card.label}"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
