"""What each claim means, checked through the public API by replaying the plans."""

from collections import Counter
from itertools import accumulate

import quadrangle_widget as qw
from quadrangle_widget.engine.piles import hidden_count
from quadrangle_widget.search.advice.claims import Claim


def pile(position, place):
    if isinstance(place, int):
        return position.column(place)
    return position.waste if place == "w" else position.reserve


def top(position, place):
    return next(iter(pile(position, place)[-1:]), None)


def lifted(position, move):
    return move.card or pile(position, move.source)[-move.size]


def height(position, card):
    return (card.rank - position.base) % 13


def banked(position):
    return Counter(card for foundation in position.foundations for card in foundation)


def wait(position, card):
    """How many cards must be banked before it."""
    own = [len(it) for it in position.foundations if it.suit == card.suit]
    return min(height(position, card) - size for size in own if size <= height(position, card))


def is_host(position, host, guest):
    return host in position.referee.hosts[guest]


def lies_where_it_says(position, copy):
    if copy.pile == "s":
        return copy.card in position.view().unseen
    if copy.pile == "w":
        seen = position.waste + (
            position.stock if position.redealt or not position.stock[1:] else ()
        )
        return seen[copy.place] == copy.card
    if copy.pile == "r":  # a last hidden card is the one that is nowhere else
        is_known = copy.place == len(position.reserve) - 1 or hidden_count(position.piles) <= 1
        return is_known and position.reserve[copy.place] == copy.card
    if copy.pile == "f":
        return position.rules.take_back
    return position.column(copy.pile)[copy.place] == copy.card


def check(position, reason, option, rival=None):
    """`option` is the move that is spoken of or, if there is a `rival`, the better of the two."""
    assert all(lies_where_it_says(position, copy) for copy in reason.cards)
    of_rival = reason.claim.name.startswith("RIVAL") or reason.claim is Claim.CAN_WAIT
    if of_rival:
        assert option.chance >= rival.chance
        assert holds_of_rival(position, reason, option, rival), reason
    elif option.move == "draw":
        assert holds_of_search(position, reason, option) or holds_of_draw(position, reason, option)
    else:
        assert holds_of_search(position, reason, option) or holds_of_move(position, reason, option)


def holds_of_search(position, reason, option):
    gain = position.after(option.plan).banked - position.banked
    match reason.claim:
        case Claim.LOST:
            return (option.chance, option.exact, gain) == (0, True, reason.number)
        case Claim.UNDECIDED:
            return not option.exact and gain == reason.number
        case Claim.LOSES:
            return (option.chance, option.exact) == (0, True) and qw.chances(position).win == 1
        case Claim.MAY_LOSE:
            return not option.exact and option.for_the_win
    return False


def holds_of_draw(position, reason, option):
    cards, rules = [copy.card for copy in reason.cards], position.rules
    is_hidden = bool(position.stock) and not position.redealt
    match reason.claim:
        case Claim.ONLY_DRAW:
            return position.legal_moves == ("draw",)
        case Claim.NOTHING_GAINS:
            return len(qw.hints(position)) == 1 and not any(
                m.target == "f" for m in position.legal_moves
            )
        case Claim.FREE_DRAW:
            return not position.waste and is_hidden and rules.draw == 1
        case Claim.FREE_PASS:
            return (
                is_hidden and rules.redeals == "unlimited" and not len(position.waste) % rules.draw
            )
        case Claim.FIRST_PASS:
            return is_hidden and rules.redeals == "unlimited"
        case Claim.DRAWS_OVER:
            return is_hidden and position.after("draw").waste[len(position.waste) - 1] == cards[0]
        case Claim.DRAWS_ON:
            return "draw" in position.legal_moves
    there, move = position.after(option.plan[: reason.number]), option.plan[reason.number]
    assert set(option.plan[: reason.number]) == {"draw"} and not is_hidden
    assert (move.source, there.waste[-1]) == ("w", cards[0])
    return {
        Claim.DRAWS_TO_BANK: lambda: move.target == "f",
        Claim.DRAWS_TO_BUILD: lambda: top(there, move.target) == cards[1],
        Claim.DRAWS_FOR_SPACE: lambda: not there.column(move.target),
    }[reason.claim]()


