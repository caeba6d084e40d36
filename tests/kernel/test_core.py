"""The kernel restates the rules, so here it is held to the referee. A new rule belongs in
`tables.house_rules`, and then all of this covers it.
"""

import itertools
import math
import random
from operator import add

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import ANY_RUN, any_rules, position_after, positions, seeds

import quadrangle_widget as qw
from quadrangle_widget.engine.lines import table_key
from quadrangle_widget.engine.piles import hidden_count, masked
from quadrangle_widget.engine.referee import moved_cards
from quadrangle_widget.kernel import Graph, attempts, packing
from quadrangle_widget.kernel.core import keys, moves, network, play, state
from quadrangle_widget.kernel.core.inputs import NO_SUIT
from quadrangle_widget.kernel.weight_files import weights_for


def copy_of(record):
    return type(record).from_buffer_copy(record)


def packed(position, *, fair=False):
    rules = packing.pack_rules(position.referee, position.base, fair=fair)
    return packing.pack(position.piles), rules


def leaves_more_out(rules):
    return rules.partial_runs and not rules.take_back and set(rules.fill) <= {"reserve"}


def is_dominant_bank(position, move):
    """As `dominant_bank` words it, through the referee."""
    referee, piles, rules = position.referee, position.piles, position.rules
    card, after = moved_cards(piles, move)[0], position.after(move)
    in_play = [
        c for pile in (*after.columns, after.waste, after.stock, after.reserve) for c in pile
    ]
    more = leaves_more_out(rules)

    def is_spare(host):
        guests = [each for each in in_play if host in referee.hosts[each]]
        return all(more and can_follow(guest) and is_spare(guest) for guest in guests)

    def can_follow(each):
        wanted = (each.rank - position.base) % 13
        places = [
            pile for pile in after.foundations if (pile.suit, len(pile)) == (each.suit, wanted)
        ]
        return in_play.count(each) <= len(places)

    fills = after.piles != referee.carry(piles, move)
    return move.target == "f" and can_follow(card) and is_spare(card) and (more or not fills)


def can_wait(position, move):
    """A move off a host that cannot be banked, under rules where no win needs one."""
    rules, referee = position.rules, position.referee
    if not leaves_more_out(rules) or (rules.wrap and rules.onto_base):
        return False
    if not (isinstance(move.source, int) and isinstance(move.target, int)):
        return False
    *under, card = position.column(move.source)[: -move.size + 1 or None]
    is_hosted = under and under[-1] in referee.hosts[card]
    return is_hosted and not referee.can_bank(position.piles, under[-1])


def listed_lines(position, here, rules, pruning):
    moves.list_moves(here, rules, pruning, listed := moves.MoveList())
    codes = listed.moves[: listed.count]
    return {
        code: [*packing.unpack_line(position.referee, position.piles, [code])] for code in codes
    }


def key_of(here, rules):
    return keys.rest_key(here) + sum(keys.pile_key(here, column) for column in range(rules.columns))


def wound(piles):
    """The kernel may turn the stock back without counting a redeal."""
    return piles._replace(redealt=0)


@settings(max_examples=120)
@given(any_rules, seeds)
def test_each_move_of_a_game_is_listed_and_played_as_the_referee_does(rules, seed):
    rng, start = random.Random(seed), qw.Game(rules, seed=seed).position
    position = start
    here, numbers = packed(start)
    pruning = packing.pruning_for(start.referee, start.base, thorough=True)
    for _ in range(120):
        if not (legal := position.legal_moves):
            break
        listed = listed_lines(position, here, numbers, pruning)
        ends = {code: position.after(line).piles for code, line in listed.items()}
        for code, end in ends.items():
            play.play(copy := copy_of(here), numbers, code)
            assert wound(packing.unpack(copy, start.piles)) == wound(end)
        if moves.dominant_bank(here, numbers, pruning) != play.NO_MOVE:
            assert [is_dominant_bank(position, *line) for line in listed.values()] == [True]
        else:
            reached = set(map(table_key, ends.values()))
            tried = [m for m in legal if m != "draw" or not state.is_cycling(here, numbers)]
            tried = [move for move in tried if not can_wait(position, move)]
            unmoved = table_key(position.piles)
            assert {table_key(position.after(m).piles) for m in tried} <= {*reached, unmoved}
        for move in rng.sample(legal, min(len(legal), 8)):
            play.play(copy := copy_of(here), numbers, packing.pack_move(position.piles, move))
            after = position.after(move).piles
            assert packing.unpack(copy, start.piles) == after
            assert copy.size[:] == packing.pack(after).size[:]
            same = table_key(after) == table_key(position.piles)
            assert keys.same_state(copy, here, numbers) == same
            assert not same or key_of(copy, numbers) == key_of(here, numbers)
            assert not keys.same_rest(copy, here) or keys.rest_key(copy) == keys.rest_key(here)
        banks = [move for move in legal if move.target == "f"]
        move = rng.choice(banks or legal) if rng.random() < 0.7 else legal[-1]
        play.play(here, numbers, packing.pack_move(position.piles, move))
        position = position.after(move)
        assert state.is_won(here) == (position.banked == 52 * rules.packs)
        assert state.hidden_cards(here) == hidden_count(position.piles)


