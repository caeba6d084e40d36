"""House rules as each release stored them. A new rule or a new game must change none of it."""

import json
import os
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from page import Page

import quadrangle_widget as qw

SAMPLES = Path(__file__).parents[1] / "samples"
RELEASES = ["house-1.0.0", "house-1.1.0"]
# The releases named these after the nearest game.
CORONA = qw.Rules.named("corona").replace(wrap=True, redeals=1, fill=("waste",))
TITLED = CORONA.replace(partial_runs=True, title='Class #2, "easy"')
DRAW_ONE = qw.Rules.named("canfield").replace(draw=1)
NO_BASE = qw.Rules.named("canfield").replace(onto_base=False)


def rules_in(folder):
    """Those of every file and link there."""
    found = [qw.Game.load(path).rules for path in folder.glob("game.[jt]*")]
    found += [
        qw.Position.load(folder / "position.txt").rules,
        qw.Lesson.load(folder / "lesson.toml").steps[0].position.rules,
        pickle.loads((folder / "game.pickle").read_bytes()).rules,
    ]
    for link in (line for path in folder.glob("links.txt") for line in path.read_text().split()):
        page = Page(record=False)
        page.ask("open-link", value=link)
        found.append(page.w.game.rules)
    return found


def install(sample, records_home):
    records_home.mkdir()
    shutil.copy(SAMPLES / sample / "records.sqlite3", records_home)


@pytest.mark.parametrize(
    ("sample", "count", "rules", "title"),
    [
        ("house-1.0.0", 4, CORONA, "Quadrangle (house rules)"),
        ("house-1.1.0", 8, CORONA, "Quadrangle (house rules)"),
        ("variant-1.2.0", 9, TITLED, TITLED.title),
    ],
)
def test_files_links_and_pickles_open_under_their_name(sample, count, rules, title):
    assert [(it, it.title) for it in rules_in(SAMPLES / sample)] == [(rules, title)] * count


def test_without_a_later_rule_a_game_is_written_as_release_1_1_wrote_it():
    folder = SAMPLES / "house-1.1.0"
    game = qw.Game.load(folder / "game.json")
    released = json.loads((folder / "game.json").read_text())
    assert json.loads(game.to_json()) == released | {"game": "quadrangle"}
    assert game.to_text() == (folder / "game.txt").read_text()
    assert game.position.to_text() == (folder / "position.txt").read_text()
    assert json.loads(qw.Game(TITLED).to_json())["version"] == 3


@pytest.mark.parametrize("sample", RELEASES)
def test_a_deal_that_a_release_recorded_stays_one_record(sample, records_home):
    install(sample, records_home)
    for rules in (CORONA, DRAW_ONE):
        page = Page(rules, seed=7)
        assert "left this deal after 2 moves" in page.said
        page.play("draw", "draw", "draw")
    counts = qw.statistics()
    assert {name: tally.played for name, tally in counts.items()} == {
        "canfield+house": 3,
        "quadrangle+house": 1,
    }
    assert [counts[rules].played for rules in (CORONA, DRAW_ONE, NO_BASE)] == [1, 2, 1]
    assert [len(game.history) for game in qw.games(CORONA)] == [3]
    Page(CORONA, seed=8).play("draw")
    assert (qw.statistics()[CORONA].played, qw.statistics()["corona+house"].played) == (2, 1)


def test_a_lesson_written_in_code_finds_the_results_that_release_1_1_kept(records_home):
    install("house-1.1.0", records_home)
    position = qw.Position.build(CORONA, columns=["KS"], rest="banked")
    assert qw.progress(qw.Lesson("House", [qw.Step("Bank it.", position, "win", "1-f")])).passed


@pytest.mark.parametrize("from_backup", [False, True])
def test_titles_in_records_version_5_and_in_a_backup(from_backup, records_home):
    if from_backup:
        qw.restore(SAMPLES / "variant-1.2.0" / "backup.json")
    else:
        install("variant-1.2.0", records_home)
    assert {rules.title for rules in qw.statistics().variants} == {TITLED.title, "Gone"}
    (game,) = qw.games(TITLED)
    assert (game.rules.title, game.history[-1]) == (TITLED.title, "3-4x2")
    page = Page()
    page.press("Another game…")
    offered = [control["label"] for control in page.controls()]
    assert (TITLED.title in offered, "Gone" in offered) == (True, False)


# As CONTRIBUTING.md says to. The game has the very rules that the samples hold.
NINTH_GAME = """
    NamedGame(
        "ninth",
        "Ninth",
        "A line.",
        "Easy",
        rules={"base": 1, "redeals": 1, "fill": ("waste",)},
        network="quadrangle",
    ),
)

GAMES ="""
WITH_THEM = """
import quadrangle_widget as qw
from page import Page
from test_stored_rules import CORONA, RELEASES, SAMPLES, rules_in
ninth = qw.Rules.named("ninth")
assert (ninth, ninth.title, ninth.jokers) == (CORONA, "Ninth", False)
assert CORONA.title == "Corona (house rules)"
stored = [rules for sample in RELEASES for rules in rules_in(SAMPLES / sample)]
stored.append(qw.games(CORONA)[0].rules)
assert {rules.title for rules in stored} == {"Quadrangle (house rules)"}
page = Page(CORONA, seed=7)
assert "left this deal" in page.said
page.choose_game("Canfield")
page.press("Another game…")
page.press("Ninth")
page.press("New deal")
page.play("draw")
assert page.w.hint().chance is None and qw.hints(qw.Game(ninth.replace(draw=2)).position)
assert qw.hints(qw.Game("corona", seed=7).position)[0].chance
assert qw.Game.from_json(page.w.game.to_json()).rules.name == "ninth"
assert qw.Game.parse(page.w.game.to_text()).rules.name == "ninth"
counts = {name: tally.played for name, tally in qw.statistics().items()}
assert counts == {"canfield+house": 3, "quadrangle+house": 1, "ninth": 1}, counts
assert qw.progress(qw.Lesson.load(SAMPLES / "house-1.1.0" / "lesson.toml")).passed
"""


@pytest.mark.slow
def test_a_ninth_game_and_one_more_rule_rename_nothing_that_is_stored(tmp_path, records_home):
    install("house-1.1.0", records_home)
    package = shutil.copytree(Path(qw.__file__).parent, tmp_path / "quadrangle_widget")
    for name, old, new in (
        ("family.py", r"\n\)\n\nGAMES =", NINTH_GAME),
        ("rules.py", r"\n\n(?=    def __post_init__)", "\n    jokers: bool = False\n\n"),
    ):
        path = package / "engine" / name
        path.write_text(re.sub(old, new, path.read_text("utf-8")), "utf-8")
    here = Path(__file__).parent
    paths = os.pathsep.join(map(str, (tmp_path, here, here.parent)))
    environment = {**os.environ, "PYTHONPATH": paths}
    ran = subprocess.run([sys.executable, "-c", WITH_THEM], env=environment, capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
