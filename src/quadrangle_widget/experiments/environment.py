"""The games as a Gymnasium environment."""

from __future__ import annotations

from numbers import Real
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..engine.errors import quoted
from ..engine.rules import Rules, as_rules
from ..game import Game
from ..position import Position, Status, View
from .agents import Agent, AgentPolicy, Env, changes_by
from .encoding import Encoding, Observation, encoding_of
from .playout import policy_rng
from .policies import Policy, read_policy


class SolitaireEnv(gymnasium.Env[Observation, int]):
    """`actions` gives each action's move.

    "2-4x" moves the whole of column 2, and "2-4x3" three of its cards when it has more.
    A card is 1 to 52 (spades, hearts, clubs, diamonds; ace to king), and 0 is no card. Piles
    are listed from the top down.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012
    _position: Position
    _steps: int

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
        self._rules, self._max_moves = rules, max_moves
        self.actions = self._encoding.actions
        self.observation_space = self._encoding.observation_space()  # type: ignore[assignment]
        self.action_space = spaces.Discrete(len(self.actions))  # type: ignore[assignment]
        self._deal(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"deal": 7}` gives deal 7. `seed` only seeds the choice of a deal."""
        super().reset(seed=seed)
        self._deal((options or {}).get("deal", int(self.np_random.integers(10**6, 10**18))))
        return self._encoding.observe(self.view()), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before, encoding = self._position, self._encoding
        if move := encoding.move_of(action, before):
            self._position = before.after(move)
        self._steps += 1
        over = self._position.status != Status.PLAYING
        cut = not over and self._steps >= self._max_moves
        reward = float(self._position.banked - before.banked)
        info = self._info() | {"illegal": move is None}
        return encoding.observe(self.view()), reward, over, cut, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action."""
        return self._encoding.mask(self._position)

    def view(self) -> View:
        """What a player may know of the game now."""
        return self._position.view()

    def action_of(self, move: str) -> int:
        """The action that makes this move now. An illegal move raises."""
        return self._encoding.number_of(self._position.move(move), self._position)

    def ask(self, policy: Policy | str) -> int:
        """The action that a policy takes now. Asked once a step, it plays as in `evaluate`."""
        return self.action_of(read_policy(policy)(self.view(), self._policy_rng))

    def as_policy(
        self, agent: Agent, *, through: Env | None = None, takes_rng: bool = False
    ) -> Policy:
        """Make `agent(observation, mask) -> action` a policy, for `evaluate` or a board's `watch`.

        `through` is this environment in the wrappers that the agent was trained through.
        With `takes_rng`, the agent is given the policy's `rng` as a third argument.
        """
        changes = [] if through is None else changes_by(through, self)
        return AgentPolicy(agent, self._rules, changes, takes_rng)

    def render(self) -> Any:
        return str(self._position) if self.render_mode else None

    @property
    def _encoding(self) -> Encoding:
        return encoding_of(self._rules)

    def _deal(self, number: int | None) -> None:
        game = Game(self._rules, seed=number)
        self._position, self._steps, self._policy_rng = game.position, 0, policy_rng(game.seed)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "status": str(self._position.status)}


class WithOwnMembers(
    gymnasium.Wrapper[Observation, int, Observation, int], gymnasium.utils.RecordConstructorArgs
):
    """`gymnasium.make` puts this round its own wrappers, which hide `action_masks` and the rest."""

    def __init__(self, env: Env) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        super().__init__(env)

    def __getattr__(self, name: str) -> Any:
        if name not in ("actions", "action_masks", "action_of", "as_policy", "ask", "view"):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        return getattr(self.unwrapped, name)
