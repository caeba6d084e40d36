"""The networks on disk, as `training/` writes them. Each is read when first used.

A file is one line of JSON and then 16-bit numbers, compressed with zlib: all the low bytes, and
then all the high ones, which packs better. No file depends on another. The line has each game's
calibration and a hash of the inputs, so a file that does not fit the code is refused.
"""

from __future__ import annotations

import ctypes
import hashlib
import json
import sys
import zlib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ..engine.deal import deal
from ..engine.family import GAMES
from ..engine.moves import DRAW
from ..engine.near_games import nearest_game
from ..engine.referee import referee_for
from ..engine.rules import FAMILY, Rules
from .core import inputs, network
from .core.network import Evaluation, Network
from .core.records import Block
from .packing import pack, pack_rules

VERSION = 4
# Each network, and the games that it is trained on.
NETWORKS = {
    name: tuple(game.name for game in GAMES.values() if game.network == name and game.is_trained)
    for name in dict.fromkeys(game.network for game in GAMES.values())
}
_NUMBERS = ctypes.sizeof(Network) // 2
_LOW, _HIGH = (0, 1) if sys.byteorder == "little" else (1, 0)


class WeightsError(RuntimeError):
    """A weight file does not fit this code."""


class Weights(NamedTuple):
    network: Network
    # For each game, what turns the network's scores into chances.
    calibration: dict[str, dict[str, list[float]]]


def network_for(rules: Rules) -> str:
    """House rules get that of the nearest named game."""
    return nearest_game(rules).game.network


def weights_for(rules: Rules) -> Weights:
    return shipped(network_for(rules))


def calibration_for(rules: Rules) -> dict[str, list[float]]:
    """Of the nearest named game. Weights that are still in training have none."""
    return weights_for(rules).calibration.get(nearest_game(rules).game.name, {})


@cache
def shipped(name: str) -> Weights:
    return decode(name, files(__package__).joinpath(f"weights/{name}.bin").read_bytes())


@cache
def kernel_digest() -> str:
    """It changes with the compiled kernel, and with any network or calibration."""
    names = ["kernel.wasm", *(f"weights/{name}.bin" for name in NETWORKS)]
    content = b"".join(files(__package__).joinpath(name).read_bytes() for name in names)
    return hashlib.sha256(content).hexdigest()[:16]


def encode(name: str, weights: Weights) -> bytes:
    header = {"version": VERSION, "layout": layout_hash(name), "calibration": weights.calibration}
    content = bytes(weights.network)
    low, packer = content[_LOW::2], zlib.compressobj(9, strategy=zlib.Z_RLE)
    packed = packer.compress(low + _flipped(content[_HIGH::2], low)) + packer.flush()
    return json.dumps(header).encode() + b"\n" + packed


def decode(name: str, content: bytes) -> Weights:
    line, _, packed = content.partition(b"\n")
    advice = "Install the package again or, after changing a feature, train the networks again"
    try:
        header = json.loads(line)
        for field, wanted in (("version", VERSION), ("layout", layout_hash(name))):
            if header[field] != wanted:
                found = f"{field} {header[field]}, and this code needs {wanted}"
                raise WeightsError(f"The {name} weights have {found}. {advice}")
        halves, whole = zlib.decompress(packed), bytearray(2 * _NUMBERS)
        low = whole[_LOW::2] = halves[:_NUMBERS]
        whole[_HIGH::2] = _flipped(halves[_NUMBERS:], low)
        return Weights(Network.from_buffer(whole), header["calibration"])
    except (ValueError, LookupError, OverflowError, TypeError, zlib.error) as error:
        raise WeightsError(f"The {name} weights are damaged ({error}). {advice}") from None


def layout_hash(name: str) -> str:
    """Of the inputs and the layers, and of some positions' features.

    The last part tells when a feature has changed its meaning but not its size.
    """
    blocks = [(it.first, it.shape) for it in vars(inputs).values() if isinstance(it, Block)]
    layers = network.WIDE, network.NARROW, network.UNIT_SHIFT, network.WEIGHT_SHIFT
    shown = [_features_shown(FAMILY[game]) for game in NETWORKS[name]]
    return hashlib.sha256(repr((blocks, layers, shown)).encode()).hexdigest()[:16]


def _flipped(high: bytes, low: bytes) -> bytes:
    """High bytes, inverted where the low byte is negative. Those of small numbers become zeros."""
    signs = low.translate(bytes(128) + b"\xff" * 128)
    flipped = int.from_bytes(high, "big") ^ int.from_bytes(signs, "big")
    return flipped.to_bytes(len(high), "big")


def _features_shown(rules: Rules) -> list[list[int]]:
    shown, piles, evaluation = [], deal(rules, 1), Evaluation()
    referee, found = referee_for(rules, piles.base.rank), evaluation.features
    packed_rules = pack_rules(referee, piles.base.rank, fair=True)
    for number in range(1, 81):
        piles = referee.apply(piles, referee.legal_moves(piles)[0] if number % 2 else DRAW)
        if number % 20 == 0:
            network.find_features(pack(piles), packed_rules, evaluation)
            for owner, count in enumerate(found.count[:]):
                shown.append(sorted(found.inputs[owner][:count]))
    return shown
