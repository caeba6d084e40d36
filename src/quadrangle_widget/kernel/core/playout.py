"""Plays the game out greedily, with the whole stock at hand, and adds how far that gets.

The relaxation lets either twin stand for both, and so overlooks the jams that decide most endings.
Here each card has to wait for a foundation of its own, and each host takes one guest. Only a card
that has been built on a host is let off: it no longer covers anything.
"""

from __future__ import annotations

from . import inputs
from .cards import CARDS, FACES, HEIGHTS, NO_CARD, SUITS, face_at, face_of, has, height_of, suit_of
from .inputs import NO_SUIT, Features, add_feature
from .records import Int8, Int32, Int64, Record, array, copy, one, record
from .state import HIGHER, KINDS, LOWER, NO_KIND, NO_PILE, STOCK, WASTE, PackedRules, State

# With more cards than this still to come, the playout says nothing new.
_MOST_IN_STOCK = 32
_FIRST_SUIT = sum(1 << face_at(height, 0) for height in range(HEIGHTS + 1))
# What makes a top card worth moving, in cards of wait for what lies under it.
_EMPTIES_A_COLUMN, _LEAVES_THE_WASTE, _LEAVES_A_HOST, _EACH_CARD_DOWN = 20, 6, -20, -2
_NO_MOVE = -100


@record
class Playout(Record):
    state = one(State)
    # By face: the copies on top of a column or the waste, built on a host, and built or in stock.
    on_top = array(Int8, FACES)
    built = array(Int8, FACES)
    at_hand = array(Int8, FACES)
    free_hosts = array(Int8, KINDS)
    # The sets of faces that are on top, at hand, and next on a foundation.
    tops = one(Int64)
    hand = one(Int64)
    wanted = one(Int64)
    builds = one(Int32)
    spaces_used = one(Int32)


