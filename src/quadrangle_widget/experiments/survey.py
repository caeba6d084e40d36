"""How many deals can be won by a player who sees every card."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ..engine.rules import Rules
from ..game import Game
from ..search.solving.solver import Solver, read_limits
from . import intervals, tables
from .intervals import Estimate
from .plots import plot_estimates
from .rule_sets import GivenRules, RuleSets, by_label, label_of, read_rules
from .runner import read_seeds, run_deals

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_DEFAULT_NODES = 200_000
_VERDICTS = ("winnable", "unwinnable", "unknown")
_BOUNDS = ["lower", "lower_low", "lower_high", "upper", "upper_low", "upper_high"]


class _Row(NamedTuple):
    seed: int
    verdict: str
    nodes: int


class Survey:
    """What `survey` returns: how many deals are `winnable`, `unwinnable` and `unknown`.

    `lower` is the share shown to be winnable, and `upper` the share not proved unwinnable.
    If it was given a list or a mapping of rules, `rules` holds them by label, and those five
    belong to `found[label]`, the survey of one of them.

    >>> found = qw.survey("chameleon", seeds=range(4), max_nodes=500, progress=False)
    >>> found.winnable + found.unwinnable + found.unknown, found.lower <= found.upper
    (4, True)
    """

    def __init__(self, rules: Rules | RuleSets, deals: list[list[_Row]], interrupted: bool) -> None:
        # Any, so that typed programs which use one rule set need not narrow it.
        self.rules: Any = rules
        self.interrupted = interrupted
        self._rule_sets, self._is_labelled = by_label(rules), not isinstance(rules, Rules)
        self._found = {
            label: [deal[index] for deal in deals] for index, label in enumerate(self._rule_sets)
        }
        if not self._is_labelled:
            (label,) = self._found
            self.winnable, self.unwinnable, self.unknown = self._counts(label)
            self.lower, self.upper = (share for share, *_ in self._bounds(label).values())

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row a deal: seed, verdict, and the positions searched."""
        import pandas as pd

        rows = [(label, *row) for label, rows in self._found.items() for row in rows]
        frame = pd.DataFrame(rows, columns=["rules", *_Row._fields])
        return frame if self._is_labelled else frame.drop(columns="rules")

    def summary(self) -> pd.DataFrame:
        """The two bounds, each with a 95% interval. With several rule sets, a row for each."""
        import pandas as pd

        if not self._is_labelled:
            bounds = self._bounds(*self._found)
            index = pd.Index(list(bounds), name="bound")
            return pd.DataFrame(list(bounds.values()), index, ["share", "low", "high"])
        rows = [(*self._counts(label), *_flat(self._bounds(label))) for label in self._found]
        index = pd.Index(list(self._found), name="rules")
        return pd.DataFrame(rows, index, [*_VERDICTS, *_BOUNDS])

    def compare(self, first: Rules | str, second: Rules | str) -> pd.Series[float]:
        """Bounds on the first's winnable share less the second's, deal by deal, with 95% intervals.

        `lower` takes every unknown deal as lost under the first and won under the second, and
        `upper` the other way round. `only_first` and `only_second` count what is proved.

        >>> found = qw.survey(["quadrangle", "corona"], seeds=[8], max_nodes=1, progress=False)
        >>> found.compare("Quadrangle", "Corona")[["undecided", "lower", "upper"]].tolist()
        [1.0, -1.0, 1.0]
        """
        import pandas as pd

        labels = [label_of(self._rule_sets, given) for given in (first, second)]
        pairs = self._pairs(*labels)
        proved = [pairs.count(("winnable", "unwinnable")), pairs.count(("unwinnable", "winnable"))]
        undecided = sum("unknown" in pair for pair in pairs)
        return pd.Series(
            [len(pairs), *proved, undecided, *_flat(_bounds_apart(pairs))],
            ["deals", "only_first", "only_second", "undecided", *_BOUNDS],
            name=" - ".join(labels),
        )

    def plot(self, *, ax: Axes | None = None, baseline: Rules | str | None = None) -> Axes:
        """The two bounds with their intervals, or those on the differences from a `baseline`."""
        title = "bounds on the deals that can be won, seeing every card"
        if baseline is not None:
            base = label_of(self._rule_sets, baseline)
            others = [label for label in self._found if label != base]
            if not others:
                raise ValueError("Nothing but the baseline was surveyed, so there is no difference")
            rows = {label: _bounds_apart(self._pairs(label, base)) for label in others}
            title += f", against {base} on the same deals"
        elif self._is_labelled:
            rows = {label: self._bounds(label) for label in self._found}
        else:
            alone = {(bound, ""): found for bound, found in self._bounds(*self._found).items()}
            return plot_estimates(alone, f"{self.rules.title}: {title}", ax, wraps=False)
        placed = {(label, bound): row[bound] for label, row in rows.items() for bound in row}
        title = title[0].upper() + title[1:]
        return plot_estimates(placed, title, ax, are_differences=baseline is not None)

    def __getitem__(self, rules: Rules | str) -> Survey:
        label = label_of(self._rule_sets, rules, KeyError)
        deals = [[row] for row in self._found[label]]
        return Survey(self._rule_sets[label], deals, self.interrupted)

    if not TYPE_CHECKING:  # or a checker would let any misspelt name pass

        def __getattr__(self, name: str) -> object:
            if name in (*_VERDICTS, "lower", "upper"):
                raise AttributeError(
                    f"Each rule set has its own {name}: use found[{next(iter(self._found))!r}]"
                    f".{name}, or found.summary() for all"
                )
            return object.__getattribute__(self, name)

    def _counts(self, label: str) -> list[int]:
        verdicts = [row.verdict for row in self._found[label]]
        return [verdicts.count(verdict) for verdict in _VERDICTS]

    def _bounds(self, label: str) -> dict[str, Estimate]:
        winnable, _, unknown = counts = self._counts(label)
        return {
            "lower": intervals.share(winnable, sum(counts)),
            "upper": intervals.share(winnable + unknown, sum(counts)),
        }

    def _pairs(self, first: str, second: str) -> list[tuple[str, ...]]:
        rows = zip(self._found[first], self._found[second], strict=True)
        return [(one.verdict, other.verdict) for one, other in rows]

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_rows" in state:  # as release 1.1 pickled it
            deals = [[row] for row in state["_rows"]]
            state = vars(Survey(state["rules"], deals, state["interrupted"]))
        vars(self).update(state)

    def __repr__(self) -> str:
        if self._is_labelled:
            return f"Seeing the hidden cards:\n{tables.as_text(self.summary())}"
        bounds = self._bounds(*self._found).values()
        lower, upper = ("{:.1%} ({:.1%} to {:.1%})".format(*bound) for bound in bounds)
        return (
            f"{self.rules.title}, seeing the hidden cards: {self.winnable} winnable, "
            f"{self.unwinnable} unwinnable, {self.unknown} unknown.\n"
            f"Winnable: at least {lower}, at most {upper}."
        )

    def _repr_html_(self) -> str | None:
        if not self._is_labelled:
            return None
        return f"<p>Seeing the hidden cards:</p>{tables.as_html(self.summary())}"


