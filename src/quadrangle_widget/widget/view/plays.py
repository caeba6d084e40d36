"""What may be done with each card on the table, and a move pointed out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...engine.cards import card_of
from ...engine.explain import fill_after
from ...engine.moves import DRAW, Move
from ...engine.piles import foundations, shown_slots
from ...engine.referee import moved_cards
from ...engine.resolve import lift_sizes
from ...engine.runs import run_length, run_targets
from ...formats.marks import ends_of, face_up, spots_of
from ...game import Node
from ...position import Position
from ..protocol.frames import Marks, Play
from .card_ids import CardIds
from .commentary import aloud


def write_plays(position: Position, ids: CardIds, *, runs: bool) -> dict[str, Play]:
    """For each card that can be picked up: its targets, and the fill that moving it forces."""
    plays: dict[str, Play] = {}
    for name, cards in ids.layout.items():
        if cards and (not name.startswith("f") or position.rules.take_back):
            plays[str(cards[-1][0])] = {"to": {}}
        if name.isdecimal():
            for size in lift_sizes(position.referee, position.column(int(name))):
                plays[str(cards[-size][0])] = {"to": {}}
    for move in position.legal_moves:
        for identity in () if move is DRAW else _lifted_by(position, ids, move):
            plays[str(identity)]["to"][_target_of(position, move)] = str(move)
    if runs:
        _add_runs(plays, position, ids)
    tag = fill_tag(position)
    bottoms = {str(cards[0][0]) for name, cards in ids.layout.items() if name.isdecimal() and cards}
    for key, play in plays.items():
        if obvious := _obvious(position, [*play["to"], *play.get("runs", ())], key in bottoms):
            play["obvious"] = obvious
        if tag and key in bottoms:
            play["fill"], play["fillAloud"] = tag, aloud(tag)
    return plays


def _add_runs(plays: dict[str, Play], position: Position, ids: CardIds) -> None:
    referee, piles = position.referee, position.piles
    for source, column in enumerate(piles.columns, 1):
        for size in range(2, run_length(referee, column) + 1):
            key = str(ids.layout[str(source)][-size][0])
            direct = plays[key]["to"] if key in plays else ()
            targets = map(str, run_targets(referee, piles, source, size))
            if found := [target for target in targets if target not in direct]:
                plays.setdefault(key, {"to": {}})["runs"] = found


def _obvious(position: Position, targets: Iterable[str], whole: bool) -> str | None:
    """A foundation, or else a host, or else a space. A whole column gains nothing by a space."""
    lengths = {
        name: len(position.column(int(name))) if name.isdecimal() else 99 for name in targets
    }
    # A lone card is nearly a space, so a longer column is the better host.
    best = max(lengths, key=lengths.__getitem__, default=None)
    return best if best and (lengths[best] or not whole) else None


def fill_tag(position: Position) -> str | None:
    """What to show by a column that is about to be emptied."""
    source = position.referee.fill_source(position.piles)
    if source is None:
        return None
    if source == "stock":
        return "then a hidden card"
    return f"then {getattr(position, source)[-1].label} fills here"


def write_marks(
    position: Position, ids: CardIds, move: Move | None, others: Sequence[Move] = ()
) -> Marks:
    marks: Marks = {"arrows": [], "highlights": [], "fill": None}
    if others:
        marks["others"] = [_arrow(position, ids, other) for other in others]
    if move:
        marks["arrows"] = [_arrow(position, ids, move)]
    if move and move is not DRAW:
        card = _lifted_by(position, ids, move)[-1]
        source, index = ids.find(card) or ("", 0)
        marks["highlights"] = [identity for identity, _ in ids.layout[source][index:]]
        if tag := fill_after(position.referee, position.piles, move) and fill_tag(position):
            marks["fill"] = card, tag
    return marks


def with_own_marks(marks: Marks, node: Node) -> Marks:
    if not node.marks:
        return marks
    piles = node.position.piles
    ringed = [spot for place in node.highlights for spot in spots_of(piles, place)]
    arrows = [ends_of(piles, arrow) for arrow in node.arrows]
    # An arrow joins piles, so a ring has to show where a column is split.
    for source, _, size in arrows:
        if 1 < size < (length := len(face_up(piles).get(source, ()))):
            ringed.append((source, length - size))
    return {**marks, "drawn": [arrow[:2] for arrow in arrows], "ringed": ringed}


def _arrow(position: Position, ids: CardIds, move: Move) -> tuple[str, str]:
    if move is DRAW:
        return ("s", "w") if position.stock else ("w", "s")
    source, _ = ids.find(_lifted_by(position, ids, move)[-1]) or ("", 0)
    return source, _target_of(position, move)


def _lifted_by(position: Position, ids: CardIds, move: Move) -> list[int]:
    """The cards by which a move can be made: two if both foundations of a suit show its card."""
    if move.card:
        tops = (cards[-1] for name, cards in ids.layout.items() if name[0] == "f" and cards)
        return [identity for identity, card in tops if card is move.card]
    return [ids.layout[str(move.source)][-move.size][0]]


def _target_of(position: Position, move: Move) -> str:
    if move.target != "f":
        return str(move.target)
    card = moved_cards(position.piles, move)[0]
    below = () if card.rank == position.base else (card_of(card.rank - 1, card.suit),)
    slots = zip(shown_slots(position.piles), foundations(position.piles), strict=True)
    return next(
        f"f{number}"
        for number, ((suit, _), pile) in enumerate(slots, 1)
        if suit == card.suit and pile[-1:] == below and len(pile) < 13
    )
