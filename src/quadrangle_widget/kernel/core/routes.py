"""Shortest ways through a graph that a search has grown. They use only the moves that it listed."""

from __future__ import annotations

from .best_first import LONGEST_LINE, MOST_NODES, BestFirst, entry_for, play_and_bank, pop, push
from .cards import SUITS
from .moves import dominant_bank, list_moves
from .play import AFTER_DRAWS, BANK, NO_MOVE, play, size_of, source_of, target_of
from .records import copy
from .search import NO_NODE
from .state import (
    HIGHER,
    LOWER,
    RESERVE,
    STOCK,
    WASTE,
    PackedRules,
    State,
    cards_to_draw,
    head_of,
    hides_stock,
    is_on_host,
)

UNREACHED = 1 << 20
# Of moves that can be made in either order, a line makes these first, second, and so on.
_ENDS_THE_LINE, _BANKS, _LEAVES_THE_WASTE, _BUILDS, _SHUFFLES, _KINDS = range(6)
_NEXT_PASS, _NEVER = 1 << 8, 1 << 16


def measure_from(graph: BestFirst, origin: int) -> int:
    """Give each node its distance, by Dijkstra's method, and each that is reached its stage."""
    nodes = graph.nodes
    for number in range(1, graph.stored + 1):
        nodes[number].distance, nodes[number].measured_before = UNREACHED, UNREACHED
    nodes[origin].distance, graph.waiting, graph.last_measured = 0, 0, NO_NODE
    push(graph, entry_for(UNREACHED, origin))
    while graph.waiting:
        number = pop(graph)
        node = nodes[number]
        if node.measured_before != UNREACHED:
            continue
        node.measured_before, graph.last_measured = graph.last_measured, number
        if node.stage == 0 and graph.settings.uses_network:
            node.stage = stage_number(node.state, graph.rules)
        for edge in range(node.first_edge, node.edges_end):
            child, distance = graph.edges[edge], node.distance + graph.edge_lengths[edge]
            if distance < nodes[child].distance and graph.waiting < MOST_NODES:
                nodes[child].distance = distance
                push(graph, entry_for(UNREACHED - distance, child))
    return origin


def stage_number(state: State, rules: PackedRules) -> int:
    """A byte each: the cards banked, to be drawn, in the reserve, and on one that is no host."""
    banked = breaks = 0
    for suit in range(SUITS):
        banked += state.banked[suit][LOWER] + state.banked[suit][HIGHER] * (rules.packs - 1)
    for column in range(rules.columns):
        card = state.top[column]
        for _ in range(state.size[column] - 1):
            breaks += 0 if is_on_host(state, rules, card) else 1
            card = state.under[card]
    return (banked << 24) + (cards_to_draw(state) << 16) + (state.size[RESERVE] << 8) + breaks


def find_line(graph: BestFirst, origin: int, end: int) -> int:
    """After `measure_from`, fill `line` with the moves to a node, and give how many they are.

    They are made in `line_end`, which begins as the origin's state with its columns unsorted.
    Equal ways are chosen between by the state alone, so the rest of a line is its own line.
    """
    _mark_ways_to(graph, end)
    state, rules = graph.line_end, graph.rules
    if rules.cycles and not (rules.fair and hides_stock(state)):
        state.redealt = 1
    graph.line_length = 0
    _add_with_banks(graph, NO_MOVE)
    here = origin
    while here != end and here != NO_NODE:
        here = _add_next_move(graph, here, end)
    return graph.line_length


def _mark_ways_to(graph: BestFirst, end: int) -> None:
    nodes, number = graph.nodes, graph.last_measured
    while number != NO_NODE:
        node = nodes[number]
        node.leads_there = 1 if number == end else 0
        for edge in range(node.first_edge, node.edges_end):
            child = nodes[graph.edges[edge]]
            if child.distance == node.distance + graph.edge_lengths[edge] and child.leads_there:
                node.leads_there = 1
        number = node.measured_before


def _add_next_move(graph: BestFirst, here: int, end: int) -> int:
    """Gives the node that it leads to, or NO_NODE if there is no way or no room."""
    nodes, state, listed = graph.nodes, graph.line_end, graph.listed
    tried = nodes[graph.stored + 1]
    list_moves(state, graph.rules, graph.pruning, listed)
    soonest, chosen, reached = _NEVER, NO_MOVE, NO_NODE
    for index in range(listed.count):
        move = listed.moves[index]
        copy(state, tried.state)
        child = play_and_bank(graph, tried, NO_NODE, move)
        is_nearer = nodes[child].distance == nodes[here].distance + graph.moves_made
        if child != NO_NODE and is_nearer and nodes[child].leads_there:
            kind = _ENDS_THE_LINE if child == end else _kind_of(state, graph.rules, move)
            turn = _cards_before(state, graph.rules, move) * _KINDS + kind
            if turn < soonest and graph.line_length + graph.moves_made <= LONGEST_LINE:
                soonest, chosen, reached = turn, move, child
    _add_with_banks(graph, chosen)
    return reached


def _kind_of(state: State, rules: PackedRules, move: int) -> int:
    source = source_of(move)
    if target_of(move) == BANK:
        return _BANKS
    if source >= WASTE:
        return _LEAVES_THE_WASTE if source == WASTE else _SHUFFLES
    size = size_of(move)
    is_whole = 1 < size == state.size[source]
    stays_hosted = is_on_host(state, rules, head_of(state, source, size))
    return _SHUFFLES if is_whole or stays_hosted else _BUILDS


def _cards_before(state: State, rules: PackedRules, move: int) -> int:
    """More, the more draws a move has to wait for."""
    size = move // AFTER_DRAWS
    ahead = size - state.size[WASTE]
    if size == 0:
        return 0
    in_this_pass = ahead == state.size[STOCK] or (ahead >= 0 and rules.whole_draws[ahead] != 0)
    return ahead if in_this_pass else _NEXT_PASS + size


def _add_with_banks(graph: BestFirst, move: int) -> None:
    if move == NO_MOVE:
        move = dominant_bank(graph.line_end, graph.rules, graph.pruning)
    while move != NO_MOVE:
        play(graph.line_end, graph.rules, move)
        graph.line[graph.line_length] = move
        graph.line_length += 1
        move = dominant_bank(graph.line_end, graph.rules, graph.pruning)
