"""Game: the public face of a tree of moves."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ..engine.deal import as_seed, deal, random_seed
from ..engine.errors import IllegalMoveError, NotationError, counted, quoted
from ..engine.explain import played_headline
from ..engine.moves import Move
from ..engine.progress import finishing_line
from ..engine.resolve import Playable, split_line
from ..engine.rules import Rules, as_rules
from ..extras import require
from ..formats.files import FilePath, as_text, read_bytes, write_text
from ..formats.game_json import damaged, looks_like_json, read_json, write_json
from ..formats.game_text_reader import read_game_text
from ..formats.game_text_writer import write_game_text
from ..formats.saved import Saved, single_line
from ..formats.sketch import Cards
from ..position import Position, position_of
from .events import Actor, Kind
from .following import naming_instead, naming_turned
from .node import Node
from .pictures import animation_of, picture_of
from .storing import UnplayableError, copy_tree, flatten, restore
from .tree import STATE_LOCK, MoveTree

if TYPE_CHECKING:
    import pandas as pd


class Game:
    """A game in play, which keeps every line that was tried. It needs no browser.

    Start from a game's name or `Rules` (a random deal unless `seed` is given), or a `Position`.

    >>> game = qw.Game("corona", seed=7)
    >>> game.play("draw", "draw")
    >>> game.undo()
    True
    >>> game.history
    (Move('draw'),)
    """

    def __init__(
        self, start: Rules | Position | str = "quadrangle", *, seed: int | str | None = None
    ) -> None:
        number = None
        if not isinstance(start, Position):
            rules = as_rules(start)
            number = random_seed() if seed is None else as_seed(seed)
            start = position_of(rules, deal(rules, number))
        elif seed is not None:
            raise ValueError("A position has its cards already: give a seed or a position")
        # Internal. The board changes a game through this, so as to say who made the change.
        self.tree = MoveTree(start, number)

    @property
    def root(self) -> Node:
        """The node before the first move."""
        return self.tree.lend(self.tree.root)

    @property
    def node(self) -> Node:
        """The node where the game stands."""
        return self.tree.lend(self.tree.node)

    @property
    def position(self) -> Position:
        """The position now."""
        return self.tree.node.position

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self.tree.root.position

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves that lead from the start to now."""
        return tuple([node.move for node in self._path() if node.move])

    @property
    def positions(self) -> tuple[Position, ...]:
        """The positions from the start to now: one more than the moves of `history`."""
        return tuple([node.position for node in self._path()])

    @property
    def seed(self) -> int | None:
        """The deal number, or None for a game that began from a position or follows real cards."""
        return self.tree.seed

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.start.rules

    def play(self, *moves: Playable | Iterable[Playable]) -> None:
        """Play moves or hints, one by one or as lines. If one is refused, none is played.

        After Undo a new move starts a branch, and a move that was tried before follows its own.
        """
        texts: list[str] = []
        for line in moves:
            texts += (line,) if type(line) is Move else split_line(line)
        self.tree.play(texts, Actor.CODE)

    def turned(self, cards: Cards, *, instead_of: Cards | None = None) -> None:
        """Say what the last move really turned up: from the stock in order, then the reserve.

        This follows a game that is played elsewhere. Every position of the game gets these cards,
        and `seed` becomes None. To mend a slip, call it again, or name the wrong card that still
        shows as `instead_of`: "7H", or "7H@3" for the twin in column 3. A card that cannot be
        there raises an `InvalidPositionError`, and changes nothing.

        >>> game = qw.Game(qw.Game("corona", seed=7).position.view().sample(0))
        >>> game.play("draw")
        >>> game.turned("7H")
        >>> game.position.waste
        (Card('7H'),)
        """
        node = self.tree.node
        if instead_of is None:
            self.tree.correct(naming_turned(node, cards), Actor.CODE)
        else:
            self.tree.correct(naming_instead(node, cards, instead_of), Actor.CODE)

    def finish(self) -> None:
        """Play out a game that needs only banking. One undo takes all of it back."""
        finish(self.tree, Actor.CODE)

    def undo(self) -> bool:
        """Take back the last move and its fill. Returns False if there is none."""
        return self.tree.undo(Actor.CODE)

    def redo(self) -> bool:
        """Play again what was last undone. Returns False if there is nothing."""
        return self.tree.redo(Actor.CODE)

    def restart(self) -> None:
        """Go back to the start. The moves stay there to be redone."""
        self.tree.go_to(0, Actor.CODE, Kind.TAKE_BACK)

    def go_to(self, number: int | Node) -> None:
        """Go to any node, or undo or redo until `number` moves have been played."""
        self.tree.go_to(number, Actor.CODE)

    def copy(self) -> Game:
        """A game with the same branches and comments, which no board shows."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), tree=copy_tree(self.tree))
        return twin

    __copy__ = copy

    def to_frame(self) -> pd.DataFrame:
        """A row for each move of `history`. It needs the `experiments` extra."""
        require("experiments", "pandas")
        import pandas as pd

        rows = [
            (
                node.number,
                str(node.move),
                played_headline(before.position.referee, before.position.piles, node.move),
                node.position.banked,
                node.comment,
            )
            for before, node in pairwise(self._path())
            if node.move
        ]
        return pd.DataFrame(rows, columns=["number", "move", "words", "banked", "comment"])

    def to_text(self) -> str:
        """The whole game as text to read, edit and paste: moves, (variations) and {comments}."""
        return write_game_text(flatten(self.tree))

    @classmethod
    def parse(cls, text: str | bytes) -> Game:
        """Read game text, or what `to_json` wrote. A fault names its line and its move.

        >>> game = qw.Game.parse("game: corona\\ndeal: 7\\ndraw {A look.} draw")
        >>> game.history, game.node.parent.comment
        ((Move('draw'), Move('draw')), 'A look.')
        """
        text = as_text(text, "saved game")
        if looks_like_json(text):
            return cls.from_json(text)
        saved = read_game_text(text)
        try:
            return game_of(restore(saved), cls)
        except UnplayableError as error:
            stored = saved.moves[error.index - 1]
            raise NotationError(
                f"Line {stored.line}, move {error.number}, {quoted(stored.move)}: {error}"
            ) from None

    def to_json(self) -> str:
        """The whole game as versioned JSON: rules, deal, every branch and every comment."""
        return write_json(flatten(self.tree))

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """Read what `to_json` wrote, replaying and checking every move."""
        saved = read_json(text)
        try:
            return game_of(restore(saved), cls)
        except UnplayableError as error:
            move = quoted(saved.moves[error.index - 1].move)
            raise damaged(f"Move {error.index} of {len(saved.moves)}, {move}: {error}") from None

    def save(self, path: FilePath) -> None:
        """Write `to_json` to a file. A failed write leaves the old file as it was."""
        write_text(path, self.to_json())

    @classmethod
    def load(cls, path: FilePath) -> Game:
        """Open a file of game text, or one that `save` or the board's menu wrote."""
        return cls.parse(read_bytes(path))

    def to_svg(self) -> str:
        """A picture of the position now, with its node's marks and comment."""
        return picture_of(self.tree.node)

    def to_animation(
        self,
        path: FilePath | None = None,
        *,
        first: int = 0,
        last: int | None = None,
        seconds: float = 1.2,
    ) -> str:
        """The current line as an SVG that plays by itself. With `path`, it is also written there.

        It runs from the position after move `first` to that after `last`, at `seconds` a move,
        and rests longer on marks and comments.
        """
        with STATE_LOCK:
            line = list(self.tree.line)
        text = animation_of(line, first, last, seconds)
        if path is not None:
            write_text(path, text)
        return text

    def _path(self) -> list[Node]:
        with STATE_LOCK:
            return self.tree.line[: self.tree.node.number + 1]

    def __del__(self) -> None:
        if tree := vars(self).get("tree"):
            tree.release()

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = dict(state)
        if "_positions" in state:  # pickled by version 1.0, whose games were lists
            start, joined = state.pop("_positions")[0], state.pop("_joined")
            moves = single_line(state.pop("_moves"), {n for n, j in enumerate(joined, 1) if j})
            saved = Saved(start.rules, state.pop("_seed"), start.piles, moves, state.pop("_cursor"))
            state["tree"] = restore(saved)
            del state["_watchers"]
        vars(self).update(state)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        node, deal = self.tree.node, "" if self.seed is None else f", deal {self.seed}"
        return (
            f"<Game of {self.rules.title}{deal}: {counted(node.number, 'move')}, "
            f"{node.position.banked} banked>"
        )


def game_of(tree: MoveTree, kind: type[Game] = Game) -> Game:
    game = kind(tree.root.position)
    game.tree = tree
    return game


def finish(tree: MoveTree, by: Actor) -> None:
    node = tree.node
    line = finishing_line(node.position.referee, node.position.piles)
    if line is None:
        raise IllegalMoveError(
            "Finish needs a game with no hidden cards that banking alone wins", "cannot-finish"
        )
    tree.play(line, by, joined=True, at=node)
