"""Position and View: the immutable faces of a table of cards."""

from __future__ import annotations

import operator
import random
from collections.abc import Iterable
from enum import Enum
from typing import Any, SupportsIndex, TypeVar

from .engine import piles as _piles
from .engine.cards import Card
from .engine.deal import as_seed
from .engine.errors import IllegalMoveError, NotationError, Refusal, counted, quoted
from .engine.explain import explain
from .engine.guesses import is_guess, loose_cards
from .engine.moves import Move, is_move_text
from .engine.piles import Pile, Piles
from .engine.referee import Referee, referee_for
from .engine.resolve import Playable, checked, in_line, move_text, resolve, split_line
from .engine.rules import Rules, as_rules
from .engine.sequences import CardTuple, foundations_in, legal_moves_in
from .formats.build import NONE_FILLED, Filled, complete, read_rest
from .formats.diagram import write_diagram
from .formats.files import FilePath, read_bytes
from .formats.marks import read_marks
from .formats.sketch import Cards, Columns, read_sketch
from .formats.svg import write_svg
from .formats.text import read_position, write_position
from .kernel import is_stuck

_T = TypeVar("_T", bound="_Table")


class Word(str, Enum):
    """An enum that compares, prints and formats as its plain text on every Python."""

    def __str__(self) -> str:
        return str(self.value)

    def __repr__(self) -> str:
        return repr(self.value)


class Status(Word):
    """How a game stands. Each member equals its text.

    >>> qw.Game(seed=7).position.status == qw.Status.PLAYING == "playing"
    True
    """

    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"


