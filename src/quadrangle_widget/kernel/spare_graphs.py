"""A hint makes several small searches, and a new memory would cost each more than its work.

So a few are kept and lent again. Each thread has its own, and needs no lock.
"""

from __future__ import annotations

import threading
import weakref

from .core.best_first import MOST_NODES, BestFirst
from .workspace import Workspace

_MOST_KEPT, _MOST_ROOM = 3, 16_384


class _Spares(threading.local):
    def __init__(self) -> None:
        # A weak reference runs no code as its user goes, in which a Ctrl-C could be lost.
        self._users: dict[Workspace[BestFirst], weakref.ref[object]] = {}

    def lend_to(self, user: object) -> Workspace[BestFirst]:
        """A new one, or else one whose last user is gone, with what that one left in it."""
        for kept, last_user in list(self._users.items()):
            if not (kept.is_usable and _is_worth_keeping(kept)):
                del self._users[kept]
            elif last_user() is None:
                self._users[kept] = weakref.ref(user)
                return kept
        made = Workspace(BestFirst, MOST_NODES)
        if len(self._users) < _MOST_KEPT:
            self._users[made] = weakref.ref(user)
        return made

    def drop_if_large(self, space: Workspace[BestFirst]) -> None:
        """Its memory then goes with its user."""
        if not _is_worth_keeping(space):
            self._users.pop(space, None)


def _is_worth_keeping(space: Workspace[BestFirst]) -> bool:
    return space.room <= _MOST_ROOM and space.capacity == MOST_NODES


spares = _Spares()