def holds_of_move(position, reason, option):
    move, plan, number = option.move, option.plan, reason.number
    cards, after = [copy.card for copy in reason.cards], position.after(move)
    card, under = (
        None if move.card else lifted(position, move),
        pile(position, move.source)[: -move.size],
    )
    is_column = isinstance(move.source, int)
    uncovers = not move.card and move.source != "r" and under[-1:] == tuple(cards[:1]) != ()
    # The move that is foretold, and the table from which it is made.
    then, there = (
        plan[reason.step],
        [*accumulate(plan, qw.Position.after, initial=position)][reason.step],
    )
    assert reason.step == 0 or then != "draw"
    match reason.claim:
        case Claim.WINS:
            return after.status == "won"
        case Claim.BANKING_WINS:
            left = 52 * position.rules.packs - position.banked
            return len(plan) == number == left and position.after(plan).status == "won"
        case Claim.TURNS_RESERVE | Claim.ENDS_RESERVE:
            is_last = reason.claim is Claim.ENDS_RESERVE
            return move.source == "r" and cards == [card] and is_last == (not after.reserve)
        case Claim.FILLS_FROM_RESERVE | Claim.FILLS_FROM_WASTE:
            source = "r" if reason.claim is Claim.FILLS_FROM_RESERVE else "w"
            has_left = pile(position, source) == (*pile(after, source), *cards)
            return move.source == number and after.column(number) == tuple(cards) and has_left
        case Claim.FILLS_BLIND:
            return move.source == number and after.column(number) == position.stock[:1] != ()
        case Claim.FREES_TO_BANK:
            return uncovers and then.target == "f" and lifted(there, then) == cards[0]
        case Claim.FREES_TO_BUILD:
            return uncovers and [lifted(there, then), top(there, then.target)] == cards
        case Claim.FREES_FOR_SPACE:
            return uncovers and lifted(there, then) == cards[0] and not there.column(then.target)
        case Claim.FREES_TO_FILL:
            return uncovers and there.after(then).column(then.source) == tuple(cards)
        case Claim.FREES_HOST:
            return uncovers and [top(there, then.target), lifted(there, then)] == cards
        case Claim.LAYS_HOST:
            is_laid = lifted(position, move) == cards[0] and move.target != "f"
            return is_laid and [top(there, then.target), lifted(there, then)] == cards
        case Claim.BANKS_FOR_NEXT:
            follows = (card.suit, card.rank % 13 + 1) == (cards[0].suit, cards[0].rank)
            return move.target == then.target == "f" and follows and [lifted(there, then)] == cards
        case Claim.OPENS_SPACE_FOR:
            is_open = not after.column(number) and not there.column(number)
            return (
                move.source == then.target == number and is_open and [lifted(there, then)] == cards
            )
        case Claim.OPENS_SPACE:
            return move.source == number and after.columns.count(()) > position.columns.count(())
        case Claim.DIGS:
            used = lifted(there, then), then.target != "f" and top(there, then.target)
            return is_column and cards[0] in under[:-1] and cards[0] in used
        case Claim.SAVES_FROM_DRAW:
            one_pass = position.stock and position.redealt == position.rules.redeals
            return move.source == "w" and cards == [card] and one_pass
        case Claim.LEAVES_WASTE:
            return move.source == "w" and cards == [card]
        case Claim.STARTS_FOUNDATION:
            return move.target == "f" and card.rank == position.base and cards == [card, under[-1]]
        case Claim.BANKS_SAFELY:
            guests = [it for it in position.referee.hosts if is_host(position, card, it)]
            left = [it for it in guests if banked(position)[it] < position.rules.packs]
            needs_none = all(wait(position, it) == 0 for it in left)
            return move.target == "f" and cards == [card, under[-1]] and needs_none
        case Claim.SHOWS_HOST:
            return uncovers and needs_host(position, *cards)
        case Claim.SHOWS_WANTED:
            return uncovers and wait(after, cards[0]) <= 2
        case Claim.LEAVES_ALONE:
            return move.source == number and after.column(number) == tuple(cards)
        case Claim.BANKS:
            return uncovers and move.target == "f"
        case Claim.UNCOVERS:
            return uncovers
        case Claim.TAKES_BACK:
            return cards == [move.card]
        case Claim.SHUFFLES:
            from_host = under and is_host(position, under[-1], card) and top(position, move.target)
            return is_column and bool(from_host or not (under or top(position, move.target)))
    return False


