"""Game: a list of positions and a cursor."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ..engine.deal import as_seed, deal, random_seed
from ..engine.errors import IllegalMoveError, NotationError, counted, quoted
from ..engine.moves import Move
from ..engine.progress import finishing_line
from ..engine.resolve import split_line
from ..engine.rules import Rules, as_rules
from ..formats.files import FilePath, read_bytes, write_text
from ..formats.saves import Saved, damaged, read_game, write_game
from ..position import Position, position_of

# One lock for every game and board: a board swaps games, so a lock each would need an order.
TABLE_LOCK = threading.RLock()


class Game:
    """A game in play, with unlimited undo and redo. It needs no browser.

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
        self._seed: int | None = None
        if not isinstance(start, Position):
            rules = as_rules(start)
            self._seed = random_seed() if seed is None else as_seed(seed)
            start = position_of(rules, deal(rules, self._seed))
        elif seed is not None:
            raise ValueError("A position has its cards already: give a seed or a position")
        self._positions = [start]
        self._moves: list[Move] = []
        # For each move, whether it is undone together with the one before, as in a Finish.
        self._joined: list[bool] = []
        self._cursor = 0
        self._watchers: list[Callable[[], None]] = []

    @property
    def position(self) -> Position:
        """The position now."""
        with TABLE_LOCK:
            return self._positions[self._cursor]

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._positions[0]

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves played, without those that were undone."""
        with TABLE_LOCK:
            return tuple(self._moves[: self._cursor])

    @property
    def seed(self) -> int | None:
        """The deal number, or None for a game that began from a position."""
        return self._seed

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.start.rules

    def play(self, *moves: str | Iterable[str]) -> None:
        """Play moves, given one by one or as lines. If one is refused, none is played."""
        self._play([move for line in moves for move in split_line(line)], joined=False)

    def finish(self) -> None:
        """Play out a game that needs only banking. One undo takes all of it back."""
        with TABLE_LOCK:
            line = finishing_line(self.position.referee, self.position.piles)
            if line is None:
                raise IllegalMoveError(
                    "Finish needs a game with no hidden cards that banking alone wins",
                    "cannot-finish",
                )
            self._play(list(line), joined=True)

    def undo(self) -> bool:
        """Take back the last move and its fill. Returns False if there is none."""
        with TABLE_LOCK:
            if self._cursor == 0:
                return False
            index = self._cursor - 1
            while index and self._joined[index]:
                index -= 1
            self.go_to(index)
            return True

    def redo(self) -> bool:
        """Play again what was last undone. Returns False if there is nothing."""
        with TABLE_LOCK:
            if self._cursor == len(self._moves):
                return False
            index = self._cursor + 1
            while index < len(self._moves) and self._joined[index]:
                index += 1
            self.go_to(index)
            return True

    def restart(self) -> None:
        """Go back to the start. The moves stay there to be redone until a new one is played."""
        self.go_to(0)

    def go_to(self, number: int) -> None:
        """Undo or redo until `number` moves have been played."""
        with self._changing():
            if number not in range(len(self._positions)):
                raise ValueError(f"There is no move {quoted(number)}: give 0 to {len(self._moves)}")
            self._cursor = int(number)

    def to_json(self) -> str:
        """The whole game as versioned JSON: rules, deal, moves and what can be redone."""
        with TABLE_LOCK:
            moves: list[str] = list(self._moves)
            joined = [number for number, flag in enumerate(self._joined, 1) if flag]
            played, redo = moves[: self._cursor], moves[self._cursor :]
        return write_game(Saved(self.rules, self._seed, self.start.piles, played, redo, joined))

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """Read what `to_json` wrote, replaying and checking every move."""
        saved = read_game(text)
        game = cls(position_of(saved.rules, saved.start))
        game._seed = saved.seed
        try:
            game._play(saved.moves + saved.redo, joined=False)
        except (IllegalMoveError, NotationError) as error:
            raise damaged(error) from None
        for number in saved.joined:
            game._joined[number - 1] = True
        game._cursor = len(saved.moves)
        return game

    def save(self, path: FilePath) -> None:
        """Write `to_json` to a file. A failed write leaves the old file as it was."""
        write_text(path, self.to_json())

    @classmethod
    def load(cls, path: FilePath) -> Game:
        """Open a file that `save` or the board's menu wrote."""
        return cls.from_json(read_bytes(path))

    def _play(self, texts: list[str], *, joined: bool, ahead: bool = False) -> None:
        """With `ahead` the moves are only laid out, as if played and undone."""
        if not texts:
            return
        with self._changing():
            position = self.position
            moves, positions = [], []
            for number, text in enumerate(texts, 1):
                try:
                    move = position.move(text)
                except (IllegalMoveError, NotationError) as error:
                    if len(texts) > 1:
                        error.args = (f"Move {number} of {len(texts)}, {quoted(text)}: {error}",)
                    raise
                referee = position.referee
                position = position.unchecked(referee, referee.apply(position.piles, move))
                moves.append(move)
                positions.append(position)
            self._moves[self._cursor :] = moves
            self._joined[self._cursor :] = [False] + [joined] * (len(moves) - 1)
            self._positions[self._cursor + 1 :] = positions
            self._cursor += 0 if ahead else len(moves)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the lock through a change, then tell the boards that show this game."""
        with TABLE_LOCK:
            yield
            for watcher in tuple(self._watchers):
                watcher()

    def __getstate__(self) -> dict[str, Any]:
        # A copy shares no history with this game, and no board watches it.
        with TABLE_LOCK:
            state = {k: list(v) if isinstance(v, list) else v for k, v in vars(self).items()}
        return state | {"_watchers": []}

    def _repr_svg_(self) -> str:
        return self.position.to_svg()

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        deal = "" if self._seed is None else f", deal {self._seed}"
        return (
            f"<Game of {self.rules.title}{deal}: {counted(self._cursor, 'move')}, "
            f"{self.position.banked} banked>"
        )
