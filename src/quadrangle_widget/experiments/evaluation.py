"""The games that `evaluate` played, and what they show."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from ..engine.errors import quoted
from ..engine.rules import Rules
from ..game import Game
from . import intervals, tables
from .intervals import Estimate
from .playout import Playout
from .plots import plot_estimates
from .rule_sets import RuleSets, by_label, label_of
from .sides import GivenSide, Side, Sides

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_MEASURES = {"win_rate": "games won", "banked": "cards banked"}


class Evaluation:
    """What `evaluate` returns. `interrupted` tells whether Ctrl-C cut it short.

    If it was given a list or a mapping of rules, `rules` holds them by label, and `result[label]`
    is the evaluation under one of them.

    >>> result = qw.evaluate("greedy", "corona", seeds=range(5), progress=False)
    >>> list(result.frame.columns)
    ['policy', 'seed', 'won', 'banked', 'moves', 'ended', 'error']
    """

    def __init__(
        self,
        rules: Rules | RuleSets,
        names: Iterable[str],
        games: Iterable[tuple[str, Playout]],
        interrupted: bool,
    ) -> None:
        # Any, so that typed programs which use one rule set need not narrow it.
        self.rules: Any = rules
        self.interrupted = interrupted
        self._names, self._rule_sets = list(names), by_label(rules)
        self._is_labelled = not isinstance(rules, Rules)
        self._sides = Sides(self._names, self._rule_sets)
        self._played: dict[Side, list[Playout]] = {side: [] for side in self._sides.all}
        for label, game in games:
            self._played[Side(game.policy, label)].append(game)

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row a game. `ended` is "won", "stuck", "loop", "cap" or "error"."""
        import pandas as pd

        rows = [(*side, *game[1:-1]) for side, games in self._played.items() for game in games]
        frame = pd.DataFrame(rows, columns=[*Side._fields, *Playout._fields[1:-1]])
        return frame if self._is_labelled else frame.drop(columns="rules")

    def summary(self) -> pd.DataFrame:
        """A row a policy: its win rate and mean cards banked, each with a 95% interval.

        With several rule sets it has a row for each, and `cards` is how many there are to bank.
        """
        import pandas as pd

        rows = []
        for side, games in self._played.items():
            wins, errors = sum(game.won for game in games), sum(bool(g.error) for g in games)
            figures = (*self._win_rate(side), *self._banked(side), self._cards(side))
            rows.append((len(games), wins, *figures, errors))
        columns = "games wins win_rate win_low win_high banked banked_low banked_high cards errors"
        index = pd.MultiIndex.from_tuples(list(self._played), names=Side._fields)
        table = pd.DataFrame(rows, index, columns.split())
        return table if self._is_labelled else table.droplevel("rules").drop(columns="cards")

    def compare(self, first: GivenSide, second: GivenSide) -> pd.Series[float]:
        """The first less the second, deal by deal, with 95% intervals and a p-value.

        Each is a policy's name, or rules by label or as `Rules`, or a pair (policy, rules) if there
        are several of both. Between one pack and two, the figures for cards banked are NaN.

        >>> result = qw.evaluate("greedy", ["quadrangle", "corona"], seeds=[7], progress=False)
        >>> result.compare("Quadrangle", "Corona").name
        'Quadrangle - Corona'
        """
        import pandas as pd

        sides = self._sides.one(first), self._sides.one(second)
        counts = self._wins_apart(*sides)
        wins, p_value = intervals.paired_shares(*counts)
        labels = "deals only_first only_second win_rate win_low win_high p_value"
        return pd.Series(
            [counts[2], *counts[:2], *wins, p_value, *self._banked_apart(*sides)],
            [*labels.split(), "banked", "banked_low", "banked_high"],
            name=" - ".join(map(self._name_of, sides)),
        )

    def plot(
        self,
        *,
        ax: Axes | None = None,
        baseline: GivenSide | None = None,
        measure: Literal["win_rate", "banked"] = "win_rate",
    ) -> Axes:
        """The win rates, or the cards banked, with their intervals.

        With a `baseline`, the paired differences from it: from a policy under the same rules, from
        rules with the same policy, or from one pair (policy, rules).
        """
        if measure not in tuple(_MEASURES):
            raise ValueError(f"measure is 'win_rate' or 'banked', not {quoted(measure)}")
        of_wins, what = measure == "win_rate", _MEASURES[measure]
        if not of_wins and len({rules.packs for rules in self._rule_sets.values()}) > 1:
            raise ValueError(
                "Cards banked cannot be compared between one pack and two: "
                "plot the win rate, or result[label] for one rule set"
            )
        if baseline is None:
            estimate = self._win_rate if of_wins else self._banked
            estimates = {side: estimate(side) for side in self._played}
        else:
            estimates, against = self._differences(baseline, of_wins)
            what += f" against {against} on the same deals"
        # Rules make the rows and policies the colours, unless one rule set is all there is.
        if len(self._rule_sets) == 1:
            heading = next(iter(self._rule_sets)) if self._is_labelled else self.rules.title
            placed = {(side.policy, ""): found for side, found in estimates.items()}
        else:
            names = {side.policy for side in estimates}
            heading = names.pop() if len(names) == 1 else "Each policy"
            placed = {(side.rules, side.policy): found for side, found in estimates.items()}
        return plot_estimates(
            placed,
            f"{heading}: {what}, with 95% intervals",
            ax,
            are_shares=of_wins,
            are_differences=baseline is not None,
            wraps=self._is_labelled or baseline is not None,
        )

    def replay(self, policy: str, seed: int, *, rules: Rules | str | None = None) -> Game:
        """A game as it was played. Give it to `SolitaireWidget`, and `step_through()` it.

        With several rule sets, `rules` says which: by label, or as `Rules`.
        """
        if rules is None and len(self._rule_sets) > 1:
            raise ValueError(f"Say which rules, with rules= one of {list(self._rule_sets)}")
        side = self._sides.one((policy, next(iter(self._rule_sets)) if rules is None else rules))
        for played in self._played[side]:
            if played.seed == seed:
                game = Game(self._rule_sets[side.rules], seed=seed)
                game.play(played.line)
                return game
        raise ValueError(f"Deal {quoted(seed)} was not played")

    def __getitem__(self, rules: Rules | str) -> Evaluation:
        label = label_of(self._rule_sets, rules, KeyError)
        games = {name: self._played[Side(name, label)] for name in self._names}
        return _of_one(self._rule_sets[label], games, self.interrupted)

    def _win_rate(self, side: Side) -> Estimate:
        games = self._played[side]
        return intervals.share(sum(game.won for game in games), len(games))

    def _banked(self, side: Side) -> Estimate:
        return intervals.mean([game.banked for game in self._played[side]], 0, self._cards(side))

    def _cards(self, side: Side) -> int:
        return 52 * self._rule_sets[side.rules].packs

    def _pairs(self, first: Side, second: Side) -> list[tuple[Playout, Playout]]:
        return list(zip(self._played[first], self._played[second], strict=True))

    def _wins_apart(self, first: Side, second: Side) -> tuple[int, int, int]:
        """The deals that only the first won, those that only the second won, and all."""
        apart = [a.won - b.won for a, b in self._pairs(first, second)]
        return apart.count(1), apart.count(-1), len(apart)

    def _banked_apart(self, first: Side, second: Side) -> Estimate:
        if (cards := self._cards(first)) != self._cards(second):
            return intervals.NOTHING
        apart = [a.banked - b.banked for a, b in self._pairs(first, second)]
        return intervals.mean(apart, -cards, cards)

    def _differences(self, baseline: GivenSide, of_wins: bool) -> tuple[dict[Side, Estimate], str]:
        """Each other side's difference from its baseline, and what to call that."""
        baselines = self._sides.baselines(baseline)
        differences = {
            side: intervals.paired_shares(*self._wins_apart(side, base))[0]
            if of_wins
            else self._banked_apart(side, base)
            for side, base in baselines.items()
            if side != base
        }
        if not differences:
            raise ValueError("Nothing but the baseline was played, so there is no difference")
        first, *others = dict.fromkeys(baselines.values())
        if not others:
            return differences, self._name_of(first)
        return differences, first.policy if first.policy == others[0].policy else first.rules

    def _name_of(self, side: Side) -> str:
        if len(self._rule_sets) == 1:
            return side.policy
        return side.rules if len(self._names) == 1 else f"{side.policy} in {side.rules}"

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_games" in state:  # as release 1.1 pickled it
            state = vars(_of_one(state["rules"], state["_games"], state["interrupted"]))
        vars(self).update(state)

    def __repr__(self) -> str:
        return tables.as_text(self.summary())

    def _repr_html_(self) -> str:
        return tables.as_html(self.summary())


def _of_one(rules: Rules, games: dict[str, list[Playout]], interrupted: bool) -> Evaluation:
    """Under one rule set, from each policy's games."""
    (label,) = by_label(rules)
    played = [(label, game) for listed in games.values() for game in listed]
    return Evaluation(rules, games, played, interrupted)
