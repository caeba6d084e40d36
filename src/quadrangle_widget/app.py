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
from .formats.files import read_bytes
from .game import Game
from .teaching.lesson import Lesson
from .teaching.opening import read_any

if TYPE_CHECKING:
    from .widget.solitaire import SolitaireWidget


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="quadrangle", description="Play Quadrangle and its family in the browser, offline."
    )
    parser.add_argument("file", nargs="?", help="a lesson, a saved game or a position to open")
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
    file = None if options.file is None else str(Path(options.file).expanduser().resolve())
    if file and (game, seed) != (None, None):
        parser.error("a file has its cards already: give no --game or --seed")
    try:
        if file:
            _opened(file, options.file)
    except ValueError as error:
        parser.error(str(error))
    if game is None and seed is not None:
        game = "quadrangle"
    if not 0 < options.port < 2**16:
        parser.error(f"{options.port} is not a port: give 1 to 65535")
    try:
        require("notebook", "voila", "ipykernel")
    except ImportError as error:
        sys.exit(str(error))
    from .server import serve

    with tempfile.TemporaryDirectory(prefix="quadrangle-") as folder:
        notebook = Path(folder, "Quadrangle.ipynb")
        notebook.write_text(_notebook(game, seed, file), encoding="utf-8")
        serve(notebook, options.port, open_browser=not options.no_browser)


def board(
    game: str | None, seed: int | None, since: float, file: str | None = None
) -> SolitaireWidget:
    """The app's board. Each load of the page has a new kernel, so the records carry the game."""
    from .records.saved_games import game_in_progress
    from .records.settings import switched_off
    from .widget.solitaire import SolitaireWidget, greet_after_a_reload

    start: Game | Lesson = Game(game or "quadrangle", seed=seed)
    trouble = ""
    if file:
        try:
            start = _opened(file, Path(file).name)
        except ValueError as error:  # it was read when the command began
            trouble = f"{error}. Put it right, and reload this page."
    if not (isinstance(start, Lesson) or switched_off()):
        with suppress(OSError):  # the board says what is wrong with the records
            start = game_in_progress(game, seed, since, or_earlier=not file) or start
    shown = SolitaireWidget(start)
    greet_after_a_reload(shown, trouble)
    shown.add_class("qw-app")
    return shown


def _opened(file: str, name: str) -> Game | Lesson:
    """An error calls the file by that name."""
    try:
        return read_any(read_bytes(file))
    except OSError as error:
        raise ValueError(f"{name} cannot be opened: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _notebook(game: str | None, seed: int | None, file: str | None) -> str:
    from nbformat.v4 import new_code_cell, new_notebook, writes

    call = f"board({game!r}, {seed}, {time.time()}, {file!a})"
    source = f"from quadrangle_widget.app import board\n{call}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(writes(new_notebook(cells=[new_code_cell(source)], metadata={"kernelspec": kernel})))
