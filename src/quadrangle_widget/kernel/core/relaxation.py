"""Plays a relaxation of the game to see where the real one may jam, and adds how far that gets.

A jam is a chain of cards that wait for each other, which no one card's features show. In the
relaxation a card that has left its pile is out of the way for good. It has three stages: banking
alone, then building too, then filling spaces from the waste too. It is played once with the cards
that show or that draws are known to bring up, and once with the whole stock at hand.
"""

from __future__ import annotations

from . import inputs
from .cards import COPIES, FACES, HEIGHTS, NO_CARD, SUITS, face_at, face_of, height_of, suit_of
from .inputs import NO_SUIT, Features, add_feature
from .places import IN_RESERVE, IN_STOCK, WASTE_TOP, Places
from .records import Int8, Int32, Record, array, grid, one, record
from .state import (
    HIGHER,
    KINDS,
    LOWER,
    MOST_COLUMNS,
    RESERVE,
    STOCK,
    WASTE,
    PackedRules,
    State,
    is_cycling,
)

_BANKING, _BUILDING, _FILLING, _STAGES = range(4)


@record
class Relaxation(Record):
    # The columns, and straight after them the waste.
    top = array(Int8, MOST_COLUMNS + 1)
    size = array(Int8, MOST_COLUMNS + 1)
    reached = grid(Int8, SUITS, COPIES)  # how far each foundation could be built
    # By face: the copies that are banked, and those that are banked or out of the way.
    taken = array(Int8, FACES)
    at_hand = array(Int8, FACES + SUITS)  # with none of the height above the last
    free_hosts = array(Int8, KINDS)
    spaces = one(Int32)


def add_relaxation_features(
    state: State, rules: PackedRules, places: Places, game: Relaxation, features: Features
) -> None:
    waste = rules.columns
    for with_stock in range(2):
        _set_out(state, rules, places, game, with_stock)
        for stage in range(_STAGES):
            if stage != _FILLING:
                _play(state, rules, game, stage)
            while stage == _FILLING and game.spaces and game.size[waste]:
                game.spaces -= 1
                game.free_hosts[rules.kind[face_of(game.top[waste])]] += 1
                _lift(state, rules, game, waste)
                _play(state, rules, game, stage)
            _add_stage(game, features, waste, _STAGES * with_stock + stage)
            if stage == _BUILDING:
                _add_reserve(state, rules, places, game, features, with_stock)
            if with_stock and stage != _FILLING:
                _add_stuck_columns(rules, game, features, stage)


def _set_out(
    state: State, rules: PackedRules, places: Places, game: Relaxation, with_stock: int
) -> None:
    for suit in range(SUITS):
        higher = game.reached[suit][HIGHER] = state.banked[suit][HIGHER]
        game.reached[suit][LOWER] = state.banked[suit][LOWER]
        # A face with both copies banked is never asked about.
        for height in range(HEIGHTS):
            face = face_at(height, suit)
            game.taken[face] = game.at_hand[face] = 1 if height < higher else 0
    for kind in range(KINDS):
        game.free_hosts[kind] = 0
    cycling = is_cycling(state, rules)
    if with_stock or cycling:
        for pile in range(WASTE if cycling else RESERVE, STOCK + 1):
            card = state.top[pile]
            while card != NO_CARD:
                place = places.of_card[card]
                if place != IN_RESERVE if with_stock else place == WASTE_TOP:
                    game.at_hand[face_of(card)] += 1
                card = state.under[card]
        for suit in range(SUITS):
            _build_up(game, suit)
    game.spaces = 0
    for column in range(rules.columns):
        game.top[column], game.size[column] = state.top[column], state.size[column]
        _uncover(rules, game, state.top[column])
    game.top[rules.columns] = NO_CARD if cycling else state.top[WASTE]
    game.size[rules.columns] = 0 if cycling else state.size[WASTE]


def _uncover(rules: PackedRules, game: Relaxation, card: int) -> None:
    if card == NO_CARD:
        game.spaces += 1
    else:
        game.free_hosts[rules.kind[face_of(card)]] += 1


def _build_up(game: Relaxation, suit: int) -> None:
    """The higher foundation needs one copy of each face at hand, and the lower both."""
    for which in range(COPIES):
        height = game.reached[suit][which]
        while game.at_hand[face_at(height, suit)] > which:
            height += 1
        game.reached[suit][which] = height


def _play(state: State, rules: PackedRules, game: Relaxation, stage: int) -> None:
    """Take cards from each pile in turn, the waste first, until none can go."""
    waste = rules.columns
    last_taken_from = -1
    while True:
        for pile in range(waste, -1, -1):
            if pile == last_taken_from:
                return
            card = game.top[pile]
            while card != NO_CARD:
                face = face_of(card)
                if _wait(game, face) <= 0:
                    game.taken[face] += 1
                elif stage != _BANKING and game.free_hosts[rules.host_kind[face]]:
                    game.free_hosts[rules.host_kind[face]] -= 1
                    if pile == waste:
                        game.free_hosts[rules.kind[face]] += 1
                else:
                    break
                card = _lift(state, rules, game, pile)
                last_taken_from = pile
        if last_taken_from < 0:
            return


def _lift(state: State, rules: PackedRules, game: Relaxation, pile: int) -> int:
    """Put a pile's top card at hand, and give the next."""
    face = face_of(game.top[pile])
    game.at_hand[face] += 1
    if game.reached[suit_of(face)][game.at_hand[face] - 1] == height_of(face):
        _build_up(game, suit_of(face))
    card = game.top[pile] = state.under[game.top[pile]]
    game.size[pile] -= 1
    if pile != rules.columns:
        _uncover(rules, game, card)
    return card


def _wait(game: Relaxation, face: int) -> int:
    return height_of(face) - game.reached[suit_of(face)][game.taken[face]]


def _add_stage(game: Relaxation, features: Features, waste: int, stage: int) -> None:
    for suit in range(SUITS):
        reached = game.reached[suit]
        add_feature(features, suit, inputs.REACHED[stage][reached[HIGHER]][reached[LOWER]])
    if game.size[waste]:
        face = face_of(game.top[waste])
        add_feature(features, suit_of(face), inputs.JAM[stage][_wait(game, face)])
    left, spaces = min(game.size[waste], 23), min(game.spaces, 12)
    add_feature(features, NO_SUIT, inputs.LEFT[stage][left][spaces])


def _add_stuck_columns(
    rules: PackedRules, game: Relaxation, features: Features, stage: int
) -> None:
    for column in range(rules.columns):
        if game.size[column]:
            face, under = face_of(game.top[column]), min(game.size[column] - 1, 3)
            add_feature(features, suit_of(face), inputs.STUCK[stage][_wait(game, face)][under])


def _add_reserve(
    state: State,
    rules: PackedRules,
    places: Places,
    game: Relaxation,
    features: Features,
    with_stock: int,
) -> None:
    """Each card that is known to be there."""
    card = state.top[RESERVE]
    while card != NO_CARD and places.of_card[card] != IN_STOCK:
        face = face_of(card)
        waits = inputs.RESERVE_GAP[with_stock][places.of_card[card] == IN_RESERVE]
        hosted = game.free_hosts[rules.host_kind[face]] != 0
        add_feature(features, suit_of(face), waits[max(0, min(_wait(game, face), 7))][hosted])
        card = state.under[card]
