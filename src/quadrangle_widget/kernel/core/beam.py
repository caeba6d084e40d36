"""The search for a win: best first within each layer (a count of cards turned), layer by layer.

Each sweep through the layers is wider than the last. No node is ever dropped, so running out
of them proves that the listed moves hold no win.
"""

from __future__ import annotations

from .cards import CARDS, face_of
from .count import plain_count, work_in_column, work_in_rest
from .keys import KEY_BITS, KEY_MASK, pile_key, rest_key, same_rest
from .moves import MOST_MOVES, list_moves
from .network import evaluate
from .play import play, rewind
from .records import Int32, Record, array, copy, grid, one, record
from .search import (
    EXHAUSTED,
    FULL,
    NO_NODE,
    PAUSED,
    WON,
    Node,
    Search,
    forget_nodes,
    store_next,
    transposition_of,
)
from .state import WASTE, State, hidden_cards, is_won

ROOT = 1
_LAYERS = CARDS + 1
_FIRST_WIDTH, _GREATEST_WIDTH = 4, 1 << 24
# With every card turned there is the whole end of the game to find.
_TURNS_OF_THE_LAST_LAYER = 8
# A layer's queue is a stack of nodes for each range of scores. Most scores are below zero.
_BUCKETS, _BUCKET_SHIFT = 2048, 5
_BUCKET_OF_ZERO = _BUCKETS * 3 // 4
_WASTE_SLOTS, _TOP_BITS = 1 << 16, 17
_SHARE_SHIFT, _NOISE_BITS = 4, 8
_SHARE_OF_THE_COUNT_ALONE = 8


@record
class BeamNode(Node):
    move = one(Int32)  # from its parent
    next_in_bucket = one(Int32)
    rest_key = one(Int32)
    plain_count = one(Int32)
    demoted = one(Int32)  # by this many buckets, for its lack of novelty


@record
class Scoring(Record):
    """What a node's score is made of."""

    network = one(Int32)  # sixteenths of the network's score
    plain_count = one(Int32)  # times the plain count
    noise = one(Int32)  # up to this much, by its key
    # Less this, for each doubling of the nodes with its waste. States that differ only by a
    # shuffle score alike, and would take all of a layer's turns.
    penalty = one(Int32)
    # And less this, for each doubling of the expanded nodes that had the rarest of its piles' tops.
    # So a line that brings up something new gets its turn, though others score better.
    novelty = one(Int32)


@record
class Sweep(Record):
    layer = one(Int32)
    last_layer = one(Int32)
    width = one(Int32)  # how many nodes of each layer it expands
    quota = one(Int32)  # and how many more of this layer


@record
class Beam(Search):
    scoring = one(Scoring)
    sweep = one(Sweep)
    best_bucket = array(Int32, _LAYERS)
    buckets = grid(Int32, _LAYERS, _BUCKETS)
    nodes_by_waste = array(Int32, _WASTE_SLOTS)
    expanded_by_top = array(Int32, 1 << _TOP_BITS)
    slots = array(Int32, 1 << 22)
    nodes = array(BeamNode, 0)


def begin(beam: Beam) -> int:
    """Drop every node, and queue the start. `spent` stays as it is."""
    root, sweep = beam.nodes[ROOT], beam.sweep
    copy(beam.start, root.state)
    rewind(root.state, beam.rules)
    root.parent, root.key = NO_NODE, 0
    root.rest_key, root.plain_count = rest_key(root.state), plain_count(root.state, beam.rules)
    sweep.layer, sweep.last_layer = 0, hidden_cards(root.state)
    sweep.width = sweep.quota = _FIRST_WIDTH
    # The first search has new memory, which is zeros and is best left untouched.
    if beam.stored:
        for layer in range(sweep.last_layer + 1):
            beam.best_bucket[layer] = 0
            for bucket in range(_BUCKETS):
                beam.buckets[layer][bucket] = NO_NODE
        for slot in range(_WASTE_SLOTS):
            beam.nodes_by_waste[slot] = 0
        for slot in range(1 << _TOP_BITS):
            beam.expanded_by_top[slot] = 0
    beam.best, beam.waiting = ROOT, 0
    forget_nodes(beam, beam.slots)
    _store_and_enqueue(beam)
    return ROOT


def go_on(beam: Beam, moves: int, room: int) -> int:
    """Try about this many more moves with at most `room` nodes, and say why it stopped."""
    sweep, budget = beam.sweep, beam.spent + moves
    while not is_won(beam.nodes[beam.best].state):
        if beam.waiting == 0:
            return EXHAUSTED
        if beam.spent >= budget:
            return PAUSED
        if beam.stored + MOST_MOVES >= room:
            return FULL
        parent = _dequeue(beam) if sweep.quota else NO_NODE
        if parent == NO_NODE:
            _next_layer(sweep)
        elif not beam.scoring.novelty or _keeps_its_turn(beam, parent):
            sweep.quota -= 1
            _expand(beam, parent)
    return WON


def _next_layer(sweep: Sweep) -> None:
    sweep.layer += 1
    if sweep.layer > sweep.last_layer:
        sweep.layer = 0
        sweep.width = min(2 * sweep.width, _GREATEST_WIDTH)
    sweep.quota = sweep.width * (_TURNS_OF_THE_LAST_LAYER if sweep.layer == sweep.last_layer else 1)


