"""An agent, which acts on observations, as a policy, which moves on views."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable
from typing import Any

import gymnasium

from ..engine.errors import quoted
from ..engine.moves import Move
from ..engine.rules import Rules
from ..formats.rules_text import distinct_title
from ..position import View
from .encoding import encoding_of
from .policies import LimitedPolicy

Agent = Callable[..., Any]
Env = gymnasium.Env[Any, Any]
Change = Callable[[Any], Any]


class AgentPolicy(LimitedPolicy):
    """It holds no game: each observation is made afresh from the view that it is given."""

    def __init__(self, agent: Agent, rules: Rules, changes: list[Change], takes_rng: bool) -> None:
        if not callable(agent):
            raise ValueError(
                f"{quoted(agent)} is not an agent: give a function of (observation, mask)"
            )
        self.__name__: str = getattr(agent, "__name__", "agent")
        self._agent, self._changes, self._takes_rng = agent, changes, takes_rng
        self._rules, self._fitting = rules, {rules}

    def check(self, rules: Rules) -> None:
        if rules not in self._fitting and (why := encoding_of(self._rules).misfit(rules)):
            own, other = distinct_title(self._rules), distinct_title(rules)
            raise ValueError(f"An agent for {own} cannot play {other}: {why}")
        self._fitting.add(rules)

    def __call__(self, view: View, rng: random.Random) -> Move:
        self.check(view.rules)
        encoding = encoding_of(self._rules)
        observation = encoding.observe(view)
        for change in self._changes:
            observation = change(observation)
        chosen = self._agent(observation, encoding.mask(view), *([rng] if self._takes_rng else []))
        try:
            action = operator.index(chosen)
        except TypeError:
            raise ValueError(f"An agent gives an action's number, not {quoted(chosen)}") from None
        if (move := encoding.move_of(action, view)) is None:
            raise ValueError(
                f"Action {action} ({encoding.actions[action]}) is not legal here: "
                "choose one whose mask is 1"
            )
        return move

    def __repr__(self) -> str:
        return f"<Policy of {self.__name__}, an agent for {distinct_title(self._rules)}>"


def changes_by(wrapped: object, env: Env) -> list[Change]:
    """What the wrappers round `env` do to an observation, innermost first."""
    changes: list[Change] = []
    while isinstance(wrapped, gymnasium.Wrapper):
        if not _can_be_followed(wrapped):
            raise ValueError(
                f"A policy cannot go through {type(wrapped).__name__}, which changes the actions "
                "or follows the episode: do that inside the agent"
            )
        if isinstance(wrapped, gymnasium.ObservationWrapper):
            changes.insert(0, wrapped.observation)
        wrapped = wrapped.env
    if wrapped is not env:
        raise ValueError("through is this environment in its wrappers: FlattenObservation(env)")
    return changes


def _can_be_followed(wrapper: gymnasium.Wrapper[Any, Any, Any, Any]) -> bool:
    inner, kind, plain = wrapper.env, type(wrapper), gymnasium.ObservationWrapper
    if isinstance(wrapper, gymnasium.ActionWrapper) or wrapper.action_space != inner.action_space:
        return False
    if isinstance(wrapper, plain):
        return kind.step is plain.step and kind.reset is plain.reset
    return bool(wrapper.observation_space == inner.observation_space)
