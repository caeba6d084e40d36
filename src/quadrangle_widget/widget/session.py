"""The table: the game on the board, and all else that the board is showing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..engine.resolve import split_line
from ..game import Game
from ..position import Status
from ..records.recorder import Entry, entry_of
from ..search.advice.hints import Hint
from .autosave import Autosave
from .features.lessons import LessonMode
from .features.replay import Guide, HintGuide, LineGuide
from .protocol.controls import Json, bar
from .search_job import SearchJob
from .view.card_ids import CardIds

_by_hand = ContextVar("by_hand", default=False)


@contextmanager
def played_by_hand(on: bool) -> Iterator[None]:
    """Within this, a move is the player's own. A move made by code counts as help."""
    token = _by_hand.set(on)
    try:
        yield
    finally:
        _by_hand.reset(token)


class Session:
    """`on_change` is called whenever the position or the game may be another."""

    def __init__(
        self, start: Game | LessonMode, record: bool, on_change: Callable[[], None]
    ) -> None:
        self.ids = CardIds()
        self.keeper = Autosave(record)
        self.oracle = SearchJob()
        self.guide: Guide | None = None
        self.panel: str | None = None
        self.page = 0
        # A bar that stands until the position changes or the player does something else.
        self.message: Json | None = None
        # Text for one page to copy or download.
        self.gift: Json | None = None
        # The ids of the cards that last moved, in batches to be shown one after another.
        self.motion: list[list[int]] = []
        # Undoes the last New or Restart.
        self.way_back: Callable[[], None] | None = None
        self._on_change = on_change
        self._seat(start)

    @property
    def entry(self) -> Entry:
        return entry_of(self.game)

    def begin(self, start: Game | LessonMode, message: Json | None = None) -> None:
        """Put another game on the table. The one that was there can be got back."""
        before = self.classroom or self.game
        self.leave()
        self._seat(start)
        self.way_back = lambda: self.begin(before)
        self.message = message
        self._on_change()

    def leave(self) -> None:
        self.entry.stop_clock()
        self.oracle.stop()
        if self._changed in self.game._watchers:
            self.game._watchers.remove(self._changed)

    def note_help(self) -> None:
        if not self.entry.helped and not self.entry.won:
            self.entry.helped = True
            self._save()

    def show_hint(self, by: int = 1) -> Hint | None:
        self.message = None
        if isinstance(self.guide, HintGuide):
            self.guide.turn(by)
            return self.guide.hint
        guide = HintGuide(self.game)
        if guide.holds():
            self.guide = guide
            self.note_help()
        elif self.game.position.status == Status.PLAYING:
            self.message = bar("No hint.", "No way on was found, though none is ruled out.")
        return guide.hint

    def show_line(self, moves: str | Iterable[str] | None, title: str) -> None:
        """With None, the game's own moves from its start."""
        line = self.game._moves if moves is None else split_line(moves)
        if not line:
            raise ValueError("There are no moves to step through")
        if moves is None:
            self.game.go_to(0)
        else:
            self.game._play(list(line), joined=False, ahead=True)
            self.note_help()
        self.guide, self.message = LineGuide(self.game, self.game._cursor, title), None

    def _seat(self, start: Game | LessonMode) -> None:
        self.classroom = start if isinstance(start, LessonMode) else None
        self.game = start.game if isinstance(start, LessonMode) else start
        self.game._watchers.append(self._changed)
        self.guide = self.panel = None
        self.ids.forget()
        self._shown, self._cursor = self.game.position, self.game._cursor
        self.ids.follow(self._shown.piles)
        self.motion = []
        self.keeper.look_for_unfinished(self.game)
        if self.oracle.light:
            self.note_help()

    def _changed(self) -> None:
        forward = self.game._cursor > self._cursor
        self._follow()
        self.message = None
        self.page = 0
        if self.guide and not self.guide.holds():
            self.guide = None
        if self.oracle.errand != "deal":
            self.oracle.errand = "review" if self.panel == "review" else None
        if forward and not _by_hand.get():
            self.entry.helped = True
        if self.game.position.status == Status.WON:
            self.entry.stop_clock()
        self._save()
        # What observers play in answer is played by code.
        with played_by_hand(False):
            self._on_change()

    def _follow(self) -> None:
        """A single move is followed through its halfway point, before the fill."""
        game, was = self.game, self._cursor
        stops = [game.position.piles]
        still_there = was < len(game._positions) and game._positions[was] is self._shown
        if abs(game._cursor - was) == 1 and still_there:
            earlier = min(was, game._cursor)
            before = game._positions[earlier]
            stops.insert(0, before.referee.carry(before.piles, game._moves[earlier]))
        self.motion = [moved for piles in stops if (moved := self.ids.follow(piles))]
        self._shown, self._cursor = game.position, game._cursor

    def _save(self) -> None:
        if not self.classroom:
            self.keeper.save(self.game)