class _Table:
    """What a Position and a View share: all that lies face up."""

    __slots__ = ("_filled", "_legal", "_piles", "_referee", "_status")
    _filled: Filled
    _referee: Referee
    _piles: Piles
    _legal: tuple[Move, ...] | None
    _status: Status | None

    def __init__(self, *arguments: object, **options: object) -> None:
        raise TypeError(
            "Get a position from Position.parse(text), Position.build(...) or Game(...).position, "
            "and a view from position.view()"
        )

    @classmethod
    def unchecked(cls: type[_T], referee: Referee, piles: Piles) -> _T:
        """Internal: wrap piles that are known to be valid."""
        self = object.__new__(cls)
        self._referee = referee
        self._piles = piles
        self._filled = NONE_FILLED
        self._legal = self._status = None
        return self

    @classmethod
    def _of(cls: type[_T], rules: Rules, piles: Piles) -> _T:
        # Pickles name this method, so it keeps its name.
        return cls.unchecked(referee_for(rules, piles.base.rank), piles)

    @property
    def piles(self) -> Piles:
        """Internal: the cards as the engine takes them. A view's hidden cards are sorted."""
        return self._piles

    @property
    def referee(self) -> Referee:
        """Internal: the engine's referee for these rules and this base."""
        return self._referee

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._referee.rules

    @property
    def base(self) -> int:
        """The rank that foundations start from: 1 (ace) to 13 (king)."""
        return self._piles.base.rank

    @property
    def columns(self) -> tuple[Pile, ...]:
        """The columns from left to right, each bottom to top."""
        return tuple(map(CardTuple, self._piles.columns))

    def column(self, number: int) -> Pile:
        """One column, counted from 1 as on screen."""
        columns = self._piles.columns
        if number not in range(1, len(columns) + 1):
            raise NotationError(
                f"There is no column {quoted(number)}: they run from 1 to {len(columns)}"
            )
        return CardTuple(columns[int(number) - 1])

    @property
    def foundations(self) -> tuple[Pile, ...]:
        """Every foundation, empty or not, in the order on screen."""
        return foundations_in(self._piles)

    @property
    def waste(self) -> Pile:
        """The waste, bottom to top."""
        return CardTuple(self._piles.waste)

    @property
    def redealt(self) -> int:
        """How often the waste has been turned over. With unlimited redeals it stops at 1."""
        return self._piles.redealt

    @property
    def banked(self) -> int:
        """How many cards are on the foundations."""
        return sum(self._piles.heights)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that the rules allow, in a fixed order."""
        if self._legal is None:
            self._legal = legal_moves_in(self._referee, self._piles)
        return self._legal

    def move(self, text: str) -> Move:
        """The legal move that the text means here. The text may name cards: `"9S-10S"`."""
        return checked(self._referee, self._piles, text)

    def why_not(self, move: Playable) -> Refusal | None:
        """None for a legal move; otherwise the refusal, which names the rule."""
        found = resolve(self._referee, self._piles, move_text(move))
        return found if isinstance(found, Refusal) else None

    def explain(self, move: Playable) -> str:
        """What the move would do, fill included, or why it is refused. It never peeks."""
        found = resolve(self._referee, self._piles, move_text(move))
        if isinstance(found, Refusal):
            return f"{found}."
        return explain(self._referee, self._piles, found)

    def to_svg(
        self, *, arrows: str | Iterable[str] = (), highlights: str | Iterable[str | int] = ()
    ) -> str:
        """A picture of the face-up cards.

        `arrows` are moves, legal or not. `highlights` are cards, or piles: a column's number,
        "w", "s", "r", or "f1" to "f8".
        """
        marks = read_marks(self._referee, self._piles, arrows, highlights, must_show=False)
        return write_svg(self.rules, self._piles, marks)

    def _note(self) -> str:
        """What a notebook should say of it, beside the cards."""
        return ""

    def _repr_svg_(self) -> str:
        return write_svg(self.rules, self._piles, caption=self._note())

    def __str__(self) -> str:
        return write_diagram(self.rules, self._piles)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _Table) or type(other) is not type(self):
            return NotImplemented
        return self._piles == other.piles and self.rules == other.rules

    def __hash__(self) -> int:
        return hash(self._piles)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self.rules, self._piles)

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} of {self.rules.title}: {self.banked} banked, "
            f"{len(self._piles.stock)} in the stock{self._note() and ', '}{self._note()}>"
        )


class Position(_Table):
    """Where every card lies, hidden ones included. Immutable, hashable and picklable.

    >>> position = qw.Game("quadrangle", seed=7).position
    >>> len(position.stock), len(position.after("draw").stock)
    (67, 66)
    """

    __slots__ = ()

    @classmethod
    def build(
        cls,
        rules: Rules | str = "quadrangle",
        *,
        base: str | int | None = None,
        columns: Columns = (),
        foundations: Cards | Iterable[Cards] | None = None,
        waste: Cards = (),
        stock: Cards = (),
        reserve: Cards | None = None,
        redealt: int = 0,
        rest: str = "stock",
        seed: int = 0,
        stock_size: int | None = None,
        reserve_size: int | None = None,
    ) -> Position:
        """A position from the cards that matter. Named cards stay where they are put.

        `columns` is a list from column 1 on (None skips one, "" leaves it empty), or a dict by
        number. `foundations` names top cards. The other cards fill the unnamed columns and go
        under the stock, in an order set by `seed`; with `rest="banked"` they are banked instead.

        To follow a real table, name all that shows and give `stock_size`, and `reserve_size` if
        there is a reserve. Any cards left over go under the waste. See `Game.turned`.

        >>> position = qw.Position.build("quadrangle", base="10", columns=["4C KH", "AH"])
        >>> position.legal_moves
        (Move('1-2'), Move('draw'))
        """
        rules = as_rules(rules)
        sketch = read_sketch(
            base=base,
            columns=columns,
            foundations=foundations,
            waste=waste,
            stock=stock,
            reserve=reserve,
            redealt=redealt,
            stock_size=stock_size,
            reserve_size=reserve_size,
        )
        whole = complete(rules, sketch, rest=read_rest(rest), seed=as_seed(seed))
        return cls.completed(rules, *whole)

    @classmethod
    def parse(cls, text: str | bytes, *, strict: bool = False) -> Position:
        """Read position text, whole or partial, as `to_text` writes it or as people type it.

        With `strict`, every card must be named, and the error lists those that are missing.

        >>> qw.Position.parse("game: corona\\n1: 10♠, js").column(1)
        (Card('TS'), Card('JS'))
        """
        return cls.completed(*read_position(text).position(strict=strict))

    @classmethod
    def load(cls, path: FilePath, *, strict: bool = False) -> Position:
        """Read a file of position text."""
        return cls.parse(read_bytes(path), strict=strict)

    @classmethod
    def completed(cls, rules: Rules, piles: Piles, filled: Filled) -> Position:
        """Internal: wrap valid piles, and note what was filled in to make them whole."""
        self = cls._of(rules, piles)
        self._filled = filled
        return self

    def renamed(self, rules: Rules) -> Position:
        """Internal: the same position under equal rules that have another name."""
        return self.completed(rules, self._piles, self._filled)

    @property
    def filled(self) -> int:
        """How many cards `build` or `parse` placed because nobody named them. `==` ignores it."""
        return self._filled.cards

    @property
    def filling(self) -> Filled:
        """Internal: which of its cards are guesses. Moves carry this on."""
        return self._filled

    @property
    def marked(self) -> Piles:
        """Internal: its piles, with a `Guess` for each card that nobody has named."""
        return self._filled.marked or self._piles

    def played(self, move: Move) -> Position:
        """Internal: `after` for a move that is known to be legal."""
        referee = self._referee
        after = self.unchecked(referee, referee.apply(self._piles, move))
        _, marked, is_followed = self._filled
        if marked:
            after._filled = Filled(0, referee.apply(marked, move), is_followed)  # noqa: SLF001
        return after

    def to_text(self) -> str:
        """A labelled line for each pile. This peeks: it lists the stock in order."""
        return write_position(self.rules, self._piles, self._filled)

    @property
    def stock(self) -> Pile:
        """The stock in drawing order. This peeks: a player cannot see it."""
        return CardTuple(self._piles.stock)

    @property
    def reserve(self) -> Pile:
        """The reserve, bottom to top. This peeks: a player sees only the last card."""
        return CardTuple(self._piles.reserve)

    @property
    def status(self) -> Status:
        """Playing, won or stuck. Stuck is proved, and never from cards not yet seen."""
        if self._status is None:
            if _piles.is_won(self._piles):
                self._status = Status.WON
            else:
                stuck = is_stuck(self._referee, self._piles)
                self._status = Status.STUCK if stuck else Status.PLAYING
        return self._status

    def after(self, move: Playable | Iterable[Playable]) -> Position:
        """The position after a move and its forced fill, or after a line. An illegal move raises.

        >>> len(qw.Game("corona", seed=7).position.after("draw draw").waste)
        2
        """
        if type(move) is Move and self._legal and tuple.__contains__(self._legal, move):
            return self.played(move)
        # One move may have spaces in it, and so may a line.
        moves = [move] if isinstance(move, str) and is_move_text(move) else split_line(move)
        if not moves:
            raise NotationError("There is no move here: give one such as draw or 3-f")
        position = self
        for number, text in enumerate(moves, 1):
            try:
                position = position.played(position.move(text))
            except (IllegalMoveError, NotationError) as error:
                in_line(error, moves, number)
                raise
        return position

    def view(self) -> View:
        """What a player may know of this position."""
        return View.unchecked(self._referee, _piles.masked(self._piles))

    def _note(self) -> str:
        return f"{counted(self.filled, 'card')} filled in" if self.filled else ""

    def __reduce__(self) -> tuple[Any, ...]:
        if self._filled is NONE_FILLED:
            return super().__reduce__()
        return self.completed, (self.rules, self._piles, self._filled)


class View(_Table):
    """What a player may know: the face-up cards, and which cards are hidden but not where.

    After a redeal it also knows the stock. Positions that look alike give equal views.

    >>> view = qw.Game("quadrangle", seed=7).position.view()
    >>> view.stock_size, len(view.unseen), hasattr(view, "stock")
    (67, 67, False)
    """

    __slots__ = ()

    @property
    def unseen(self) -> Pile:
        """The face-down cards of the stock and the reserve, sorted by suit and rank.

        After a redeal some of them are known: see `seen_stock`.
        """
        return CardTuple(_piles.face_down(self._piles))

    @property
    def seen_stock(self) -> Pile:
        """After a redeal, the stock in drawing order, as the player saw it go by. Else empty."""
        return CardTuple(self._piles.stock if self._piles.redealt else ())

    @property
    def stock_size(self) -> int:
        """How many cards are left to draw."""
        return len(self._piles.stock)

    @property
    def reserve_size(self) -> int:
        """How many cards the reserve holds, its top one included."""
        return len(self._piles.reserve)

    @property
    def reserve_top(self) -> Card | None:
        """The reserve's face-up card, if there is one."""
        return self._piles.reserve[-1] if self._piles.reserve else None

    def sample(self, rng: random.Random | int) -> Position:
        """A position that looks the same, its hidden cards shuffled by `rng` or by that seed."""
        if isinstance(rng, SupportsIndex):
            rng = random.Random(operator.index(rng))
        elif not hasattr(rng, "shuffle"):
            raise TypeError(f"sample takes a random.Random or a whole number, not {quoted(rng)}")
        hidden = list(_piles.hidden(self._piles))
        rng.shuffle(hidden)
        return Position.unchecked(self._referee, _piles.with_hidden(self._piles, tuple(hidden)))


def guesses_in(position: Position) -> int:
    """How many of its cards nobody has named."""
    guesses = list(filter(is_guess, loose_cards(position.marked)))
    # What is left of a real table is no guess if it can only be one card.
    return 0 if position.filling.is_followed and len(set(guesses)) == 1 else len(guesses)


def position_of(rules: Rules, piles: Piles, filled: Filled = NONE_FILLED) -> Position:
    """For piles that are known to be valid."""
    return Position.completed(rules, piles, filled)
