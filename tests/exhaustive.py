"""A plain search through the referee, and late positions small enough for it."""

import quadrangle_widget as qw
from quadrangle_widget.engine.lines import table_key
from quadrangle_widget.engine.piles import Piles, is_won, masked
from quadrangle_widget.engine.referee import referee_for
from quadrangle_widget.kernel import WinSearch
from quadrangle_widget.kernel.attempts import UNTIL_FULL, Attempt
from quadrangle_widget.search.advice import endgame
from quadrangle_widget.search.advice.options import finish


def exhaustive(start, limit=4000):
    """Every legal move, with no short cut but the order of the columns. None if it is too much."""
    referee, pending = start.referee, [start.piles]
    seen = {table_key(start.piles)}
    while pending:
        here = pending.pop()
        if is_won(here):
            return "winnable"
        following = (referee.apply(here, move) for move in referee.legal_moves(here))
        for after in sorted(following, key=lambda piles: sum(piles.heights)):
            if (key := table_key(after)) not in seen:
                seen.add(key)
                pending.append(after)
        if len(seen) > limit:
            return None
    return "unwinnable"


def kernel_verdicts(position):
    """From each search that can prove a loss. `solve` may stop sooner, at a game that is stuck."""
    verdicts = set()
    for skips_draws in (False, True):
        once = iter([Attempt(UNTIL_FULL, network=0, plain_count=1, skips_draws=skips_draws)])
        search = WinSearch(position.referee, position.piles, 200, attempts=once, thorough=True)
        search.search(10**7)
        assert search.proved_lost or search.line is not None
        verdicts.add("unwinnable" if search.proved_lost else "winnable")
    if endgame.is_endgame(position.piles):
        ranked = finish(endgame.rank(position.referee, masked(position.piles), ()))
        if ranked and ranked[0].exact:
            verdicts.add("winnable" if ranked[0].chance else "unwinnable")
    return verdicts


def with_runs(position, rng):
    """The same cards, with some taken from the stock and the waste and built on the columns."""
    referee, piles = position.referee, position.piles
    columns, waste, stock = ([*pile] for pile in (piles.columns, piles.waste, piles.stock))
    for _ in range(12):
        index, pile = rng.randrange(len(columns)), rng.choice([waste, stock])
        if guests := [card for card in pile if columns[index][-1] in referee.hosts[card]]:
            pile.remove(guests[0])
            columns[index] += (guests[0],)
    built = piles._replace(columns=tuple(columns), waste=tuple(waste), stock=tuple(stock))
    return qw.Position.unchecked(referee, built)


def late_position(rules, rng):
    """The last cards of some foundations, scattered over a few columns and the other piles."""
    base = rng.randint(1, 13) if rules.base == "turned" else rules.base
    suits, heights, cards = rng.sample("SHCD", rng.randint(1, 4)), [], []
    # Where suits mix, a loss takes more cards. With base cards in play, the last rank has a host.
    lasts = [0, 2, 3, 4, 5, 6, 13] if rules.packs == 2 else [3, 4, 5, 6, 7, 9, 13]
    for suit in "SHCD":
        for last in sorted(rng.choice(lasts) * (suit in suits) for _ in range(rules.packs)):
            heights.append(13 - last)
            cards += [qw.Card("A23456789TJQK"[(base - 2 - n) % 13] + suit) for n in range(last)]
    if len(cards) < 6:
        return late_position(rules, rng)
    rng.shuffle(cards)
    count = min(rng.randint(2, 5), rules.columns)
    piles = [[cards.pop()] for _ in range(count)] + [[], [], []]
    for card in cards:
        rng.choice(piles if rules.reserve else piles[:-1]).append(card)
    *columns, waste, stock, reserve = map(tuple, piles)
    lead, redealt = qw.Card("A23456789TJQK"[base - 1] + "S"), rng.randint(0, bool(rules.redeals))
    table = Piles(tuple(columns), tuple(heights), waste, stock, reserve, lead, redealt)
    return qw.Position.unchecked(referee_for(rules.replace(columns=count), base), table)
