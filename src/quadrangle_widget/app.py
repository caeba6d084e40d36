"""The `quadrangle` command: the board as an app of its own, served by Voilà on loopback."""

from __future__ import annotations

import argparse
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from .engine.deal import as_seed
from .engine.errors import NotationError
from .engine.rules import Rules
from .extras import require
from .game import Game

if TYPE_CHECKING:
    from .widget.solitaire import SolitaireWidget


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="quadrangle", description="Play Quadrangle and its family in the browser, offline."
    )
    games = ", ".join(Rules.names())
    parser.add_argument("--game", help=f"one of {games} (default: the game in progress)")
    parser.add_argument("--seed", help="a deal number from 0 to 10^20 (default: a random deal)")
    parser.add_argument("--port", type=int, default=8866, help="the first port to try on 127.0.0.1")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    options = parser.parse_args(arguments)
    try:
        seed = None if options.seed is None else as_seed(options.seed)
        game = None if options.game is None else Rules.named(options.game).name
    except NotationError as error:
        parser.error(str(error))
    if game is None and seed is not None:
        game = "quadrangle"
    if not 0 < options.port < 2**16:
        parser.error(f"{options.port} is not a port: give 1 to 65535")
    try:
        require("notebook", "voila", "ipykernel")
    except ImportError as error:
        sys.exit(str(error))
    from voila.app import Voila

    with tempfile.TemporaryDirectory(prefix="quadrangle-") as folder:
        notebook = Path(folder, "Quadrangle.ipynb")
        notebook.write_text(_notebook(game, seed), encoding="utf-8")
        flags = ["--no-browser"] if options.no_browser else []
        Voila.launch_instance(
            [str(notebook), "--Voila.ip=127.0.0.1", f"--port={options.port}", *flags]
        )


def board(game: str | None, seed: int | None, since: float) -> SolitaireWidget:
    """The app's board. Each load of the page has a new kernel, so the records carry the game."""
    from .records.saved_games import game_in_progress
    from .records.settings import switched_off
    from .widget.solitaire import SolitaireWidget

    resumed = None
    with suppress(OSError):  # the board says what is wrong with the records
        resumed = None if switched_off() else game_in_progress(game, seed, since)
    shown = SolitaireWidget(resumed or Game(game or "quadrangle", seed=seed))
    shown.add_class("qw-app")
    return shown


def _notebook(game: str | None, seed: int | None) -> str:
    from nbformat.v4 import new_code_cell, new_notebook, writes

    source = f"from quadrangle_widget.app import board\nboard({game!r}, {seed}, {time.time()})"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(writes(new_notebook(cells=[new_code_cell(source)], metadata={"kernelspec": kernel})))
