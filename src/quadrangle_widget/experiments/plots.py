"""Shares with their intervals, as a chart."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..extras import require
from .intervals import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_estimates(estimates: Mapping[str, Estimate], title: str, ax: Axes | None) -> Axes:
    require("experiments", "matplotlib")
    from matplotlib import pyplot, ticker

    if ax is None:
        _, ax = pyplot.subplots(figsize=(6.4, 1.1 + 0.4 * len(estimates)), layout="constrained")
    for row, (value, low, high) in enumerate(estimates.values()):
        ax.barh(row, value, height=0.6, color="#5fae87")
        ax.plot([low, high], [row, row], color="#17191c", marker="|")
        ax.annotate(f" {value:.1%}", (high, row), va="center")
    # A dollar sign would start mathematics.
    ax.set_yticks(range(len(estimates)), [name.replace("$", r"\$") for name in estimates])
    ax.set_ylim(len(estimates) - 0.5, -0.5)
    ax.set_xlim(0, 1.1 * ax.get_xlim()[1])
    ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_title(title, loc="left", fontsize="medium")
    return ax
