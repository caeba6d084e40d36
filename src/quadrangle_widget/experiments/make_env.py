"""The way in to the Gymnasium environment, which imports Gymnasium only when asked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..engine.rules import Rules, as_rules
from ..extras import require
from .registration import ENTRY_POINT, ENV_ID

if TYPE_CHECKING:
    from .environment import SolitaireEnv


def make_env(
    rules: Rules | str = "quadrangle", *, max_moves: int = 2000, render_mode: str | None = None
) -> SolitaireEnv:
    """A Gymnasium environment with no hidden card in its observations. It needs the `rl` extra.

    The reward is the cards banked. `info["action_mask"]` and `action_masks()` give the legal
    actions, and an illegal one changes nothing. `reset(options={"deal": 7})` chooses the deal.
    `as_policy(agent)` takes an agent to `evaluate` or a board, and `ask(policy)` gives the action
    that a policy takes.

    >>> env = qw.make_env("corona")
    >>> observation, info = env.reset(options={"deal": 7})
    >>> env.actions[0], int(info["action_mask"][0])
    ('draw', 1)
    """
    require("rl", "gymnasium")
    from gymnasium.envs.registration import EnvSpec

    from .environment import SolitaireEnv

    arguments = {"rules": as_rules(rules), "max_moves": max_moves, "render_mode": render_mode}
    env = SolitaireEnv(rules, max_moves, render_mode)
    env.spec = EnvSpec(ENV_ID, ENTRY_POINT, kwargs=arguments)
    return env
