"""Policies measured on the same deals."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ..engine.errors import quoted
from ..engine.rules import Rules, as_rules
from ..game import Game
from . import intervals
from .playout import Playout, play_deal
from .plots import plot_estimates
from .policies import NAMED, Policy
from .runner import read_seeds, run_deals

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class Evaluation:
    """What `evaluate` returns. `interrupted` tells whether Ctrl-C cut it short.

    >>> result = qw.evaluate("greedy", "corona", seeds=range(5), progress=False)
    >>> list(result.frame.columns)
    ['policy', 'seed', 'won', 'banked', 'moves', 'ended', 'error']
    """

    def __init__(
        self, rules: Rules, names: Iterable[str], games: Iterable[Playout], interrupted: bool
    ) -> None:
        self.rules = rules
        self.interrupted = interrupted
        self._games: dict[str, list[Playout]] = {name: [] for name in names}
        for game in games:
            self._games[game.policy].append(game)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row a game. `ended` is "won", "stuck", "loop", "cap" or "error"."""
        import pandas as pd

        rows = [game[:-1] for games in self._games.values() for game in games]
        return pd.DataFrame(rows, columns=list(Playout._fields[:-1]))

    def summary(self) -> pd.DataFrame:
        """A row a policy: its win rate and mean cards banked, each with a 95% interval."""
        import pandas as pd

        rows = []
        for games in self._games.values():
            wins, errors = sum(game.won for game in games), sum(bool(g.error) for g in games)
            banked = intervals.mean([game.banked for game in games])
            rows.append((len(games), wins, *intervals.share(wins, len(games)), *banked, errors))
        columns = "games wins win_rate win_low win_high banked banked_low banked_high errors"
        return pd.DataFrame(rows, pd.Index(list(self._games), name="policy"), columns.split())

    def compare(self, first: str, second: str) -> pd.Series[float]:
        """The first policy less the second, deal by deal, with 95% intervals and a p-value."""
        import pandas as pd

        pairs = list(zip(self._of(first), self._of(second), strict=True))
        only_first = sum(a.won and not b.won for a, b in pairs)
        only_second = sum(b.won and not a.won for a, b in pairs)
        wins, p_value = intervals.paired_shares(only_first, only_second, len(pairs))
        banked = intervals.mean([a.banked - b.banked for a, b in pairs])
        labels = "deals only_first only_second win_rate win_low win_high p_value"
        return pd.Series(
            [len(pairs), only_first, only_second, *wins, p_value, *banked],
            [*labels.split(), "banked", "banked_low", "banked_high"],
            name=f"{first} - {second}",
        )

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """The win rates with their intervals."""
        rates = {
            name: intervals.share(sum(game.won for game in games), len(games))
            for name, games in self._games.items()
        }
        return plot_estimates(rates, f"{self.rules.title}: games won, with 95% intervals", ax)

    def replay(self, policy: str, seed: int) -> Game:
        """A game as it was played. Give it to `SolitaireWidget`, and `step_through()` it."""
        for played in self._of(policy):
            if played.seed == seed:
                game = Game(self.rules, seed=seed)
                game.play(played.line)
                return game
        raise ValueError(f"Deal {quoted(seed)} was not played")

    def _of(self, policy: str) -> list[Playout]:
        if policy not in self._games:
            raise ValueError(f"{quoted(policy)} was not played: choose from {list(self._games)}")
        return self._games[policy]

    def __repr__(self) -> str:
        return self.summary().round(3).to_string()

    def _repr_html_(self) -> str:
        return self.summary().round(3).to_html()


def evaluate(
    policies: Mapping[str, Policy | str] | Iterable[Policy | str] | Policy | str,
    rules: Rules | str = "quadrangle",
    *,
    seeds: Iterable[int] = range(100),
    max_moves: int = 2000,
    workers: int | None = None,
    progress: bool = True,
) -> Evaluation:
    """Play each policy on the same deals. It needs the `experiments` extra.

    A policy is `policy(view, rng) -> move`, or "random", "greedy" or "adviser". `workers` is
    joblib's `n_jobs`; a policy that keeps no state of its own gives the same games with any.

    >>> qw.evaluate({"draws": lambda view, rng: "draw"}, seeds=[7], max_moves=9).frame.ended[0]
    'cap'
    """
    rules, named = as_rules(rules), _read_policies(policies)
    if type(max_moves) is not int or max_moves < 1:
        raise ValueError(f"max_moves is a whole number from 1 up, not {quoted(max_moves)}")
    task = partial(play_deal, named, rules, max_moves)
    deals, interrupted = run_deals(task, read_seeds(seeds), workers, progress)
    if errors := [game.error for games in deals for game in games if game.error]:
        warnings.warn(
            f"Games ended by an error: {len(errors)}. The first: {errors[0]}", stacklevel=2
        )
    return Evaluation(rules, named, (game for games in deals for game in games), interrupted)


def _read_policies(given: object) -> dict[str, Policy]:
    if isinstance(given, Mapping):
        pairs = [(str(name), policy) for name, policy in given.items()]
    else:
        listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        pairs = [(getattr(policy, "__name__", str(policy)), policy) for policy in listed]
    policies = {name: NAMED.get(p, p) if isinstance(p, str) else p for name, p in pairs}
    if not pairs or len(policies) < len(pairs):
        raise ValueError("Give one policy or more, each with a name of its own: {'mine': policy}")
    for policy in policies.values():
        if not callable(policy):
            raise ValueError(
                f"{quoted(policy)} is not a policy: give a function of (view, rng), "
                f"or one of {', '.join(NAMED)}"
            )
    return policies  # type: ignore[return-value]
