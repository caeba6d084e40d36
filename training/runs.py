"""A run's folder: its checkpoint, and the weights that it offers. Only `promote` ships those."""

import os
from pathlib import Path

from quadrangle_widget.kernel import weight_files
from quadrangle_widget.kernel.weight_files import Weights

RUNS = Path(__file__).with_name("runs")
PACKAGE = Path(weight_files.__file__).parents[1]


class TrainingError(Exception):
    """The command cannot do what was asked, and has changed nothing."""


class Run:
    def __init__(self, network: str, folder: Path | None = None) -> None:
        self.network, self.folder = network, (folder or RUNS / network).resolve()
        if self.folder.is_relative_to(PACKAGE.resolve()):
            raise TrainingError(f"A run is kept outside the package, and {folder} is inside it")
        self.checkpoint = self.folder / f"{network}.npz"
        self.weights = self.folder / f"{network}.bin"

    def read_weights(self) -> Weights:
        """The shipped ones until the run has its own, as after a change to the search alone."""
        if not self.weights.exists():
            return weight_files.shipped(self.network)
        return weight_files.decode(self.network, self.weights.read_bytes())

    def write_weights(self, weights: Weights) -> None:
        write_whole(self.weights, weight_files.encode(self.network, weights))


def write_whole(path: Path, content: bytes) -> None:
    """A crash leaves the old file or the new one, and never a part of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f"{path.name}.unfinished")
    unfinished.write_bytes(content)
    os.replace(unfinished, path)
