"""The parts that the page knows how to show: bars, controls and a panel's blocks.

They mirror js/frame.ts. All their text is shown as text.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

Json = dict[str, Any]


def ask(kind: str, **fields: object) -> Json:
    """The request that a control sends back."""
    return {"kind": kind, **fields}


def button(label: str, request: Json, **looks: str | bool) -> Json:
    """`looks` may hold name (for screen readers), note, primary, disabled and checked."""
    return {"label": label, "request": request, **looks}


def note(text: str) -> Json:
    return {"label": text}


def slider(name: str, value: int, most: int, request: Json) -> Json:
    return {"label": name, "request": request, "range": [value, most]}


def bar(headline: str, text: str = "", *controls: Json, tone: str = "plain") -> Json:
    """`tone` is "plain", "good" or "bad"."""
    return {"headline": headline, "text": text, "controls": list(controls), "tone": tone}


def panel(title: str, *blocks: Json) -> Json:
    return {"title": title, "blocks": list(blocks)}


def heading(text: str) -> Json:
    return {"kind": "heading", "text": text}


def paragraph(text: str) -> Json:
    return {"kind": "paragraph", "text": text}


def code(text: str) -> Json:
    return {"kind": "code", "text": text}


def grid(rows: Iterable[Sequence[str]]) -> Json:
    """Each row begins with its heading."""
    return {"kind": "grid", "rows": [list(row) for row in rows]}


def controls(items: Iterable[Json], layout: str = "row") -> Json:
    """`layout` is "row", "list" or "moves"."""
    return {"kind": "controls", "layout": layout, "controls": list(items)}
