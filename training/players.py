"""Versions of the hints that can play deals: those of a commit, or today's with a run's weights.

Each plays in processes of its own. Its games are kept, so a long job can be stopped and taken up.
"""

from __future__ import annotations

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from tqdm import tqdm

from quadrangle_widget.kernel import weight_files
from quadrangle_widget.kernel.weight_files import Weights

from .hint_games import Deal, Played
from .runs import PACKAGE, RUNS, TrainingError

ROOT = Path(__file__).parents[1]
KEPT_GAMES = RUNS / "games"
# Beside the kernel and the weights, these decide what the hints do.
_DECIDING = "kernel/*.py", "search/advice/*.py", "search/evaluation/*.py", "search/detours.py"


class Player:
    def __init__(self, package: Path, kept: Path = KEPT_GAMES) -> None:
        self._package, self._kept = package, kept

    def digest(self, network: str) -> str:
        """It changes with anything that could change how that network's games go."""
        patterns = "kernel/kernel.wasm", f"kernel/weights/{network}.bin", *_DECIDING
        files = [file for pattern in patterns for file in sorted(self._package.glob(pattern))]
        return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]

    def play(self, network: str, deals: Sequence[Deal], workers: int) -> list[Played]:
        self._kept.mkdir(parents=True, exist_ok=True)
        file = self._kept / f"{network}-{self.digest(network)}.txt"
        file.touch()
        # A crash may have cut the last line short.
        lines = (line.split("\t") for line in file.read_text().splitlines())
        known = {line[0]: line[1] for line in lines if line[2:] == ["."]}
        wanted = [text for text in map(Deal.as_text, deals) if text not in known]
        with file.open("a", buffering=1) as out:
            print(file=out)
            for deal, played in self._play_all(wanted, workers):
                known[deal] = played
                print(deal, played, ".", sep="\t", file=out)
        return [Played.from_text(known[deal.as_text()]) for deal in deals]

    def _play_all(self, deals: list[str], workers: int) -> Iterator[tuple[str, str]]:
        env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (self._package.parent, ROOT)))}
        command, pipe = [sys.executable, "-m", "training.hint_games"], subprocess.PIPE
        own, started = threading.local(), list[subprocess.Popen[str]]()

        def ask(deal: str) -> tuple[str, str]:
            if not hasattr(own, "process"):
                own.process = subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True)
                started.append(own.process)
            print(deal, file=own.process.stdin, flush=True)
            if not (answer := own.process.stdout.readline().strip()):
                raise TrainingError(f"The hints failed in the deal {deal}")
            return deal, answer

        pool = ThreadPoolExecutor(workers)
        try:
            yield from tqdm(pool.map(ask, deals), total=len(deals), disable=None, leave=False)
        finally:
            pool.shutdown(cancel_futures=True)
            for process in started:
                process.communicate()


Opened = AbstractContextManager[Player]


@contextmanager
def source_at(commit: str) -> Iterator[Path]:
    """A folder to put on the path, which holds the package as it was at a commit."""
    found = subprocess.run(["git", "archive", commit, "src"], cwd=ROOT, capture_output=True)
    if found.returncode:
        raise TrainingError(f"git cannot read {commit}: {found.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(found.stdout)) as archive:
            archive.extractall(folder, filter="data")
        yield Path(folder, "src")


@contextmanager
def at_commit(commit: str, kept: Path = KEPT_GAMES) -> Iterator[Player]:
    with source_at(commit) as source:
        yield Player(source / PACKAGE.name, kept)


@contextmanager
def of_today(weights: dict[str, Weights], kept: Path = KEPT_GAMES) -> Iterator[Player]:
    """A copy of the package as it stands, with these weights in place of its own."""
    with tempfile.TemporaryDirectory() as folder:
        package = shutil.copytree(PACKAGE, Path(folder, PACKAGE.name))
        for network, given in weights.items():
            file = package / f"kernel/weights/{network}.bin"
            file.write_bytes(weight_files.encode(network, given))
        yield Player(package, kept)
