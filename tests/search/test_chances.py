import pickle
import random
import re
from xml.etree import ElementTree

import matplotlib
import pytest
from hypothesis import given
from tables import (
    GAMES,
    MAIN_GAMES,
    follow_hints,
    forget_advice,
    lose,
    one_way_to_win,
    seeds,
    trained_positions,
    wander,
)

import quadrangle_widget as qw
from quadrangle_widget.engine.piles import hidden_count
from quadrangle_widget.search import progress_line
from quadrangle_widget.search.advice import endgame, ranking
from quadrangle_widget.search.advice.wording import percent
from quadrangle_widget.search.analysis import decisions, whole_line

matplotlib.use("agg")


@given(trained_positions, seeds)
def test_every_legal_move_has_a_chance_that_rests_on_the_view_alone(position, seed):
    chances = qw.chances(position)
    values = list(chances.moves.values())
    assert sorted(chances.moves) == sorted(position.legal_moves)
    assert values == sorted(values, reverse=True)
    assert chances.win == max(values, default=position.status == "won")
    assert chances.exact == (chances.win in (0, 1))
    can_draw_one = len(position.stock) > 1 and not position.redealt
    assert not can_draw_one or all(0 < value < 1 for value in values)
    forget_advice()
    view = position.view()
    assert qw.chances(view.sample(random.Random(seed))) == chances == qw.chances(view)


def test_a_moves_chance_is_found_by_any_notation():
    position = qw.Game("quadrangle", seed=7).position
    moves = pickle.loads(pickle.dumps(qw.chances(position))).moves
    assert moves["8H-f"] == moves["8♥ → F"] == moves.get("6-F") == moves[qw.Move("6-f")]
    assert moves[qw.hints(position)[0]] == qw.chances(position).win
    assert ("8h-f" in moves, "w-f" in moves, "?" in moves, moves.get(3)) == (
        True,
        False,
        False,
        None,
    )
    for wrong in ("w-f", "nonsense"):
        with pytest.raises(KeyError, match=wrong):
            moves[wrong]
    twins = qw.Position.build("corona", columns=["KS AS", "KH AS"])
    with pytest.raises(KeyError, match="ambiguous: write 1-f or 2-f"):
        qw.chances(twins).moves["AS-f"]


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_move_that_turns_no_card_keeps_the_chance_that_was_shown_for_it(name):
    positions = [qw.Game(name, seed=seed).position for seed in range(1, 9)]
    positions += follow_hints(qw.Game(name, seed=7), 90).positions[::15]
    shifts = [
        abs(qw.chances(after).win - chance)
        for position in positions
        for move, chance in [*qw.chances(position).moves.items()][:5]
        if hidden_count((after := position.after(move)).piles) == hidden_count(position.piles)
    ]
    assert len(shifts) > 2 and max(shifts) < 0.05


@pytest.mark.parametrize(
    "game",
    [
        lambda: follow_hints(qw.Game(seed=101), 40),
        lambda: wander(qw.Game(seed=101), 1),
        lambda: wander(qw.Game("corona", seed=2), 25),
        lambda: wander(qw.Game("canfield", seed=2), 25),
    ],
)
def test_an_analysis_adds_up(game):
    analysis = qw.analyse(game())
    frame, chances = analysis.to_frame(), analysis.chances
    assert list(frame.chance - list(chances[:-1])) == pytest.approx(
        frame.luck - frame.cost + frame.revised
    )
    said = repr(analysis).splitlines()[0]
    changes = re.findall(r"(cost|took|gave) (\d+) point", said)
    named = sum(int(points) * (1 if verb == "gave" else -1) for verb, points in changes)
    assert named == round(100 * chances[-1]) - round(100 * chances[0])


def test_a_mistake_that_a_rollout_does_not_bear_out_is_not_named(monkeypatch):
    game = qw.Game("quadrangle", seed=7)
    game.play(["draw"] * 12)
    honest = qw.analyse(game)
    worst, trial = honest.mistakes[0], decisions.trial

    def level_at_the_worst(referee, piles, *trial_of):
        results = yield from trial(referee, piles, *trial_of)
        return (0.5, 0.5) if len(piles.waste) == worst.number - 1 else results

    monkeypatch.setattr(decisions, "trial", level_at_the_worst)
    forget_advice()
    doubted = qw.analyse(game)
    forget_advice()
    assert worst.confirmed and doubted.mistakes[0].number == honest.mistakes[1].number
    row = doubted.to_frame().iloc[worst.number - 1]
    assert (row.cost, row.revised, row.better) == (0, pytest.approx(-worst.cost), "")
    assert "second looks took" in repr(doubted)


def test_a_caller_cannot_spoil_the_next_answer():
    position = qw.Game(seed=1).position
    qw.chances(position).moves.clear()
    assert qw.chances(position).moves


