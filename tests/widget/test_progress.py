"""The Progress tab: it opens at once, fills in, and leads on to drills and deals."""

import pytest
from page import Page
from tables import EASY, lose

import quadrangle_widget as qw
from quadrangle_widget.records import analyses
from quadrangle_widget.teaching.themes import TOPICS
from quadrangle_widget.widget import job


@pytest.fixture(scope="module")
def lost_line():
    return lose(qw.Game("corona", seed=7)).history


@pytest.fixture
def lost(lost_line):
    page = Page("corona", seed=7)
    page.play(*lost_line)
    return page


def words(page):
    panel = page.frame["panel"]
    said = [block.get("text", "") for block in panel["blocks"]]
    return " ".join(said + [control["label"] for control in panel.get("footer", [])])


def test_the_end_of_a_game_leads_to_it_and_it_fills_in_a_slice_at_a_time(lost, monkeypatch):
    monkeypatch.setattr(job, "SLICE", 0)
    lost.press("My progress")
    for _ in range(20):
        assert "Going over your games…" in words(lost) and "1 game to go over" in words(lost)
        lost.tick()
    monkeypatch.setattr(job, "SLICE", 60)
    lost.wait()
    cost = round(100 * qw.insights("corona").cost)
    said = f"In 1 game without help, your moves gave away {cost} points of winning chance a game."
    assert said in words(lost)
    assert "to go over" not in words(lost)
    monkeypatch.setattr(analyses, "judge_line", None)
    (other := Page("corona", seed=8)).press("Progress")
    assert (words(other), other.frame["tick"]) == (words(lost), None)


def test_the_first_screen_and_a_board_without_records_do_not_mention_it(lost_line):
    assert "My progress" not in Page("corona", seed=7).buttons()
    (page := Page("corona", seed=7, record=False)).play(*lost_line)
    assert (page.said.startswith("Stuck."), "My progress" in page.buttons()) == (True, False)


def test_the_game_on_the_table_is_not_judged_until_it_ends(lost_line):
    (page := Page("corona", seed=7)).press("Progress")
    page.play(*lost_line[:-1])
    page.wait()
    assert "No finished games yet." in words(page)
    page.play(lost_line[-1])
    page.wait()
    assert "In 1 game without help" in words(page)


def test_a_theme_leads_to_its_drills_and_back_to_the_game(lost, lost_line):
    before = qw.statistics().to_csv()
    lost.press("My progress")
    lost.wait()
    theme = next(iter(qw.insights("corona").themes))
    lost.press(TOPICS[theme].name)
    lost.wait()
    step = qw.drills("corona", theme=theme).steps[0]
    assert (lost.frame["panel"], lost.w.position) == (None, step.position)
    lost.play(*step.solution)
    assert step.success in lost.said
    lost.press("Back to the previous game")
    assert (lost.w.game.history, qw.statistics().to_csv()) == (lost_line, before)


@pytest.mark.parametrize("door", ["New deal", "Rules", "Pluto"])
def test_drills_that_are_still_being_found_do_not_come_after_one_has_left(lost, door):
    lost.press("My progress")
    lost.wait()
    lost.press("Drill my mistakes")
    lost.choose_game(door) if door == "Pluto" else lost.press(door)
    lost.wait()
    assert lost.frame["brief"] is None


def test_with_no_drill_left_it_says_so_and_stays(lost, monkeypatch):
    monkeypatch.setattr("quadrangle_widget.teaching.drill.LEAST_COST", 2)
    lost.press("My progress")
    lost.wait()
    lost.press("Drill my mistakes")
    lost.wait()
    assert (lost.said.startswith("No clear mistake"), "In 1 game" in words(lost)) == (True, True)


def test_a_reset_while_games_are_analysed_leaves_nothing_behind(lost, monkeypatch):
    monkeypatch.setattr(job, "SLICE", 0)
    lost.press("My progress")
    lost.tick()
    qw.statistics().reset(confirm=True)
    monkeypatch.setattr(job, "SLICE", 60)
    lost.wait()
    assert ("No finished games yet." in words(lost), qw.insights("corona").themes) == (True, {})


def test_house_rules_far_from_any_game_have_results_and_no_trend():
    (page := Page(EASY, seed=1)).win()
    page.press("My progress")
    assert ("has not learned the chances" in words(page), page.frame["tick"]) == (True, None)
