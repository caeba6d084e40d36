"""What changed in a game and who changed it, told to each listener in order."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from .node import Node

# How long a thread waits to deliver before it leaves its change to the one that is delivering.
# Waiting keeps the queue short, and giving up means that two threads can never deadlock.
_TURN_SECONDS = 0.25


class Actor(Enum):
    PLAYER = auto()
    CODE = auto()
    ADVISER = auto()


class Kind(Enum):
    PLAY = auto()
    # Undo, Redo or Restart.
    TAKE_BACK = auto()
    GO_TO = auto()
    # Any of those three along a shown or replayed line, such a line being laid out, or a study
    # beginning or ending.
    LOOK = auto()
    COMMENT = auto()
    MARK = auto()
    REMOVE = auto()
    # Cards have been named, or named anew. `touched` are the nodes whose tables now look different.
    CORRECT = auto()


class Change(NamedTuple):
    kind: Kind
    by: Actor
    # Where the game stands after the change.
    node: Node
    # The nodes that are new or altered, or that became their parent's `next`. Parents come first.
    touched: Sequence[Node] = ()
    removed: Sequence[Node] = ()
    # Whether shown or studied moves became the player's own.
    takes_over: bool = False
    # Whether the game is being studied, so that this is no part of how it was played.
    is_study: bool = False


class Listener(Protocol):
    def changed(self, change: Change) -> None:
        """Called for each change in order. After Ctrl-C it may be called again with the same."""

    def settled(self) -> None:
        """Called once the changes are told and no lock is held: the time for slow work."""


class Events:
    def __init__(self) -> None:
        self.listeners: tuple[Listener, ...] = ()
        self._queue: deque[Change] = deque()
        self._turn = threading.RLock()
        self._teller: int | None = None
        self._interrupt: BaseException | None = None

    def subscribe(self, listener: Listener) -> None:
        if listener not in self.listeners:
            self.listeners += (listener,)

    def unsubscribe(self, listener: Listener) -> None:
        self.listeners = tuple(known for known in self.listeners if known is not listener)

    def raise_if_interrupted(self) -> None:
        """Stops a listener that answers every move with another from outliving Ctrl-C."""
        if self._interrupt and self._teller == threading.get_ident():
            raise self._interrupt

    def post(self, change: Change) -> None:
        if self.listeners and not (self._queue and self._queue[-1] is change):
            self._queue.append(change)

    def deliver(self, interrupt: BaseException | None = None) -> None:
        """Tell every listener, and then raise the first error that any of them raised.

        A change that a listener makes waits its turn, so nothing recurses or overtakes.
        With `interrupt`, this finishes what Ctrl-C cut short and raises nothing.
        """
        if self._teller == threading.get_ident():
            return
        errors: list[BaseException] = []
        while self._queue:
            if not self._take_turn(errors, interrupt):
                break
        for listener in self.listeners:
            listener.settled()
        if errors and not interrupt:
            raise errors[0]

    def _take_turn(self, errors: list[BaseException], interrupt: BaseException | None) -> bool:
        me = threading.get_ident()
        try:
            if not self._turn.acquire(timeout=_TURN_SECONDS):
                return False
            self._teller, self._interrupt = me, interrupt
            while self._queue:
                for listener in self.listeners:
                    try:
                        listener.changed(self._queue[0])
                    except BaseException as error:
                        if not (interrupt or isinstance(error, Exception)):
                            raise
                        if not errors:
                            errors.append(error)
                self._queue.popleft()
            return True
        finally:
            # Python takes Ctrl-C only at a call, so there is none before the release.
            if self._teller == me:
                self._teller = None
            try:  # noqa: SIM105
                self._turn.release()
            except RuntimeError:  # the turn was never got
                pass
