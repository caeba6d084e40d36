"""Features for games with a reserve, a stock that cycles, or columns that mix suits.

There a card has hosts of several faces, and what decides the game is whether the reserve's next
card can be played. A *bridge* is the work that it takes to lay a host for a card, by building
other cards down from a column's top.
"""

from __future__ import annotations

from . import inputs
from .cards import CARDS, HEIGHTS, NO_CARD, face_of, height_of, suit_of
from .features import hosts_of
from .inputs import BRIDGES, NO_SUIT, Features, add_feature
from .places import (
    BANKED,
    IN_STOCK,
    ON_TOP,
    PLACES,
    RESERVE_TOP,
    WASTE_LATE,
    WASTE_SHALLOW,
    WASTE_TOP,
    Places,
    pair_of,
)
from .records import Int8, Record, array, record
from .state import (
    KINDS,
    RESERVE,
    STOCK,
    WASTE,
    PackedRules,
    State,
    cards_to_draw,
    head_of,
    hides_stock,
    is_cycling,
)

_NO_BRIDGE = BRIDGES - 1
_NO_PLACE = PLACES
# How a card of the reserve or of a seen stock lies.
_SHOWING, _HIDDEN, _COMES_UP, _UNDER_ONE, _UNDER_MORE = range(5)


@record
class Kinds(Record):
    """For each kind of card: its two best places, and the work to fetch one and to lay one."""

    nearest = array(Int8, KINDS)
    next_nearest = array(Int8, KINDS)
    fetch = array(Int8, KINDS)
    bridge = array(Int8, KINDS)


def place_kinds(rules: PackedRules, places: Places, kinds: Kinds) -> None:
    for kind in range(KINDS):
        kinds.nearest[kind] = kinds.next_nearest[kind] = _NO_PLACE
        kinds.fetch[kind] = kinds.bridge[kind] = _NO_BRIDGE
    for card in range(CARDS):
        place = places.of_card[card]
        if place != BANKED:
            kind = rules.kind[face_of(card)]
            nearest = kinds.nearest[kind]
            kinds.next_nearest[kind] = min(kinds.next_nearest[kind], max(place, nearest))
            kinds.nearest[kind] = min(place, nearest)
            kinds.fetch[kind] = min(kinds.fetch[kind], _work_to_fetch(place))
    for kind in range(KINDS):
        near, far = kinds.nearest[kind], kinds.next_nearest[kind]
        if far == _NO_PLACE:
            near, far = BANKED, BANKED if near == _NO_PLACE else near
        places.of_kind[kind] = pair_of(near, far)


def _work_to_fetch(place: int) -> int:
    if place in (ON_TOP, WASTE_TOP, RESERVE_TOP):
        return 1
    return 2 if place == WASTE_SHALLOW else 3 if place == WASTE_LATE else _NO_BRIDGE


def add_mixed_features(
    state: State, rules: PackedRules, places: Places, kinds: Kinds, features: Features
) -> None:
    _lay_bridges(state, rules, kinds)
    reserve = inputs.RESERVE[min(state.size[RESERVE], 13)][state.face_down]
    to_draw = min(cards_to_draw(state) // (3 * rules.packs), 11)
    add_feature(features, NO_SUIT, reserve[not hides_stock(state)][to_draw])
    card = state.top[RESERVE]
    while card != NO_CARD and places.of_card[card] != IN_STOCK:
        lie = _SHOWING if places.of_card[card] == RESERVE_TOP else _HIDDEN
        _add_loose_card(rules, places, kinds, features, face_of(card), lie)
        card = state.under[card]
    if is_cycling(state, rules):
        _add_cycling_cards(state, rules, places, kinds, features)
    for column in range(rules.columns):
        if state.top[column] != NO_CARD:
            top = face_of(state.top[column])
            head = face_of(head_of(state, column, state.size[column]))
            under = (height_of(head) - height_of(top)) % HEIGHTS
            bridges = inputs.HEAD[min(under, 3)][places.wait[head]]
            add_feature(features, suit_of(head), bridges[_bridge_for(rules, kinds, head)])
            add_feature(features, suit_of(top), inputs.TAIL[under][height_of(top)])


def _lay_bridges(state: State, rules: PackedRules, kinds: Kinds) -> None:
    for column in range(rules.columns):
        if state.top[column] != NO_CARD:
            kind, cost = rules.kind[face_of(state.top[column])], 0
            while cost < kinds.bridge[kind]:
                kinds.bridge[kind] = cost
                kind = rules.guest_kind[kind]
                cost += kinds.fetch[kind]


def _bridge_for(rules: PackedRules, kinds: Kinds, face: int) -> int:
    return kinds.bridge[rules.host_kind[face]]


def _add_loose_card(
    rules: PackedRules, places: Places, kinds: Kinds, features: Features, face: int, lie: int
) -> None:
    suit, bridge = suit_of(face), _bridge_for(rules, kinds, face)
    add_feature(features, suit, inputs.LOOSE_CARD[lie][places.wait[face]][bridge])
    add_feature(features, suit, inputs.LOOSE_HOSTS[lie][hosts_of(rules, places, face)])


def _add_cycling_cards(
    state: State, rules: PackedRules, places: Places, kinds: Kinds, features: Features
) -> None:
    for pile in (WASTE, STOCK):
        card = state.top[pile]
        while card != NO_CARD:
            place, following = places.of_card[card], state.under[card]
            buried = _UNDER_ONE if place == WASTE_SHALLOW else _UNDER_MORE
            lie = _COMES_UP if place == WASTE_TOP else buried
            _add_loose_card(rules, places, kinds, features, face_of(card), lie)
            under, cover = (card, following) if pile == STOCK else (following, card)
            if following != NO_CARD and places.of_card[under] != WASTE_TOP:
                eases = inputs.NEIGHBOUR[places.of_card[under] == WASTE_LATE]
                own = _ease(rules, places, kinds, face_of(under))
                covers = _ease(rules, places, kinds, face_of(cover))
                add_feature(features, suit_of(face_of(under)), eases[own][covers])
            card = following


def _ease(rules: PackedRules, places: Places, kinds: Kinds, face: int) -> int:
    return min(places.wait[face], _bridge_for(rules, kinds, face))
