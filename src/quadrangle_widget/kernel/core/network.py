"""The network that evaluates a state. Its score is the log of the odds of winning.

Each input has a row of weights. The rows of a suit's features and of the whole state's are summed
and cut off at zero. The four suits share their weights, so their results are simply added, and one
more layer gives the score. All of it is whole numbers, so every back end agrees exactly.
"""

from __future__ import annotations

from .cards import SUITS
from .features import add_features
from .inputs import INPUTS, NO_SUIT, OWNERS, Features
from .mixed_features import Kinds, add_mixed_features, place_kinds
from .places import Places, find_places
from .playout import Playout, add_playout_features
from .records import Int16, Record, array, grid, one, record
from .relaxation import Relaxation, add_relaxation_features
from .state import PackedRules, State
from .vectors import add, add_positive, dot, sum_rows

WIDE, NARROW = 64, 32  # the units of the two layers
UNIT_SHIFT = 8  # inputs' weights, biases and sums are in 256ths
WEIGHT_SHIFT = 11  # the other weights are in 2,048ths
SCORE_SHIFT = 10  # and a score is in 1,024ths


@record
class Network(Record):
    first = grid(Int16, INPUTS, WIDE)
    second = grid(Int16, NARROW, WIDE)
    second_bias = array(Int16, NARROW)
    output = array(Int16, NARROW)
    direct = array(Int16, WIDE)  # from the first layer straight to the output


@record
class Evaluation(Record):
    """What is worked out on the way to a score."""

    sums = grid(Int16, OWNERS, WIDE)
    levels = array(Int16, WIDE)
    features = one(Features)
    places = one(Places)
    kinds = one(Kinds)
    relaxation = one(Relaxation)
    playout = one(Playout)


def find_features(state: State, rules: PackedRules, evaluation: Evaluation) -> None:
    places, features = evaluation.places, evaluation.features
    for owner in range(OWNERS):
        features.count[owner] = 0
    find_places(state, rules, places)
    if rules.mixed:
        place_kinds(rules, places, evaluation.kinds)
        add_mixed_features(state, rules, places, evaluation.kinds, features)
    add_features(state, rules, places, features)
    add_relaxation_features(state, rules, places, evaluation.relaxation, features)
    add_playout_features(state, rules, evaluation.playout, features)


def evaluate(state: State, rules: PackedRules, network: Network, evaluation: Evaluation) -> int:
    find_features(state, rules, evaluation)
    features, sums, levels = evaluation.features, evaluation.sums, evaluation.levels
    for owner in range(OWNERS):
        sum_rows(sums[owner], network.first, features.inputs[owner], features.count[owner])
    for unit in range(WIDE):
        levels[unit] = 0
    for suit in range(SUITS):
        add(sums[suit], sums[NO_SUIT])
        add_positive(levels, sums[suit])
    total = dot(levels, network.direct)
    for unit in range(NARROW):
        level = (dot(levels, network.second[unit]) >> WEIGHT_SHIFT) + network.second_bias[unit]
        total += max(level, 0) * network.output[unit]
    return total >> (UNIT_SHIFT + WEIGHT_SHIFT - SCORE_SHIFT)
