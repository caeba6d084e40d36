"""Estimates with their intervals, as a chart."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..extras import require
from .intervals import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.container import BarContainer

# By row and by series. Each series has a colour, and a bar in each row that it is given for.
Estimates = Mapping[tuple[str, str], Estimate]

_COLOURS = ("#5fae87", "#e0a343", "#6b9bd1", "#c7799f", "#9a9a9a", "#a5774f")
_INK = "#17191c"
# In characters.
_LABEL_WIDTH, _TITLE_WIDTH = 28, 50


def plot_estimates(
    estimates: Estimates,
    title: str,
    ax: Axes | None,
    *,
    are_shares: bool = True,
    are_differences: bool = False,
    wraps: bool = True,
) -> Axes:
    """With `wraps`, a long label or title takes several lines."""
    require("experiments", "matplotlib")
    from matplotlib import pyplot, ticker

    rows = list(dict.fromkeys(row for row, _ in estimates))
    series = list(dict.fromkeys(name for _, name in estimates))
    labels = [_as_text(row, _LABEL_WIDTH if wraps else None) for row in rows]
    title = _as_text(title, _TITLE_WIDTH if wraps else None)
    if ax is None:
        lines = max(label.count("\n") + 1 for label in labels)
        each = max(0.4, 0.1 + 0.2 * len(series), 0.06 + 0.17 * lines)
        height = 1.1 + 0.17 * title.count("\n") + each * len(rows)
        _, ax = pyplot.subplots(
            figsize=(6.4 + 1.6 * (len(series) > 1), height), layout="constrained"
        )

    thickness, bars = (0.6 if len(series) == 1 else 0.84 / len(series)), {}
    scale = 100 if are_shares and are_differences else 1
    number = "{:+.1f}" if are_differences else "{:.1%}" if are_shares else "{:.1f}"
    for (row, name), estimate in estimates.items():
        value, low, high = (scale * end for end in estimate)
        index = series.index(name)
        y = rows.index(row) + thickness * (index - (len(series) - 1) / 2)
        hatch = "//" * (index // len(_COLOURS)) or None
        colour = _COLOURS[index % len(_COLOURS)]
        bars[name] = ax.barh(y, value, height=thickness, color=colour, hatch=hatch)
        ax.plot([low, high], [y, y], color=_INK, marker="|")
        # One deal gives a mean no interval. A difference's number keeps clear of the line at 0.
        end = value if math.isnan(high) else high
        ax.annotate(" " + number.format(value), (max(end, 0), y), va="center")

    ax.set_yticks(range(len(rows)), labels)
    ax.set_ylim(len(rows) - 0.5, -0.5)
    left, right = ax.get_xlim()
    if are_differences:
        ax.axvline(0, color=_INK, linewidth=0.8)
        ax.set_xlim(left, right + 0.14 * (right - left))
        ax.set_xlabel("percentage points" if are_shares else "cards")
    else:
        ax.set_xlim(0, 1.1 * right)
    if are_shares and not are_differences:
        ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    if len(series) > 1:
        _add_legend(ax, bars)
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_title(title, loc="left", fontsize="medium")
    return ax


def _add_legend(ax: Axes, bars: Mapping[str, BarContainer]) -> None:
    # The names go in afterwards, as Matplotlib would drop one that begins with an underscore.
    blank = ["-"] * len(bars)
    legend = ax.legend(bars.values(), blank, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    for text, name in zip(legend.get_texts(), bars, strict=True):
        text.set_text(_as_text(name, _LABEL_WIDTH // 2))


def _as_text(label: str, width: int | None) -> str:
    # A dollar sign would start mathematics.
    return (textwrap.fill(label, width) if width else label).replace("$", r"\$")
