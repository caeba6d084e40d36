import random
from collections import Counter

import pytest
from exhaustive import exhaustive, kernel_verdicts, late_position, with_runs
from hypothesis import given, settings
from tables import ANY_RUN, GAMES, house_rules, seeds, shuttle, trap, wander

import quadrangle_widget as qw
from quadrangle_widget.engine.referee import referee_for
from quadrangle_widget.search.solving.solver import Solver

# A deal that stays open for millions of nodes.
HARD = qw.Game("corona", seed=200_007).position


def wins(position, moves):
    game = qw.Game(position)
    game.play(moves)
    return game.position.status == "won"


@pytest.mark.parametrize(
    ("rules", "each"),
    [
        (qw.Rules.named("quadrangle"), 100),
        (qw.Rules.named("corona"), 100),
        (qw.Rules(onto_base=False), 30),
        *((qw.Rules.named(name), 12) for name in GAMES[2:]),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_verdicts_agree_with_an_exhaustive_search(rules, each):
    rng, found = random.Random(rules.name), Counter()
    while min(found["winnable"], found["unwinnable"]) < each:
        position = late_position(rules, rng)
        if truth := exhaustive(position):
            found[truth] += 1
            solution = qw.solve(position, max_nodes=200_000)
            assert solution.verdict == truth, position.to_text()
            assert kernel_verdicts(position) == {truth}, position.to_text()
            assert wins(position, solution.moves) == (truth == "winnable")


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_late_positions_of_games_that_were_lost_get_the_verdict_of_an_exhaustive_search(name):
    checked = 0
    for seed in range(6):
        game = wander(qw.Game(name, seed=seed), 400, seed)
        for position in game.positions[::-25]:
            if not (truth := exhaustive(position, 600)):
                break
            checked += truth == "unwinnable"
            assert kernel_verdicts(position) == {truth}, position.to_text()
    assert checked


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_whole_deal_of_each_game_is_won(name):
    # Few deals of Chameleon can be won, and 9 is the first.
    for seed in range(9, 30):
        game = qw.Game(name, seed=seed)
        if moves := qw.solve(game.position, max_nodes=100_000).moves:
            break
    game.play(moves)
    assert game.position.status == "won"
    assert len(set(game.positions)) == len(game.positions)


def test_house_rules_get_the_verdict_of_an_exhaustive_search():
    found = Counter()

    @settings(max_examples=150)
    @given(house_rules(), seeds)
    def check(rules, seed):
        position = late_position(rules, random.Random(seed))
        if truth := exhaustive(position, 1500):
            found[truth] += 1
            solution = qw.solve(position, max_nodes=200_000)
            assert solution.verdict == truth, position.to_text()
            assert kernel_verdicts(position) == {truth}, position.to_text()
            assert wins(position, solution.moves) == (truth == "winnable")

    check()
    assert min(found["winnable"], found["unwinnable"]) >= 5, found


def test_what_is_left_out_where_any_run_moves_loses_no_win():
    rng, found = random.Random(0), Counter()
    while min(found["unwinnable"], found["only by part of a column"]) < 12:
        rules = ANY_RUN.replace(
            columns=rng.randint(2, 3),
            build=rng.choice(["alternate", "any"]),
            onto_base=rng.random() < 0.2,
            fill=rng.choice([(), ("reserve",)]),
            redeals=rng.choice([0, "unlimited"]),
        )
        position = with_runs(late_position(rules, rng), rng)
        if truth := exhaustive(position, 200):
            assert kernel_verdicts(position) == {truth}, position.to_text()
            strict = referee_for(position.rules.replace(partial_runs=False), position.base)
            without = exhaustive(qw.Position.unchecked(strict, position.piles), 200)
            found[truth if without in (truth, None) else "only by part of a column"] += 1


@settings(max_examples=20)
@given(house_rules(), seeds)
def test_a_short_search_of_a_whole_game_under_house_rules_claims_nothing_false(rules, seed):
    position = wander(qw.Game(rules, seed=seed), 60, seed).position
    solution = qw.solve(position, max_nodes=1500)
    assert wins(position, solution.moves) == (solution.verdict == "winnable")
    assert solution.verdict != "unknown" or solution.nodes >= 1500
    assert solution.verdict != "unwinnable" or exhaustive(position, 500) != "winnable"


@pytest.mark.slow
def test_the_same_budget_gives_the_same_result_compiled_plain_or_in_slices(monkeypatch):
    position = qw.Game("quadrangle", seed=3).position
    fast = qw.solve(position, max_nodes=30_000)
    sliced = Solver(position)
    for nodes in range(0, 30_001, 250):
        sliced.advance(60, nodes)
    monkeypatch.setenv("QUADRANGLE_WIDGET_PLAIN", "1")
    for other in (sliced.solution(), qw.solve(position, max_nodes=30_000)):
        assert (other.verdict, other.moves, other.nodes) == ("winnable", fast.moves, fast.nodes)


@pytest.mark.parametrize("limits", [{"timeout": -1}, {"max_nodes": "9"}, {"memory_mb": 0}])
def test_bad_limits_are_named(limits):
    with pytest.raises(ValueError, match=next(iter(limits))):
        qw.solve(HARD, **limits)


def test_a_view_cannot_be_solved():
    with pytest.raises(TypeError, match="hidden cards"):
        qw.solve(HARD.view())


def test_review_names_the_losing_move_and_a_better_one():
    game = qw.Game(trap())
    game.play("1-f", "draw")
    review = qw.review(game)
    assert (review.first_lost, review.losing_move, review.better_move) == (2, "draw", "w-f")
    assert wins(trap().after("1-f"), review.line)
    assert "never" in str(qw.review(qw.Game(shuttle())))


@pytest.mark.slow
def test_review_gives_a_range_where_verdicts_are_unknown():
    game = qw.Game("quadrangle", seed=8)
    game.play(qw.solve(game.position, max_nodes=500_000).moves[:40])
    game.play(["draw"] * len(game.position.stock))
    while game.position.status == "playing":
        game.play(qw.hints(game.position)[0])
    review = qw.review(game, max_nodes=20_000)
    first, last = review.last_winnable + 1, review.first_lost
    assert (game.position.status, first < last, review.losing_move) == ("stuck", True, None)
    assert f"One of moves {first} to {last} lost the game" in review.text
    before, unknown, lost = (game.positions[n] for n in (first - 1, first, last))
    assert wins(before, review.line)
    verdicts = [qw.solve(position, max_nodes=20_000).verdict for position in (unknown, lost)]
    assert verdicts == ["unknown", "unwinnable"]


@pytest.mark.slow
def test_review_of_a_real_loss_is_borne_out_by_the_solver():
    game = qw.Game("quadrangle", seed=8)
    game.play(qw.solve(game.position, max_nodes=500_000).moves[:110])
    game.play(["draw"] * len(game.position.stock))
    review = qw.review(game, max_nodes=100_000)
    assert review.last_winnable >= 110
    game.go_to(review.last_winnable)
    assert wins(game.position, review.line)