@pytest.mark.slow
def test_each_proved_chance_is_borne_out_by_the_solver():
    proved = {0: 0, 1: 0}
    games = [qw.Game(one_way_to_win()), *(qw.Game(name, seed=2) for name in GAMES)]
    for game in (*map(follow_hints, games), lose(qw.Game(seed=1))):
        for position in [p for p in game.positions if hidden_count(p.piles) <= 1][:40:8]:
            for move, chance in [*qw.chances(position).moves.items()][:6]:
                if chance in proved:
                    proved[chance] += 1
                    verdict = qw.solve(position.after(move), max_nodes=500_000).verdict
                    assert verdict == ("winnable" if chance else "unwinnable")
    assert min(proved.values()) >= 5


def test_a_search_that_settles_nothing_is_not_called_exact(monkeypatch):
    monkeypatch.setattr(endgame, "MOVES_FROM_HERE", 5)
    ranking.ranking_of.cache_clear()
    chances, (hint, *_) = qw.chances(one_way_to_win()), qw.hints(one_way_to_win())
    ranking.ranking_of.cache_clear()
    assert (chances.exact, 0 < chances.win < 1) == (False, True)
    assert "nor ruled out" in hint.reason


def test_the_ends_of_a_game_are_exact():
    won, stuck = follow_hints(qw.Game(one_way_to_win())), lose(qw.Game(seed=1))
    assert qw.chances(won.position) == qw.Chances(1, {}, exact=True)
    assert (qw.chances(stuck.position).win, qw.chances(stuck.position).exact) == (0, True)
    assert repr(qw.chances(won.position)) == "<Chances: 100% to win, proved>"


def test_an_estimate_is_never_shown_as_a_certainty():
    shown = [percent(chance) for chance in (0, 0.004, 0.555, 0.996, 1)]
    assert shown == ["0%", "<1%", "56%", ">99%", "100%"]


@pytest.mark.parametrize(
    "rules", [qw.Rules.named("canfield").replace(draw=4), qw.Rules(columns=9)], ids=str
)
def test_house_rules_far_from_any_game_are_told_why_they_get_no_percentage(rules):
    game = qw.Game(rules, seed=1)
    for ask, about in ((qw.chances, game.position), (qw.analyse, game)):
        with pytest.raises(
            ValueError, match=r"no trained evaluation.*the named games.*qw\.rollout"
        ):
            ask(about)


def test_the_wrong_thing_to_ask_about_is_named():
    with pytest.raises(TypeError, match=r"chances needs a Position or a View"):
        qw.chances(qw.Game())
    with pytest.raises(TypeError, match="analyse needs a Game"):
        qw.analyse(qw.Game().position)


def test_the_move_that_threw_a_win_away_cost_all_of_it():
    game = qw.Game(one_way_to_win())
    game.play("12-f")
    analysis = qw.analyse(follow_hints(game))
    (mistake,) = analysis.mistakes
    assert (mistake.number, mistake.played, mistake.better, mistake.cost) == (1, "12-f", "3-12", 1)
    assert mistake.reason == "Every card is known, and banking the 5♥ would lose the game."
    assert (mistake.theme, mistake.confirmed) == ("endgame", True)
    assert (analysis.chances[:2], analysis.luck) == ((1, 0), 0)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_game_that_follows_the_hints_is_all_luck(name):
    game = follow_hints(qw.Game(name, seed=1), 300)
    analysis = qw.analyse(game)
    assert analysis.chances == tuple(qw.chances(position).win for position in game.positions)
    assert analysis.mistakes == ()
    assert analysis.luck == pytest.approx(analysis.chances[-1] - analysis.chances[0], abs=0.25)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_every_game_lost_by_careless_play_gets_its_costliest_decisions(seed):
    game = lose(wander(qw.Game(MAIN_GAMES[seed % 2], seed=seed), 70, seed))
    mistakes = qw.analyse(game).mistakes
    costs = [mistake.cost for mistake in mistakes]
    assert costs == sorted(costs, reverse=True)
    assert costs[0] > 0.02
    for mistake in mistakes:
        before = game.positions[mistake.number - 1]
        assert mistake.played == game.history[mistake.number - 1]
        assert mistake.better == qw.hints(before)[0].move
        assert mistake.reason.endswith(".") and mistake.theme in list(qw.Theme)
    assert mistakes[0].confirmed


# A deal, any rank up to which it starts banked, and moves whose last is a blunder. Double Canfield
# is so easy, and Chameleon so hard, that only a game which is well on has much at stake.
BLUNDERS = {
    "quadrangle": (10, None, "8-9"),
    "corona": (11, None, "4-7"),
    "forty-thieves": (71, None, "7-10"),
    "deuces": (135, None, "draw " * 16 + "w-10"),
    "pluto": (1, None, "draw " * 9),
    "canfield": (177, None, "2-1"),
    "double-canfield": (55, "9", "draw " * 7 + "w-5 draw draw"),
    "chameleon": (2, "4", "draw " * 7),
}


