"""Policies and rule sets measured on the same deals."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from functools import partial

from ..engine.errors import quoted
from .evaluation import Evaluation
from .playout import play_deal
from .policies import Policy, read_policy
from .rule_sets import GivenRules, RuleSets, by_label, read_rules
from .runner import read_seeds, run_deals


def evaluate(
    policies: Mapping[str, Policy | str] | Iterable[Policy | str] | Policy | str,
    rules: GivenRules = "quadrangle",
    *,
    seeds: Iterable[int] = range(100),
    max_moves: int = 2000,
    workers: int | None = None,
    progress: bool = True,
) -> Evaluation:
    """Play each policy on the same deals. It needs the `experiments` extra.

    A policy is `policy(view, rng) -> move`, or "random", "greedy" or "adviser". `rules` may be a
    list, or a mapping from labels, and each deal is then played under each. `workers` is
    joblib's `n_jobs`; a policy that keeps no state of its own gives the same games with any.

    >>> qw.evaluate({"draws": lambda view, rng: "draw"}, seeds=[7], max_moves=9).frame.ended[0]
    'cap'
    """
    read = read_rules(rules)
    rule_sets = by_label(read)
    named = _read_policies(policies, rule_sets)
    if type(max_moves) is not int or max_moves < 1:
        raise ValueError(f"max_moves is a whole number from 1 up, not {quoted(max_moves)}")
    task = partial(play_deal, named, rule_sets, max_moves)
    deals, interrupted = run_deals(task, read_seeds(seeds), workers, progress)
    games = [labelled for deal in deals for labelled in deal]
    if errors := [game.error for _, game in games if game.error]:
        warnings.warn(
            f"Games ended by an error: {len(errors)}. The first: {errors[0]}", stacklevel=2
        )
    return Evaluation(read, named, games, interrupted)


def _read_policies(given: object, rule_sets: RuleSets) -> dict[str, Policy]:
    if isinstance(given, Mapping):
        pairs = [(str(name), policy) for name, policy in given.items()]
    else:
        listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        pairs = [(getattr(policy, "__name__", str(policy)), policy) for policy in listed]
    if not pairs or len(dict(pairs)) < len(pairs):
        raise ValueError("Give one policy or more, each with a name of its own: {'mine': policy}")
    return {name: read_policy(policy, *rule_sets.values()) for name, policy in pairs}
