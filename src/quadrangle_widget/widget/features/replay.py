"""Guides take over the bar to lead the player: through hints, or along a line."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod

from ...engine.explain import headline
from ...engine.moves import Move
from ...game import Game
from ...search.advice.hints import Hint, hints
from ..protocol.controls import Json, ask, bar, button, note, slider
from ..view.commentary import last_move

# Seconds between the moves of a guide that plays by itself.
_PACE = 0.7


class Guide(ABC):
    def __init__(self, game: Game) -> None:
        self.game = game
        self._due: float | None = None

    @property
    def wait(self) -> float | None:
        """Seconds until it plays by itself, or None if it is not doing so."""
        return None if self._due is None else max(self._due - time.monotonic(), 0.0)

    def run(self, on: bool) -> None:
        self._due = time.monotonic() + _PACE if on and self.move else None

    def tick(self) -> None:
        if self.wait == 0:
            self.advance()
            self.run(True)

    @property
    @abstractmethod
    def move(self) -> Move | None:
        """The move to mark on the board."""

    @abstractmethod
    def holds(self) -> bool:
        """False once the player has gone another way."""

    @abstractmethod
    def advance(self) -> None: ...

    @abstractmethod
    def bar(self) -> Json: ...


class HintGuide(Guide):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._position = game.position
        self._hints = hints(self._position)
        self._index = 0

    @property
    def hint(self) -> Hint | None:
        return self._hints[self._index] if self._hints else None

    @property
    def move(self) -> Move | None:
        return self.hint.move if self.hint else None

    def turn(self, by: int) -> None:
        self._index = (self._index + by) % max(len(self._hints), 1)
        self.run(False)

    def holds(self) -> bool:
        return self.game.position == self._position and bool(self._hints)

    def advance(self) -> None:
        if move := self.move:
            # Made ready first, so that the guide still holds when the game tells the board.
            self._position = self._position.after(move)
            self._hints, self._index = hints(self._position), 0
            self.game.play(move)

    def bar(self) -> Json:
        hint = self._hints[self._index]
        said = f"{headline(self._position.piles, hint.move)}.", hint.reason
        if self.wait is not None:
            return bar(*said, button("Stop", ask("run", on=False), primary=True))
        alone = len(self._hints) == 1
        return bar(
            *said,
            button("‹", ask("hint", by=-1), name="Previous", disabled=alone),
            note(f"Hint {self._index + 1} of {len(self._hints)}"),
            button("›", ask("hint", by=1), name="Next", disabled=alone),
            button("Watch", ask("run", on=True)),
            button("Play it", ask("play-hint", move=str(hint.move)), primary=True),
        )


class LineGuide(Guide):
    """Steps through the game's moves from `first` on. They lie in its history, ready to redo."""

    def __init__(self, game: Game, first: int, title: str) -> None:
        super().__init__(game)
        self._first, self._last, self._title = first, len(game._moves), title
        self._end = game._positions[-1]

    @property
    def move(self) -> Move | None:
        return self.game._moves[self.game._cursor] if self.game._cursor < self._last else None

    @property
    def step(self) -> int:
        return self.game._cursor - self._first

    def holds(self) -> bool:
        return self.game._positions[-1] is self._end and self.game._cursor >= self._first

    def advance(self) -> None:
        self.seek(self.step + 1)

    def seek(self, step: int) -> None:
        self.game.go_to(max(self._first, min(self._first + step, self._last)))

    def bar(self) -> Json:
        step, steps = self.step, self._last - self._first
        running = self.wait is not None
        if move := self.move:
            said = f"{self._title}, move {step + 1} of {steps}.", self.game.position.explain(move)
        else:
            said = f"{self._title}: the end.", " ".join(last_move(self.game))
        return bar(
            *said,
            button("«", ask("seek", value=0), name="First", disabled=not step),
            button("‹", ask("step", by=-1), name="Back", disabled=not step),
            slider("Move", step, steps, ask("seek")),
            button("›", ask("step", by=1), name="Forward", disabled=not move),
            button("Pause" if running else "Play", ask("run", on=not running), disabled=not move),
            button("Take over" if move else "Done", ask("dismiss"), primary=True),
        )
