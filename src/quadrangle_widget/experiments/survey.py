"""How many deals can be won by a player who sees every card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from ..engine.rules import Rules, as_rules
from ..game import Game
from ..search.solving.solver import Solver, read_limits
from . import intervals
from .plots import plot_estimates
from .runner import read_seeds, run_deals

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_DEFAULT_NODES = 200_000


class _Row(NamedTuple):
    seed: int
    verdict: str
    nodes: int


class Survey:
    """What `survey` returns: how many deals are `winnable`, `unwinnable` and `unknown`.

    `lower` is the share shown to be winnable, and `upper` the share not proved unwinnable.

    >>> found = qw.survey("chameleon", seeds=range(4), max_nodes=500, progress=False)
    >>> found.winnable + found.unwinnable + found.unknown, found.lower <= found.upper
    (4, True)
    """

    def __init__(self, rules: Rules, rows: list[_Row], interrupted: bool) -> None:
        self.rules = rules
        self.interrupted = interrupted
        self._rows = rows
        counts = Counter(row.verdict for row in rows)
        self.winnable, self.unwinnable = counts["winnable"], counts["unwinnable"]
        self.unknown = counts["unknown"]
        self._bounds = {
            "lower": intervals.share(self.winnable, len(rows)),
            "upper": intervals.share(self.winnable + self.unknown, len(rows)),
        }
        self.lower, self.upper = self._bounds["lower"][0], self._bounds["upper"][0]

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A row a deal: seed, verdict, and the positions searched."""
        import pandas as pd

        return pd.DataFrame(self._rows, columns=list(_Row._fields))

    def summary(self) -> pd.DataFrame:
        """The two bounds, each with a 95% interval."""
        import pandas as pd

        index = pd.Index(list(self._bounds), name="bound")
        return pd.DataFrame(list(self._bounds.values()), index, ["share", "low", "high"])

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """The two bounds with their intervals."""
        title = f"{self.rules.title}: bounds on the deals that can be won, seeing every card"
        return plot_estimates(self._bounds, title, ax)

    def __repr__(self) -> str:
        lower, upper = ("{:.1%} ({:.1%} to {:.1%})".format(*b) for b in self._bounds.values())
        return (
            f"{self.rules.title}, seeing the hidden cards: {self.winnable} winnable, "
            f"{self.unwinnable} unwinnable, {self.unknown} unknown.\n"
            f"Winnable: at least {lower}, at most {upper}."
        )


def survey(
    rules: Rules | str = "quadrangle",
    *,
    seeds: Iterable[int] = range(100),
    timeout: float | None = None,
    max_nodes: int | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Survey:
    """Run the solver, which peeks, over many deals. It needs the `experiments` extra.

    The limits are those of `solve`, for each deal; with neither, 200,000 nodes, so that the
    result is the same on every machine and with any number of `workers`.

    >>> qw.survey("quadrangle", seeds=[8], progress=False).winnable
    1
    """
    rules = as_rules(rules)
    if timeout is None and max_nodes is None:
        max_nodes = _DEFAULT_NODES
    task = partial(_solve_deal, rules, *read_limits(timeout, max_nodes, 0))
    return Survey(rules, *run_deals(task, read_seeds(seeds), workers, progress))


def _solve_deal(rules: Rules, seconds: float, nodes: float, seed: int) -> _Row:
    solver = Solver(Game(rules, seed=seed).position)
    solver.advance(seconds, nodes)
    solution = solver.solution()
    return _Row(seed, str(solution.verdict), solution.nodes)
