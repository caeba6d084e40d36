"""A result's summary, as a notebook shows it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def as_text(summary: pd.DataFrame) -> str:
    return summary.round(3).to_string()


def as_html(summary: pd.DataFrame) -> str:
    # Or a notebook would set what lies between two dollar signs in a label as mathematics.
    return summary.round(3).to_html(classes="tex2jax_ignore mathjax_ignore")
