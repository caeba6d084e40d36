"""Copying and downloading games and positions."""

from __future__ import annotations

import uuid
from abc import abstractmethod
from dataclasses import dataclass

from ...formats.python import write_python
from ...formats.sketch import sketch_of
from ...game import Game
from ..protocol import frames
from ..protocol.controls import button, code, controls, panel, paragraph
from ..protocol.requests import Request
from ..session import Session
from ..state import Panel, Snapshot, State

# The panel's text is part of every frame while it is open.
_MOST_NODES_SHOWN = 2_000
_LONGEST_SHOWN = 20_000
_PEEKS = "This lists the hidden cards in order."


def export(session: Session, client: str | None, text: str, file: str | None = None) -> None:
    """Have the page that asked download a text or, with no file name, copy it."""
    session.export({"id": uuid.uuid4().hex, "client": client or "", "text": text, "file": file})


class _CopyPanel(Panel):
    """Opening it copies its text, which it shows too, for a browser that refuses."""

    @classmethod
    def open(cls, session: Session, client: str) -> Panel:
        export(session, client, (opened := cls()).text(session.state))
        return opened

    @abstractmethod
    def text(self, state: State) -> str: ...


class PositionPanel(_CopyPanel, key="text"):
    def text(self, state: State) -> str:
        return state.position.to_text()

    def view(self, state: Snapshot) -> frames.Panel:
        return panel("Position as text", paragraph(_PEEKS), code(self.text(state)))


class PythonPanel(_CopyPanel, key="python"):
    def text(self, state: State) -> str:
        return write_python(state.position.rules, sketch_of(state.position.piles))

    def view(self, state: Snapshot) -> frames.Panel:
        return panel("Position as Python", paragraph(_PEEKS), code(self.text(state)))


class GameTextPanel(_CopyPanel, key="game-text"):
    def text(self, state: State) -> str:
        return state.game.to_text()

    def view(self, state: Snapshot) -> frames.Panel:
        about = "Every line and comment, to paste or edit. Open reads it as a file."
        about += f" {_PEEKS}" if state.game.seed is None else ""
        nodes = state.game.tree.nodes
        small = len(nodes) <= _MOST_NODES_SHOWN
        small = small and sum(len(node.comment) for node in list(nodes.values())) <= _LONGEST_SHOWN
        shown = code(self.text(state)) if small else paragraph("It is too long to show here.")
        download = controls([button("Download as text", Download(as_text=True))])
        return panel("Game as text", paragraph(about), shown, download)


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
