"""Learn a network, and ship it if it beats the one that is shipped.

`learn` writes only to the run's folder, and goes on from its last checkpoint. `match` plays the
working tree, with the run's weights if it has any, against a commit. `promote` plays that match, or
reads it if it has been played, and ships the weights with a new calibration if it is won.
`calibrate` fits the shipped network's chances again, and changes no move.
"""

import argparse
import os
import sys
from pathlib import Path

from quadrangle_widget.kernel import weight_files
from quadrangle_widget.kernel.weight_files import NETWORKS, WeightsError

from . import promotion
from .curriculum import course_of
from .runs import Run, TrainingError


def learn(run: Run, games: int | None, start: str | None, seed: int, workers: int) -> None:
    # The games need the cores. JAX reads this when it is imported.
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
    import numpy as np

    from . import learning, rounds

    random = np.random.default_rng(seed)
    if start == "nothing":
        layers = learning.random_layers(random)
    else:
        layers = learning.layers_of(weight_files.shipped(start or run.network).network)
    training = rounds.Training(run, learning.with_every_unit_in_use(layers, random), seed)
    if training.games:
        print(f"Going on from the checkpoint at {training.games:,} games.", flush=True)
    for news in training.go_on(games or course_of(run.network).games, workers):
        print(news, flush=True)
    print(f"The weights are in {run.weights}. Only `promote` ships them.")


def above_zero(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not above zero")
    return number


def parser() -> argparse.ArgumentParser:
    plain = argparse.RawDescriptionHelpFormatter
    whole = argparse.ArgumentParser("run.py train", description=__doc__, formatter_class=plain)
    commands = whole.add_subparsers(dest="command", required=True)
    for name in ("learn", "match", "promote", "calibrate"):
        add = commands.add_parser(name).add_argument
        add("network", choices=NETWORKS)
        add("--run", type=Path, metavar="FOLDER", help="training/runs/NETWORK by default")
        add("--workers", type=above_zero, default=os.cpu_count())
        if name == "learn":
            add("--games", type=above_zero, help="in all, with those of the checkpoint")
            add("--start", choices=[*NETWORKS, "nothing"], help="its shipped weights by default")
            add("--seed", type=int, default=0)
            continue
        add("--percent", type=above_zero, default=100, help="of the usual number of deals")
        add("--first", type=above_zero, metavar="DEAL", help="by default, fresh for each candidate")
        if name == "calibrate":
            add("--variants", action="store_true", help="keep the named games' chances")
        else:
            add("--against", default="HEAD", metavar="COMMIT")
    return whole


def main() -> None:
    given = parser().parse_args()
    run = Run(given.network, given.run)
    if given.command == "learn":
        return learn(run, given.games, given.start, given.seed, given.workers)
    is_shipped = given.command == "calibrate"
    weights = weight_files.shipped(run.network) if is_shipped else run.read_weights()
    trial = promotion.Trial(run, weights.network, given.percent, given.first, given.workers)
    if not is_shipped:
        match = trial.match(given.against)
        print(match, flush=True)
        if not match.is_won:
            raise TrainingError("The match is not won, so nothing is shipped")
    if given.command != "match":
        print(f"Wrote {trial.ship(only_variants=is_shipped and given.variants)}")
    return None


if __name__ == "__main__":
    try:
        main()
    except (TrainingError, WeightsError) as error:
        sys.exit(f"{error}.")
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command goes on from the last checkpoint or game.")
