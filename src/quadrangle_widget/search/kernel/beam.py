"""The search: best first within each layer (a count of cards drawn), layer after layer.

Each sweep through the layers is wider than the last. No state is ever dropped, so running out
of states proves that there is no win.
"""

from __future__ import annotations

from . import layout as L
from .features import score
from .layout import BUCKETS, CELLS, LINKS, Ints
from .table import KEY_MASK, is_won, list_moves, moved_key, play, same_state


def run(
    cells: Ints, links: Ints, slots: Ints, buckets: Ints, work: Ints, weights: Ints, budget: int
) -> int:
    """Search until SPENT reaches `budget`, and say why it stopped. It can be called again.

    State 0 stands for none, and state 1 is the start. With STORED at 0 the search begins anew.
    """
    if work[L.STORED] == 0:
        begin(cells, links, slots, buckets, work, weights)
    elif slots[0] < 0:
        reindex(links, slots, work)
    last = 0 if work[L.FAIR] else work[L.STOCK_SIZE]
    while not is_won(cells, work[L.BEST] * CELLS):
        if work[L.WAITING] == 0:
            return L.EXHAUSTED
        if work[L.SPENT] >= budget:
            return L.PAUSED
        if work[L.STORED] + L.MAX_MOVES >= work[L.ROOM]:
            return L.FULL
        state = take(links, buckets, work) if work[L.QUOTA] else 0
        if state:
            work[L.QUOTA] -= 1
            expand(cells, links, slots, buckets, work, weights, state)
            continue
        work[L.LAYER] += 1
        if work[L.LAYER] > last:
            work[L.LAYER] = 0
            work[L.WIDTH] = min(2 * work[L.WIDTH], 1 << 24)
        work[L.QUOTA] = work[L.WIDTH] * (8 if work[L.LAYER] == last else 1)
    return L.WON


def begin(cells: Ints, links: Ints, slots: Ints, buckets: Ints, work: Ints, weights: Ints) -> None:
    for index in range(BUCKETS * (1 if work[L.FAIR] else work[L.STOCK_SIZE] + 1)):
        buckets[index] = 0
    for layer in range(105):
        work[L.PEAK + layer] = 0
    work[L.STORED] = work[L.BEST] = 1
    work[L.WAITING] = work[L.LAYER] = 0
    work[L.QUOTA] = work[L.WIDTH]
    links[LINKS + L.PARENT] = links[LINKS + L.KEY] = 0
    reindex(links, slots, work)
    queue(cells, links, buckets, work, weights, 1)


def reindex(links: Ints, slots: Ints, work: Ints) -> None:
    """Fill the hash table afresh. A caller that has resized it asks for this with slots[0] = -1."""
    for slot in range(work[L.SLOTS]):
        slots[slot] = 0
    for state in range(1, work[L.STORED] + 1):
        slot = links[state * LINKS + L.KEY] & (work[L.SLOTS] - 1)
        while slots[slot]:
            slot = (slot + 1) & (work[L.SLOTS] - 1)
        slots[slot] = state


def expand(
    cells: Ints, links: Ints, slots: Ints, buckets: Ints, work: Ints, weights: Ints, parent: int
) -> None:
    start = parent * CELLS
    for index in range(list_moves(cells, start, work)):
        move = work[L.MOVES + index]
        state = work[L.STORED] + 1
        at = state * CELLS
        for cell in range(CELLS):
            cells[at + cell] = cells[start + cell]
        play(cells, at, work, move)
        change = moved_key(cells, at, move) - moved_key(cells, start, move)
        key = (links[parent * LINKS + L.KEY] + change) & KEY_MASK
        slot = key & (work[L.SLOTS] - 1)
        while slots[slot]:
            known = slots[slot]
            if links[known * LINKS + L.KEY] == key and same_state(cells, at, known * CELLS, work):
                break
            slot = (slot + 1) & (work[L.SLOTS] - 1)
        work[L.SPENT] += 1
        if slots[slot]:
            continue
        slots[slot] = work[L.STORED] = state
        links[state * LINKS + L.PARENT] = parent
        links[state * LINKS + L.MOVE] = move
        links[state * LINKS + L.KEY] = key
        queue(cells, links, buckets, work, weights, state)
        if is_won(cells, at):
            work[L.BEST] = state
            return


def queue(cells: Ints, links: Ints, buckets: Ints, work: Ints, weights: Ints, state: int) -> None:
    value = score(cells, state * CELLS, work, weights)
    links[state * LINKS + L.SCORE] = value
    if value > links[work[L.BEST] * LINKS + L.SCORE]:
        work[L.BEST] = state
    layer = 0 if work[L.FAIR] else cells[state * CELLS + L.DRAWN]
    bucket = max(0, min(BUCKETS - 1, (value >> L.BUCKET_SHIFT) + BUCKETS // 2))
    links[state * LINKS + L.NEXT] = buckets[layer * BUCKETS + bucket]
    buckets[layer * BUCKETS + bucket] = state
    work[L.PEAK + layer] = max(work[L.PEAK + layer], bucket)
    work[L.WAITING] += 1


def take(links: Ints, buckets: Ints, work: Ints) -> int:
    """The best waiting state of the current layer, or 0."""
    layer = work[L.LAYER]
    bucket = work[L.PEAK + layer]
    while bucket and buckets[layer * BUCKETS + bucket] == 0:
        bucket -= 1
    work[L.PEAK + layer] = bucket
    state = buckets[layer * BUCKETS + bucket]
    if state:
        buckets[layer * BUCKETS + bucket] = links[state * LINKS + L.NEXT]
        work[L.WAITING] -= 1
    return state
