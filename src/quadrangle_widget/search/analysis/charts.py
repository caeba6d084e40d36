"""A game's chances as a graph: in HTML, which needs no extra, and for matplotlib."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from ...extras import require
from .decisions import Mistake, in_points

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Both read well on a light page and on a dark one.
_GREEN, _RED = "#3d9b6d", "#dd4b39"
_TITLE = "The chance of winning after each move, without peeking"
_LEFT, _TOP, _WIDTH, _HEIGHT = 42, 10, 580, 130
_HEADINGS = ("Move", "Played", "Points", "Better", "Why")


def html(
    summary: str,
    chances: Sequence[float],
    mistakes: Sequence[Mistake],
    rows: Sequence[Sequence[str]],
) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        start = f'<{tag} style="text-align:left">'
        return f"<tr>{''.join(f'{start}{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    table = f"<table><thead>{row('th', _HEADINGS)}</thead><tbody>{body}</tbody></table>"
    return f"<div><p>{escape(summary)}</p>{_svg(chances, mistakes)}{table if rows else ''}</div>"


def _svg(chances: Sequence[float], mistakes: Sequence[Mistake]) -> str:
    last = max(len(chances) - 1, 1)

    def x(number: int) -> str:
        return f"{_LEFT + _WIDTH * number / last:.1f}"

    def y(chance: float) -> str:
        return f"{_TOP + _HEIGHT * (1 - chance):.1f}"

    line = " ".join(f"{x(number)},{y(chance)}" for number, chance in enumerate(chances))
    area = f"{x(0)},{y(0)} {line} {x(len(chances) - 1)},{y(0)}"
    parts = [
        f'<polygon points="{area}" fill="{_GREEN}" fill-opacity=".2"/>',
        f'<polyline points="{line}" fill="none" stroke="{_GREEN}" stroke-width="2"/>',
    ]
    for level in (0, 0.5, 1):
        parts += [
            f'<path d="M{_LEFT} {y(level)}h{_WIDTH}" stroke="currentColor" opacity=".2"/>',
            f'<text x="{_LEFT - 6}" y="{y(level)}" dy="4" text-anchor="end">{level:.0%}</text>',
        ]
    step = 1 if last < 10 else 5 if last < 50 else 20 * (1 + last // 240)
    for number in range(0, last + 1, step):
        parts.append(
            f'<text x="{x(number)}" y="{y(0)}" dy="16" text-anchor="middle">{number}</text>'
        )
    for mistake in reversed(mistakes):
        at = f'cx="{x(mistake.number)}" cy="{y(chances[mistake.number])}"'
        about = f"<title>Move {mistake.number} cost {in_points(mistake.cost)}</title>"
        parts.append(f'<circle {at} r="{_radius(mistake):.1f}" fill="{_RED}">{about}</circle>')
    width, height = _LEFT + _WIDTH + 16, _TOP + _HEIGHT + 22
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" style="max-width:100%;height:auto" '
        f'role="img" aria-label="{_TITLE}" font-size="11" fill="currentColor">'
        f"{''.join(parts)}</svg>"
    )


def _radius(mistake: Mistake) -> float:
    return 2 + min(20 * mistake.cost, 3)


def plot(chances: Sequence[float], mistakes: Sequence[Mistake], ax: Axes | None) -> Axes:
    require("experiments", "matplotlib")
    from matplotlib import pyplot, ticker

    if ax is None:
        _, ax = pyplot.subplots(figsize=(6.4, 2.6), layout="constrained")
    ax.fill_between(range(len(chances)), chances, color=_GREEN, alpha=0.2, linewidth=0)
    ax.plot(chances, color=_GREEN)
    numbers = [mistake.number for mistake in mistakes]
    sizes = [2 * _radius(mistake) ** 2 for mistake in mistakes]
    ax.scatter(numbers, [chances[n] for n in numbers], sizes, _RED, zorder=3, clip_on=False)
    ax.axhline(0.5, color="grey", linestyle="--", linewidth=0.6)
    ax.set(xlim=(0, max(len(chances) - 1, 1)), ylim=(0, 1.02), xlabel="Move")
    ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_title(_TITLE, loc="left", fontsize="medium")
    return ax
