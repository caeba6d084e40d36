"""The games as a Gymnasium environment."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.cards import PACK, PACK_ORDER, Card
from ..engine.errors import quoted
from ..engine.rules import Rules, as_rules
from ..game import Game
from ..position import Status

Observation = dict[str, NDArray[np.int8]]


class SolitaireEnv(gymnasium.Env[Observation, int]):
    """`actions` gives each action's move; "2-4x" moves the whole of column 2.

    A card is 1 to 52 (spades, hearts, clubs, diamonds; ace to king), and 0 is no card. Piles
    are listed from the top down.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str = "quadrangle",
        max_moves: int = 2000,
        render_mode: str | None = None,
    ) -> None:
        rules = as_rules(rules)
        # 1e4 and infinity are limits too.
        given: object = max_moves
        if isinstance(given, bool) or not (isinstance(given, Real) and max_moves >= 1):
            raise ValueError(f"max_moves is a number from 1 up, not {quoted(max_moves)}")
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode is None or 'ansi', not {quoted(render_mode)}")
        self.render_mode = render_mode
        self.actions = _all_actions(rules)
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._rules, self._max_moves, self._steps = rules, max_moves, 0
        self._position = Game(rules, seed=0).position
        cards = 52 * rules.packs
        # A column's run may wrap round more than once only where a base card takes a guest.
        self._longest = min(cards, rules.depth + (cards if rules.wrap and rules.onto_base else 12))
        shapes = {
            "columns": (52, (rules.columns, self._longest)),
            "foundations": (52, (4 * rules.packs,)),
            "waste": (52, (cards,)),
            "reserve_top": (52, (1,)),
            "unseen": (rules.packs, (52,)),
            "counts": (104, (4,)),
        }
        self.observation_space = spaces.Dict(  # type: ignore[assignment]
            {name: spaces.Box(0, high, shape, np.int8) for name, (high, shape) in shapes.items()}
        )
        self.action_space = spaces.Discrete(len(self.actions))  # type: ignore[assignment]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        deal = (options or {}).get("deal", int(self.np_random.integers(10**6, 10**18)))
        self._position, self._steps = Game(self._rules, seed=deal).position, 0
        return self._observe(), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if action not in range(len(self.actions)):
            raise ValueError(f"An action is 0 to {len(self.actions) - 1}, not {quoted(action)}")
        before = self._position
        if move := self._legal().get(int(action)):
            self._position = before.after(move)
        self._steps += 1
        over = self._position.status != Status.PLAYING
        cut = not over and self._steps >= self._max_moves
        reward = float(self._position.banked - before.banked)
        return self._observe(), reward, over, cut, self._info() | {"illegal": move is None}

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action."""
        mask = np.zeros(len(self.actions), np.int8)
        mask[list(self._legal())] = 1
        return mask

    def render(self) -> Any:
        return str(self._position) if self.render_mode else None

    def _legal(self) -> dict[int, str]:
        return {self._numbers["".join(m.partition("x")[:2])]: m for m in self._position.legal_moves}

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "status": str(self._position.status)}

    def _observe(self) -> Observation:
        view = self._position.view()
        unseen = np.bincount([PACK_ORDER[card] for card in view.unseen], minlength=52)
        tops = [_numbered(pile[-1:], 1)[0] for pile in view.foundations]
        counts = [view.base, view.stock_size, view.reserve_size, view.redealt]
        fields = {
            "columns": [_numbered(column, self._longest) for column in view.columns],
            "foundations": tops,
            "waste": _numbered(view.waste, 52 * self._rules.packs),
            "reserve_top": _numbered([view.reserve_top] if view.reserve_top else [], 1),
            "unseen": unseen,
            "counts": counts,
        }
        return {name: np.array(values, np.int8) for name, values in fields.items()}


def _numbered(pile: Sequence[Card], length: int) -> list[int]:
    return [PACK_ORDER[card] + 1 for card in reversed(pile)] + [0] * (length - len(pile))


def _all_actions(rules: Rules) -> tuple[str, ...]:
    columns = [str(number) for number in range(1, rules.columns + 1)]
    sources = [*columns, "w", *(["r"] if rules.reserve else [])]
    actions = ["draw", *(f"{s}-{t}" for s in sources for t in ("f", *columns) if s != t)]
    if rules.whole_columns:
        actions += [f"{s}-{t}x" for s in columns for t in columns if s != t]
    if rules.take_back:
        actions += [f"f{card}-{t}" for card in PACK for t in columns]
    return tuple(actions)
