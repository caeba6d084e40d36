"""The network in floating point, and one step of learning: Adagrad, with one rate for each row."""

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from quadrangle_widget.kernel.core.inputs import INPUTS
from quadrangle_widget.kernel.core.network import (
    NARROW,
    UNIT_SHIFT,
    WEIGHT_SHIFT,
    WIDE,
    Network,
)

# How much more an error in the difference within a pair counts than an error in either.
CONTRAST = np.float32(4)
# The later layers see every example, and so learn at this share of the rate.
DENSE = np.float32(0.3)
# A row's step shrinks with the squares of its past slopes. They start high, so that a rare row
# does not leap, and they fade over this many examples, as the targets keep changing.
LEAST_SQUARES, MEMORY = 10, 5_000_000

jit = numba.njit(nogil=True, fastmath=True, error_model="numpy", _nrt=False, forceinline=True)
f32 = np.float32


@intrinsic(prefer_literal=True)
def add_row(typing_context, to, to_row, source, source_row, times, width):
    """`to[to_row] += times * source[source_row]`, in vector instructions."""

    def generate(context, builder, signature, arguments):
        vector = ir.VectorType(ir.FloatType(), width.literal_value)

        def row(index):
            array = context.make_array(signature.args[index])(context, builder, arguments[index])
            start = builder.mul(arguments[index + 1], ir.IntType(64)(vector.count))
            return builder.bitcast(builder.gep(array.data, [start]), vector.as_pointer())

        lanes = ir.Constant(ir.VectorType(ir.IntType(32), vector.count), None)
        one = builder.insert_element(ir.Constant(vector, None), arguments[4], ir.IntType(32)(0))
        product = builder.fmul(
            builder.shuffle_vector(one, one, lanes), builder.load(row(2), align=4)
        )
        builder.store(builder.fadd(builder.load(row(0), align=4), product), row(0), align=4)

    return numba.void(to, numba.int64, source, numba.int64, numba.float32, width), generate