def needs_host(position, host, guest):
    """A card that can be banked needs none."""
    return is_host(position, host, guest) and wait(position, guest) > 0


def drawn_in(position, plan):
    """The cards that a plan takes out of the waste and the stock."""
    end = position.after(plan)
    return Counter(position.waste + position.stock) - Counter(end.waste + end.stock)


def holds_of_rival(position, reason, better, rival):
    move, cards, gap = (
        rival.move,
        [copy.card for copy in reason.cards],
        better.chance - rival.chance,
    )
    after, ours, theirs = (position.after(it) for it in (move, better.plan, rival.plan))
    covered = top(position, move.target) if isinstance(move.target, int) else None
    match reason.claim:
        case Claim.CAN_WAIT:
            drawn = position.after("draw")
            is_same = move in drawn.legal_moves and lifted(drawn, move) == lifted(position, move)
            return better.move == "draw" and is_same
        case Claim.RIVAL_LOSES:
            return (better.chance, rival.chance, rival.exact) == (1, 0, True)
        case Claim.RIVAL_MAY_LOSE:
            return better.chance == 1 and not rival.exact
        case Claim.RIVAL_IS_LONGER:
            return rival.idle and gap < 0.01
        case Claim.RIVAL_BURIES:
            is_buried = cards[0] in after.waste[:-1] and move == "draw"
            return is_buried and cards[0] in drawn_in(position, better.plan)
        case Claim.RIVAL_LEAVES_WASTE:
            return cards[0] in drawn_in(position, better.plan) - drawn_in(position, rival.plan)
        case Claim.RIVAL_SPENDS_FILL:
            is_filled = after.column(reason.number) == position.waste[-1:] == tuple(cards)
            return move.source == reason.number and is_filled and bool(position.stock)
        case Claim.RIVAL_FILLS_BLIND:
            return after.column(reason.number) == position.stock[:1] != ()
        case Claim.RIVAL_SPENDS_SPACE:
            return not position.column(move.target) and theirs.columns.count(
                ()
            ) < ours.columns.count(())
        case Claim.RIVAL_BANKS_HOST | Claim.RIVAL_COVERS_HOST:
            banks = reason.claim is Claim.RIVAL_BANKS_HOST
            lost = lifted(position, move) if move.target == "f" else covered
            tables = accumulate(better.plan, qw.Position.after, initial=position)
            builds = [
                [top(table, it.target), lifted(table, it)]
                for table, it in zip(tables, better.plan, strict=False)
                if isinstance(it.target, int)
            ]
            is_kept = cards[0] in (card for column in ours.columns for card in column[-1:])
            is_wanted = cards in builds or (is_kept and needs_host(position, *cards))
            return banks == (move.target == "f") and lost == cards[0] and is_wanted
        case Claim.RIVAL_TAKES_PLACE:
            is_left = banked(position)[cards[0]] == 0 and wait(after, cards[0]) > 0
            return move.target == "f" and [lifted(position, move)] == cards and is_left
        case Claim.RIVAL_COVERS_WANTED:
            return [covered] == cards and wait(position, covered) <= 2
        case Claim.RIVAL_COVERS_LONE:
            return move.target == reason.number and position.column(move.target) == tuple(cards)
        case Claim.RIVAL_LEAVES_BURIED:
            stays = position.column(reason.number)[: reason.cards[0].place + 2]
            tables = accumulate(rival.plan, qw.Position.after, initial=position)
            whole = any(
                it.size > 1 and it.size == len(table.column(it.source))
                for table, it in zip(tables, rival.plan, strict=False)
            )
            return len(stays) > 1 and (whole or theirs.column(reason.number)[: len(stays)] == stays)
        case Claim.RIVAL_IS_CLOSE:
            return gap < 0.01
        case Claim.RIVAL_IS_WEAKER:
            return gap >= 0.01
    return False
