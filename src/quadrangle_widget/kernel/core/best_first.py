"""The search behind hints: best first through a graph of states, turning no card up.

Nodes are taken in one fixed order, by score and then by key, whatever led to them. So a search
from one step along a line that it found expands no node that the first did not: it finds the
same goal within the same budget, and following it step by step cannot loop.

With `uses_network` set, the goal is the best *stop*: a state from which the next thing to happen
is that a hidden card is turned. Without it the plain count gives the scores, and the goal is the
win, or else the most headway.
"""

from __future__ import annotations

from .cards import FACES
from .count import headway, plain_count, roundabout_work
from .keys import KEY_BITS, KEY_MASK, pile_key, rest_key, same_rest
from .moves import dominant_bank, list_moves
from .network import evaluate
from .play import NO_MOVE, play, rewind
from .records import Int8, Int32, Int64, Record, array, copy, one, record
from .search import (
    EXHAUSTED,
    NO_NODE,
    PAUSED,
    WON,
    Node,
    Search,
    forget_nodes,
    store_next,
    transposition_of,
)
from .state import (
    MOST_COLUMNS,
    WASTE,
    PackedRules,
    State,
    cards_to_draw,
    hides_stock,
    is_won,
)

# An entry of the queue is a score, most of a key, and a node, in one number.
_NODE_BITS, UNRANKED_KEY_BITS = 18, 2
TOP_SCORE = (1 << 15) - 1
MOST_NODES = 1 << _NODE_BITS
MOST_EDGES = 4 * MOST_NODES
# The gain of a node from which a win is known.
WINS = 1 << 20
LONGEST_LINE = 1 << 12


@record
class GraphNode(Node):
    score = one(Int32)
    gain = one(Int32)  # a search's best node is the best of those with the most of this
    seen_in = one(Int32)  # the last search that reached it
    first_edge = one(Int32)  # where its children begin in `edges`, or 0 until they are listed
    edges_end = one(Int32)
    rest_key = one(Int32)
    column_keys = array(Int32, MOST_COLUMNS)
    # The rest is for `routes.py`.
    distance = one(Int32)  # in moves, or UNREACHED
    measured_before = one(Int32)  # the node whose distance was settled just before
    leads_there = one(Int32)  # set on a shortest way to the line's end
    stage = one(Int32)


@record
class GraphSettings(Record):
    uses_network = one(Int32)
    # The relaxation takes the columns in turn, so only with this set has a state one score.
    sorts_columns = one(Int32)
    draws_first = one(Int32)  # if set, a search begins only with cards of the stock and the waste
    goes_straight = one(Int32)  # if set, the plain count has `roundabout_work` added
    passes_free_draws = one(Int32)  # or else a line ends where a draw is free
    patience = one(Int32)  # for training: if set, a search stops this long after its best find


