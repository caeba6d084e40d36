"""The kernel's moves, and telling its states apart. `at` is a state's offset in `cells`."""

from __future__ import annotations

from .layout import (
    BANK,
    COLUMNS,
    DRAW,
    DRAWN,
    FAIR,
    GUEST,
    HEIGHT,
    HOST,
    MOVES,
    NO_CARD,
    NO_FACE,
    STOCK,
    STOCK_SIZE,
    TOP,
    WASTE,
    Ints,
)

KEY_MASK = (1 << 30) - 1


def list_moves(cells: Ints, at: int, work: Ints) -> int:
    """Write the moves worth trying to MOVES and count them. No win is lost by those left out."""
    safe = safe_bank(cells, at, work)
    if safe >= 0:
        work[MOVES] = safe
        return 1
    columns = work[COLUMNS]
    can_draw = cells[at + DRAWN] < work[STOCK_SIZE]
    blind_barred = work[FAIR] != 0 and can_draw and cells[at + TOP + WASTE] == NO_CARD
    showing = 0
    space = -1
    for column in range(columns):
        if cells[at + TOP + column] == NO_CARD:
            space = column
        else:
            showing |= 1 << (cells[at + TOP + column] >> 1)

    count = 0
    for index in range(columns + 1):
        source = index if index < columns else WASTE
        card = cells[at + TOP + source]
        if card == NO_CARD:
            continue
        lone = source != WASTE and cells[at + card] == NO_CARD
        if lone and blind_barred:
            continue
        face = card >> 1
        height = face >> 2
        home = at + HEIGHT + 2 * (face & 3)
        if cells[home] == height or cells[home + 1] == height:
            work[MOVES + count] = 32 * source + BANK
            count += 1
        host = work[HOST + face]
        if (showing >> host) & 1:
            for target in range(columns):
                if cells[at + TOP + target] >> 1 == host:
                    work[MOVES + count] = 32 * source + target
                    count += 1
        if space >= 0 and not lone:
            work[MOVES + count] = 32 * source + space
            count += 1
    if can_draw and work[FAIR] == 0:
        work[MOVES + count] = DRAW
        count += 1
    return count


def safe_bank(cells: Ints, at: int, work: Ints) -> int:
    """A bank that cannot hurt, or -1: the twin can follow, no guest is left and no fill changes."""
    for column in range(work[COLUMNS]):
        card = cells[at + TOP + column]
        if (
            card != NO_CARD
            and cells[at + HEIGHT + 1 + (card & 6)] == card >> 3
            and cells[at + card] != NO_CARD
            and (card >> 3 > 0 or work[GUEST + (card >> 1)] >= NO_FACE)
        ):
            return 32 * column + BANK
    return -1


def play(cells: Ints, at: int, work: Ints, move: int) -> None:
    """Make a move and its forced fill."""
    if move == DRAW:
        put(cells, at, turn(cells, at, work), WASTE)
        return
    source = move >> 5
    card = lift(cells, at, source)
    if move & 31 == BANK:
        home = at + HEIGHT + 2 * ((card >> 1) & 3)
        cells[home if cells[home] == card >> 3 else home + 1] += 1
    else:
        put(cells, at, card, move & 31)
    if source != WASTE and cells[at + TOP + source] == NO_CARD:
        if cells[at + TOP + WASTE] != NO_CARD:
            put(cells, at, lift(cells, at, WASTE), source)
        elif cells[at + DRAWN] < work[STOCK_SIZE]:
            put(cells, at, turn(cells, at, work), source)


def turn(cells: Ints, at: int, work: Ints) -> int:
    cells[at + DRAWN] += 1
    return work[STOCK + cells[at + DRAWN] - 1]


def lift(cells: Ints, at: int, pile: int) -> int:
    card = cells[at + TOP + pile]
    cells[at + TOP + pile] = cells[at + card]
    return card


def put(cells: Ints, at: int, card: int, pile: int) -> None:
    cells[at + card] = cells[at + TOP + pile]
    cells[at + TOP + pile] = card


def pile_key(cells: Ints, at: int, pile: int) -> int:
    key = 77 if pile == WASTE else 0
    card = cells[at + TOP + pile]
    while card != NO_CARD:
        key = ((key + (card >> 1) + 1) * 747796405) & KEY_MASK
        key ^= key >> 13
        card = cells[at + card]
    return key


def moved_key(cells: Ints, at: int, move: int) -> int:
    """The share of a state's key that a move can change. A key is the sum of its piles'."""
    key = pile_key(cells, at, WASTE) + cells[at + DRAWN] * 277803737
    if move != DRAW:
        if move >> 5 != WASTE:
            key += pile_key(cells, at, move >> 5)
        if move & 31 != BANK:
            key += pile_key(cells, at, move & 31)
    return key


def same_pile(cells: Ints, at: int, pile: int, other_at: int, other_pile: int) -> bool:
    card = cells[at + TOP + pile]
    other = cells[other_at + TOP + other_pile]
    while card != NO_CARD and card >> 1 == other >> 1:
        card = cells[at + card]
        other = cells[other_at + other]
    return card == other


def same_state(cells: Ints, at: int, other_at: int, work: Ints) -> bool:
    """Equal but for the order of the columns. Proofs rest on this, never on keys alone."""
    if cells[at + DRAWN] != cells[other_at + DRAWN]:
        return False
    columns = work[COLUMNS]
    matched = 0
    for column in range(columns):
        before = matched
        for step in range(columns):
            other = column + step if column + step < columns else column + step - columns
            if not (matched >> other) & 1 and same_pile(cells, at, column, other_at, other):
                matched |= 1 << other
                break
        if matched == before:
            return False
    return same_pile(cells, at, WASTE, other_at, WASTE)


def is_won(cells: Ints, at: int) -> bool:
    return (
        cells[at + HEIGHT + 1] == 13
        and cells[at + HEIGHT + 3] == 13
        and cells[at + HEIGHT + 5] == 13
        and cells[at + HEIGHT + 7] == 13
    )
