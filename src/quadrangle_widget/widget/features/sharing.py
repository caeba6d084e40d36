"""Copying and downloading games and positions."""

from __future__ import annotations

import uuid
from dataclasses import dataclass

from ...formats.python import write_python
from ...formats.text import marked_sketch
from ...game import Game
from ...position import Position, guesses_in
from ...search.caveats import peeking_caveat
from ..protocol import frames
from ..protocol.controls import button, code, controls, panel, paragraph
from ..protocol.requests import Request
from ..session import Session
from ..state import Panel, Snapshot

# The panel's text is part of every frame while it is open.
_MOST_NODES_SHOWN = 2_000
_LONGEST_SHOWN = 20_000


def _peeks(position: Position) -> str:
    marks = " A ? marks each." if position.filling.is_followed else ""
    caveat = peeking_caveat(guesses_in(position))
    return f"This lists the hidden cards in order. {caveat}{caveat and marks}".rstrip()


def export(session: Session, client: str | None, text: str, file: str) -> None:
    """Have the page that asked download a text."""
    session.export({"id": uuid.uuid4().hex, "client": client or "", "text": text, "file": file})


def is_small(game: Game) -> bool:
    nodes = list(game.tree.nodes.values())
    comments = sum(len(node.comment) for node in nodes)
    return len(nodes) <= _MOST_NODES_SHOWN and comments <= _LONGEST_SHOWN


# The page copies what these panels show, since Safari allows that only during a click.
class PositionPanel(Panel, key="text"):
    def view(self, state: Snapshot) -> frames.Panel:
        return panel(
            "Position as text", code(state.position.to_text()), paragraph(_peeks(state.position))
        )


class PythonPanel(Panel, key="python"):
    def view(self, state: Snapshot) -> frames.Panel:
        position = state.position
        text = write_python(position.rules, marked_sketch(position.piles, position.filling))
        return panel("Position as Python", code(text), paragraph(_peeks(position)))


class GameTextPanel(Panel, key="game-text"):
    def view(self, state: Snapshot) -> frames.Panel:
        game = state.game
        about = "Every line and comment, to paste or edit. A board opens it as a file."
        about += f" {_peeks(game.start)}" if game.seed is None else ""
        shown = (
            code(game.to_text()) if is_small(game) else paragraph("It is too long to show here.")
        )
        download = controls([button("Download as text", Download(as_text=True))])
        return panel("Game as text", shown, paragraph(about), download)


@dataclass(frozen=True)
class Download(Request, kind="download"):
    as_text: bool | None = None
    client: str | None = None

    def apply(self, session: Session) -> None:
        game = session.game
        text, ending = (game.to_text(), "txt") if self.as_text else (game.to_json(), "json")
        export(session, self.client, text, f"{_file_name(game)}.{ending}")


@dataclass(frozen=True)
class DownloadAnimation(Request, kind="download-animation"):
    client: str | None = None

    def apply(self, session: Session) -> None:
        game = session.game
        export(session, self.client, game.to_animation(), f"{_file_name(game)}.svg")


def _file_name(game: Game) -> str:
    return f"{game.rules.name}-{'position' if game.seed is None else game.seed}"
