"""A lesson as one page to print. All that a teacher wrote is escaped here."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import accumulate
from string import ascii_uppercase

from ..engine.errors import counted
from ..engine.explain import named
from ..engine.piles import Pile, hidden_stock, turned_from_reserve
from ..engine.rules import naming_of
from ..formats.card_faces import definitions
from ..formats.marks import Marks, pile_words, spot_words, spots_of
from ..formats.rules_text import distinct_title
from ..formats.svg import waste_shown, write_paper_svg
from ..position import Position
from ..search.solving.goals import choices_in
from .dimming import dimmed_spots
from .guidance import needs_hidden_cards
from .question import Question
from .step import Step
from .toml import AnyStep

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_MOVES_A_LINE, _MOST_LINES = 4, 6


def write_handout(title: str, steps: Sequence[AnyStep], *, answers: bool) -> str:
    games = [_game_of(step) for step in steps]
    is_mixed = len(set(games)) > 1
    sheet = "".join(
        _section(number, step, game if is_mixed else "")
        for number, (step, game) in enumerate(zip(steps, games, strict=True), 1)
    )
    about = [
        "" if is_mixed else f"{games[0]}.",
        "Hearts and diamonds, the red suits, are drawn hollow.",
    ]
    about += ["Grey cards play no part."] * any(map(dimmed_spots, steps))
    style = files(__package__).joinpath("handout.css").read_text("utf-8")
    return (
        '<!doctype html>\n<html><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title><style>\n{style}</style></head>\n"
        f'<body class="qw-handout"><svg class="shapes">{definitions(sheet)}</svg>\n'
        f'<header><h1 dir="auto">{escape(title)}</h1><p class="name">Name</p></header>'
        f"{_note(' '.join(about).strip())}\n{sheet}{_key(title, steps) if answers else ''}"
        "</body></html>\n"
    )


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>' if text else ""


def _game_of(step: AnyStep) -> str:
    rules = step.position.rules
    if not naming_of(rules).title:
        return distinct_title(rules)
    return f"{rules.title}: {distinct_title(rules.replace(title=None))}"


def _section(number: int, step: AnyStep, game: str) -> str:
    position, marks = step.position, Marks(step.arrows, step.highlights)
    picture = write_paper_svg(position.rules, position.piles, marks, set(dimmed_spots(step)))
    notes, heading = " ".join(_beyond_the_picture(step)), f"{number}. {game}{game and '.'}"
    return (
        f'<section><h2>{escape(heading)}</h2><p class="text" dir="auto">{escape(step.text)}</p>'
        f'<figure role="img" aria-label="{escape(_described(position))}">{picture}</figure>'
        f"{_note(notes)}{_room_to_answer(step)}</section>\n"
    )


def _described(position: Position) -> str:
    columns = (f"Column {n}: {_labels(pile)}." for n, pile in enumerate(position.columns, 1))
    return " ".join([*columns, f"Waste: {_labels(position.waste)}."])


def _labels(cards: Pile) -> str:
    return " ".join(card.label for card in cards) or "empty"


def _beyond_the_picture(step: AnyStep) -> Iterator[str]:
    """What a student at the board could look up, or would find out by playing."""
    position, piles = step.position, step.position.piles
    if len(piles.waste) > waste_shown(position.rules):
        yield f"The whole waste, from its top: {_labels(piles.waste[::-1])}."
    if piles.redealt and piles.stock:
        yield f"The stock, as it went by: {_labels(piles.stock)}."
    if isinstance(step, Step) and needs_hidden_cards(step, position, step.solution):
        end = position.after(step.solution).piles
        if drawn := hidden_stock(piles)[: len(piles.stock) - len(hidden_stock(end))]:
            yield f"The stock turns up, in order: {_labels(drawn)}."
        if turned := turned_from_reserve(piles, end):
            yield f"The reserve turns up, in order: {_labels(turned)}."


def _room_to_answer(step: AnyStep) -> str:
    if isinstance(step, Question) and step.choices:
        listed = "".join(f'<li dir="auto">{escape(choice)}</li>' for choice in step.choices)
        return f'<ol class="choices">{listed}</ol>'
    if isinstance(step, Question):
        return '<p class="ask">Circle your answer in the picture.</p>'
    if not isinstance(step, Step):
        return ""
    limit = f"Your moves, {step.within} at most:" if step.within else "Your moves:"
    more = min((step.within or len(step.solution)) // _MOVES_A_LINE, _MOST_LINES)
    first = "Your move:" if step.within == 1 else limit
    return f'<p class="ask line">{first}</p>' + '<p class="line"></p>' * more


def _key(title: str, steps: Sequence[AnyStep]) -> str:
    entries = (
        f'<section><h2>{number}.</h2><p class="text">{escape(answer)}</p>'
        f"{_note(step.success)}</section>"
        for number, step in enumerate(steps, 1)
        if (answer := _answer_to(step))
    )
    listed = "".join(entries) or _note("This lesson asks nothing.")
    return f'<article class="key"><h1>Answers: {escape(title)}</h1>{listed}</article>\n'


def _answer_to(step: AnyStep) -> str:
    position = step.position
    if isinstance(step, Question) and step.choices:
        return f"{ascii_uppercase[step.choices.index(step.answer)]}: {step.answer}"
    if isinstance(step, Question):
        right = " or ".join(_place_words(position, place) for place in step.answer.split())
        return f"{right[0].upper()}{right[1:]}."
    if not isinstance(step, Step):
        return ""
    if choices := choices_in(step.goal):
        moves = map(position.move, choices)
        return f"{', or '.join(named(position.referee, position.piles, move) for move in moves)}."
    tables = accumulate(step.solution, Position.after, initial=position)
    line = [
        named(at.referee, at.piles, move) for at, move in zip(tables, step.solution, strict=False)
    ]
    return f"{'; '.join(line)}." + (f" That is {counted(len(line), 'move')}." if line[3:] else "")


def _place_words(position: Position, place: str) -> str:
    spots = spots_of(position.piles, place)
    if place == spots[0][0] and place[0] != "f":
        return pile_words(place)
    return " or ".join(spot_words(position.piles, spot) for spot in spots)
