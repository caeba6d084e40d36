"""A reason as data: a claim about a plan or a pair of plans, which a test can check."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.moves import Place


class Copy(NamedTuple):
    """One of a card's twins, by where it lies before the plan: its pile, and its place from below.

    The stock counts as the waste's continuation. A hidden card is anywhere in the pile "s".
    """

    card: Card
    pile: Place
    place: int


class Claim(Enum):
    """`wording.py` has the sentence for each, which says what it means."""

    # What a move does in its plan.
    WINS = auto()
    BANKING_WINS = auto()
    TURNS_RESERVE = auto()
    ENDS_RESERVE = auto()
    FILLS_FROM_RESERVE = auto()
    FILLS_FROM_WASTE = auto()
    FILLS_BLIND = auto()
    FREES_TO_BANK = auto()
    FREES_TO_BUILD = auto()
    FREES_FOR_SPACE = auto()
    FREES_TO_FILL = auto()
    FREES_HOST = auto()
    LAYS_HOST = auto()
    BANKS_FOR_NEXT = auto()
    OPENS_SPACE_FOR = auto()
    OPENS_SPACE = auto()
    DIGS = auto()
    SAVES_FROM_DRAW = auto()
    LEAVES_WASTE = auto()
    STARTS_FOUNDATION = auto()
    BANKS_SAFELY = auto()
    SHOWS_HOST = auto()
    SHOWS_WANTED = auto()
    LEAVES_ALONE = auto()
    BANKS = auto()
    UNCOVERS = auto()
    TAKES_BACK = auto()
    SHUFFLES = auto()
    # Why to draw.
    ONLY_DRAW = auto()
    NOTHING_GAINS = auto()
    FREE_DRAW = auto()
    FREE_PASS = auto()
    FIRST_PASS = auto()
    DRAWS_TO_BANK = auto()
    DRAWS_TO_BUILD = auto()
    DRAWS_FOR_SPACE = auto()
    DRAWS_OVER = auto()
    DRAWS_ON = auto()
    CAN_WAIT = auto()
    # What a search for the win has found.
    LOST = auto()
    UNDECIDED = auto()
    LOSES = auto()
    MAY_LOSE = auto()
    # What is wrong with a rival move.
    RIVAL_LOSES = auto()
    RIVAL_MAY_LOSE = auto()
    RIVAL_IS_LONGER = auto()
    RIVAL_BURIES = auto()
    RIVAL_LEAVES_WASTE = auto()
    RIVAL_SPENDS_FILL = auto()
    RIVAL_FILLS_BLIND = auto()
    RIVAL_SPENDS_SPACE = auto()
    RIVAL_BANKS_HOST = auto()
    RIVAL_COVERS_HOST = auto()
    RIVAL_TAKES_PLACE = auto()
    RIVAL_COVERS_WANTED = auto()
    RIVAL_COVERS_LONE = auto()
    RIVAL_LEAVES_BURIED = auto()
    RIVAL_IS_CLOSE = auto()
    RIVAL_IS_WEAKER = auto()
    RIVAL_ENDS_ALIKE = auto()
    HAS_NO_RIVAL = auto()


class Reason(NamedTuple):
    """`number` is a column or a count, and `step` the index of the plan's move that is foretold."""

    claim: Claim
    cards: tuple[Copy, ...] = ()
    number: int = 0
    step: int = 0
