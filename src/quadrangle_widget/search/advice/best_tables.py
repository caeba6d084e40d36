"""The best table that each state of a graph leads to."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..kernel import Graph

# The score of a state at which a line cannot end.
NO_TABLE = -math.inf


class BestTable(NamedTuple):
    """The best table within reach of a state. The greater is better, or as good and nearer."""

    score: float
    nearness: int
    state: int


def best_tables_of(
    graph: Graph, scores: Sequence[float], states: Iterable[int]
) -> dict[int, BestTable]:
    """For those of the states that lead to a table. `scores` has one for each state.

    Each table, best first, claims all the unclaimed states that lead to it.
    """
    edges, parents = graph.edges(), defaultdict(list)
    for state, children in edges.items():
        for child in children:
            parents[child].append(state)
    # Most states have no moves listed, and of those only each parent's best can claim another.
    tables = {*edges, *(wanted := list(states))}
    for children in edges.values():
        ends = (child for child in children if child not in edges)
        tables.add(max(ends, key=scores.__getitem__, default=graph.start))
    goals: dict[int, BestTable] = {}
    for table in sorted(tables, key=scores.__getitem__, reverse=True):
        if table not in goals and scores[table] > NO_TABLE:
            goals[table] = BestTable(scores[table], 0, table)
            claimed = [table]
            for state in claimed:
                further = BestTable(scores[table], goals[state].nearness - 1, table)
                for parent in parents[state]:
                    if parent not in goals:
                        goals[parent] = further
                        claimed.append(parent)
    return {state: goals[state] for state in wanted if state in goals}