@pytest.mark.parametrize("name", GAMES)
def test_a_planted_blunder_is_found_in_every_game(name):
    seed, banked, moves = BLUNDERS[name]
    game = qw.Game(name, seed=seed)
    if banked:
        tops = [banked + suit for suit in "SHDC" * game.rules.packs]
        game = qw.Game(qw.Position.build(name, base="A", foundations=tops, seed=seed))
    game.play(moves)
    number, better = len(game.history), qw.hints(game.positions[-2])[0].move
    mistakes = qw.analyse(follow_hints(game, 10)).mistakes
    (found,) = [mistake for mistake in mistakes if mistake.number >= number]
    assert (found.number, found.better, found.confirmed) == (number, better, True)
    assert found.cost > 0.1


def test_drawing_a_card_that_has_been_seen_is_no_luck_and_no_mistake():
    game = qw.Game("canfield", seed=7)
    game.play(["draw"] * 26)
    frame = qw.analyse(game).to_frame()
    assert frame.luck[:12].any() and not frame.luck[12:].any()
    assert (frame.chance[12:].nunique(), frame.cost.max() < 0.01) == (1, True)


def test_a_draw_that_spoils_little_is_not_blamed_for_the_moves_that_it_leaves_for_later():
    """Deal 8 opens with a long line. What a draw is charged must match where it really leads."""
    game = qw.Game("quadrangle", seed=8)
    game.play(["draw"] * 6)
    before, view = qw.chances(game.position).win, game.position.view()
    after = [qw.chances(view.sample(seed).after("draw")).win for seed in range(40)]
    game.play("draw")
    cost = qw.analyse(game).to_frame().cost.iloc[-1]
    assert cost == pytest.approx(before - sum(after) / len(after), abs=0.05)


def test_a_card_taken_back_after_the_win_is_no_mistake():
    game = qw.Game(qw.Position.build("forty-thieves", columns=["KS"], rest="banked"))
    game.play("1-f fKS-1")
    assert (qw.analyse(game).chances, qw.analyse(game).mistakes) == ((1, 1, 1), ())


def test_a_won_game_has_mistakes_too():
    game = qw.Game("quadrangle", seed=1)
    game.play(qw.solve(game.position, max_nodes=500_000).moves)
    analysis = qw.analyse(game)
    assert (analysis.chances[-1], len(analysis.mistakes) > 0, analysis.luck > 0) == (1, True, True)


def test_a_decision_is_judged_by_what_could_be_seen():
    game = wander(qw.Game("corona", seed=5), 30)
    other = qw.Game(game.position.view().sample(1))
    same = qw.Game(game.position)
    for each in (same, other):
        each.play("draw")
    first, second = qw.analyse(same), qw.analyse(other)
    assert same.position.waste != other.position.waste
    assert first.mistakes == second.mistakes
    assert list(first.to_frame().cost) == list(second.to_frame().cost)
    assert first.luck != second.luck


def test_it_shows_as_a_table_a_plot_and_a_page():
    game = qw.Game("quadrangle", seed=7)
    game.play(["draw"] * 25)
    game.undo()
    analysis = qw.analyse(game)
    frame, worst = analysis.to_frame(), analysis.mistakes[0]
    assert list(frame.chance) == list(analysis.chances[1:]) and len(frame) == 24
    assert frame.luck.sum() == pytest.approx(analysis.luck)
    row = frame.loc[frame.cost.idxmax()]
    assert (row.number, row.better, row.reason) == (worst.number, worst.better, worst.reason)
    assert tuple(analysis.plot().lines[0].get_ydata()) == analysis.chances
    page = ElementTree.fromstring(analysis._repr_html_())
    assert len(page.findall(".//circle")) == len(analysis.mistakes)
    assert [cell.text for cell in page.findall(".//td")][:2] == [str(worst.number), "Draw"]
    assert worst.reason in repr(analysis)


def test_a_game_with_no_moves_can_be_shown():
    analysis = qw.analyse(qw.Game(seed=1))
    assert "No mistake was found" in analysis._repr_html_()
    assert (len(analysis.chances), len(analysis.to_frame()), analysis.luck) == (1, 0, 0)


def test_long_work_shows_its_progress_and_can_be_stopped_and_taken_up(monkeypatch, capsys):
    game = qw.Game("quadrangle", seed=9)
    game.play(["draw"] * 6)
    monkeypatch.setattr(progress_line, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress_line, "SECONDS_BETWEEN", 0)
    forget_advice()
    ranked, stops = [], [KeyboardInterrupt]

    def interrupt_the_fourth(*seen):
        if len(ranked) == 3 and stops:
            raise stops.pop()
        ranked.append(seen)
        return (yield from ranking.rank(*seen))

    monkeypatch.setattr(whole_line, "rank", interrupt_the_fourth)
    with pytest.raises(KeyboardInterrupt):
        qw.analyse(game)
    assert "Analysing move 3 of 6" in capsys.readouterr().err
    assert len(qw.analyse(game, progress=False).chances) == 7
    assert (len(ranked), capsys.readouterr().err) == (7, "")
