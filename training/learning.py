"""The network in floating point, and its steps of learning. JAX gives the slopes, and Optax steps.

Only the first layer's sums, and their transpose, are written out here. A table has 400 of 17,000
inputs, and JAX's own gather and scatter take ten times as long.
"""

from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from quadrangle_widget.kernel.core.cards import SUITS
from quadrangle_widget.kernel.core.inputs import INPUTS, OWNERS
from quadrangle_widget.kernel.core.network import NARROW, UNIT_SHIFT, WEIGHT_SHIFT, WIDE, Network

from .compiled import compiled
from .self_play import Examples

Floats = NDArray[np.float32]

PAIRS_A_STEP = 1024
# How much more an error in the difference within a pair counts than an error in either.
CONTRAST = 4.0
# The floor under Adam's divisor keeps a row that is seldom seen from leaping when it is.
_ADAM = optax.scale_by_adam(b2=0.999, eps=2e-5)
# The first layer is stored in steps of two units. That costs no strength, and packs smaller.
_GRAIN = 2


class Layers(NamedTuple):
    """The fields of the kernel's `Network`, in their order."""

    first: Any
    second: Any
    second_bias: Any
    output: Any
    direct: Any


_SHAPES = Layers((INPUTS, WIDE), (NARROW, WIDE), (NARROW,), (NARROW,), (WIDE,))
_SHIFTS = Layers(UNIT_SHIFT, WEIGHT_SHIFT, UNIT_SHIFT, WEIGHT_SHIFT, WEIGHT_SHIFT)
_SPREADS = Layers(0.003, 0.04, 0.04, 0.1, 0.05)


def random_layers(random: np.random.Generator) -> Layers:
    drawn = (random.normal(0, *pair) for pair in zip(_SPREADS, _SHAPES, strict=True))
    return Layers(*(layer.astype(np.float32) for layer in drawn))


def layers_of(network: Network) -> Layers:
    whole = (np.array(getattr(network, name), np.float32) for name in Layers._fields)
    return Layers(*(layer / (1 << shift) for layer, shift in zip(whole, _SHIFTS, strict=True)))


def with_every_unit_in_use(layers: Layers, random: np.random.Generator) -> Layers:
    """A unit of zeros, as a widened layer has, would never learn. Each gets half of a busy one."""
    first, second, direct = map(np.array, (layers.first, layers.second, layers.direct))
    idle, busiest = np.flatnonzero(~first.any(0)), np.argsort(-abs(second).sum(0))
    for unit, twin in zip(idle, busiest, strict=False):
        first[:, unit] = first[:, twin]
        for layer in (second.T, direct):
            share = layer[twin] / 2 + random.normal(0, layer.std() / 2, layer[twin].shape)
            layer[unit], layer[twin] = share, layer[twin] - share
    return layers._replace(first=first, second=second, direct=direct)


def network_of(layers: Layers) -> Network:
    scaled = [np.ravel(layer) * (1 << shift) for layer, shift in zip(layers, _SHIFTS, strict=True)]
    scaled[0] = np.rint(scaled[0] / _GRAIN) * _GRAIN
    return Network.from_buffer(np.rint(np.concatenate(scaled)).astype(np.int16))


def scores_from(layers: Layers, sums: Any) -> Any:
    """As the kernel's `evaluate`, from each owner's sum of rows."""
    levels = jax.nn.relu(sums[..., :SUITS, :] + sums[..., SUITS:, :]).sum(-2)
    narrow = jax.nn.relu(levels @ layers.second.T + layers.second_bias)
    return levels @ layers.direct + narrow @ layers.output


