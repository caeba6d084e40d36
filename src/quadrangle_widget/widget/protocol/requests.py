"""What the page sends. Each feature declares its own requests; nothing in one is trusted."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from functools import cache
from types import UnionType
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from ...engine.errors import quoted
from .frames import WireRequest

if TYPE_CHECKING:
    from ..session import Session

REQUESTS: dict[str, type[Request]] = {}


class RequestError(ValueError):
    """A request that makes no sense, or no longer does."""


@dataclasses.dataclass(frozen=True)
class Request:
    """To add one, subclass this as a frozen dataclass with a `kind`, and run `run.py wire`."""

    kind: ClassVar[str]
    # Whether it is meant to be clicked several times in a row, as Undo is.
    repeats: ClassVar[bool] = False

    def __init_subclass__(cls, *, kind: str | None = None) -> None:
        if kind is not None:
            cls.kind = kind
            if REQUESTS.setdefault(kind, cls).__qualname__ != cls.__qualname__:
                raise TypeError(f"Two requests are called {kind!r}")

    def apply(self, session: Session) -> None:
        raise RequestError(f"The page sent {quoted(self.kind)}, which it answers by itself")

    def to_wire(self) -> WireRequest:
        given = {name.rstrip("_"): value for name, value in vars(self).items() if value is not None}
        return WireRequest({"kind": self.kind, **given})


class Field(NamedTuple):
    """On the wire a name has no trailing underscore, so that `from` can be one."""

    name: str
    wire_name: str
    type: Any
    required: bool


@cache
def fields_of(kind: str) -> tuple[Field, ...]:
    request = REQUESTS[kind]
    types = get_type_hints(request)
    return tuple(
        Field(f.name, f.name.rstrip("_"), types[f.name], f.default is dataclasses.MISSING)
        for f in dataclasses.fields(request)
    )


def read_request(sent: Mapping[object, object]) -> Request:
    kind = sent.get("kind")
    if not isinstance(kind, str) or kind not in REQUESTS:
        raise RequestError(f"The page sent an unknown request, {quoted(kind)}")
    given = {}
    for field in fields_of(kind):
        value = sent.get(field.wire_name)
        if value is not None or field.required:
            if not _fits(value, field.type):
                raise RequestError(
                    f"The page sent a request whose {field.wire_name} is {quoted(value)}"
                )
            given[field.name] = value
    return REQUESTS[kind](**given)


def _fits(value: object, declared: Any) -> bool:
    if get_origin(declared) in (Union, UnionType):
        return any(_fits(value, part) for part in get_args(declared))
    if get_origin(declared) is Literal:
        return value in get_args(declared)
    return type(value) is declared