def add_playout_features(
    start: State, rules: PackedRules, game: Playout, features: Features
) -> None:
    stock = start.size[STOCK]
    if rules.mixed or stock > _MOST_IN_STOCK:
        return
    _set_out(start, rules, game)
    while True:
        _bank_all(rules, game)
        if not _move_a_card(rules, game):
            break
    state, left = game.state, CARDS
    for suit in range(SUITS):
        higher, lower = state.banked[suit][HIGHER], state.banked[suit][LOWER]
        add_feature(features, suit, inputs.PLAYED_OUT[stock > 8][higher][lower])
        left -= higher + lower
    period = (stock > 2) + (stock > 8) + (stock > 16)
    add_feature(features, NO_SUIT, inputs.UNPLAYED[period][(left + 3) // 4])
    add_feature(features, NO_SUIT, inputs.UNPLAYED_WASTE[period][min(state.size[WASTE], 15)])
    work = inputs.PLAYOUT_WORK[left == 0][min(game.builds // 3, 9)]
    add_feature(features, NO_SUIT, work[min(game.spaces_used // 2, 7)])


def _set_out(start: State, rules: PackedRules, game: Playout) -> None:
    state = game.state
    copy(start, state)
    for face in range(FACES):
        game.on_top[face] = game.built[face] = game.at_hand[face] = game.free_hosts[face] = 0
    game.free_hosts[NO_KIND] = 0
    game.tops = game.hand = game.wanted = game.builds = game.spaces_used = 0
    card = state.top[STOCK]
    while card != NO_CARD:
        _take_in_hand(game, face_of(card))
        card = state.under[card]
    for suit in range(SUITS):
        _want_next(game, suit)
    for column in range(rules.columns):
        _show(game, column)
    _show(game, WASTE)


def _bank_all(rules: PackedRules, game: Playout) -> None:
    """The lowest rank first, and a card at hand only when no pile has one to give."""
    while game.wanted & (game.tops | game.hand):
        ready = game.wanted & game.tops
        face = _first_of(ready if ready else game.wanted & game.hand)
        if ready:
            _lift(rules, game, _pile_with(game.state, face))
        else:
            game.at_hand[face] -= 1
            game.hand ^= (game.at_hand[face] == 0) << face
            if game.built[face]:
                game.built[face] -= 1
                game.free_hosts[face] -= 1
                game.free_hosts[rules.host_kind[face]] += 1
        banked = game.state.banked[suit_of(face)]
        banked[HIGHER if banked[HIGHER] == height_of(face) else LOWER] += 1
        _want_next(game, suit_of(face))


def _move_a_card(rules: PackedRules, game: Playout) -> bool:
    """Onto a host if any can go on one, or else into a space. False if none can move."""
    state, space = game.state, NO_PILE
    for column in range(rules.columns):
        space = column if state.top[column] == NO_CARD else space
    pile = _best_to_move(rules, game, False)
    if pile != NO_PILE:
        face = face_of(_lift(rules, game, pile))
        _take_in_hand(game, face)
        game.built[face] += 1
        game.free_hosts[face] += 1
        game.free_hosts[rules.host_kind[face]] -= 1
        game.builds += 1
        return True
    pile = NO_PILE if space == NO_PILE else _best_to_move(rules, game, True)
    if pile != NO_PILE:
        _fill(game, space, pile)
    return pile != NO_PILE


def _best_to_move(rules: PackedRules, game: Playout, to_space: bool) -> int:
    state, best, most = game.state, NO_PILE, _NO_MOVE
    for index in range(rules.columns + 1):
        pile = index if index < rules.columns else WASTE
        card = state.top[pile]
        if card == NO_CARD:
            continue
        if to_space:
            can_move = pile == WASTE or state.size[pile] > 1
        else:
            can_move = game.free_hosts[rules.host_kind[face_of(card)]] > 0
        worth = _worth_of_moving(state, rules, pile) if can_move else _NO_MOVE
        if worth > most:
            best, most = pile, worth
    return best


def _worth_of_moving(state: State, rules: PackedRules, pile: int) -> int:
    top = card = state.top[pile]
    if state.size[pile] == 1:
        return _EMPTIES_A_COLUMN
    worth = -HEIGHTS
    for depth in range(min(state.size[pile] - 1, 3)):
        card = state.under[card]
        height, banked = height_of(face_of(card)), state.banked[suit_of(face_of(card))]
        wait = height - banked[HIGHER if banked[HIGHER] <= height else LOWER]
        worth = max(worth, _EACH_CARD_DOWN * depth - wait)
    if pile == WASTE:
        return worth + _LEAVES_THE_WASTE
    return worth + _LEAVES_A_HOST * has(rules.hosts[face_of(top)], face_of(state.under[top]))


def _lift(rules: PackedRules, game: Playout, pile: int) -> int:
    """Take a top card, and make any fill that follows."""
    card = _take(game, pile)
    if game.state.size[pile] == 0 and game.state.size[WASTE] and rules.fills[0] == WASTE:
        _fill(game, pile, WASTE)
    return card


def _fill(game: Playout, space: int, source: int) -> None:
    state, card = game.state, _take(game, source)
    state.under[card], state.top[space], state.size[space] = NO_CARD, card, 1
    game.spaces_used += 1
    _show(game, space)


def _take(game: Playout, pile: int) -> int:
    state = game.state
    card = state.top[pile]
    face = face_of(card)
    game.on_top[face] -= 1
    game.tops ^= (game.on_top[face] == 0) << face
    game.free_hosts[face] -= pile != WASTE
    state.top[pile] = state.under[card]
    state.size[pile] -= 1
    _show(game, pile)
    return card


def _show(game: Playout, pile: int) -> None:
    if game.state.top[pile] != NO_CARD:
        face = face_of(game.state.top[pile])
        game.on_top[face] += 1
        game.tops |= 1 << face
        game.free_hosts[face] += pile != WASTE


def _take_in_hand(game: Playout, face: int) -> None:
    game.at_hand[face] += 1
    game.hand |= 1 << face


def _want_next(game: Playout, suit: int) -> None:
    banked = game.state.banked[suit]
    game.wanted &= ~(_FIRST_SUIT << suit)
    game.wanted |= 1 << face_at(banked[HIGHER], suit) | 1 << face_at(banked[LOWER], suit)


def _pile_with(state: State, face: int) -> int:
    """The waste, if its top card is one, or else the first such column."""
    pile = WASTE
    while face_of(state.top[pile]) != face:
        pile = 0 if pile == WASTE else pile + 1
    return pile


def _first_of(faces: int) -> int:
    return (faces & -faces).bit_length() - 1
