"""What each panel holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from ...engine.cards import SUITS, card_of
from ...engine.errors import counted
from ...engine.explain import headline
from ...engine.piles import unseen
from ...formats.python import write_python
from ...position import Position
from ...records.database import RecordsError
from ...records.statistics import Tally, figures, statistics
from ...teaching.lesson import lessons
from ..protocol.controls import Json, ask, button, code, controls, grid, heading, panel, paragraph
from ..session import Session
from .rulebook import rulebook

# So that a frame stays small however long the game.
_MOVES_A_PAGE = 40

COPIED: dict[str | None, Callable[[Position], str]] = {
    "text": Position.to_text,
    "python": lambda position: write_python(position.rules, position.piles),
}


def _rules(table: Session) -> Json:
    position = table.game.position
    learn = controls([button("Learn by playing", ask("panel", name="lessons"))])
    return panel(position.rules.title, grid(rulebook(position.rules, position.base).items()), learn)


def _deal(table: Session) -> Json:
    form = {"kind": "form", "label": "Deal number", "control": button("Deal", ask("new"))}
    about = "Any whole number from 0 to 10²⁰. The deals are the same as PySolFC's."
    return panel("Deal by number", form, paragraph(about))


def _moves(table: Session) -> Json:
    game = table.game
    pages = len(game._moves) // _MOVES_A_PAGE
    here = game._cursor // _MOVES_A_PAGE
    page = max(0, min(here + table.page, pages))
    first = page * _MOVES_A_PAGE

    def line(number: int) -> Json:
        label = "Start"
        if number:
            label = (
                f"{number}. {headline(game._positions[number - 1].piles, game._moves[number - 1])}"
            )
        now = {"checked": True} if number == game._cursor else {}
        return button(label, ask("go-to", number=number), **now)

    turn = [
        button("Earlier", ask("panel", name="moves", page=page - here - 1), disabled=not page),
        button("Later", ask("panel", name="moves", page=page - here + 1), disabled=page == pages),
    ]
    numbers = range(first, min(first + _MOVES_A_PAGE, len(game._moves) + 1))
    return panel(
        "Moves", *([controls(turn)] if pages else []), controls(map(line, numbers), "moves")
    )


def _unseen(table: Session) -> Json:
    position = table.game.position
    copies = Counter(unseen(position.piles))
    ladders = ([card_of(position.base + step, suit) for step in range(13)] for suit in SUITS)
    tally = {"kind": "tally", "rows": [[[str(c), copies[c]] for c in row] for row in ladders]}
    about = (
        f"{counted(copies.total(), 'card')} face down. A dot is one copy; the order is not shown."
    )
    return panel("Cards not yet seen", paragraph(about), tally)


def _copy(table: Session) -> Json:
    text = COPIED[table.panel](table.game.position)
    title = "Position as Python" if table.panel == "python" else "Position as text"
    return panel(title, paragraph("This lists the hidden cards in order."), code(text))


def _lessons(table: Session) -> Json:
    listed = (
        button(f"{number + 1}. {lesson.title}", ask("lesson", number=number))
        for number, lesson in enumerate(lessons())
    )
    return panel("Lessons", controls(listed, "list"))


def _statistics(table: Session) -> Json:
    rules, keeper = table.game.rules, table.keeper
    try:
        found = statistics()
    except RecordsError as error:
        return panel("Statistics", paragraph(str(error)))
    tally = found[rules.name] if rules.name in found else Tally()
    words = {"won": "won", "stuck": "stuck", "playing": "unfinished"}
    recent = [
        button(
            f"Deal {deal.seed}",
            ask("replay", number=number, seed=str(deal.seed)),
            note=f"{words[deal.status]}, {deal.banked} banked",
        )
        for number, deal in enumerate(tally.recent)
    ]
    on = keeper.settings["records"] and keeper.may_record
    switch = ask("setting", name="records", on=not on)
    return panel(
        f"Statistics: {rules.title}",
        {"kind": "figures", "rows": [list(row) for row in figures(tally).items()]},
        paragraph(
            "Times and moves are those of unaided wins." + ("" if on else " Records are off.")
        ),
        *([heading("Play a recent deal again"), controls(recent, "list")] if recent else []),
        controls(
            [
                button("Export CSV", ask("export")),
                button("Reset…", ask("panel", name="reset")),
                button(
                    f"Turn records {'off' if on else 'on'}", switch, disabled=not keeper.may_record
                ),
            ]
        ),
    )


def _reset(table: Session) -> Json:
    keep = button("Keep them", ask("panel", name="statistics"), primary=True)
    warning = "This deletes the statistics of every game, and the unfinished games. It is final."
    choice = controls([keep, button("Delete all records", ask("reset"))])
    return panel("Reset the records?", paragraph(warning), choice)


def _review(table: Session) -> Json:
    peeks = paragraph("The solver sees the hidden cards, which you could not.")
    review = table.oracle.review
    if table.oracle.errand == "review" or review is None:
        return panel("Review", heading("Searching…"), peeks)
    blocks = [{"kind": "verdict", "text": review.text}, peeks]
    if review.line:
        earlier = review.last_winnable != table.game._cursor
        errand = ask("errand", name="rewind" if earlier else "solution")
        label = "Go back to that point" if earlier else "Show a solution"
        blocks.append(controls([button(label, errand, primary=True)]))
    return panel("Review", *blocks)


PANELS: dict[str | None, Callable[[Session], Json]] = {
    "rules": _rules,
    "deal": _deal,
    "moves": _moves,
    "unseen": _unseen,
    "text": _copy,
    "python": _copy,
    "lessons": _lessons,
    "statistics": _statistics,
    "reset": _reset,
    "review": _review,
}
