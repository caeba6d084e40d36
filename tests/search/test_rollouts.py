import pickle
import random
import statistics

import pytest
from scipy import stats
from tables import GAMES, follow_hints, forget_advice, one_way_to_win, shuttle, trap

import quadrangle_widget as qw
from quadrangle_widget.engine.piles import hidden, hidden_count, masked, with_hidden
from quadrangle_widget.search import progress_line
from quadrangle_widget.search.advice.options import Option
from quadrangle_widget.search.advice.ranking import first_option
from quadrangle_widget.search.evaluation.odds import luck_of_move
from quadrangle_widget.search.rollouts import estimates, rollout, trials

# 8♣ onto 9♣ is far better than banking the 9♣.
HASTE = qw.lessons()[15].steps[0].position


def test_a_clear_gap_is_called_and_agrees_with_the_coach():
    found, chances = qw.rollout(HASTE, trials=16), qw.chances(HASTE).moves
    assert (list(found.moves), found.trials) == (["2-6", "draw", "6-f"], 16)
    for move, (chance, low, high) in found.moves.items():
        assert low < chance < high and chance == pytest.approx(chances[move], abs=0.08)
    gap = found.compare("8C-9C", "9♣-f")
    assert (gap.low > 0.1, gap.too_close) == (True, False)
    assert gap.gap == pytest.approx(found.moves["2-6"].chance - found.moves["6-f"].chance)
    assert found.compare("6-f", "2-6") == pytest.approx((-gap.gap, -gap.high, -gap.low))
    frame = found.to_frame().set_index("move")
    assert tuple(frame.loc["6-f", ["chance", "low", "high"]]) == found.moves["6-f"]
    assert (frame.gap["6-f"], list(frame.too_close)) == (
        pytest.approx(-gap.gap),
        [True, False, False],
    )
    assert "too close" not in repr(found) and pickle.loads(pickle.dumps(found)) == found


def test_moves_that_can_be_made_in_either_order_are_too_close_to_call():
    found = qw.rollout(qw.Game(seed=7).position, "draw 6-f", trials=8)
    assert found.compare("draw", "6-f").too_close and "too close to call" in repr(found)


@pytest.mark.parametrize("name", GAMES)
def test_it_never_peeks_and_repeats_with_its_seed(name):
    position = follow_hints(qw.Game(name, seed=5), 8).position
    moves = position.legal_moves[-2:]
    found = qw.rollout(position, moves, trials=2, seed=3)
    forget_advice()
    assert qw.rollout(position.view().sample(random.Random(1)), moves, trials=2, seed=3) == found
    assert qw.rollout(position, moves, trials=2, seed=4) != found


def test_a_move_meets_the_same_shuffles_whatever_it_is_set_against():
    alone, among = (qw.rollout(HASTE, moves, trials=4) for moves in ("draw", None))
    assert alone.moves["draw"] == among.moves["draw"]


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (HASTE, "draw"),
        (qw.Position.build("corona", columns=["5D", "QC 6D"]), "1-2"),
        (qw.Game("canfield", seed=4).position, "r-1"),
        (qw.Game("canfield", seed=4).position.after(["draw"] * 13), "r-1"),
    ],
    ids=["a draw", "a blind fill", "the reserve", "the reserve, with the stock known"],
)
def test_luck_averages_zero_over_the_cards_that_may_come(position, move):
    cards, lucks = hidden(position.piles), []
    for index, card in enumerate(cards):
        rest = cards[:index] + cards[index + 1 :]
        piles = with_hidden(position.piles, (*rest, card) if move == "r-1" else (card, *rest))
        lucks.append(luck_of_move(position.referee, piles, qw.Move(move)))
    assert statistics.fmean(lucks) == pytest.approx(0, abs=1e-9) and max(lucks) - min(lucks) > 0.02


def test_with_every_card_known_it_gives_what_is_proved():
    found = qw.rollout(one_way_to_win(), ["12-f", "3-12"], trials=4)
    assert found.moves == {"3-12": (1, 1, 1), "12-f": (0, 0, 0)}


def test_trials_that_reach_the_end_of_the_stock_are_played_on_with_every_card_known():
    game = follow_hints(qw.Game(seed=8))
    position = next(p for p in game.positions if hidden_count(p.piles) == 3)
    assert 0.9 < next(iter(qw.rollout(position, trials=4).moves.values())).chance <= 1


@pytest.mark.parametrize("count", [4, 8, 32, 500])
def test_the_intervals_are_students(count):
    rng = random.Random(count)
    values = [rng.gauss(0.5, 0.05) for _ in range(count)]
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    assert estimates.estimate_of(values)[1:] == pytest.approx((low, high), abs=0.001)


@pytest.mark.slow
def test_workers_give_the_same_trials_and_can_be_stopped():
    assert qw.rollout(HASTE, trials=6, workers=2) == qw.rollout(HASTE, trials=6)
    assert qw.rollout(HASTE, trials=500, workers=2, timeout=0).trials == 1


