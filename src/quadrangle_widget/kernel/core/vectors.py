"""Arithmetic on whole rows of 16-bit numbers. The build puts vector instructions in its place.

Results wrap round as those instructions do, though a trained network's sums stay far from that.
"""

from __future__ import annotations

from ctypes import c_int32
from operator import mul
from typing import cast

from .records import Array


def sum_rows(total: Array[int], rows: Array[Array[int]], chosen: Array[int], count: int) -> None:
    """Set `total` to the sum of the rows that the first `count` of `chosen` name."""
    numbers, width = memoryview(cast(bytes, rows)).cast("B").cast("h"), len(total)
    addends = [numbers[row * width : (row + 1) * width] for row in chosen[:count]]
    total[:] = [*map(sum, zip([0] * width, *addends, strict=True))]


def add_positive(total: Array[int], values: Array[int]) -> None:
    """Add each of the values that is above zero."""
    total[:] = [so_far + max(value, 0) for so_far, value in zip(total[:], values[:], strict=True)]


def add(total: Array[int], values: Array[int]) -> None:
    total[:] = [so_far + value for so_far, value in zip(total[:], values[:], strict=True)]


def dot(values: Array[int], weights: Array[int]) -> int:
    return c_int32(sum(map(mul, values[:], weights[:]))).value
