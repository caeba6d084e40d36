"""All that a board shows, as values that never change. The session alone makes new ones."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar, cast

from ..engine.moves import Move
from ..formats.marks import Spot
from ..game import Game, Node
from ..game.events import Change
from ..game.following import spots_to_name
from ..game.tree import Place
from ..position import Position
from ..teaching.results import Results
from .autosave import RecordsStatus
from .coach_job import CoachJob, CoachStatus
from .job import Job
from .protocol import frames
from .rollout_job import RolloutJob, RolloutStatus
from .search_job import SearchJob, SearchStatus
from .view.card_ids import CardIds

if TYPE_CHECKING:
    from .protocol.requests import Request
    from .session import Session

_M = TypeVar("_M", bound="Mode")

PANELS: dict[str, type[Panel]] = {}


class Guide:
    """What may take over the bar, mark a move, and play by itself."""

    # When it next plays by itself, by `time.monotonic`; None if it is not doing so.
    due: float | None = None

    @property
    def busy(self) -> bool:
        """Whether it has `work` to do."""
        return False

    def work(self, session: Session) -> None:
        """Think for one slice."""

    def bar(self, state: Snapshot) -> frames.Bar | None:
        return None

    def move(self, node: Node) -> Move | None:
        """The move to mark there."""
        return None

    def run(self, session: Session, on: bool) -> None:
        """Start or stop playing by itself."""

    def advance(self, session: Session) -> None:
        """Play the move that is due."""

    def step_by(self, session: Session, by: int) -> None:
        """Pause, and go forward or back."""


class Mode(Guide):
    """What the board is being used for. This one is plain play; features add the others.

    A board has a stack of them: plain play or a lesson's step, and on that any review, replay or
    editor. The one on top has the bar.
    """

    is_recorded: ClassVar[bool] = True
    # Whether one gesture may make several moves: a run, or cards banked for the player.
    has_shortcuts: ClassVar[bool] = True
    # Whether it goes on when cards of the game are named anew.
    outlasts_corrections: ClassVar[bool] = True
    # To go to one of these nodes is only to look.
    replayed: frozenset[Node] = frozenset()

    def lasts_at(self, node: Node, *, played: bool) -> bool:
        """Whether it goes on once the game stands there, by a move or by going."""
        return True

    def ended(self, session: Session) -> None:
        """It has been taken off the stack, and its game is still on the table."""

    def asks_for_move(self, node: Node) -> bool:
        """Whether the player is to find the best move there, so that the coach must not tell."""
        return False

    def adjust(self, frame: frames.Frame, state: Snapshot) -> frames.Frame:
        """The frame with whatever this mode shows in its own way."""
        return frame

    def answers(self, session: Session, request: Request) -> bool:
        """Carry out a request that means something else in this mode. False leaves it alone."""
        return False

    # The session tells these to the mode at the bottom, for a lesson to keep its results.
    def began(self, session: Session) -> None:
        """Its game has come onto the table."""

    def changed(self, session: Session, before: Node, change: Change) -> None:
        """The game has changed. It stood at `before`."""

    def helped(self, session: Session) -> None:
        """The player has been given help."""

    def refused(self, session: Session, request: Request, code: str) -> frames.Bar | None:
        """The rules have refused a request. Gives what to say in place of their words."""
        return None


PLAYING = Mode()


class Advice(Guide):
    """Help with one node, in any mode."""

    node: Node

    @property
    def is_lost(self) -> bool:
        """Whether it sees no way to win, so that a review is offered."""
        return False

    def at(self, node: Node, mode: Mode) -> Advice | None:
        """The advice once the game stands there. Most lapses when the game leaves its node."""
        return self if node is self.node else None


class Panel(ABC):
    """To add one, subclass this with a `key`, by which the page asks for it."""

    key: ClassVar[str]
    # The name of its tab, if it has one. A tab that `lasts` stays open from game to game.
    tab: ClassVar[str] = ""
    lasts: ClassVar[bool] = True
    # What the pointer does on the table while it is open, if not as usual.
    input: ClassVar[frames.Input | None] = None

    def __init_subclass__(cls, *, key: str | None = None) -> None:
        if key is not None:
            cls.key, PANELS[key] = key, cls

    @classmethod
    def open(cls, session: Session) -> Panel:
        """Make the panel when the player asks for it."""
        return cls().reread(session)

    def reread(self, session: Session) -> Panel:
        """The panel after the records may have changed. A view never reads them itself."""
        return self

    def after_a_move(self, session: Session) -> Panel:
        """The same, when only the record of the game on the table has changed."""
        return self.reread(session)

    def afresh(self) -> Panel:
        """The panel without what it has worked out from the cards."""
        return self

    def is_busy(self, state: State) -> bool:
        """Whether it has `work` to do."""
        return False

    def work(self, session: Session) -> None:  # noqa: B027
        """Think for one slice."""

    def close(self, session: Session) -> None:  # noqa: B027
        """Stop whatever was started for the panel."""

    @abstractmethod
    def view(self, state: Snapshot) -> frames.Panel: ...


class PreviousGame(NamedTuple):
    game: Game
    modes: tuple[Mode, ...]


@dataclass(frozen=True)
class State:
    game: Game
    # Where the cards on show stand. It follows `game.node` through each change in turn.
    node: Node
    cards: CardIds
    modes: tuple[Mode, ...]
    is_studied: bool = False
    advice: Advice | None = None
    # Stands until the game changes or the player does something else.
    message: frames.Bar | None = None
    panel: Panel | None = None
    export: frames.Export | None = None
    previous: PreviousGame | None = None
    # Where this game stood before a Restart.
    restarted_at: Node | None = None
    # Of replays and Watch, as a multiple of the usual pace.
    speed: float = 1

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def base(self) -> Mode:
        return self.modes[0]

    def find(self, kind: type[_M]) -> _M | None:
        return next((mode for mode in self.modes if isinstance(mode, kind)), None)

    @property
    def has_shortcuts(self) -> bool:
        return all(mode.has_shortcuts for mode in self.modes)

    @property
    def guide(self) -> Guide:
        return self.advice if self.advice and self.advice.node is self.node else self.mode

    @property
    def is_looking(self) -> bool:
        """Whether what is on the table is no part of play."""
        return self.is_studied or self.node.shown or self.node in self.mode.replayed

    @property
    def spots_to_name(self) -> list[Spot]:
        """The cards of a real table that the player is being asked for."""
        is_asked = self.base.is_recorded and not (self.modes[1:] or self.is_looking)
        return spots_to_name(self.position, self.node.move) if is_asked else []

    @property
    def way_back(self) -> Node | PreviousGame | None:
        """What Restart or New replaced."""
        left = self.restarted_at
        return left if left and self.game.tree.holds(left) else self.previous


@dataclass(frozen=True, kw_only=True)
class Snapshot(State):
    """The state with all else that a frame tells of, at the moment `now`."""

    now: float
    clock: tuple[float, float]
    played: Place
    is_review_open: bool
    records: RecordsStatus
    statuses: Mapping[type[Job], object]
    is_working: bool
    results: Results
    searches_slowly: bool

    @property
    def search(self) -> SearchStatus:
        return cast(SearchStatus, self.statuses.get(SearchJob) or SearchStatus())

    @property
    def coach(self) -> CoachStatus | None:
        return cast("CoachStatus | None", self.statuses.get(CoachJob))

    @property
    def rollout(self) -> RolloutStatus | None:
        return cast("RolloutStatus | None", self.statuses.get(RolloutJob))