@pytest.mark.parametrize(
    ("foundations", "bank"),
    [("4S 3H 3D 2C", "r-f"), ("4S 3H 3D AC", None), ("4S 3H 2D 4C", None)],
)
def test_a_bank_is_dominant_only_if_its_guests_and_theirs_could_be_banked(foundations, bank):
    cards = {"columns": ["KS", "KH", "KC", "KD"], "reserve": "QS QH 5S"}
    position = qw.Position.build(ANY_RUN, base="A", foundations=foundations, **cards)
    pruning = packing.pruning_for(position.referee, position.base, thorough=True)
    code = moves.dominant_bank(*packed(position), pruning)
    assert code == packing.pack_move(position.piles, bank and qw.Move(bank))


@given(st.integers(1, 5), st.sampled_from([0, "unlimited"]), seeds, st.integers(0, 60))
def test_skipping_draws_reaches_just_the_cards_that_draws_bring_up(draw, redeals, seed, played):
    rules = qw.Rules.named("canfield").replace(draw=draw, redeals=redeals)
    position = position_after(rules, seed, played)
    pruning = moves.Pruning(dominant_banks=moves.NOWHERE, skips_draws=True)
    listed = listed_lines(position, *packed(position), pruning)
    lines = [line for line in listed.values() if line[-1].source == "w"]
    drawn = [position]
    while "draw" in drawn[-1].legal_moves and len(drawn) < 80:
        drawn.append(drawn[-1].after("draw"))
    by_hand = (at.after(move) for at in drawn for move in at.legal_moves if move.source == "w")
    reached = {table_key(wound(position.after(line).piles)) for line in lines}
    assert reached == {table_key(wound(each.piles)) for each in by_hand}


@given(positions)
def test_a_fair_search_turns_no_card_of_the_stock_and_stops_at_one_of_the_reserve(position):
    piles = masked(position.piles)
    graph = Graph(position.referee, piles, uses_network=True)
    graph.search(graph.start, 60)
    for node in graph.states:
        turned = hidden_count(piles) - hidden_count(graph.piles(node))
        assert turned == graph.is_face_down(node)
        assert not (turned and graph.children(node))


@given(positions, seeds)
def test_the_network_is_blind_to_hidden_cards_and_its_sums_are_far_from_wrapping(position, seed):
    weights, evaluation = weights_for(position.rules).network, network.Evaluation()
    scores = [
        network.evaluate(*packed(each, fair=True), weights, evaluation)
        for each in (position, position.view().sample(seed))
    ]
    assert scores[0] == scores[1]
    features = evaluation.features
    sums = [
        [sum(weights.first[row][unit] for row in rows[:count]) for unit in range(network.WIDE)]
        for rows, count in zip(features.inputs, features.count, strict=True)
    ]
    # A level adds four of these, and has to fit in 16 bits.
    assert max(abs(it) for suit in sums[:NO_SUIT] for it in map(add, suit, sums[NO_SUIT])) < 2**13


@settings(max_examples=25)
@given(positions, st.booleans())
def test_a_state_has_one_score_and_key_whatever_led_to_it(position, uses_network):
    graph = Graph(position.referee, masked(position.piles), uses_network=uses_network)
    graph.search(graph.start, 60)
    for node in graph.states:
        if not graph.is_face_down(node):
            afresh = Graph(position.referee, graph.piles(node), uses_network=uses_network)
            assert afresh.rank(afresh.start) == graph.rank(node)


def test_the_attempts_never_repeat_and_keep_coming_back_to_one_that_can_prove_a_loss():
    listed = list(itertools.islice(attempts.attempts_for(qw.Rules()), 200))
    assert len(set(listed)) == len(listed)
    whole = [index for index, attempt in enumerate(listed) if attempt.nodes == math.inf]
    assert max(after - before for before, after in itertools.pairwise([0, *whole, 200])) <= 6