def test_a_timeout_keeps_the_trials_so_far_and_too_few_claim_nothing():
    found = qw.rollout(HASTE, trials=10_000, timeout=0)
    assert found == qw.rollout(HASTE, trials=1)
    assert found.compare("2-6", "6-f").too_close and found.moves["2-6"][1:] == (0.001, 0.999)


def test_it_shows_its_progress_and_ctrl_c_keeps_the_trials_so_far(monkeypatch, capsys):
    monkeypatch.setattr(progress_line, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress_line, "SECONDS_BETWEEN", 0)
    two, trial = qw.rollout(HASTE, trials=2, progress=False), rollout.trial
    assert capsys.readouterr().err == ""

    def interrupt_the_third(*trial_of):
        if trial_of[-1] == 2:
            raise KeyboardInterrupt
        return trial(*trial_of)

    monkeypatch.setattr(rollout, "trial", interrupt_the_third)
    with pytest.warns(UserWarning, match="2 of 32 trials are kept"):
        assert qw.rollout(HASTE) == two
    assert "Rolled out 2 of 32 trials" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("ask", "error", "said"),
    [
        (lambda: qw.rollout(qw.Game()), TypeError, "rollout needs a Position or a View"),
        (lambda: qw.rollout(HASTE, "w-f"), qw.IllegalMoveError, "cannot be banked"),
        (lambda: qw.rollout(HASTE, "up"), qw.NotationError, "is not a move"),
        (lambda: qw.rollout(HASTE, []), ValueError, "no move to roll out"),
        (
            lambda: qw.rollout(follow_hints(qw.Game(one_way_to_win())).position),
            ValueError,
            "no move",
        ),
        (lambda: qw.rollout(HASTE, trials=0), ValueError, "trials is a whole number"),
        (lambda: qw.rollout(HASTE, trials=10**9), ValueError, "to 100,000"),
        (lambda: qw.rollout(HASTE, seed=-1), ValueError, "-1"),
        (lambda: qw.rollout(HASTE, timeout="soon"), ValueError, "timeout is a number"),
        (lambda: qw.rollout(HASTE, workers=0), ValueError, "workers is a number"),
        (
            lambda: qw.rollout(HASTE, "draw", trials=1).compare("draw", "2-6"),
            ValueError,
            "out: draw",
        ),
    ],
)
def test_bad_input_is_named(ask, error, said):
    with pytest.raises(error, match=said):
        ask()


FAR = qw.Rules.named("corona").replace(packs=1, columns=11)


def test_far_from_any_game_each_trial_is_a_game_by_the_hints():
    position = qw.Game(FAR, seed=3).position
    found, wins = qw.rollout(position, "draw", trials=10, seed=2), 0
    for number in range(10):
        cards = list(hidden(masked(position.piles)))
        random.Random(f"rollout 2 {number}").shuffle(cards)
        piles = with_hidden(position.piles, tuple(cards))
        game = qw.Game(qw.Position.unchecked(position.referee, piles).after("draw"))
        while hint := first_option(position.referee, masked(game.position.piles)):
            game.play(hint.plan)
        wins += game.position.status == "won"
    interval = stats.binomtest(wins, 10).proportion_ci(method="wilson")
    assert 0 < wins < 10 and found.moves["draw"] == pytest.approx((wins / 10, *interval))
    assert "10 trials played to the end" in repr(found)
    assert qw.rollout(position.view().sample(1), "draw", trials=10, seed=2) == found


def test_games_that_all_went_one_way_prove_nothing():
    rules = FAR.replace(columns=3)
    position = qw.Position.build(rules, columns=["KS", "KH", "QS"], stock="QH JH", rest="banked")
    found = qw.rollout(position, "3-f draw", trials=4)
    assert all(low < 0.6 and chance < 1 for chance, low, _ in found.moves.values())
    gap = found.compare(*found.moves)
    assert (gap.gap, gap.high > 0.3, gap.too_close) == (0, True, True)


def test_far_from_any_game_only_a_proof_gives_a_certainty(monkeypatch):
    assert dict(qw.rollout(trap(), "1-f draw").moves) == {"1-f": (1, 1, 1), "draw": (0, 0, 0)}
    assert set(qw.rollout(shuttle()).moves.values()) == {(0, 0, 0)}
    unsettled = Option((qw.Move("draw"),), 0.5, for_the_win=True, idle=True)

    def settles_nothing(*asked):
        yield
        return (unsettled,)

    monkeypatch.setattr(trials, "rank", settles_nothing)
    chance, low, high = qw.rollout(trap(), "1-f").moves["1-f"]
    assert 0 < low <= chance < high < 0.2


@pytest.mark.parametrize("truth", [0.03, 0.5, 0.9])
def test_the_intervals_of_whole_games_hold_the_truth(truth):
    dice, held = random.Random(1), [0, 0]
    for _ in range(300):
        draws = [dice.random() for _ in range(32)]
        first, second = ([float(it < truth - less) for it in draws] for less in (0, 0.02))
        _, low, high = estimates.estimate_of(first, to_the_end=True)
        gap = estimates.gap_between(first, second, to_the_end=True)
        held = [held[0] + (low <= truth <= high), held[1] + (gap.low <= 0.02 <= gap.high)]
    assert min(held) >= 270
