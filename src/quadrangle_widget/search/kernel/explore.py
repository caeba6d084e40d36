"""The search behind hints: best first through a graph of states, turning no card up.

States are taken in one fixed order, by score and then by key, whatever led to them. So a search
from one step along a line that it found expands no state that the first did not: it finds the
same goal within the same budget, and following it step by step cannot loop.

With FAIR set the network gives the scores, and an empty waste ends a line, as a draw then costs
nothing. Without it every card is known, and the goal is the win.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from . import layout as L
from .layout import CELLS, NO_CARD, NODE, TOP, WASTE, Ints
from .network import judge
from .table import KEY_MASK, is_won, list_moves, pile_key, play, safe_bank, same_state

# A queue entry is a score, most of a key, and a state, in one number.
_STATE_BITS = 18
MOST_STATES = 1 << _STATE_BITS
_TOP_SCORE = (1 << 15) - 1
_LATER_IN_SUIT = 0x1111111111110


class Arrays(NamedTuple):
    """State 0 is where a caller puts the table to start from."""

    cells: Ints
    nodes: Ints
    slots: Ints
    edges: Ints
    queue: Ints
    work: Ints
    network: Any
    sums: Ints


def reach(arrays: Arrays, parent: int, move: int) -> int:
    """The state after a move (or none, for -1) and every safe bank. It is stored if it is new."""
    cells, nodes, work = arrays.cells, arrays.nodes, arrays.work
    state = work[L.STORED] + 1
    at = state * CELLS
    start = parent * CELLS
    for cell in range(CELLS):
        cells[at + cell] = cells[start + cell]
    if move < 0:
        move = safe_bank(cells, at, work)
    while move >= 0:
        play(cells, at, work, move)
        move = safe_bank(cells, at, work)
    key = sort_and_key(arrays, state, parent)
    slot = key & (work[L.SLOTS] - 1)
    known = arrays.slots[slot]
    while known:
        if nodes[known * NODE + L.KEY] == key and same_state(cells, at, known * CELLS, work):
            return known
        known = nodes[known * NODE + L.NEXT]
    node = state * NODE
    nodes[node + L.KEY] = key
    nodes[node + L.NEXT] = arrays.slots[slot]
    nodes[node + L.SEEN] = nodes[node + L.EDGES] = nodes[node + L.EDGES_END] = 0
    nodes[node + L.WINS] = 1 if is_won(cells, at) else 0
    if work[L.FAIR]:
        score = judge(cells, at, work, arrays.network, arrays.sums)
    else:
        score = count_up(cells, at, work)
    nodes[node + L.SCORE] = max(-_TOP_SCORE, min(score, _TOP_SCORE))
    arrays.slots[slot] = work[L.STORED] = state
    return state


def sort_and_key(arrays: Arrays, state: int, parent: int) -> int:
    """The easier game takes the columns in turn, so only a sorted table has one score."""
    cells, nodes, work = arrays.cells, arrays.nodes, arrays.work
    at, keys = state * CELLS, state * NODE + L.COLUMN_KEYS
    total = pile_key(cells, at, WASTE)
    for column in range(work[L.COLUMNS]):
        top, place = cells[at + TOP + column], column
        # A move changes no column without changing its top card. State 0 has no keys.
        if parent and top == cells[parent * CELLS + TOP + column]:
            key = nodes[parent * NODE + L.COLUMN_KEYS + column]
        else:
            key = pile_key(cells, at, column)
        total += key
        while work[L.SORTS] and place and nodes[keys + place - 1] > key:
            nodes[keys + place] = nodes[keys + place - 1]
            cells[at + TOP + place] = cells[at + TOP + place - 1]
            place -= 1
        nodes[keys + place], cells[at + TOP + place] = key, top
    return total & KEY_MASK


def count_up(cells: Ints, at: int, work: Ints) -> int:
    """The score once every card is known. A learned one goes flat as a win nears; this cannot."""
    total = -50 * (work[L.STOCK_SIZE] - cells[at + L.DRAWN])
    for index in range(work[L.COLUMNS] + 1):
        in_waste = index == work[L.COLUMNS]
        card = cells[at + TOP + (WASTE if in_waste else index)]
        if card != NO_CARD and not in_waste:
            total -= 8
        above = 0
        while card != NO_CARD:
            face = card >> 1
            card = cells[at + card]
            total -= 10
            if in_waste:
                total -= 46 - 3 * (face >> 2)
            elif card != NO_CARD and card >> 1 != work[L.HOST + face]:
                total -= 10
            if (above >> face) & _LATER_IN_SUIT:
                total -= 10
            above |= 1 << face
    return total


def clear(arrays: Arrays) -> None:
    for slot in range(arrays.work[L.SLOTS]):
        arrays.slots[slot] = 0
    arrays.work[L.STORED] = 0
    arrays.work[L.EDGES_USED] = 1


def explore(arrays: Arrays, start: int, budget: int) -> int:
    """Search from a state until SPENT reaches `budget`, and say why it stopped.

    With 0 for `start` the last search goes on. BEST is the win, or else the best state so far.
    """
    nodes, work = arrays.nodes, arrays.work
    if start:
        work[L.SEARCHES] += 1
        work[L.WAITING] = work[L.SPENT] = work[L.BEST_AT] = 0
        work[L.BEST] = start
        notice(arrays, start, 0)
    while not nodes[work[L.BEST] * NODE + L.WINS]:
        if work[L.WAITING] == 0:
            return L.EXHAUSTED
        if work[L.SPENT] >= budget or 0 < work[L.PATIENCE] <= work[L.SPENT] - work[L.BEST_AT]:
            return L.PAUSED
        state = take_best(arrays.queue, work)
        if nodes[state * NODE + L.EDGES] == 0:
            list_edges(arrays, state)
        for edge in range(nodes[state * NODE + L.EDGES], nodes[state * NODE + L.EDGES_END]):
            work[L.SPENT] += 1
            if nodes[arrays.edges[edge] * NODE + L.SEEN] != work[L.SEARCHES]:
                notice(arrays, arrays.edges[edge], state)
    return L.WON


def list_edges(arrays: Arrays, state: int) -> None:
    work = arrays.work
    arrays.nodes[state * NODE + L.EDGES] = work[L.EDGES_USED]
    if not work[L.FAIR] or arrays.cells[state * CELLS + TOP + WASTE] != NO_CARD:
        for index in range(list_moves(arrays.cells, state * CELLS, work)):
            arrays.edges[work[L.EDGES_USED]] = reach(arrays, state, work[L.MOVES + index])
            work[L.EDGES_USED] += 1
    arrays.nodes[state * NODE + L.EDGES_END] = work[L.EDGES_USED]


def entry_of(nodes: Ints, state: int) -> int:
    rank = (nodes[state * NODE + L.SCORE] << 28) + (nodes[state * NODE + L.KEY] >> 2)
    return (rank << _STATE_BITS) + state


def notice(arrays: Arrays, state: int, parent: int) -> None:
    """Put a state in the queue, which is a heap."""
    nodes, queue, work = arrays.nodes, arrays.queue, arrays.work
    nodes[state * NODE + L.SEEN] = work[L.SEARCHES]
    nodes[state * NODE + L.PARENT] = parent
    entry = entry_of(nodes, state)
    best = work[L.BEST]
    if not nodes[best * NODE + L.WINS] and (
        nodes[state * NODE + L.WINS] or entry > entry_of(nodes, best)
    ):
        work[L.BEST], work[L.BEST_AT] = state, work[L.SPENT]
    place = work[L.WAITING]
    work[L.WAITING] += 1
    while place and queue[(place - 1) >> 1] < entry:
        queue[place] = queue[(place - 1) >> 1]
        place = (place - 1) >> 1
    queue[place] = entry


def take_best(queue: Ints, work: Ints) -> int:
    best = queue[0]
    work[L.WAITING] -= 1
    size = work[L.WAITING]
    entry = queue[size]
    place = 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size and queue[child + 1] > queue[child]:
            child += 1
        if queue[child] < entry:
            break
        queue[place] = queue[child]
        place = child
    queue[place] = entry
    return best & (MOST_STATES - 1)


def look_ahead(arrays: Arrays, move: int, budget: int) -> int:
    """Play a move that turns a card from state 0, once for each face that the card may have.

    OUTCOMES gets the score of the best table that each leads to. Returns the states judged.
    """
    work = arrays.work
    top = L.STOCK + arrays.cells[L.DRAWN]
    tried = 0
    judged = 0
    for index in range(top, L.STOCK + work[L.STOCK_SIZE]):
        card = work[index]
        if (tried >> (card >> 1)) & 1:
            continue
        tried |= 1 << (card >> 1)
        work[index], work[top] = work[top], card
        clear(arrays)
        explore(arrays, reach(arrays, 0, move), budget)
        work[L.OUTCOMES + (card >> 1)] = arrays.nodes[work[L.BEST] * NODE + L.SCORE]
        judged += work[L.STORED]
        work[top], work[index] = work[index], card
    return judged
