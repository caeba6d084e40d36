"""Positions and rules that several test files share."""

import functools
import random

from hypothesis import assume
from hypothesis import strategies as st

import quadrangle_widget as qw
from quadrangle_widget.kernel import is_stuck
from quadrangle_widget.search.advice import ranking
from quadrangle_widget.search.advice.hints import best_move
from quadrangle_widget.search.analysis import whole_line
from quadrangle_widget.search.evaluation import odds

GAMES = qw.Rules.names()
MAIN_GAMES = ("quadrangle", "corona")
seeds = st.integers(0, 10**20)
# Any deal of these rules is won in a few dozen moves.
EASY = qw.Rules(packs=1, columns=16, depth=1, build="any", fill=(), redeals="unlimited")
ANY_RUN = qw.Rules.named("canfield").replace(partial_runs=True)


def all_cards(position):
    piles = (*position.columns, *position.foundations, position.waste, position.stock)
    return sorted(card for pile in (*piles, position.reserve) for card in pile)


def wander(game, moves, seed=0):
    """Play random moves, with a liking for the foundations."""
    rng = random.Random(seed)
    for _ in range(moves):
        if not (legal := game.position.legal_moves):
            break
        banks = [move for move in legal if move.target == "f"]
        game.play(rng.choice(banks if banks and rng.random() < 0.7 else legal))
    return game


def grow(game, steps, seed=0, comments=("Why?", "")):
    """Play, go back and play something else, with a comment here and there."""
    rng, nodes = random.Random(seed), [game.root]
    for _ in range(steps):
        if rng.random() < 0.25:
            game.go_to(rng.choice(nodes))
        nodes.append(wander(game, 1, rng.random()).node)
        if rng.random() < 0.15:
            rng.choice(nodes).comment = rng.choice(comments)
    game.go_to(rng.choice(nodes))
    return game


def lines(game):
    """Every node, as the moves that lead to it."""
    found, pending = {}, [((), game.root)]
    while pending:
        moves, node = pending.pop()
        found[moves] = node
        pending += [((*moves, child.move), child) for child in node.children]
    return found


def shape(game):
    """All that a save must keep."""
    nodes = {
        moves: ([c.move for c in n.children], n.next and n.next.move, n.comment, n.joined, n.shown)
        for moves, n in lines(game).items()
    }
    return game.rules, game.seed, game.start, game.history, nodes


@functools.cache
def winning_line(position):
    return qw.solve(position, max_nodes=50_000).moves


def position_after(rules, seed, moves):
    return wander(qw.Game(rules, seed=seed), moves, seed).position


def endgame(*columns, **piles):
    """Corona with just these columns, and every other card banked."""
    rules = qw.Rules.named("corona").replace(columns=len(columns))
    return qw.Position.build(rules, columns=columns, rest="banked", **piles)


def shuttle():
    """Stuck: a 7♣ can only go to and fro between the two 8♣."""
    return endgame("6C 8C 7C", "6C 8C", "7C 9C 9C TC TC JC JC QC QC KC KC")


def trap():
    """Winnable by banking, and lost by a draw while the 2♠ lies in the waste."""
    return endgame("QS JS TS 9S 8S 7S 6S 5S 4S 3S AS", waste="2S", stock="KS")


def run_to_split():
    """Winnable, but only by `1-3x2`, which moves a run off the 2♥."""
    rules = ANY_RUN.replace(columns=3, reserve=0, fill=())
    columns = ["2H AD KS", "2C KC AS", "2D 2S"]
    return qw.Position.build(rules, base="3", columns=columns, waste="QS QC AC", rest="banked")


def one_way_to_win():
    """Quadrangle with no card hidden. `3-12` wins, and banking the 5♥ from column 12 loses."""
    return qw.Position.parse(
        """
        base: 5D
        foundations: KD 6D QS 6S 2H 4C 5C
        1: 7D 8D 3S 2S AS
        2: 3D 2D
        3: 4H
        4: 7S 4H QH
        5: 4S
        6: 4D 3D 2D AD KD QD JD TD 9D
        7: 3H 2H
        8: 8C
        9: AC
        10: QS AD 4S 3S 2S
        11: QC 6C TH 9H
        12: JC 5H
        waste: 7H 7C KS KH 4D 9C JH 8H 6H AS KC 3C 2C TC TS 3H 9S AH 4C JS KS 8S
        """
    )


