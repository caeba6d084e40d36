"""What Python sends to the page. js/protocol/wire.ts is generated from this and the requests.

All text in a frame is shown as text.
"""

from __future__ import annotations

from typing import Literal, NewType, TypedDict

# A request as it travels: its kind and its fields.
WireRequest = NewType("WireRequest", dict[str, object])

# A card's id, and its face: "TS".
Card = tuple[int, str]
# A card's id, its pile and its index there.
Placing = tuple[int, str, int]
PileKind = Literal["stock", "waste", "reserve", "foundation", "column"]
Tone = Literal["plain", "good", "bad", "tip"]
ControlLayout = Literal["row", "list", "pairs", "moves", "switches", "swatches", "tiles"]
# What a click or a drag on the table does.
Input = Literal["play", "point", "mark", "edit"]


class PileExtras(TypedDict, total=False):
    hidden: int
    redeal: bool
    draw: int
    base: str
    ladder: str


class Pile(PileExtras):
    """`draw` is how many cards the stock turns; `ladder`, all of a foundation's faces in order."""

    name: str
    kind: PileKind
    label: str
    cards: list[Card]


class PlayExtras(TypedDict, total=False):
    fill: str
    fillAloud: str
    runs: list[str]
    obvious: str


class Play(PlayExtras):
    """What a card that can be picked up can do.

    to: the move to each pile that takes it.
    runs: the piles that it can reach with the cards on it, by several moves.
    obvious: where a double click sends it.
    """

    to: dict[str, str]


class ControlExtras(TypedDict, total=False):
    request: WireRequest
    name: str
    note: str
    primary: bool
    disabled: bool
    checked: bool
    repeats: bool
    range: tuple[int, int]
    looks: list[
        Literal["branch", "comment", "shown", "mistake", "choice", "passed", "now", "spare"]
    ]


class Control(ControlExtras):
    """A button; with no request, a note; with a range, a slider. `name` is for screen readers.

    Unless it `repeats`, a double click on a button counts once. One that looks `spare` has
    another way to it, and is left out on a phone.
    """

    label: str


class Plan(TypedDict):
    """A hint's plan: notes for the steps that are left, and buttons for all of it."""

    steps: list[Control]
    controls: list[Control]


class BarExtras(TypedDict, total=False):
    plan: Plan
    keys: dict[str, WireRequest]
    dismiss: WireRequest
    touchText: str


class Bar(BarExtras):
    """`keys` go before the table's own. `dismiss` takes the bar away, if it is only passing.

    `touchText` takes the place of the text on a touch screen.
    """

    headline: str
    text: str
    controls: list[Control]
    tone: Tone


class TextBlock(TypedDict):
    kind: Literal["heading", "paragraph", "verdict", "code", "link", "faults", "aside", "steps"]
    text: str


class GridBlock(TypedDict):
    """Each row begins with its heading."""

    kind: Literal["grid", "figures"]
    rows: list[list[str]]


class BarsBlock(TypedDict):
    """A row a bar: its label, its figure, and in percent its length and the ends of its range."""

    kind: Literal["bars"]
    rows: list[tuple[str, str, list[int]]]


class ControlsBlock(TypedDict):
    kind: Literal["controls"]
    layout: ControlLayout
    controls: list[Control]


class FormExtras(TypedDict, total=False):
    # The keys that a phone offers. Such a field takes the focus as its panel opens.
    inputmode: Literal["numeric", "url"]
    lines: int
    most: int
    value: str
    live: bool


class FormBlock(FormExtras):
    """What is typed, `most` characters at most, goes into the `value` of the control's request.

    A `live` form has no button, and sends its text as it is typed.
    """

    kind: Literal["form"]
    label: str
    control: Control
    error: str


class Choice(TypedDict):
    """`options` are values, each with its words. One that is chosen goes into the request."""

    label: str
    request: WireRequest
    options: list[tuple[str, str]]
    value: str
    differs: bool
    invalid: bool
    note: str


class ChoicesBlock(TypedDict):
    kind: Literal["choices"]
    choices: list[Choice]


class TallyBlock(TypedDict):
    """A row a suit: each face, and its copies."""

    kind: Literal["tally"]
    rows: list[list[tuple[str, int]]]


