"""Which requests are new. A page sends each one until it is acknowledged."""

from __future__ import annotations

from collections.abc import Iterator

MOST_REQUESTS = 2_000
_MOST_CLIENTS = 1_000
_CLIENTS_IN_A_FRAME = 16
_LONGEST_CLIENT = 64


class Inbox:
    def __init__(self) -> None:
        self._seen: dict[str, int] = {}
        # Replaced whole, as a cell's thread may be reading it for a frame.
        self.acks: dict[str, int] = {}

    def fresh(self, outbox: object) -> Iterator[dict[object, object] | None]:
        """The requests not seen before, in order; None for one that cannot even be acknowledged.

        Each is acknowledged only once the caller is done with it.
        """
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
            try:
                if seq > last:
                    yield known
            finally:
                self.acks = dict(list(self._seen.items())[-_CLIENTS_IN_A_FRAME:])
