"""Requests from the page. Nothing in them is trusted."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar

from ...engine.errors import quoted
from ..session import Session

_T = TypeVar("_T")

MOST_REQUESTS = 2_000
_MOST_CLIENTS = 1_000
_CLIENTS_IN_A_FRAME = 16
_LONGEST_CLIENT = 64


class RequestError(ValueError):
    """A request that makes no sense, or no longer does."""


class Request:
    def __init__(self, fields: dict[object, object]) -> None:
        self._fields = fields

    def get(self, name: str, kind: type[_T]) -> _T:
        value = self._fields.get(name)
        if type(value) is not kind or not isinstance(value, kind):
            raise RequestError(f"The page sent a request whose {name} is {quoted(value)}")
        return value

    def maybe(self, name: str, kind: type[_T]) -> _T | None:
        return None if self._fields.get(name) is None else self.get(name, kind)


Handler = Callable[[Session, Request], None]


class Inbox:
    """Remembers the last request seen from each page, since pages send each until it is acked."""

    def __init__(self) -> None:
        self._seen: dict[str, int] = {}

    @property
    def acks(self) -> dict[str, int]:
        return dict(list(self._seen.items())[-_CLIENTS_IN_A_FRAME:])

    def fresh(self, outbox: object) -> Iterator[Request | None]:
        """The requests not seen before, in order; None for one that cannot even be acked."""
        if not isinstance(outbox, list) or len(outbox) > MOST_REQUESTS:
            yield None
            return
        for fields in outbox:
            known = fields if isinstance(fields, dict) else {}
            client, seq = known.get("client"), known.get("seq")
            named = isinstance(client, str) and client.isascii() and len(client) <= _LONGEST_CLIENT
            if not (named and type(seq) is int and 0 < seq < 2**53):
                yield None
                continue
            last = self._seen.pop(str(client), 0)
            self._seen[str(client)] = max(last, seq)
            if len(self._seen) > _MOST_CLIENTS:
                del self._seen[next(iter(self._seen))]
            if seq > last:
                yield Request(known)
