"""A position as the Python call that builds it."""

from __future__ import annotations

import json

from ..engine.rules import Rules, naming_of
from .sketch import Sketch
from .text import base_text


def write_python(rules: Rules, sketch: Sketch, **settings: object) -> str:
    """`settings` are `rest` and `seed`, if they matter."""
    name, is_house, _ = naming_of(rules)
    lines = [f"qw.{rules!r}" if is_house else json.dumps(name)]
    lines += [f'base="{base_text(rules, sketch)}"'] if rules.base == "turned" else []
    if sketch.foundations:
        lines.append(f'foundations="{" ".join(pile[-1] for pile in sketch.foundations)}"')
    piles = (sketch.columns.get(n) for n in range(1, max(sketch.columns, default=0) + 1))
    columns = ("None" if pile is None else f'"{sketch.written(pile)}"' for pile in piles)
    lines.append("columns=[\n" + "".join(f"        {pile},\n" for pile in columns) + "    ]")
    if rules.reserve and sketch.reserve is not None:
        lines.append(f'reserve="{sketch.written(sketch.reserve)}"')
    others = {"waste": sketch.written(sketch.waste), "stock": sketch.written(sketch.stock)}
    given = {**others, "redealt": sketch.redealt, **settings}
    lines += [f"{label}={json.dumps(value)}" for label, value in given.items() if value]
    sizes = {"stock_size": sketch.stock_size, "reserve_size": sketch.reserve_size}
    lines += [f"{label}={size}" for label, size in sizes.items() if size is not None]
    arguments = "".join(f"    {line},\n" for line in lines)
    return f"import quadrangle_widget as qw\n\nposition = qw.Position.build(\n{arguments})\n"
