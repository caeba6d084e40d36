"""Learned weights on disk, as `training/train.py` writes them.

A file is one line of JSON and then 16-bit numbers, low byte first, compressed with zlib.
"""

from __future__ import annotations

import hashlib
import json
import struct
import zlib
from array import array
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from ...engine.deal import deal
from ...engine.moves import DRAW
from ...engine.referee import referee_for
from ...engine.rules import FAMILY
from . import layout as L
from .features import mark_features
from .inputs import mark_inputs
from .packing import pack

VERSION = 1
# The network, and two sums of features for the solver: one learned blind to the stock's order.
Name = Literal["network", "sighted", "blind"]


class WeightsError(RuntimeError):
    """A weight file does not fit this code."""


class Weights(NamedTuple):
    numbers: array[int]
    # What turns the network's scores into chances.
    calibration: dict[str, list[float]]


@cache
def shipped(name: Name) -> Weights:
    return decode(name, files(__package__).joinpath(f"weights/{name}.bin").read_bytes())


def encode(name: Name, weights: Weights) -> bytes:
    header = {"version": VERSION, "layout": layout_hash(name), "calibration": weights.calibration}
    numbers = struct.pack(f"<{_size(name)}h", *weights.numbers)
    return json.dumps(header).encode() + b"\n" + zlib.compress(numbers, 9)


def decode(name: Name, content: bytes) -> Weights:
    line, _, numbers = content.partition(b"\n")
    advice = "Install the package again or, after changing a feature, run training/train.py"
    try:
        header = json.loads(line)
        for field, wanted in (("version", VERSION), ("layout", layout_hash(name))):
            if header[field] != wanted:
                found = f"{field} {header[field]}, and this code needs {wanted}"
                raise WeightsError(f"The {name} weights have {found}. {advice}")
        unpacked = struct.unpack(f"<{_size(name)}h", zlib.decompress(numbers))
        return Weights(array("h" if name == "network" else "i", unpacked), header["calibration"])
    except (ValueError, LookupError, TypeError, zlib.error, struct.error) as error:
        raise WeightsError(f"The {name} weights are damaged ({error}). {advice}") from None


def layout_hash(name: Name) -> str:
    """Of where each table lies, and of the features that some fixed positions show.

    The second part tells when a feature has changed its meaning but not its size.
    """
    prefixes = ("W_", "N_", "WIDE", "NARROW", "UNIT_", "WEIGHT_") if name == "network" else "W_"
    tables = sorted(item for item in vars(L).items() if item[0].startswith(prefixes))
    shown = _features_shown(network=name == "network")
    return hashlib.sha256(repr((tables, shown)).encode()).hexdigest()[:16]


def _features_shown(*, network: bool) -> list[Sequence[int]]:
    shown: list[Sequence[int]] = []
    for rules in (FAMILY["quadrangle"], FAMILY["corona"]):
        piles = deal(rules, 1)
        referee = referee_for(rules, piles.base.rank)
        for number in range(1, 61):
            piles = referee.apply(piles, referee.legal_moves(piles)[0] if number % 2 else DRAW)
            if number % 20 == 0:
                cells, work = pack(referee, piles, fair=network)
                end = (mark_inputs if network else mark_features)(cells, 0, work)
                marks = work[L.MARKS : end]
                shown.append(sorted(mark + 64 * work[L.PAIR + (mark & 63)] for mark in marks))
    return shown


def _size(name: Name) -> int:
    return L.NETWORK if name == "network" else L.STAGE * L.STAGES
