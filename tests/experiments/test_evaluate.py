import sys

import joblib
import matplotlib
import pytest

import quadrangle_widget as qw
from quadrangle_widget.experiments import intervals

matplotlib.use("agg")
pytestmark = pytest.mark.slow


def evaluate(policies, rules="quadrangle", seeds=range(12), **options):
    return qw.evaluate(policies, rules, seeds=seeds, progress=False, **options)


def notebook_policy():
    """Made as a cell makes it: in a module that a worker cannot import."""
    names = {"__name__": "__main__"}
    exec("def policy(view, rng): return rng.choice(view.legal_moves[:2])", names)
    return {"mine": names["policy"], "random": "random"}


def test_frame_summary_comparison_plot_and_replay():
    result = evaluate(["random", "greedy", "adviser"], seeds=range(20))
    assert len(result.frame) == 60
    summary = result.summary()
    assert summary.banked.is_monotonic_increasing
    assert (summary.win_low <= summary.win_rate).all()
    assert (summary.win_rate < summary.win_high).all()
    paired = result.compare("adviser", "random")
    assert paired.win_rate == summary.win_rate["adviser"] - summary.win_rate["random"]
    assert paired.banked_low > 0
    assert [label.get_text() for label in result.plot().get_yticklabels()] == list(summary.index)
    for row in result.frame.itertuples():
        game = result.replay(row.policy, row.seed)
        assert (game.position.banked, len(game.history)) == (row.banked, row.moves)
    w = qw.SolitaireWidget(game)
    w.step_through()
    w.game.redo()
    assert (len(w.game.history), len(qw.statistics())) == (1, 0)


def test_intervals_match_published_values():
    assert intervals.share(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    # With four degrees of freedom, Student's t is 2.776.
    assert intervals.mean([1, 2, 3, 4, 5]) == pytest.approx((3, 1.037, 4.963), abs=1e-3)
    assert intervals.mean([7, 7, 7]) == (7, 7, 7)
    assert intervals.paired_shares(9, 1, 50)[1] == pytest.approx(22 / 1024)


def test_why_a_game_ended():
    def broken(view, rng):
        return "draw" if view.stock_size > 30 else 1 / 0

    policies = {
        "broken": broken,
        "illegal": lambda view, rng: "1-1",
        "none": lambda view, rng: None,
    }
    with pytest.warns(UserWarning, match="Deal 7, move 3: broken raised ZeroDivisionError"):
        frame = evaluate(policies, "canfield", [7]).frame
    assert list(frame.ended) == ["error"] * 3
    assert "Deal 7, move 1: illegal played '1-1'" in frame.error[1]
    draws = {"draws": lambda view, rng: "draw"}
    assert evaluate(draws, "double-canfield", [7]).frame.ended[0] == "loop"
    assert evaluate(draws, "double-canfield", [7], max_moves=5).frame.ended[0] == "cap"


def test_ctrl_c_keeps_what_is_done():
    starts = []

    def impatient(view, rng):
        starts.append(view.stock_size == 67 and not view.waste)
        if len(starts) > 600:
            raise KeyboardInterrupt
        return qw.greedy_policy(view, rng)

    with pytest.warns(UserWarning, match="Interrupted"):
        result = evaluate(impatient, seeds=range(50))
    assert result.interrupted
    assert 0 < len(result.frame) < 50
    assert list(result.frame.seed) == list(range(len(result.frame)))


def test_results_do_not_depend_on_the_workers():
    assert evaluate(notebook_policy(), workers=2).frame.equals(evaluate(notebook_policy()).frame)


def test_a_dask_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    local = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    survey = {"seeds": range(6), "max_nodes": 2000, "progress": False}
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster):
        with joblib.parallel_config(backend="dask"):
            played, surveyed = evaluate(notebook_policy()), qw.survey("chameleon", **survey)
        assert cluster.scheduler.n_tasks > 0
    assert played.frame.equals(evaluate(notebook_policy()).frame)
    assert surveyed.frame.equals(qw.survey("chameleon", **survey).frame)


def test_a_survey_counts_the_undecided_openly():
    found = qw.survey("canfield", seeds=range(20), max_nodes=1500, progress=False)
    assert min(found.winnable, found.unwinnable, found.unknown) > 0
    assert (found.lower, found.upper) == (found.winnable / 20, (20 - found.unwinnable) / 20)
    assert found.summary().low["lower"] < found.lower < found.upper < found.summary().high["upper"]
    assert f"{found.unknown} unknown" in repr(found)
    assert len(found.plot().patches) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"policies": "best"}, "not a policy"),
        ({"seeds": 100}, "range"),
        ({"seeds": range(10**12)}, "1,000,000"),
        ({"seeds": [1, 1]}, "twice"),
        ({"workers": 0}, "workers"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        evaluate(**{"policies": "random"} | arguments)


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"pip install .*\[experiments\]"):
        evaluate("random")
