"""Near variants have the whole coach, and rules that are further off have no chances."""

import pytest
from page import Page
from tables import lose

import quadrangle_widget as qw
from quadrangle_widget.engine.near_games import is_trained, near_variants, nearest_game
from quadrangle_widget.search.advice.wording import percent
from quadrangle_widget.search.evaluation.calibration import undecided_chance

QUADRANGLE, CORONA, CANFIELD = map(qw.Rules.named, ["quadrangle", "corona", "canfield"])
ELEVEN = CORONA.replace(columns=11)


def chance(rules, seed=1):
    return qw.chances(qw.Game(rules, seed=seed).position).win


@pytest.mark.parametrize(
    ("rules", "game", "distance"),
    [
        (CORONA, "corona", 0),
        (QUADRANGLE.replace(base=1, wrap=False, title=None), "corona", 0),
        (QUADRANGLE.replace(base=1), "corona", 1),
        (QUADRANGLE.replace(columns=10), "quadrangle", 2),
        (CORONA.replace(columns=13, redeals=1, title="Gentle"), "corona", 2),
        (CANFIELD.replace(draw=1), "canfield", 1),
        (CANFIELD.replace(onto_base=False, partial_runs=True), "canfield", 2),
    ],
    ids=str,
)
def test_steps_are_counted_by_how_the_rules_play(rules, game, distance):
    nearest = nearest_game(rules)
    assert (nearest.game.name, nearest.steps.distance, is_trained(rules)) == (game, distance, True)


@pytest.mark.parametrize(
    "rules",
    [
        QUADRANGLE.replace(columns=11, redeals=1, draw=3),
        QUADRANGLE.replace(redeals="unlimited"),
        CORONA.replace(depth=2),
        CANFIELD.replace(redeals=2),
        CANFIELD.replace(build="suit"),
        qw.Rules.named("forty-thieves").replace(columns=13),
    ],
    ids=str,
)
def test_rules_that_no_network_has_played_have_no_chances(rules):
    assert qw.hints(qw.Game(rules, seed=1).position)[0].chance is None
    for ask in (qw.insights, qw.drills):
        with pytest.raises(ValueError, match=r"qw\.rollout"):
            ask(rules)


@pytest.mark.parametrize("name", qw.Rules.names())
def test_the_first_hint_has_the_chance_of_the_position_in_each_variant(name):
    for rules in near_variants(name)[::4]:
        position = qw.Game(rules, seed=1).position
        assert 0 < qw.hints(position)[0].chance == qw.chances(position).win < 1


@pytest.mark.parametrize("name", ["quadrangle", "corona", "forty-thieves", "deuces", "chameleon"])
def test_a_redeal_raises_the_chance_and_a_column_fewer_lowers_it(name):
    game = qw.Rules.named(name)
    ordered = game.replace(columns=game.columns - 1), game, game.replace(redeals=1)
    fewer, same, more = (sum(chance(rules, seed) for seed in range(8)) for rules in ordered)
    assert fewer < same < more


def test_a_redeal_saves_few_undecided_endings_where_the_draw_is_larger():
    def ending(draw):
        rules = qw.Rules.named("forty-thieves").replace(redeals=1, draw=draw)
        return undecided_chance(rules, qw.Game(rules, seed=1).position.piles, beside_a_win=False)

    assert ending(3) == ending(2) < 0.1 < 0.5 < ending(1)


def test_a_variant_has_its_own_analysis_insights_and_drills():
    page = Page(ELEVEN.replace(title="Narrow"), seed=7)
    page.play(*lose(qw.Game(ELEVEN, seed=7)).history)
    worst = qw.analyse(page.w.game).mistakes[0]
    assert (worst.confirmed, len(qw.insights(ELEVEN).to_frame())) == (True, 1)
    (step,) = qw.drills(ELEVEN, count=1).steps
    assert step.position == page.w.game.positions[worst.number - 1]
    assert step.check([worst.better]).outcome == "passed"
    for other in (CORONA, CORONA.replace(columns=13)):
        with pytest.raises(ValueError, match="No finished game"):
            qw.drills(other)


def test_the_board_coaches_a_variant_and_offers_it_no_rated_deals():
    page = Page(ELEVEN, seed=7)
    page.press("Game")
    page.press("Chances")
    page.wait()
    assert page.frame["panel"]["coach"]["chance"] == percent(chance(ELEVEN, 7))
    page.play(*lose(qw.Game(ELEVEN, seed=7)).history)
    page.press("My progress")
    page.wait()
    said = str(page.frame["panel"])
    assert ("Costliest mistakes" in said, "Deal of the day" in said) == (True, False)
    page.press("Drill my mistakes")
    page.wait()
    assert f"{ELEVEN.title} drills" in str(page.frame["brief"])
    assert page.w.position == qw.drills(ELEVEN).steps[0].position