def _loss(layers: Layers, sums: Any, targets: Any, is_paired: Any, is_relative: bool) -> Any:
    scores = scores_from(layers, sums)
    chances = jax.nn.sigmoid(scores)
    each = optax.sigmoid_binary_cross_entropy(scores, targets)
    # Divided by the variance, a squared error has the slope that a cross-entropy has.
    fixed = jax.lax.stop_gradient(chances)
    variance = (fixed * (1 - fixed)).mean(-1) + 0.002
    gap = jnp.diff(targets - chances)[:, 0]
    paired = each.mean(-1) + CONTRAST * gap**2 / (2 * variance)
    weight = 0.3 / (fixed[:, 0] + 0.03) if is_relative else 1
    return (weight * jnp.where(is_paired, paired, each[:, 0])).mean()


_slopes = jax.jit(jax.grad(_loss, (0, 1)), static_argnums=4)


@partial(jax.jit, donate_argnums=(0, 1))
def _step(layers: Layers, moments: Any, slopes: Layers, rate: float) -> tuple[Layers, Any]:
    steps, moments = _ADAM.update(slopes, moments)
    return jax.tree.map(lambda layer, step: layer - rate * step, layers, steps), moments


@compiled
def add_up(first: Floats, tables: NDArray[np.uint16], sums: Floats) -> None:
    """Each owner's sum of rows, for each table."""
    for table in range(len(tables)):
        start = OWNERS
        for owner in range(OWNERS):
            total = sums[table, owner]
            total[:] = 0
            for index in range(start, tables[table, owner]):
                row = first[tables[table, index]]
                for unit in range(len(row)):
                    total[unit] += row[unit]
            start = tables[table, owner]


@compiled
def _hand_back(at_sums: Floats, tables: NDArray[np.uint16], at_first: Floats) -> None:
    """From the slopes at the sums to those at the rows."""
    at_first[:] = 0
    for table in range(len(tables)):
        start = OWNERS
        for owner in range(OWNERS):
            slope = at_sums[table, owner]
            for index in range(start, tables[table, owner]):
                row = at_first[tables[table, index]]
                for unit in range(len(row)):
                    row[unit] += slope[unit]
            start = tables[table, owner]


class Learner:
    """`average` follows the layers at a distance, and so has less of their noise. It plays."""

    def __init__(self, layers: Layers) -> None:
        self.average, self._layers = layers, jax.tree.map(jnp.array, layers)
        self._moments = _ADAM.init(self._layers)
        self._sums = np.zeros((2 * PAIRS_A_STEP, OWNERS, WIDE), np.float32)
        self._at_first = np.zeros(_SHAPES.first, np.float32)

    def learn(self, batch: Examples, rate: float, *, is_relative: bool) -> None:
        tables = batch.tables.reshape(2 * PAIRS_A_STEP, -1)
        add_up(np.asarray(self._layers.first), tables, self._sums)
        sums = self._sums.reshape(PAIRS_A_STEP, 2, OWNERS, WIDE)
        later = self._layers._replace(first=None)
        slopes, at_sums = _slopes(later, sums, batch.targets, batch.is_paired, is_relative)
        _hand_back(np.asarray(at_sums).reshape(self._sums.shape), tables, self._at_first)
        slopes = slopes._replace(first=self._at_first)
        self._layers, self._moments = _step(self._layers, self._moments, slopes, rate)
        # JAX may still be reading the buffers, which the next call writes.
        self._layers.first.block_until_ready()

    def move_average(self, share: float) -> None:
        pairs = zip(self.average, map(np.asarray, self._layers), strict=True)
        self.average = Layers(*(old + np.float32(share) * (new - old) for old, new in pairs))

    def arrays(self) -> list[NDArray[Any]]:
        """All that it knows, for a checkpoint."""
        return list(map(np.array, jax.tree.leaves((self.average, self._layers, self._moments))))

    def restore(self, arrays: list[NDArray[Any]]) -> None:
        shape = jax.tree.structure((self.average, self._layers, self._moments))
        self.average, *rest = jax.tree.unflatten(shape, arrays)
        self._layers, self._moments = jax.tree.map(jnp.array, rest)
