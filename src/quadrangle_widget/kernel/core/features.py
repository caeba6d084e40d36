"""The features that the waste, the columns and the suits give, once every card's place is known."""

from __future__ import annotations

from . import inputs
from .cards import HEIGHTS, NO_CARD, SUITS, face_at, face_of, has, height_of, suit_of
from .inputs import NO_SUIT, Features, add_feature
from .places import BANKED, Places
from .state import HIGHER, LOWER, STOCK, WASTE, PackedRules, State, hidden_cards, is_cycling


def add_features(state: State, rules: PackedRules, places: Places, features: Features) -> None:
    # The cards of a stock that cycles and has been seen are left to `mixed_features`.
    cycling = is_cycling(state, rules)
    stock = 0 if cycling else state.size[STOCK]
    waste = 0 if cycling else state.size[WASTE]
    _add_waste(state, rules, places, features, waste)
    spaces = loose = showing = lone_hosts = 0
    for column in range(rules.columns):
        if state.top[column] == NO_CARD:
            spaces += 1
            continue
        top = face_of(state.top[column])
        guests = places.of_kind[rules.guest_kind[top]]
        add_feature(features, suit_of(top), inputs.GUESTS[has(showing, top)][guests])
        showing |= 1 << top
        bottom, runs = _add_runs(state, rules, places, features, column)
        can_be_banked = places.wait[bottom] == 0
        loose += (runs == 1) & can_be_banked
        lone_hosts |= rules.hosts[bottom] * ((state.size[column] == 1) & (not can_be_banked))
    loose += spaces + (lone_hosts & showing).bit_count()
    for suit in range(SUITS):
        _add_suit(state, places, features, suit)

    add_feature(features, NO_SUIT, inputs.STOCK[stock])
    add_feature(features, NO_SUIT, inputs.WASTE[min(waste, 40)])
    add_feature(features, NO_SUIT, inputs.LOOSE[min(loose, 4)][min((waste + 1) // 2, 7)])
    add_feature(features, NO_SUIT, inputs.SPACES[rules.columns][min(spaces, 8)])
    covered = min(max(waste - 1, 0) // 2, 15)
    add_feature(features, NO_SUIT, inputs.PRESSURE[min((stock + 5) // 8, 8)][covered])
    _add_rules(state, rules, features, waste)


def _add_rules(state: State, rules: PackedRules, features: Features, waste: int) -> None:
    period = min((hidden_cards(state) + 5) // 8, 8)
    add_feature(features, NO_SUIT, inputs.RULES[1 if rules.guests[0] else 0])
    add_feature(features, NO_SUIT, inputs.HOSTLESS[rules.hostless])
    add_feature(features, NO_SUIT, inputs.COLUMNS[rules.columns][period])
    add_feature(features, NO_SUIT, inputs.DRAW[min(rules.draw, 3) - 1][period])
    add_feature(features, NO_SUIT, inputs.PARTIAL_RUNS[rules.partial_runs][period])
    redeals = min(rules.redeals - state.redealt, 2)
    add_feature(features, NO_SUIT, inputs.REDEALS[redeals][min(waste // 2, 20)])


def hosts_of(rules: PackedRules, places: Places, face: int) -> int:
    """The pair of places of its hosts."""
    return places.of_kind[rules.host_kind[face]]


def _add_waste(
    state: State, rules: PackedRules, places: Places, features: Features, size: int
) -> None:
    card, cover = state.top[WASTE], 0
    for depth in range(size):
        face = face_of(card)
        suit, hosts = suit_of(face), hosts_of(rules, places, face)
        add_feature(features, suit, inputs.BURIED[min(depth, 11)][places.wait[face]])
        add_feature(features, suit, inputs.WAY_OUT[(depth > 0) + (depth > 3)][hosts])
        if depth:
            same_suit = suit_of(cover) == suit
            add_feature(features, suit, inputs.COVER[same_suit][height_of(cover)][height_of(face)])
            _add_covered(rules, places, features, face, cover, True)
        card, cover = state.under[card], face


def _add_runs(
    state: State, rules: PackedRules, places: Places, features: Features, column: int
) -> tuple[int, int]:
    """Returns the column's bottom face, and its number of runs."""
    card = state.top[column]
    face, runs, is_long = face_of(card), 0, 0
    for _ in range(state.size[column] - 1):
        cover, card = face, state.under[card]
        face = face_of(card)
        if has(rules.hosts[cover], face):
            is_long = 1
            continue
        _add_run(state, rules, places, features, cover, is_long + 2 * (runs > 0))
        ranks = inputs.BREAK[suit_of(cover) == suit_of(face)]
        add_feature(features, suit_of(cover), ranks[height_of(cover)][height_of(face)])
        _add_covered(rules, places, features, face, cover, False)
        runs, is_long = runs + 1, 0
    _add_run(state, rules, places, features, face, is_long + 2 * (runs > 0) + 4)
    add_feature(features, suit_of(face), inputs.SHAPE[min(runs, 4)][height_of(face)])
    return face, runs + 1


def _add_run(
    state: State, rules: PackedRules, places: Places, features: Features, head: int, kind: int
) -> None:
    suit = suit_of(head)
    twin_is_banked = state.banked[suit][HIGHER] > height_of(head)
    add_feature(features, suit, inputs.HOSTS[kind][hosts_of(rules, places, head)])
    add_feature(features, suit, inputs.RUN[kind][places.wait[head]][twin_is_banked])


def _add_covered(
    rules: PackedRules, places: Places, features: Features, face: int, cover: int, in_waste: bool
) -> None:
    suit, wait = suit_of(face), places.wait[face]
    waits = inputs.COVERED[in_waste][suit_of(cover) != suit]
    add_feature(features, suit, waits[wait][places.wait[cover]])
    soon = (wait > 0) + (wait > 2) + (wait > 5)
    add_feature(features, suit, inputs.COVER_HOSTS[in_waste][soon][hosts_of(rules, places, cover)])


def _add_suit(state: State, places: Places, features: Features, suit: int) -> None:
    higher, lower = state.banked[suit][HIGHER], state.banked[suit][LOWER]
    add_feature(features, suit, inputs.SUIT[higher][lower])
    for height in range(lower, HEIGHTS):
        face = face_at(height, suit)
        following = BANKED
        if height + 1 < HEIGHTS:
            following = places.nearest[face_at(height + 1, suit)]
            add_feature(features, suit, inputs.STEP[following][places.twins[face]])
        soon = (places.wait[face] > 0) + (places.wait[face] > 2)
        add_feature(features, suit, inputs.CHAIN[soon][places.nearest[face]][following])
        add_feature(features, suit, inputs.TWINS[height][places.twins[face]])
