"""What both searches have: their game, their nodes, and a hash table that finds transpositions."""

from __future__ import annotations

from typing import TypeVar

from .keys import same_state
from .moves import MoveList, Pruning
from .network import Evaluation, Network
from .records import Array, Int32, Int64, Record, one, record
from .state import PackedRules, State

# Why a search returns.
PAUSED, WON, EXHAUSTED, FULL = range(4)
# Nodes are numbered from 1.
NO_NODE = 0
_FEWEST_SLOTS = 256


@record
class Node(Record):
    key = one(Int32)
    next_in_slot = one(Int32)
    parent = one(Int32)
    state = one(State)


@record
class Search(Record):
    """Each kind of search adds its own fields, and last of all its nodes."""

    network = one(Network)
    rules = one(PackedRules)
    pruning = one(Pruning)
    start = one(State)

    listed = one(MoveList)
    evaluation = one(Evaluation)

    spent = one(Int64)  # the moves tried, those that gave a transposition included
    stored = one(Int32)  # the last node
    waiting = one(Int32)  # how many nodes are still to be expanded
    best = one(Int32)
    slots_in_use = one(Int32)  # a power of two


_Node = TypeVar("_Node", bound=Node)


def forget_nodes(search: Search, slots: Array[int]) -> None:
    search.stored = NO_NODE
    _empty(search, slots, _FEWEST_SLOTS)


def transposition_of(search: Search, slots: Array[int], nodes: Array[_Node], new: Node) -> int:
    """The stored node with the same state, or NO_NODE."""
    known = slots[new.key & (search.slots_in_use - 1)]
    while known != NO_NODE:
        if nodes[known].key == new.key and same_state(new.state, nodes[known].state, search.rules):
            break
        known = nodes[known].next_in_slot
    return known


def store_next(search: Search, slots: Array[int], nodes: Array[_Node]) -> None:
    """Keep the node after the last, which the search has filled in."""
    search.stored += 1
    first = search.stored
    if 2 * search.stored > search.slots_in_use and search.slots_in_use < len(slots):
        _empty(search, slots, 2 * search.slots_in_use)
        first = 1
    for number in range(first, search.stored + 1):
        slot = nodes[number].key & (search.slots_in_use - 1)
        nodes[number].next_in_slot, slots[slot] = slots[slot], number


def _empty(search: Search, slots: Array[int], count: int) -> None:
    search.slots_in_use = count
    for slot in range(count):
        slots[slot] = NO_NODE