class CardsBlock(TypedDict):
    kind: Literal["cards"]
    faces: list[str]


class TrayExtras(TypedDict, total=False):
    request: WireRequest


class TrayBlock(TrayExtras):
    """Cards for the editor to pick up: those of a `pile`, or of the tray, each with its copies.

    With a `request` they are to choose from, and the one chosen goes into its `value`.
    """

    kind: Literal["tray"]
    pile: str
    label: str
    cards: list[tuple[str, int]]


class GameTile(TypedDict):
    """A game to choose, with what its picture needs.

    `level` is from 1 to 4, with its name. That of house rules is not known.
    """

    control: Control
    about: str
    level: tuple[int, str] | None
    columns: int
    depth: int
    foundations: int
    reserve: bool
    base: str


class GamesBlock(TypedDict):
    kind: Literal["games"]
    games: list[GameTile]


Block = (
    TextBlock
    | GridBlock
    | BarsBlock
    | ControlsBlock
    | FormBlock
    | ChoicesBlock
    | TallyBlock
    | CardsBlock
    | TrayBlock
    | GamesBlock
)


class Graph(TypedDict):
    """The chance in percent after each move from number `first` on, or -1 if it is still to come.

    mistakes: each one's number and cost. A click puts a number into the `value` of `request`.
    """

    first: int
    at: int
    chances: list[int]
    mistakes: list[tuple[int, int]]
    request: WireRequest


class Coach(TypedDict):
    """The chance now, and the best moves. `shares` are the lengths of their bars, in percent."""

    chance: str
    caption: str
    moves: list[Control]
    shares: list[int]
    graph: Graph


class PanelExtras(TypedDict, total=False):
    coach: Coach
    covers: bool
    spare: bool
    tab: str
    fault: str
    footer: list[Control]
    keys: dict[str, WireRequest]


class Panel(PanelExtras):
    """`tab` is the name of the tab that it is. `keys` work while it has the focus.

    One that `covers` the table asks nothing of the cards. One that is `spare` was not asked for,
    and a phone leaves its room to the cards. A `fault` stays in sight, over the footer.
    """

    title: str
    blocks: list[Block]


class Export(TypedDict):
    """Text for one page to download. With no `file` name, it is HTML to print."""

    id: str
    client: str
    text: str
    file: str


class MarksExtras(TypedDict, total=False):
    others: list[tuple[str, str]]
    drawn: list[tuple[str, str]]
    ringed: list[tuple[str, int]]
    dimmed: list[int]
    steps: list[tuple[int, int]]


class Marks(MarksExtras):
    """What to point out: arrows from pile to pile, cards, and the fill that a card would force.

    `others` are fainter arrows, for the moves that come next after the best.
    `drawn` and `ringed` are the node's own marks: arrows, and places in piles (-1 for no card).
    `steps` are the cards that a plan will move, each with the number of its step.
    """

    arrows: list[tuple[str, str]]
    highlights: list[int]
    fill: tuple[int, str] | None


class Verdict(TypedDict):
    """The winnable light."""

    verdict: str
    text: str
    note: str


class Menus(TypedDict):
    """An item with no request is a heading."""

    new: list[Control]
    learn: list[Control]
    study: list[Control]
    share: list[Control]
    tabs: list[Control]


class Settings(TypedDict):
    four_colours: bool
    reduced_motion: bool
    one_tap: bool
    left_handed: bool
    hide_clock: bool
    sounds: bool
    felt: str
    back: str


class Frame(TypedDict):
    """Everything that the page shows, replaced whole.

    acks: the last request carried out for each page.
    clock: the seconds played, and how many more it runs if nothing is done.
    hosts: for each face that shows, the faces that it may go on.
    fills: the piles that fill an empty column, in order.
    motion: the last moves, to show in turn: each card, and the pile and index that it went to.
    celebrate: the player has won, and is not only looking at a win.
    tick: Python wants a tick after this many ms.
    """

    serial: int
    acks: dict[str, int]
    piles: list[Pile]
    plays: dict[str, Play]
    hosts: dict[str, str]
    fills: list[str]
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
    canHint: bool
    input: Input
    motion: list[list[Placing]]
    marks: Marks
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