@record
class BestFirst(Search):
    settings = one(GraphSettings)
    searches = one(Int32)
    expanded = one(Int32)  # the nodes whose moves the search has tried
    best_found_after = one(Int32)  # what `expanded` was then
    best_found_at = one(Int64)  # and `spent`
    edges_used = one(Int32)
    moves_made = one(Int32)  # by the last `play_and_bank`
    outcomes = array(Int32, FACES)  # from `look_ahead`
    # For `routes.py`.
    last_measured = one(Int32)
    line_end = one(State)  # where `line` has got to
    line_length = one(Int32)
    line = array(Int32, LONGEST_LINE)
    slots = array(Int32, MOST_NODES // 4)
    queue = array(Int64, MOST_NODES)  # a heap
    edges = array(Int32, MOST_EDGES)
    edge_lengths = array(Int8, MOST_EDGES)  # in moves
    nodes = array(GraphNode, 0)


def restart(graph: BestFirst, move: int) -> int:
    """Empty the graph, and give the node after a move (or NO_MOVE) from its start."""
    forget_nodes(graph, graph.slots)
    graph.searches, graph.edges_used = 0, 1
    return reach(graph, NO_NODE, move)


def reach(graph: BestFirst, parent: int, move: int) -> int:
    """The node after a move (or NO_MOVE) and every dominant bank. It is stored if it is new.

    With NO_NODE for `parent`, the move is made from the start.
    """
    node, rules = graph.nodes[graph.stored + 1], graph.rules
    state = node.state
    copy(graph.start if parent == NO_NODE else graph.nodes[parent].state, state)
    known = play_and_bank(graph, node, parent, move)
    if known != NO_NODE:
        return known
    node.seen_in = node.first_edge = node.edges_end = node.stage = 0
    if graph.settings.uses_network:
        score = evaluate(state, rules, graph.network, graph.evaluation)
        node.gain = 1 if state.face_down or hides_stock(state) else 0
    else:
        score = plain_count(state, rules)
        score -= roundabout_work(state, rules) if graph.settings.goes_straight else 0
        node.gain = WINS if is_won(state) else headway(state)
    node.score = max(-TOP_SCORE, min(score, TOP_SCORE))
    store_next(graph, graph.slots, graph.nodes)
    return graph.stored


def play_and_bank(graph: BestFirst, node: GraphNode, parent: int, move: int) -> int:
    """Make a move and the dominant banks in a node that is not stored. Gives its transposition."""
    state, rules = node.state, graph.rules
    graph.moves_made = 0
    if move == NO_MOVE:
        move = dominant_bank(state, rules, graph.pruning)
    while move != NO_MOVE:
        play(state, rules, move)
        graph.moves_made += 1
        move = dominant_bank(state, rules, graph.pruning)
    rewind(state, rules)
    _sort_and_key(graph, node, parent)
    return transposition_of(graph, graph.slots, graph.nodes, node)


def _sort_and_key(graph: BestFirst, node: GraphNode, parent: int) -> None:
    state, keys, before = node.state, node.column_keys, graph.nodes[parent]
    has_keys = parent != NO_NODE
    same = has_keys and same_rest(state, before.state)
    total = node.rest_key = before.rest_key if same else rest_key(state)
    for column in range(graph.rules.columns):
        top, size, place = state.top[column], state.size[column], column
        # A move changes no column without changing its top card.
        same = has_keys and top == before.state.top[column]
        key = before.column_keys[column] if same else pile_key(state, column)
        total += key
        while graph.settings.sorts_columns and place and keys[place - 1] > key:
            keys[place] = keys[place - 1]
            state.top[place], state.size[place] = state.top[place - 1], state.size[place - 1]
            place -= 1
        keys[place], state.top[place], state.size[place] = key, top, size
    node.key = total & KEY_MASK


def explore(graph: BestFirst, start: int, budget: int) -> int:
    """Search from a node until `spent` reaches `budget`, and say why it stopped.

    With NO_NODE the last search goes on. `best` is the win, or else the best node so far.
    """
    nodes = graph.nodes
    if start != NO_NODE:
        graph.searches += 1
        graph.waiting = graph.spent = graph.best_found_at = 0
        graph.expanded = graph.best_found_after = 0
        graph.best = start
        _enqueue(graph, start, NO_NODE)
    while nodes[graph.best].gain != WINS:
        if graph.waiting == 0:
            return EXHAUSTED
        idle = graph.spent - graph.best_found_at if nodes[graph.best].gain else 0
        if graph.spent >= budget or 0 < graph.settings.patience <= idle:
            return PAUSED
        parent = pop(graph)
        node = nodes[parent]
        graph.expanded += 1
        if node.first_edge == 0:
            _list_edges(graph, parent)
        must_draw = graph.settings.draws_first != 0 and graph.spent == 0
        for edge in range(node.first_edge, node.edges_end):
            child = graph.edges[edge]
            graph.spent += 1
            if must_draw and cards_to_draw(nodes[child].state) == cards_to_draw(node.state):
                continue
            if nodes[child].seen_in != graph.searches:
                _enqueue(graph, child, parent)
    return WON


def _list_edges(graph: BestFirst, parent: int) -> None:
    """A line ends where a card of the reserve is to be turned."""
    node, listed = graph.nodes[parent], graph.listed
    node.first_edge = graph.edges_used
    draws = not graph.settings.passes_free_draws and _draw_is_free(node.state, graph.rules)
    if not (node.state.face_down or (graph.rules.fair and draws)):
        list_moves(node.state, graph.rules, graph.pruning, listed)
        for index in range(listed.count):
            graph.edges[graph.edges_used] = reach(graph, parent, listed.moves[index])
            graph.edge_lengths[graph.edges_used] = graph.moves_made
            graph.edges_used += 1
    node.edges_end = graph.edges_used


def _draw_is_free(state: State, rules: PackedRules) -> bool:
    """Whether a draw would show a card and bury none."""
    return rules.draw == 1 and state.size[WASTE] == 0 and hides_stock(state)


def _entry_of(graph: BestFirst, number: int) -> int:
    node = graph.nodes[number]
    rank = (node.score << KEY_BITS - UNRANKED_KEY_BITS) + (node.key >> UNRANKED_KEY_BITS)
    return entry_for(rank, number)


def entry_for(rank: int, number: int) -> int:
    return (rank << _NODE_BITS) + number


def _enqueue(graph: BestFirst, number: int, parent: int) -> None:
    node, best = graph.nodes[number], graph.nodes[graph.best]
    node.seen_in, node.parent = graph.searches, parent
    entry = _entry_of(graph, number)
    as_good = node.gain == best.gain and best.gain != WINS
    if node.gain > best.gain or (as_good and entry > _entry_of(graph, graph.best)):
        graph.best, graph.best_found_at, graph.best_found_after = (
            number,
            graph.spent,
            graph.expanded,
        )
    push(graph, entry)


def push(graph: BestFirst, entry: int) -> None:
    place, queue = graph.waiting, graph.queue
    graph.waiting += 1
    while place and queue[(place - 1) >> 1] < entry:
        queue[place] = queue[(place - 1) >> 1]
        place = (place - 1) >> 1
    queue[place] = entry


def next_in_queue(graph: BestFirst) -> int:
    return graph.queue[0] & (MOST_NODES - 1)


def pop(graph: BestFirst) -> int:
    """Take the node of the highest rank from the queue."""
    best, queue = next_in_queue(graph), graph.queue
    graph.waiting -= 1
    size = graph.waiting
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
    return best
