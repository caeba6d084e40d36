"""A position as the Python call that builds it."""

from __future__ import annotations

import json

from ..engine.piles import Piles
from ..engine.rules import Rules, nearest
from .game_json import table_fields


def write_python(rules: Rules, piles: Piles) -> str:
    name, changes = nearest(rules)
    lines = [f"qw.{rules!r}" if changes else json.dumps(name)]
    for label, value in table_fields(piles).items():
        if label == "columns":
            lines.append(
                "columns=[\n" + "".join(f'        "{pile}",\n' for pile in value) + "    ]"
            )
        elif label == "base":
            lines += [f'base="{value}"'] if rules.base == "turned" else []
        elif value or (label == "reserve" and rules.reserve):
            lines.append(f"{label}={json.dumps(value)}")
    arguments = "".join(f"    {line},\n" for line in lines)
    return f"import quadrangle_widget as qw\n\nposition = qw.Position.build(\n{arguments})\n"
