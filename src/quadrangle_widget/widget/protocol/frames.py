"""What Python sends to the page. js/protocol/wire.ts is generated from this and the requests.

All text in a frame is shown as text.
"""

from __future__ import annotations

from typing import Literal, NewType, TypedDict

# A request as it travels: its kind and its fields.
WireRequest = NewType("WireRequest", dict[str, object])

# A card's id, and its face: "TS".
Card = tuple[int, str]
PileKind = Literal["stock", "waste", "reserve", "foundation", "column"]
Tone = Literal["plain", "good", "bad"]
ControlLayout = Literal["row", "list", "pairs", "moves"]


class PileExtras(TypedDict, total=False):
    hidden: int
    redeal: bool
    base: str


class Pile(PileExtras):
    name: str
    kind: PileKind
    label: str
    cards: list[Card]


class PlayExtras(TypedDict, total=False):
    fill: str


class Play(PlayExtras):
    """For a card that can be picked up: the move to each pile that takes it, and its fill."""

    to: dict[str, str]


class ControlExtras(TypedDict, total=False):
    request: WireRequest
    name: str
    note: str
    primary: bool
    disabled: bool
    checked: bool
    range: tuple[int, int]
    looks: list[Literal["branch", "comment", "shown"]]


class Control(ControlExtras):
    """A button; with no request, a note; with a range, a slider. `name` is for screen readers."""

    label: str


class Bar(TypedDict):
    headline: str
    text: str
    controls: list[Control]
    tone: Tone


class TextBlock(TypedDict):
    kind: Literal["heading", "paragraph", "verdict", "code"]
    text: str


class GridBlock(TypedDict):
    """Each row begins with its heading."""

    kind: Literal["grid", "figures"]
    rows: list[list[str]]


class ControlsBlock(TypedDict):
    kind: Literal["controls"]
    layout: ControlLayout
    controls: list[Control]


class FormBlock(TypedDict):
    """What is typed goes into the `value` of the control's request."""

    kind: Literal["form"]
    label: str
    control: Control


class TallyBlock(TypedDict):
    """A row a suit: each face, and its copies."""

    kind: Literal["tally"]
    rows: list[list[tuple[str, int]]]


class CardsBlock(TypedDict):
    kind: Literal["cards"]
    faces: list[str]


Block = TextBlock | GridBlock | ControlsBlock | FormBlock | TallyBlock | CardsBlock


class Panel(TypedDict):
    title: str
    blocks: list[Block]


class Export(TypedDict):
    """Text for one page to download or, with no file name, to copy."""

    id: str
    client: str
    text: str
    file: str | None


class Mark(TypedDict):
    """A move to point out."""

    card: int | None
    to: str
    fill: str | None


class Verdict(TypedDict):
    """The winnable light."""

    verdict: str
    text: str
    note: str


class Menus(TypedDict):
    """An item with no request is a heading."""

    game: list[Control]
    new: list[Control]
    more: list[Control]


class Settings(TypedDict):
    four_colours: bool
    reduced_motion: bool


class Frame(TypedDict):
    """Everything that the page shows, replaced whole.

    acks: the last request carried out for each page.
    clock: the seconds played, and how many more it runs if nothing is done.
    motion: the cards that last moved, in batches to show one after another.
    celebrate: the player has won, and is not only looking at a win.
    tick: Python wants a tick after this many ms.
    """

    serial: int
    acks: dict[str, int]
    piles: list[Pile]
    plays: dict[str, Play]
    hosts: dict[str, str]
    ranks: list[str]
    title: str
    deal: str | None
    status: Literal["playing", "won", "stuck"]
    celebrate: bool
    banked: int
    total: int
    clock: tuple[float, float]
    canUndo: bool
    canRedo: bool
    motion: list[list[int]]
    mark: Mark | None
    bar: Bar
    aloud: str
    brief: Bar | None
    menus: Menus
    panel: Panel | None
    verdict: Verdict | None
    settings: Settings
    notice: str | None
    export: Export | None
    tick: int | None
