"""Learning in rounds: games are played with the weights held still, while earlier ones are learned.

Each round has its own seed, so a run that is taken up again plays deals that it has not yet seen.
"""

import io
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import numpy as np

from quadrangle_widget.engine.rules import naming_of
from quadrangle_widget.kernel.weight_files import Weights, layout_hash

from .curriculum import course_of
from .learning import PAIRS_A_STEP, Layers, Learner, network_of
from .runs import Run, TrainingError, write_whole
from .self_play import Examples, Player

BATCHES_A_ROUND, GAMES_A_BATCH = 8, 40
GAMES_A_ROUND = BATCHES_A_ROUND * GAMES_A_BATCH
# Examples are drawn at random from this many of the latest, each this often on average.
REMEMBERED, REUSE = 800_000, 2
RATE = 4e-4
# Memory is filled for this many rounds before learning begins, so that a step mixes many games.
_ROUNDS_TO_FILL = 8
# How far the average moves towards the layers in a round.
_AVERAGING = 0.1
_SECONDS_TO_A_CHECKPOINT = 240


class Training:
    """It goes on from the run's checkpoint, if there is one."""

    def __init__(self, run: Run, start: Layers, seed: int) -> None:
        self._run, self._seed, self._learner, self.games = run, seed, Learner(start), 0
        self._memory, self._seen = Examples.room_for(REMEMBERED), 0
        self._results = defaultdict[str, list[float]](list)
        if run.checkpoint.exists():
            self._resume()

    def go_on(self, games: int, workers: int, rate: float = RATE) -> Iterator[str]:
        """Until `games` have been played in all. Gives a line of news at each checkpoint."""
        size = min(GAMES_A_BATCH, max((games - self.games) // (4 * BATCHES_A_ROUND), 1))
        players = [Player(self._run.network, size) for _ in range(BATCHES_A_ROUND)]
        fills_until = self.games + min(_ROUNDS_TO_FILL * GAMES_A_ROUND, (games - self.games) // 4)
        fresh, saved_at = 0, time.monotonic()
        with ThreadPoolExecutor(workers) as pool:
            while self.games < games:
                network = network_of(self._learner.average)
                steps = -(-REUSE * fresh // PAIRS_A_STEP) * (self.games >= fills_until)
                # The rate falls through the last two thirds of the games.
                slowed = rate * min(1, 1.5 * (1 - self.games / games) + 0.05)
                lesson = pool.submit(self._learn, steps, slowed)
                batches = [
                    pool.submit(player.play, network, self._random(1 + index))
                    for index, player in enumerate(players)
                ]
                lesson.result()
                fresh = 0
                for batch in batches:
                    examples, results = batch.result()
                    fresh += self._remember(examples)
                    for rules, ends in results.items():
                        self._results["variants" if naming_of(rules).is_house else rules.name] += (
                            ends
                        )
                self.games += size * BATCHES_A_ROUND
                if self.games >= games or time.monotonic() > saved_at + _SECONDS_TO_A_CHECKPOINT:
                    yield self._save()
                    saved_at = time.monotonic()

    def _random(self, stream: int) -> np.random.Generator:
        return np.random.default_rng((self._seed, self.games, stream))

    def _learn(self, steps: int, rate: float) -> None:
        random, is_relative = self._random(0), course_of(self._run.network).is_seldom_won
        for _ in range(steps):
            picks = random.integers(0, min(self._seen, REMEMBERED), PAIRS_A_STEP)
            self._learner.learn(self._memory.rows(picks), rate, is_relative=is_relative)
        self._learner.move_average(_AVERAGING)

    def _remember(self, examples: Examples) -> int:
        places = (self._seen + np.arange(len(examples.tables))) % REMEMBERED
        self._memory.tables[places], self._memory.targets[places] = examples
        self._seen += len(places)
        return len(places)

    def _save(self) -> str:
        content, layout = io.BytesIO(), layout_hash(self._run.network)
        np.savez(content, *self._learner.arrays(), games=self.games, layout=layout)
        write_whole(self._run.checkpoint, content.getvalue())
        self._run.write_weights(Weights(network_of(self._learner.average), {}))
        won = [f"{name} {fmean(ends):.1%}" for name, ends in sorted(self._results.items())]
        self._results.clear()
        return f"{self.games:,} games; won since the last checkpoint: {', '.join(won)}"

    def _resume(self) -> None:
        with np.load(self._run.checkpoint) as saved:
            if saved["layout"] != layout_hash(self._run.network):
                raise TrainingError(
                    f"{self._run.checkpoint} is for other features or layers: give another --run"
                )
            self.games = int(saved["games"])
            self._learner.restore([saved[name] for name in saved if name.startswith("arr_")])