# Lines in which the hints of release 1.1 went wrong, by game and deal.
_LINES = {
    ("quadrangle", 2): "draw w-f draw 2-f",
    (
        "quadrangle",
        4,
    ): "draw 10-4 12-1 6-1 12-5 3-5 w-f draw 3-f draw*6 w-11 draw*3 6-11 w-3 draw*2 "
    "7-3 w-3 draw*5 w-f draw*9 9-8 w-5 draw*3 8-3 w-3 draw 3-f*6 draw w-f draw w-8 draw 3-2 draw "
    "w-9 9-f*2 draw*2 3-7 3-6 draw w-f",
    ("quadrangle", 12): "draw w-f draw*3 w-f draw*6 w-11 draw w-6 draw 9-10 w-10 draw*12",
    (
        "corona",
        1,
    ): "1-f 4-f draw 12-f 12-8 2-12 1-12 draw w-10 5-10 9-10 draw*2 1-11 11-f*2 draw*7 w-f",
    ("forty-thieves", 3): "6-f draw*8",
}


def played(name, seed, moves):
    words = (word.partition("*") for word in _LINES[name, seed].split())
    line = [move for move, _, times in words for _ in range(int(times or 1))]
    assert len(line) >= moves
    return qw.Game(name, seed=seed).position.after(line[:moves])


def what_shows(position, *, whole_waste=True):
    """As a player would copy it from a real table."""
    return qw.Position.build(
        position.rules,
        base=str(position.piles.base),
        columns=position.columns,
        foundations=position.foundations,
        waste=position.waste if whole_waste else position.waste[-1:],
        reserve=position.reserve[-1:] if position.rules.reserve else None,
        stock_size=len(position.stock),
        reserve_size=len(position.reserve) if position.rules.reserve else None,
    )


def turned_up(before, after):
    """What a move showed for the first time: from the stock in order, then the reserve."""
    drawn = () if after.redealt else before.stock[: len(before.stock) - len(after.stock)]
    return [*drawn, *before.reserve[max(len(after.reserve) - 1, 0) : -1][::-1]]


def forget_advice():
    for cached in (ranking.ranking_of, odds._look_ahead, is_stuck):
        cached.cache_clear()
    whole_line._remembered.clear()


def follow_hints(game, moves=1000):
    """Stops early at the end of the game or of the hints, and fails on a loop."""
    passed = set()
    while game.position.status == "playing" and len(passed) < moves:
        assert game.position not in passed
        passed.add(game.position)
        if not (move := best_move(game.position)):
            break
        game.play(move)
    return game


def lose(game):
    """Draw the whole stock, and then play on until the game is stuck."""
    game.play(["draw"] * len(game.position.stock))
    assert follow_hints(game).position.status == "stuck"
    return game


@st.composite
def house_rules(draw):
    reserve = draw(st.sampled_from([0, 0, 1, 13]))
    sources = ["waste", "stock", *(["reserve"] if reserve else [])]
    base = draw(st.sampled_from(["turned", 1, 2, 13]))
    try:
        return qw.Rules(
            packs=draw(st.integers(1, 2)),
            columns=draw(st.integers(1, 16)),
            depth=draw(st.integers(1, 5)),
            reserve=reserve,
            base=base,
            bases_placed=base != "turned" and draw(st.booleans()),
            build=draw(st.sampled_from(["suit", "alternate", "any"])),
            wrap=draw(st.booleans()),
            onto_base=draw(st.booleans()),
            whole_columns=draw(st.booleans()),
            fill=draw(st.lists(st.sampled_from(sources), unique=True)),
            draw=draw(st.integers(1, 5)),
            redeals=draw(st.sampled_from([0, 0, 2, "unlimited"])),
            take_back=draw(st.booleans()),
            partial_runs=draw(st.booleans()),
        )
    except qw.NotationError:
        assume(False)


any_rules = st.sampled_from(GAMES).map(qw.Rules.named) | house_rules()
positions = st.builds(position_after, any_rules, seeds, st.integers(0, 150))
trained_positions = st.builds(position_after, st.sampled_from(GAMES), seeds, st.integers(0, 150))