def _expand(beam: Beam, parent: int) -> None:
    before, listed = beam.nodes[parent], beam.listed
    list_moves(before.state, beam.rules, beam.pruning, listed)
    for index in range(listed.count):
        node = beam.nodes[beam.stored + 1]
        node.parent, node.move = parent, listed.moves[index]
        copy(before.state, node.state)
        play(node.state, beam.rules, node.move)
        rewind(node.state, beam.rules)
        _update_key(beam, node, before)
        beam.spent += 1
        if transposition_of(beam, beam.slots, beam.nodes, node) == NO_NODE:
            _update_count(beam, node, before)
            _store_and_enqueue(beam)
            if is_won(node.state):
                beam.best = beam.stored
                return


def _update_key(beam: Beam, node: BeamNode, before: BeamNode) -> None:
    """A move changes no column without changing its top card."""
    state = node.state
    node.rest_key = before.rest_key if same_rest(state, before.state) else rest_key(state)
    key = before.key + node.rest_key - before.rest_key
    for column in range(beam.rules.columns):
        if state.top[column] != before.state.top[column]:
            key += pile_key(state, column) - pile_key(before.state, column)
    node.key = key & KEY_MASK


def _update_count(beam: Beam, node: BeamNode, before: BeamNode) -> None:
    state, rules, count = node.state, beam.rules, before.plain_count
    if not same_rest(state, before.state):
        count += work_in_rest(before.state, rules) - work_in_rest(state, rules)
    for column in range(rules.columns):
        if state.top[column] != before.state.top[column]:
            count += work_in_column(before.state, rules, column)
            count -= work_in_column(state, rules, column)
    node.plain_count = count


def _store_and_enqueue(beam: Beam) -> None:
    store_next(beam, beam.slots, beam.nodes)
    node = beam.nodes[beam.stored]
    layer = beam.sweep.last_layer - hidden_cards(node.state)
    node.demoted = 0
    _enqueue(beam, beam.stored, layer, (_score(beam, node) >> _BUCKET_SHIFT) + _BUCKET_OF_ZERO)


def _enqueue(beam: Beam, number: int, layer: int, wanted: int) -> None:
    bucket, buckets = max(0, min(wanted, _BUCKETS - 1)), beam.buckets[layer]
    beam.nodes[number].next_in_bucket, buckets[bucket] = buckets[bucket], number
    beam.best_bucket[layer] = max(beam.best_bucket[layer], bucket)
    beam.waiting += 1


def _score(beam: Beam, node: BeamNode) -> int:
    scoring = beam.scoring
    # The network has only ever seen states with a hidden card.
    if scoring.network and hidden_cards(node.state):
        score = evaluate(node.state, beam.rules, beam.network, beam.evaluation)
        score = (score * scoring.network >> _SHARE_SHIFT) + node.plain_count * scoring.plain_count
    else:
        score = node.plain_count * _SHARE_OF_THE_COUNT_ALONE if scoring.plain_count else 0
    score += (node.key >> KEY_BITS - _NOISE_BITS) * scoring.noise >> _NOISE_BITS
    if scoring.penalty:
        slot = (node.rest_key * 40503 >> 7) & (_WASTE_SLOTS - 1)
        score -= scoring.penalty * beam.nodes_by_waste[slot].bit_length()
        beam.nodes_by_waste[slot] += 1
    return score


def _dequeue(beam: Beam) -> int:
    """The best waiting node of the sweep's layer, or NO_NODE."""
    layer = beam.sweep.layer
    buckets, bucket = beam.buckets[layer], beam.best_bucket[layer]
    while bucket and buckets[bucket] == NO_NODE:
        bucket -= 1
    beam.best_bucket[layer] = bucket
    number = buckets[bucket]
    if number != NO_NODE:
        buckets[bucket] = beam.nodes[number].next_in_bucket
        beam.waiting -= 1
    return number


def _keeps_its_turn(beam: Beam, number: int) -> bool:
    """A node that has lost novelty while it waited goes back, to a lower bucket."""
    node, layer, columns = beam.nodes[number], beam.sweep.layer, beam.rules.columns
    rarest = beam.expanded_by_top[_top_slot(node.state, WASTE, layer)]
    for column in range(columns):
        rarest = min(rarest, beam.expanded_by_top[_top_slot(node.state, column, layer)])
    further = (rarest.bit_length() * beam.scoring.novelty >> _BUCKET_SHIFT) - node.demoted
    if further > 0:
        node.demoted += further
        _enqueue(beam, number, layer, beam.best_bucket[layer] - further)
        return False
    beam.expanded_by_top[_top_slot(node.state, WASTE, layer)] += 1
    for column in range(columns):
        beam.expanded_by_top[_top_slot(node.state, column, layer)] += 1
    return True


def _top_slot(state: State, pile: int, layer: int) -> int:
    """By the pile's top two cards, within a layer and a size of the waste."""
    card = state.top[pile]
    top = face_of(card) * 64 + face_of(state.under[card]) if state.size[pile] else 4096 + pile
    key = ((top * 2 + (pile == WASTE)) * _LAYERS + layer) * _LAYERS + state.size[WASTE]
    return (key * 747796405 & KEY_MASK) >> KEY_BITS - _TOP_BITS
