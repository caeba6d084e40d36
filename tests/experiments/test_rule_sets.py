"""Several rule sets in one call of `evaluate` or `survey`."""

import math
import pickle
from pathlib import Path

import matplotlib
import pytest
from matplotlib import pyplot

import quadrangle_widget as qw
from quadrangle_widget.experiments import intervals
from quadrangle_widget.experiments.survey import _Row

matplotlib.use("agg")
pytestmark = pytest.mark.slow
CHAMELEON = qw.Rules.named("chameleon")
WIDE = CHAMELEON.replace(columns=7, build="alternate")
RULES = {"plain": "chameleon", "wide": WIDE}


def evaluate(policies, rules=RULES, seeds=range(6), **options):
    return qw.evaluate(policies, rules, seeds=seeds, progress=False, **options)


def survey(rules=RULES, **options):
    return qw.survey(rules, seeds=range(4), max_nodes=2000, progress=False, **options)


def row_labels(ax):
    return [label.get_text() for label in ax.get_yticklabels()]


def widths(ax):
    return [bar.get_width() for bar in ax.patches]


@pytest.fixture(scope="module")
def result():
    return evaluate(["random", "greedy"])


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    pyplot.close("all")


def test_each_rule_set_gets_the_games_that_it_would_alone(result):
    assert result.rules == {"plain": CHAMELEON, "wide": WIDE}
    assert list(result.summary().index) == [(p, r) for p in ("random", "greedy") for r in RULES]
    for label, rules in RULES.items():
        alone = evaluate(["random", "greedy"], rules)
        rows = result.frame[result.frame.rules == label].reset_index(drop=True)
        assert rows.drop(columns="rules").equals(alone.frame)
        assert result[label].summary().equals(alone.summary())
        assert result[rules].rules == alone.rules
    for row in result.frame.itertuples():
        game = result.replay(row.policy, row.seed, rules=row.rules)
        assert (game.rules, game.position.banked) == (result.rules[row.rules], row.banked)


def test_a_list_is_labelled_by_title_and_equal_rules_may_have_two():
    rules = ["chameleon", WIDE, WIDE.replace(title="Wide")]
    result = evaluate("random", rules, [1, 2])
    assert list(result.rules) == ["Chameleon", "Chameleon (columns=7 build=alternate)", "Wide"]
    assert result.compare(rules[2], rules[0]).name == "Wide - Chameleon"
    assert result.compare(*rules[1:]).banked == 0
    assert result.replay("random", 1, rules="Wide").rules.title == "Wide"
    assert "rules" in evaluate("random", ["chameleon"], [1]).frame
    with pytest.raises(ValueError, match="more than one label"):
        evaluate("random", {"a": WIDE, "b": WIDE}, [1]).compare(WIDE, "a")


def test_a_comparison_is_paired_by_deal(result):
    games = result.frame.query("policy == 'greedy'").pivot(index="seed", columns="rules")
    paired = result.compare(("greedy", WIDE), ("greedy", "plain"))
    apart = intervals.mean(list(games.banked.wide - games.banked.plain), -52, 52)
    assert (paired.banked, paired.banked_low, paired.banked_high) == pytest.approx(apart)
    assert paired.only_first == (games.won.wide & ~games.won.plain).sum() > 0
    assert paired.name == "greedy in wide - greedy in plain"
    by_columns = evaluate("greedy", {3: CHAMELEON, 7: WIDE})
    assert by_columns.compare(7, 3).equals(paired)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda r: r.compare("greedy", "random"), r"which rules.*\('greedy', 'plain'\)"),
        (lambda r: r.compare("wide", "plain"), "which policy"),
        (lambda r: r.compare("corona", "plain"), "'corona' was not played"),
        (lambda r: r.compare(("wide", "greedy"), "plain"), "'wide' was not played"),
        (lambda r: r.compare(("greedy", qw.Rules()), "plain"), "quadrangle.* not among the rules"),
        (lambda r: r.replay("greedy", 1), "rules="),
        (lambda r: r.plot(measure="wins"), "'win_rate' or 'banked'"),
        (lambda _: evaluate("random", ["chameleon"], [1]).plot(baseline="random"), "baseline"),
        (lambda _: evaluate({"wide": "random"}, seeds=[1]).compare("wide", "plain"), "both"),
    ],
)
def test_what_is_unclear_is_refused(result, ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask(result)


@pytest.mark.parametrize("run", [lambda rules: evaluate("random", rules), survey])
@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ([], "empty"),
        (["corona", qw.Rules.named("corona")], "Two rule sets are called 'Corona'"),
        ({1: "corona", "1": "pluto"}, "Two rule sets"),
        (["corona", None], r"rules\[1\] is None"),
        ({"draw": 1}, r"rules\['draw'\] is 1"),
        (["poker"], "not a game"),
        (None, "not a game"),
    ],
)
def test_bad_rules_are_named(run, rules, cause):
    with pytest.raises(ValueError, match=cause):
        run(rules)


def test_an_error_names_its_rules():
    with pytest.warns(UserWarning, match="Deal 1 of plain, move 1: none played None"):
        evaluate({"none": lambda view, rng: None}, seeds=[1])


