"""The table as plain text, for `print`. It shows only what a player sees."""

from __future__ import annotations

import re
import textwrap
from itertools import zip_longest

from ..engine.cards import rank_label
from ..engine.piles import Piles, foundations
from ..engine.rules import Rules


def is_diagram_heading(line: str) -> bool:
    return bool(re.search(r", base \w+: [0-9]+ of [0-9]+ banked$", line))


def write_diagram(rules: Rules, piles: Piles) -> str:
    tops = " ".join(pile[-1].label if pile else "--" for pile in foundations(piles))
    waste = " ".join(card.label for card in piles.waste) or "empty"
    lines = [
        f"{rules.title}, base {rank_label(piles.base.rank)}: "
        f"{sum(piles.heights)} of {52 * rules.packs} banked",
        f"Foundations  {tops}",
        f"Stock        {len(piles.stock)} face down",
    ]
    if rules.reserve:
        held = piles.reserve and f"{piles.reserve[-1].label} on {len(piles.reserve) - 1} face down"
        lines.append(f"Reserve      {held or 'empty'}")
    lines += textwrap.wrap(f"Waste        {waste}", 76, subsequent_indent=" " * 13)
    lines += ["", "".join(f"{number:>4} " for number in range(1, rules.columns + 1))]
    for row in zip_longest(*piles.columns):
        lines.append("".join(f"{card.label if card else '':>4} " for card in row))
    return "\n".join(line.rstrip() for line in lines)
