"""`rollout`, and what it finds."""

from __future__ import annotations

import math
import time
import warnings
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import repeat
from typing import TYPE_CHECKING

from ...engine.deal import as_seed
from ...engine.errors import check_workers, counted, quoted
from ...engine.moves import Move
from ...engine.near_games import is_trained
from ...engine.piles import Piles
from ...engine.referee import Referee, referee_for
from ...engine.resolve import Playable
from ...engine.rules import Rules
from ...engine.sequences import MoveDict
from ...extras import require
from ...position import Position, View
from ..advice.endgame import is_endgame
from ..advice.hints import Advised, moves_in, seen_in
from ..advice.options import finish
from ..advice.ranking import ranking_of
from ..caveats import face_up_caveat
from ..progress_line import ProgressLine
from ..solving.solver import read_limits
from .estimates import Estimate, Gap, estimate_of, gap_between
from .trials import trial

if TYPE_CHECKING:
    import pandas as pd

TRIALS, MOST_TRIALS = 32, 100_000
_CANDIDATES = 3


class Rollout:
    """What `rollout` found. The intervals cover the shuffles' noise, and not the network's error.

    moves: each move, best first, with its `chance`, `low` and `high`. Any notation finds a move.
    trials: how many shuffles were played, which is fewer than were asked for if it was stopped.

    >>> found = qw.rollout(qw.Game("quadrangle", seed=7).position, ["draw", "8H-f"], trials=8)
    >>> found.moves["6-f"].low < found.moves["6-f"].chance < found.moves["6-f"].high
    True
    >>> found.compare("draw", "6-f").too_close
    True
    """

    def __init__(
        self,
        referee: Referee,
        piles: Piles,
        moves: Sequence[Move],
        rows: Sequence[Sequence[float]],
        caveat: str = "",
    ) -> None:
        results = dict(zip(moves, zip(*rows, strict=True), strict=True))
        self._to_the_end = not is_trained(referee.rules)
        estimate = partial(estimate_of, is_all_known=is_endgame(piles), to_the_end=self._to_the_end)
        estimates = {move: estimate(results[move]) for move in moves}
        best_first = sorted(estimates.items(), key=lambda pair: -pair[1].chance)
        self._results = MoveDict(referee, piles, results)
        self._moves = MoveDict(referee, piles, dict(best_first))
        self._trials, self._caveat = len(rows), caveat

    @property
    def moves(self) -> Mapping[Move, Estimate]:
        return self._moves

    @property
    def trials(self) -> int:
        return self._trials

    def compare(self, first: Playable, second: Playable) -> Gap:
        """The first move's chance less the second's: `gap`, `low`, `high` and `too_close`.

        The two met the same shuffles, so this is surer than their own intervals suggest.
        """
        for move in (first, second):
            if move not in self._results:
                rolled = ", ".join(self.moves)
                raise ValueError(f"{quoted(move)} is not one of the moves rolled out: {rolled}")
        return gap_between(self._results[first], self._results[second], to_the_end=self._to_the_end)

    def to_frame(self) -> pd.DataFrame:
        """A row for each move, with its gap to the best. It needs the `experiments` extra."""
        require("experiments", "pandas")
        import pandas as pd

        rows = [(str(move), *self.moves[move], *gap, gap.too_close) for move, gap in self._gaps()]
        columns = ["move", "chance", "low", "high", "gap", "gap_low", "gap_high", "too_close"]
        return pd.DataFrame(rows, columns=columns)

    def _gaps(self) -> list[tuple[Move, Gap]]:
        best = next(iter(self.moves))
        return [(move, self.compare(move, best)) for move in self.moves]

    def __eq__(self, other: object) -> bool:
        return self._results == other._results if isinstance(other, Rollout) else NotImplemented

    def __repr__(self) -> str:
        (best, _), *others = self._gaps()
        lines = [f"{move} {self.moves[move]}; against {best}, {gap}" for move, gap in others]
        how = " played to the end" * self._to_the_end
        title = f"After {counted(self.trials, 'trial')}{how}, with 95% intervals:"
        return "\n".join([title, f"{best} {self.moves[best]}", *lines, self._caveat]).rstrip()


def rollout(
    position: Position | View,
    moves: Playable | Iterable[Playable] | None = None,
    *,
    trials: int = TRIALS,
    seed: int = 0,
    timeout: float | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Rollout:
    """Play each move on from the same shuffles of the hidden cards. It never peeks.

    With no `moves`, it takes the three best. The same `seed` gives the same trials, with any
    number of `workers`, which are joblib's and need the `experiments` extra. After `timeout`
    seconds or a Ctrl-C it gives the trials so far.

    Under house rules that have no `chances`, each trial plays to the end by the hints. That takes
    about a second, and it takes hundreds for a narrow interval.

    >>> position = qw.Game("corona", seed=3).position
    >>> qw.rollout(position, trials=4) == qw.rollout(position.view(), trials=4)
    True
    """
    referee, piles = seen_in(position, "rollout")
    if type(trials) is not int or not 1 <= trials <= MOST_TRIALS:
        raise ValueError(
            f"trials is a whole number from 1 to {MOST_TRIALS:,}, not {quoted(trials)}"
        )
    check_workers(workers)
    seed, until = as_seed(seed), time.monotonic() + read_limits(timeout, None, math.inf)[0]
    if moves is None:
        chosen = candidates(Advised(referee, piles, ranking_of(referee, piles)))
    else:
        chosen = moves_in(position, moves)
    if not chosen:
        raise ValueError(f"There is no move to roll out{'' if moves is None else ' in moves'}")
    rows: list[Sequence[float]] = []
    played = _played((referee.rules, piles, chosen, seed), trials, workers)
    try:
        with closing(played), ProgressLine(progress) as line:
            for row in played:
                rows.append(row)
                line.show(f"Rolled out {len(rows)} of {trials} trials")
                if time.monotonic() >= until:
                    break
    except KeyboardInterrupt:
        if not rows:
            raise
        warnings.warn(f"Interrupted: {len(rows)} of {trials} trials are kept", stacklevel=2)
    return Rollout(referee, piles, chosen, rows, face_up_caveat(position))


def candidates(advised: Advised) -> list[Move]:
    """The best hints, and if they are too few, the best of the other moves."""
    moves = (option.move for option in (*advised.useful, *advised.ranking))
    return list(dict.fromkeys(moves))[:_CANDIDATES]


_Task = tuple[Rules, Piles, Sequence[Move], int]


def _played(
    task: _Task, trials: int, workers: int | None
) -> Generator[Sequence[float], None, None]:
    """In order, so that a run cut short has the same trials as a shorter one."""
    if is_endgame(task[1]):  # nothing is left to shuffle
        yield from repeat(_one_trial(task, 0), trials)
        return
    if workers in (None, 1):
        yield from (_one_trial(task, number) for number in range(trials))
        return
    require("experiments", "joblib")
    from joblib import Parallel, delayed

    parallel = Parallel(workers, return_as="generator")
    results = parallel(delayed(_one_trial)(task, number) for number in range(trials))
    try:
        for row in results:  # noqa: UP028 (closing is left to the lines below)
            yield row
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # joblib's, about the trials not needed
            results.close()


def _one_trial(task: _Task, number: int) -> Sequence[float]:
    rules, piles, moves, seed = task
    return finish(trial(referee_for(rules, piles.base.rank), piles, moves, seed, number))