def test_no_interval_passes_what_is_possible():
    rules = {"redeal": qw.Rules(redeals=1), "plain": qw.Rules()}
    result = evaluate("greedy", rules, range(5))
    assert result["redeal"].summary().banked_high.item() == 104
    few = evaluate("greedy", seeds=[0, 1])
    assert few.summary().banked_low.min() == 0
    paired = few.compare("wide", "plain")
    assert (paired.banked_low, paired.banked_high) == (-52, 52)
    assert -1 <= paired.win_low < paired.win_high <= 1


def test_cards_banked_are_not_compared_between_one_pack_and_two():
    result = evaluate("random", ["chameleon", "corona"], [1, 2])
    assert list(result.summary().cards) == [52, 104]
    paired = result.compare("chameleon", "corona")
    assert paired.win_rate == 0
    assert all(map(math.isnan, paired[["banked", "banked_low", "banked_high"]]))
    with pytest.raises(ValueError, match="one pack and two"):
        result.plot(measure="banked")


def test_ctrl_c_keeps_whole_deals():
    third = qw.Game(WIDE, seed=2).position.view()

    def impatient(view, rng):
        if view == third:
            raise KeyboardInterrupt
        return qw.greedy_policy(view, rng)

    with pytest.warns(UserWarning, match="2 of 6 deals"):
        result = evaluate(impatient)
    assert list(result.frame.seed) == [0, 1, 0, 1]
    assert result.compare("wide", "plain").deals == 2


def test_results_do_not_depend_on_the_workers(result):
    assert evaluate(["random", "greedy"], workers=2).frame.equals(result.frame)
    assert survey(workers=2).frame.equals(survey().frame)


def test_plots_show_every_figure_or_its_difference_from_a_baseline(result):
    assert widths(result.plot()) == list(result.summary().win_rate)
    ax = result.plot(baseline="plain", measure="banked")
    apart = [result.compare((p, "wide"), (p, "plain")) for p in ("random", "greedy")]
    assert (row_labels(ax), widths(ax)) == (["wide"], [paired.banked for paired in apart])
    assert list(ax.lines[1].get_xdata()) == [apart[1].banked_low, apart[1].banked_high]
    ax = result.plot(baseline="random")
    assert widths(ax) == [100 * result[r].compare("greedy", "random").win_rate for r in RULES]
    assert len(result.plot(baseline=("random", "plain")).patches) == 3


def test_labels_stay_text_and_long_ones_leave_room():
    odd = r"$\no_such$ <b>"
    rules = {odd: CHAMELEON, "a very long label " * 6: WIDE}
    result = evaluate({"_first": "random", odd + "2": "random"}, rules, [1])
    for ax in (result.plot(), result.plot(baseline=odd), result[odd].plot(measure="banked")):
        ax.figure.canvas.draw()
        assert ax.get_position().width > 0.4
    assert result.plot().get_legend().get_texts()[0].get_text() == "_first"
    for shown in (result, survey(rules)):
        assert "&lt;b&gt;" in shown._repr_html_()
        assert "<b>" not in shown._repr_html_()


def test_a_survey_of_several_gives_each_its_own_figures():
    found, alone = survey(), survey(WIDE)
    assert found["wide"].frame.equals(alone.frame)
    assert found["plain"].lower < found["wide"].lower
    assert repr(found[WIDE]) == repr(alone)
    row = found.summary().loc["wide"]
    assert (row.winnable, row.upper) == (alone.winnable, alone.upper)
    assert row.lower_low == alone.summary().low["lower"]
    assert (row_labels(ax := found.plot()), len(ax.patches)) == (["plain", "wide"], 4)
    with pytest.raises(AttributeError, match=r"found\['plain'\].lower"):
        _ = found.lower
    with pytest.raises(KeyError, match="not among the rules"):
        found["corona"]


def test_unknown_deals_count_both_ways_in_a_comparison():
    verdicts = {"w": "winnable", "l": "unwinnable", "?": "unknown"}
    pairs = ["wl", "wl", "wl", "lw", "ww", "ll", "w?", "l?", "?w", "??"]
    deals = [[_Row(seed, verdicts[v], 0) for v in pair] for seed, pair in enumerate(pairs)]
    found = qw.Survey({"a": WIDE, "b": CHAMELEON}, deals, False)
    paired = found.compare("a", "b")
    assert list(paired[["deals", "only_first", "only_second", "undecided"]]) == [10, 3, 1, 4]
    assert (paired.lower, paired.upper) == (-0.1, 0.4)
    assert -1 <= paired.lower_low < paired.lower < paired.upper < paired.upper_high <= 1
    assert found.compare("b", "a").upper == -paired.lower
    assert widths(found.plot(baseline="b")) == [-10, 40]


def test_results_that_release_1_1_pickled_are_still_read():
    sample = Path(__file__).parents[1] / "samples/experiments-1.1.0.pickle"
    played, found = pickle.loads(sample.read_bytes())
    assert list(played.summary().index) == ["greedy"]
    assert played.replay("greedy", 2).position.banked == played.frame.banked[1]
    assert (found.rules, len(found.frame)) == (CHAMELEON, 2)
    assert found.summary().share["lower"] == found.lower
