"""A game in an agent's terms: moves as numbered actions, and a view as arrays."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.cards import PACK, PACK_ORDER, Card
from ..engine.errors import quoted
from ..engine.moves import Move
from ..engine.referee import runs_come_round
from ..engine.rules import Rules
from ..position import Position, View

Observation = dict[str, NDArray[np.int8]]


class Encoding:
    """Trained agents rest on these numbers and shapes, so they never change."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.actions = _all_actions(rules)
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._cards = 52 * rules.packs
        # A column's run may wrap round more than once only where a base card takes a guest.
        built = self._cards if runs_come_round(rules) else 12
        self.longest = min(self._cards, rules.depth + built)

    def observation_space(self) -> spaces.Dict:
        rules = self.rules
        shapes = {
            "columns": (52, (rules.columns, self.longest)),
            "foundations": (52, (4 * rules.packs,)),
            "waste": (52, (self._cards,)),
            "reserve_top": (52, (1,)),
            "unseen": (rules.packs, (52,)),
            "counts": (104, (4,)),
        }
        return spaces.Dict(
            {name: spaces.Box(0, high, shape, np.int8) for name, (high, shape) in shapes.items()}
        )

    def observe(self, view: View) -> Observation:
        unseen = np.bincount([PACK_ORDER[card] for card in view.unseen], minlength=52)
        tops = [_numbered(pile[-1:], 1)[0] for pile in view.foundations]
        counts = [view.base, view.stock_size, view.reserve_size, view.redealt]
        fields = {
            "columns": [_numbered(column, self.longest) for column in view.columns],
            "foundations": tops,
            "waste": _numbered(view.waste, self._cards),
            "reserve_top": _numbered([view.reserve_top] if view.reserve_top else [], 1),
            "unseen": unseen,
            "counts": counts,
        }
        return {name: np.array(values, np.int8) for name, values in fields.items()}

    def number_of(self, move: Move, table: Position | View) -> int:
        """The action of a move that is legal there."""
        if move.size > 1 and move.size == len(table.column(int(move.source))):
            return self._numbers[f"{move.source}-{move.target}x"]
        return self._numbers[move]

    def legal(self, table: Position | View) -> dict[int, Move]:
        return {self.number_of(move, table): move for move in table.legal_moves}

    def move_of(self, action: int, table: Position | View) -> Move | None:
        """None if it is not legal there. A number that is no action raises."""
        if action not in range(len(self.actions)):
            raise ValueError(f"An action is 0 to {len(self.actions) - 1}, not {quoted(action)}")
        return self.legal(table).get(int(action))

    def mask(self, table: Position | View) -> NDArray[np.int8]:
        mask = np.zeros(len(self.actions), np.int8)
        mask[list(self.legal(table))] = 1
        return mask

    def misfit(self, rules: Rules) -> str | None:
        """Why a game under other rules cannot be told in these terms, if it cannot."""
        for rule in ("packs", "columns"):
            if (own := getattr(self.rules, rule)) != (other := getattr(rules, rule)):
                return f"its observations are for {rule}={own}, not {other}"
        needed = encoding_of(rules)
        if needed.longest > self.longest:
            return f"it observes {self.longest} cards of a column, not {needed.longest}"
        lacking = next((action for action in needed.actions if action not in self._numbers), None)
        return lacking and f"it has no action for moves such as {lacking}"


@lru_cache(maxsize=64)
def encoding_of(rules: Rules) -> Encoding:
    return Encoding(rules)


def _numbered(pile: Sequence[Card], length: int) -> list[int]:
    return [PACK_ORDER[card] + 1 for card in reversed(pile)] + [0] * (length - len(pile))


def _longest_part(rules: Rules) -> int:
    """The most cards of a run that can have another card under them."""
    if not runs_come_round(rules):
        return 13
    return 13 * rules.packs if rules.build == "suit" else 52 * rules.packs - 1


def _all_actions(rules: Rules) -> tuple[str, ...]:
    columns = [str(number) for number in range(1, rules.columns + 1)]
    sources = [*columns, "w", *(["r"] if rules.reserve else [])]
    singles = ["draw", *(f"{s}-{t}" for s in sources for t in ("f", *columns) if s != t)]
    wholes = [f"{s}-{t}x" for s in columns for t in columns if s != t]
    backs = [f"f{card}-{t}" for card in PACK for t in columns] if rules.take_back else []
    if not rules.partial_runs:
        return (*singles, *(wholes if rules.whole_columns else ()), *backs)
    # All that the rule adds to a named game comes last, so that the game's own numbers stand.
    parts = [f"{whole}{size}" for size in range(2, _longest_part(rules) + 1) for whole in wholes]
    return (*singles, *backs, *wholes, *parts)
