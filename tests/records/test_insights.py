"""What the records say of a player: true of each game, and slow to claim a trend."""

import hashlib
import random

import answers
import pytest
from page import Page
from tables import follow_hints, wander

import quadrangle_widget as qw
from quadrangle_widget.records import analyses, saved_games
from quadrangle_widget.records.analyses import AnalysedGame, Figures
from quadrangle_widget.records.trend import trend_in_words, trend_of
from quadrangle_widget.search.analysis import whole_line

GAME = "chameleon"


def play(seed):
    """A careless game, by hand and to its end."""
    page, game = Page(GAME, seed=seed), qw.Game(GAME, seed=seed)
    while game.position.status == "playing":
        page.play(wander(game, 1, len(game.history)).history[-1])
    return page


def frame():
    return qw.insights(GAME, progress=False).to_frame()


@pytest.fixture
def analysed(monkeypatch):
    """The lines that have been judged."""
    judged = []

    def judge_line(line):
        judged.append(line)
        return whole_line.judge_line(line)

    monkeypatch.setattr(analyses, "judge_line", judge_line)
    return judged


def test_each_game_has_the_cost_and_luck_of_its_analysis_and_the_themes_add_up():
    games = [qw.analyse(play(seed).w.game) for seed in (2, 4, 6)]
    found = qw.insights(GAME)
    rows = found.to_frame()
    assert list(rows.seed) == [2, 4, 6]
    assert list(rows.luck) == pytest.approx([game.luck for game in games])
    assert list(rows.cost) == pytest.approx([game.to_frame().cost.sum() for game in games])
    assert found.cost == pytest.approx(rows.cost.mean())
    mistakes = [mistake for game in games for mistake in game.mistakes]
    costs = {m.theme: sum(it.cost for it in mistakes if it.theme == m.theme) for m in mistakes}
    assert found.themes == pytest.approx(costs) != {}
    assert list(found.themes.values()) == sorted(found.themes.values(), reverse=True)
    assert len(found.plot().collections[0].get_offsets()) == 3


def test_a_game_is_analysed_once_and_again_when_it_or_the_coach_changes(analysed, monkeypatch):
    page = play(2)
    before = frame()
    page.press("Step through this game")
    (played,) = page.w.game.root.children
    page.play(next(move for move in page.w.position.legal_moves if move != played.move))
    assert (frame().equals(before), len(analysed)) == (True, 1)
    monkeypatch.setattr(whole_line, "METHOD", whole_line.METHOD + 1)
    assert (frame().equals(before), len(analysed)) == (True, 2)
    page.press("Play on from here")
    page.play(*follow_hints(qw.Game(page.w.position)).history)
    assert (list(frame().moves), len(analysed)) == ([len(page.w.game.history)], 3)


def test_a_coach_with_other_answers_has_another_version():
    """When `answers.json` is recorded anew, raise METHOD, and put the new pair here."""
    answered = hashlib.sha256(repr([case["answer"] for case in answers.cases()]).encode())
    assert (whole_line.METHOD, answered.hexdigest()[:8]) == (5, "c15ff530")


def test_a_game_whose_moves_are_discarded_stays_in_the_figures(monkeypatch):
    play(2)
    before = frame()
    saved_games.discard(saved_games.list_games(1, finished=True)[0].id)
    monkeypatch.setattr(whole_line, "METHOD", whole_line.METHOD + 1)
    assert (qw.games(), frame().equals(before)) == ([], True)


def test_a_game_played_on_hints_is_apart_and_earns_nothing():
    play(2)
    alone = qw.insights(GAME).cost
    page = Page(GAME, seed=6)
    while page.w.status == "playing":
        page.ask("hint")
        page.play(page.w._session.state.advice.hints[0].move)
    found = qw.insights(GAME)
    hinted = found.to_frame().iloc[1]
    assert (hinted.helped, hinted.hinted, hinted.own_share) == (True, hinted.moves, 0)
    assert (found.cost, "too few of the moves were your own" in repr(found)) == (alone, True)


def test_a_hint_that_is_not_followed_leaves_the_move_ones_own():
    page = Page("corona", seed=7)
    page.ask("hint")
    assert qw.hints(page.w.position)[0].move != "draw"
    page.play(*["draw"] * 68)
    (row,) = qw.insights("corona").to_frame().itertuples()
    assert (row.helped, row.hinted, row.own_share, row.own_cost) == (True, 0, 1, row.cost)


def test_a_game_that_was_put_aside_counts_only_if_it_was_as_good_as_lost():
    Page("corona", seed=8).play("draw")
    Page("corona", seed=7).play(*["draw"] * 60)
    rows = qw.insights("corona").to_frame()
    assert (list(rows.seed), list(rows.status)) == ([7], ["playing"])


def test_a_timeout_leaves_games_waiting_and_loses_nothing():
    play(2)
    hurried = qw.insights(GAME, timeout=1e-9)
    assert (hurried.waiting, len(hurried.to_frame()), hurried.cost) == (1, 0, None)
    assert qw.insights(GAME).waiting == 0


def test_wrong_arguments_are_refused_with_the_cause():
    with pytest.raises(ValueError, match="named games"):
        qw.insights(qw.Rules(columns=5))
    with pytest.raises(ValueError, match="timeout"):
        qw.insights(timeout=-1)


def games_that_cost(costs, share=1.0):
    figures = (Figures(cost, 0, 0, share, cost) for cost in costs)
    return [AnalysedGame(0, 0, "won", False, 0, it) for it in figures]


@pytest.mark.parametrize("count", [10, 30, 200])
def test_a_steady_player_is_seldom_told_of_progress_and_a_better_one_is(count):
    rng = random.Random(count)

    def told(before, after):
        means = [before] * (count // 2) + [after] * (count // 2)
        trends = (
            trend_of(games_that_cost(rng.expovariate(1 / m) for m in means)) for _ in range(400)
        )
        return sum(trend.high < 0 for trend in trends) / 400

    assert told(0.4, 0.4) <= 0.04
    assert told(0.6, 0.1) >= {10: 0.1, 30: 0.85, 200: 1}[count]


@pytest.mark.parametrize(
    ("costs", "share", "verdict"),
    [
        ([0.9] * 4 + [0] * 5, 1, "Too early"),
        ([0.9] * 5 + [0] * 5, 0, "Too early"),
        ([0.21] * 5 + [0.2] * 5, 1, "No clear change"),
        ([0.9] * 5 + [0] * 5, 1, "You are improving"),
        ([0] * 5 + [0.9] * 5, 1, "You have been giving more"),
    ],
)
def test_the_verdict_claims_only_what_the_interval_shows(costs, share, verdict):
    assert trend_in_words(games_that_cost(costs, share))[0].startswith(verdict)
