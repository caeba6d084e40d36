"""The 52 cards, and how ranks and cards are written."""

from __future__ import annotations

from typing import NoReturn

from .errors import NotationError, quoted
from .typed_text import visible

SUITS = "SHCD"
RANK_LETTERS = "A23456789TJQK"
SYMBOLS = dict(zip(SUITS, "♠♥♣♦", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "clubs", "diamonds"), strict=True))

_RANK_WORDS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_RANKS = (
    {letter: rank for rank, letter in enumerate(RANK_LETTERS, 1)}
    | {"10": 10}
    | {word.upper(): rank for rank, word in _RANK_WORDS.items()}
)
# Filled and outlined suit symbols become letters; emoji and text selectors vanish.
_PLAIN = str.maketrans("♠♥♣♦♤♡♧♢❤", "SHCDSHCDH", "\ufe0e\ufe0f")


class Interned(str):
    """Text with attributes, one object a value, so that tables look it up by identity."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (str(self),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class Card(Interned):
    """A playing card. It is also its own notation, so it equals text such as `"TS"`.

    `rank` runs from 1 (ace) to 13 (king), `suit` is one of `"SHCD"`, and `label` is the card
    as a player reads it.

    >>> card = qw.Card("10♠")
    >>> str(card), card.rank, card.suit, card.label, card.red
    ('TS', 10, 'S', '10♠', False)
    """

    __slots__ = ("label", "rank", "red", "suit")
    rank: int
    suit: str
    red: bool
    label: str

    def __new__(cls, text: str) -> Card:
        card = find_card(text) if isinstance(text, str) else None
        if card is None:
            raise NotationError(
                f"{quoted(text)} is not a card: write a rank (A, 2 to 10, T, J, Q, K) "
                "and a suit (S, H, C, D), as in 10S"
            )
        return card


def plain(text: str) -> str:
    """Upper case, with suit symbols as letters."""
    return visible(text).translate(_PLAIN).strip().upper()


def find_card(text: str) -> Card | None:
    return _BY_TEXT.get(text) or _BY_TEXT.get(plain(text).replace("10", "T"))


def card_of(rank: int, suit: str) -> Card:
    """The card of that suit and rank; ranks past the king wrap round."""
    return _BY_TEXT[RANK_LETTERS[(rank - 1) % 13] + suit]


def parse_rank(value: object) -> int:
    if isinstance(value, int) and not isinstance(value, bool) and 1 <= value <= 13:
        return value
    if isinstance(value, str) and (rank := _RANKS.get(plain(value))):
        return rank
    raise NotationError(f"{quoted(value)} is not a rank: write A, 2 to 10, T, J, Q or K")


def rank_label(rank: int) -> str:
    """A rank as printed on a card; ranks past the king wrap round."""
    return RANK_LETTERS[(rank - 1) % 13].replace("T", "10")


def rank_word(rank: int) -> str:
    """A rank as spoken: "ace", "7"; ranks past the king wrap round."""
    rank = (rank - 1) % 13 + 1
    return _RANK_WORDS.get(rank, str(rank))


def spoken(card: Card) -> str:
    return f"{rank_word(card.rank)} of {SUIT_NAMES[card.suit]}"


def _print_card(rank: int, suit: str) -> Card:
    card = str.__new__(Card, RANK_LETTERS[rank - 1] + suit)
    label = rank_label(rank) + SYMBOLS[suit]
    for name, value in (("rank", rank), ("suit", suit), ("red", suit in "HD"), ("label", label)):
        object.__setattr__(card, name, value)
    return card


PACK = tuple(_print_card(rank, suit) for suit in SUITS for rank in range(1, 14))
PACK_ORDER = {card: index for index, card in enumerate(PACK)}
_BY_TEXT: dict[str, Card] = {card: card for card in PACK}
