"""One task for each deal, through joblib."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from ..engine.deal import as_seed
from ..engine.errors import check_workers, quoted
from ..extras import require

MAX_DEALS = 1_000_000
_T = TypeVar("_T")


def read_seeds(seeds: Iterable[int]) -> list[int]:
    if isinstance(seeds, str) or not isinstance(seeds, Iterable):
        raise ValueError(f"seeds lists deal numbers, as range(100) does; it is not {quoted(seeds)}")
    listed = list(islice(seeds, MAX_DEALS + 1))
    if not 1 <= len(listed) <= MAX_DEALS:
        raise ValueError(f"seeds lists from 1 to {MAX_DEALS:,} deals")
    numbers = [as_seed(seed) for seed in listed]
    if len(set(numbers)) < len(numbers):
        raise ValueError("seeds lists a deal twice, which would narrow the intervals falsely")
    return numbers


def run_deals(
    task: Callable[[int], _T], seeds: list[int], workers: int | None, progress: bool
) -> tuple[list[_T], bool]:
    """The results in the order of `seeds`, and whether Ctrl-C cut them short."""
    require("experiments", "joblib", "pandas", "scipy", "tqdm")
    from joblib import Parallel, delayed
    from tqdm.auto import tqdm

    check_workers(workers)
    results: list[_T] = []
    try:
        with tqdm(total=len(seeds), unit="deal", disable=not progress, leave=False) as bar:
            # In order, so that a run cut short is not biased towards the quick deals.
            parallel = Parallel(workers, return_as="generator", pre_dispatch="8*n_jobs")
            for result in parallel(delayed(task)(seed) for seed in seeds):
                results.append(result)
                bar.update()
    except KeyboardInterrupt:
        warnings.warn(f"Interrupted: {len(results)} of {len(seeds)} deals are kept", stacklevel=3)
        return results, True
    return results, False
