"""Each set of house rules is counted apart."""

import csv
import io
import random

import pytest
from page import Page

import quadrangle_widget as qw
from quadrangle_widget.formats.saved import Saved
from quadrangle_widget.records import database, results

CANFIELD = qw.Rules.named("canfield")
DRAW_ONE, NO_BASE = CANFIELD.replace(draw=1), CANFIELD.replace(onto_base=False)


def play(*deals):
    for rules, seed in deals:
        Page(rules, seed=seed).play("draw")


def test_each_variant_is_counted_and_named_and_the_name_pools_them():
    play((DRAW_ONE, 1), (NO_BASE.replace(title="Strict"), 1), (DRAW_ONE, 2), (CANFIELD, 1))
    counts = qw.statistics()
    keys = DRAW_ONE, NO_BASE, CANFIELD, "Canfield+house", CANFIELD.replace(draw=2), "pluto+house"
    assert [counts[key].played for key in keys] == [2, 1, 1, 3, 0, 0]
    assert (list(counts), list(counts.variants)) == (["canfield+house", "canfield"], [*keys[:2]])
    assert (NO_BASE in counts, keys[4] in counts) == (True, False)
    assert repr(counts).splitlines()[0].split() == ["canfield", "Canfield", "(draw=1)", "Strict"]
    assert [
        (row["title"], row["rules"]) for row in csv.DictReader(io.StringIO(counts.to_csv()))
    ] == [
        ("Canfield (draw=1)", "draw=1"),
        ("Strict", "onto_base=false"),
        ("Canfield (draw=1)", "draw=1"),
        ("Canfield", ""),
    ]
    for unknown in ("poker+house", "canfield+house+house", 7):
        with pytest.raises(KeyError):
            counts[unknown]


def test_a_title_stays_text(tmp_path):
    play(
        (DRAW_ONE.replace(title="=1+1 <b>é'); --"), 1),
        (NO_BASE.replace(title="=1+1 <b>é'); --"), 1),
    )
    counts = qw.statistics()
    assert "<b>" not in counts._repr_html_() and counts._repr_html_().count("&lt;b&gt;") == 2
    counts.to_csv(path := tmp_path / "games.csv")
    assert path.read_text("utf-8").startswith("\ufeffstarted")
    assert next(csv.DictReader(io.StringIO(counts.to_csv())))["title"].startswith("'=1+1")


@pytest.mark.parametrize("seed", range(4))
def test_a_lone_variant_has_the_figures_of_the_running_totals(seed):
    rng, start = random.Random(seed), qw.Game(DRAW_ONE).start.piles

    def record(db):
        for number in range(rng.randrange(20, 30)):
            begun = results.Result("playing", 1, 0, 0, False, None)
            row = results.count_once(
                db, results.insert_row(db, Saved(DRAW_ONE, number, start), begun)
            )
            status = rng.choice(["won", "won", "won", "stuck", "playing"])
            figures = rng.randrange(50, 99), 0, rng.uniform(9, 999), rng.random() < 0.3, None
            results.write_result(db, row, results.Result(status, *figures))

    database.write(record)
    counts = qw.statistics()
    assert counts[DRAW_ONE] == counts["canfield+house"] and counts[DRAW_ONE].best_streak > 1


def test_the_progress_tab_shows_these_rules_alone():
    play((DRAW_ONE, 1), (NO_BASE, 2), (NO_BASE, 3))
    page = Page(DRAW_ONE, seed=4)
    page.press("Progress")
    (figures,) = (block for block in page.frame["panel"]["blocks"] if block["kind"] == "figures")
    assert dict(figures["rows"])["Played"] == "1"
    page.press("Deal 1")
    assert page.w.position == qw.Game(DRAW_ONE, seed=1).position


def test_saved_games_tell_one_deal_under_two_sets_of_rules_apart():
    play((DRAW_ONE, 1), (CANFIELD.replace(draw=2), 1))
    page = Page()
    page.resume("Canfield (house rules) 1. Cards in a draw: 1.")
    assert (page.w.game.rules, page.w.game.history) == (DRAW_ONE, ("draw",))


def test_a_backup_is_counted_under_the_name_that_its_deal_has_here(tmp_path):
    twin = qw.Rules.named("chameleon").replace(**vars(DRAW_ONE))
    Page(twin, seed=1).play("draw", "draw")
    qw.backup(path := tmp_path / "backup.json")
    qw.statistics().reset(confirm=True)
    page = Page(DRAW_ONE, seed=1)
    page.w.game.root.comment = "Not played, so not counted yet."
    qw.restore(path)
    assert {name: tally.played for name, tally in qw.statistics().items()} == {"canfield+house": 1}
