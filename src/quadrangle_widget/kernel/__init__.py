"""The search kernel, which plays any `Rules`. The rest of the package uses only these names.

It is the one place that restates what a move does, for speed; tests hold it to the referee.
"""

from .backends.choice import has_fallen_back
from .backends.machine import KernelError
from .graph import Graph, Stage, dominant_bank, stage_of
from .outcome import Outcome
from .packing import cycles, has_short_cuts
from .stuck import MOVES_FOR_A_PROOF, is_stuck
from .weight_files import calibration_for, kernel_digest
from .win_search import WinSearch

__all__ = [
    "MOVES_FOR_A_PROOF",
    "Graph",
    "KernelError",
    "Outcome",
    "Stage",
    "WinSearch",
    "calibration_for",
    "cycles",
    "dominant_bank",
    "has_fallen_back",
    "has_short_cuts",
    "is_stuck",
    "kernel_digest",
    "stage_of",
]