def survey(
    rules: GivenRules = "quadrangle",
    *,
    seeds: Iterable[int] = range(100),
    timeout: float | None = None,
    max_nodes: int | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Survey:
    """Run the solver, which peeks, over many deals. It needs the `experiments` extra.

    `rules` may be a list, or a mapping from labels, and each deal is then solved under each.
    The limits are those of `solve`, for each deal; with neither, 200,000 nodes, so that the
    result is the same on every machine and with any number of `workers`.

    >>> qw.survey("quadrangle", seeds=[8], progress=False).winnable
    1
    """
    read = read_rules(rules)
    if timeout is None and max_nodes is None:
        max_nodes = _DEFAULT_NODES
    task = partial(_solve_deal, by_label(read), *read_limits(timeout, max_nodes, 0))
    return Survey(read, *run_deals(task, read_seeds(seeds), workers, progress))


def _solve_deal(rule_sets: RuleSets, seconds: float, nodes: float, seed: int) -> list[_Row]:
    return [_solve(rules, seconds, nodes, seed) for rules in rule_sets.values()]


def _solve(rules: Rules, seconds: float, nodes: float, seed: int) -> _Row:
    solver = Solver(Game(rules, seed=seed).position)
    solver.advance(seconds, nodes)
    solution = solver.solution()
    return _Row(seed, str(solution.verdict), solution.nodes)


def _bounds_apart(pairs: list[tuple[str, ...]]) -> dict[str, Estimate]:
    """The difference with every unknown deal counted against the first, and then for it."""
    lower = [(first == "winnable") - (second != "unwinnable") for first, second in pairs]
    upper = [(first != "unwinnable") - (second == "winnable") for first, second in pairs]
    return {
        bound: intervals.paired_shares(apart.count(1), apart.count(-1), len(pairs))[0]
        for bound, apart in (("lower", lower), ("upper", upper))
    }


def _flat(bounds: dict[str, Estimate]) -> tuple[float, ...]:
    return (*bounds["lower"], *bounds["upper"])