def aligned(values):
    """A copy that starts on a cache line, which makes rows much quicker."""
    room = np.zeros(values.size + 64, f32)
    copy = room[-room.ctypes.data % 64 // room.itemsize :][: values.size].reshape(values.shape)
    copy[:] = values
    return copy


@jit
def forward(network, example, sums, wide, narrow):
    first, second, output, direct = network
    start = 5
    for owner in range(5):
        for unit in range(WIDE):
            sums[owner, unit] = 0
        for index in range(start, example[owner]):
            add_row(sums, owner, first, example[index], 1, WIDE)
        start = example[owner]
    for unit in range(WIDE):
        wide[unit] = 0
    for suit in range(4):
        add_row(sums, suit, sums, 4, 1, WIDE)
        for unit in range(WIDE):
            wide[unit] += max(sums[suit, unit], f32(0))
    for other in range(NARROW):
        narrow[other] = second[WIDE, other]
    score = f32(0)
    for unit in range(WIDE):
        score += wide[unit] * direct[0, unit]
        add_row(narrow, 0, second, unit, wide[unit], NARROW)
    for other in range(NARROW):
        narrow[other] = max(narrow[other], f32(0))
        score += narrow[other] * output[0, other]
    return f32(1) / (f32(1) + np.exp(-score))


@jit
def mean_square(values):
    total = f32(0)
    for index in range(len(values)):
        total += values[index] * values[index]
    return total / f32(len(values))


@jit
def step_of(squares, row, size, error, rate):
    squares[row] += size * error * error
    return rate * error / np.sqrt(squares[row])


@jit
def backward(network, squares, example, sums, wide, narrow, error, rate, to_wide, to_narrow):
    first, second, output, direct = network
    for other in range(NARROW):
        to_narrow[other] = output[0, other] if narrow[other] > 0 else 0
    size, slow = mean_square(to_narrow), rate * DENSE
    for unit in range(WIDE):
        slope = direct[0, unit]
        for other in range(NARROW):
            slope += second[unit, other] * to_narrow[other]
        to_wide[unit] = slope
        step = step_of(squares[1], unit, size, error * wide[unit], slow)
        add_row(second, unit, to_narrow, 0, step, NARROW)
    add_row(second, WIDE, to_narrow, 0, step_of(squares[1], WIDE, size, error, slow), NARROW)
    add_row(output, 0, narrow, 0, step_of(squares[2], 0, mean_square(narrow), error, slow), NARROW)
    add_row(direct, 0, wide, 0, step_of(squares[3], 0, mean_square(wide), error, slow), WIDE)
    # Each owner's sums give way to the slope at them.
    for unit in range(WIDE):
        sums[4, unit] = 0
    for suit in range(4):
        for unit in range(WIDE):
            sums[suit, unit] = to_wide[unit] if sums[suit, unit] > 0 else 0
        add_row(sums, 4, sums, suit, 1, WIDE)
    start = 5
    for owner in range(5):
        size = mean_square(sums[owner])
        for index in range(start, example[owner]):
            row = example[index]
            add_row(first, row, sums, owner, step_of(squares[0], row, size, error, rate), WIDE)
        start = example[owner]


@jit
def learn_from(network, squares, examples, targets, picks, rate, relative, scratch):
    sums, wide, narrow, to_wide, to_narrow, errors = scratch
    for pick in picks:
        sides = 2 if examples[pick, 1, 4] else 1
        mean = f32(0)
        for side in range(sides):
            chance = forward(network, examples[pick, side], sums[side], wide[side], narrow[side])
            errors[side] = targets[pick, side] - chance
            mean += chance / f32(sides)
        for side in range(sides):
            error = errors[side]
            if sides == 2:
                error = f32(0.5) * error + CONTRAST * (error - errors[1 - side])
            if relative:
                error = max(f32(-2), min(error * f32(0.3) / (mean + f32(0.001)), f32(2)))
            state = sums[side], wide[side], narrow[side]
            backward(
                network, squares, examples[pick, side], *state, error, rate, to_wide, to_narrow
            )


class Learner:
    """The layers are: a row for each input, the second with its bias last, and the two outputs."""

    def __init__(self, random):
        shapes = (INPUTS, WIDE), (WIDE + 1, NARROW), (1, NARROW), (1, WIDE)
        spreads = 0.003, 0.04, 0.1, 0.05
        self.layers = tuple(map(aligned, map(random.normal, [0] * 4, spreads, shapes)))
        self.squares = tuple(np.full(len(layer), LEAST_SQUARES, f32) for layer in self.layers)
        shapes = (2, 5, WIDE), (2, WIDE), (2, NARROW), WIDE, NARROW, 2
        self.scratch = tuple(aligned(np.zeros(shape)) for shape in shapes)

    def start_from(self, network):
        numbers = np.frombuffer(bytes(network), np.int16)
        for part, shift in self._parts():
            part[:] = np.reshape(numbers[: part.size], part.shape) / (1 << shift)
            numbers = numbers[part.size :]

    def learn(self, examples, targets, picks, rate, relative):
        """If `relative`, an error counts against the chance, so that 1% is told from 2%."""
        lesson = examples, targets, picks, f32(rate), relative
        learn_from(self.layers, self.squares, *lesson, self.scratch)
        for squares in self.squares:
            squares += (LEAST_SQUARES - squares) * f32(len(picks) / MEMORY)

    def as_network(self):
        """In the order and the units of the kernel's record."""
        scaled = [part.ravel() * (1 << shift) for part, shift in self._parts()]
        return Network.from_buffer(np.rint(np.concatenate(scaled)).astype(np.int16))

    def _parts(self):
        first, second, output, direct = self.layers
        shifts = UNIT_SHIFT, WEIGHT_SHIFT, UNIT_SHIFT, WEIGHT_SHIFT, WEIGHT_SHIFT
        return zip((first, second[:-1].T, second[-1], output, direct), shifts, strict=True)
