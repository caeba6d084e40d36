"""Drills: one's own confirmed mistakes, as a lesson that any move about as good passes."""

import time

import pytest
from page import Page

import quadrangle_widget as qw
from quadrangle_widget.records import database, drills
from quadrangle_widget.teaching import drill
from quadrangle_widget.teaching.themes import TOPICS


@pytest.fixture
def careless():
    page = Page("corona", seed=9)
    page.play(*["draw"] * 68)
    return page


def texts(**options):
    return [step.text for step in qw.drills("corona", **options).steps]


def attempt(lesson, *, right):
    """The first step, on a board."""
    page, step = Page(lesson), lesson.steps[0]
    page.play(*(step.solution if right else ["draw"]))
    page.w.close()


def test_drills_are_the_costliest_mistakes_that_are_confirmed(careless):
    steps = qw.drills("corona", count=3).steps
    mistakes = [it for it in qw.analyse(careless.w.game).mistakes if it.confirmed][:3]
    start = careless.w.game.start
    assert [step.position for step in steps] == [
        start.after(["draw"] * (it.number - 1)) for it in mistakes
    ]
    for step in steps:
        chances = qw.chances(step.position).moves
        good = {move for move in chances if max(chances.values()) - chances[move] <= 0.02}
        passing = {move for move in chances if step.check([move]).outcome == "passed"}
        assert (passing, step.check("draw").outcome) == (good, "failed")
        assert step.check("draw").message.startswith("That is what you played.")


def test_a_gap_that_a_rollout_does_not_confirm_is_not_asked(careless, monkeypatch):
    def inconclusive(before, judgement):
        yield
        return judgement

    qw.insights("corona")
    database.write(lambda db: db.execute("UPDATE mistakes SET confirmed = NULL"))
    monkeypatch.setattr(drill, "checked", inconclusive)
    with pytest.raises(ValueError, match="No clear mistake is left"):
        qw.drills("corona")


def test_they_are_an_ordinary_lesson_and_alter_no_result(careless):
    before, lesson = qw.statistics().to_csv(), qw.drills("corona", count=2)
    assert qw.Lesson.from_toml(lesson.to_toml()) == lesson
    attempt(lesson, right=True)
    assert (qw.progress(lesson).passed, qw.statistics().to_csv()) == (1, before)


def test_a_theme_picks_its_own(careless):
    themes = {it.number: it.theme for it in qw.analyse(careless.w.game).mistakes}
    theme = next(iter(qw.insights("corona").themes))
    lesson = qw.drills("corona", theme=f" {theme.upper()}", count=2)
    drawn = [68 - len(step.position.stock) + 1 for step in lesson.steps]
    assert ({themes[number] for number in drawn}, lesson.title) == (
        {theme},
        f"Corona drills: {TOPICS[theme].name}",
    )
    with pytest.raises(ValueError, match=r"No clear mistake about \w+ is left"):
        qw.drills("corona", theme=next(it for it in qw.Theme if it not in themes.values()))


def test_one_that_is_passed_is_done_and_one_that_is_failed_comes_back_later(careless, monkeypatch):
    first, second, third = texts(count=3)
    attempt(qw.drills("corona", count=1), right=True)
    attempt(failed := qw.drills("corona", count=1), right=False)
    attempt(failed, right=True)
    assert (failed.steps[0].text, texts(count=1)) == (second, [third])
    later = time.time() + 3600
    monkeypatch.setattr(drills.time, "time", lambda: later)
    again = qw.drills("corona", count=2)
    assert ([step.text for step in again.steps], qw.progress(again).passed) == ([second, third], 0)
    attempt(again, right=True)
    assert not {first, second} & set(texts(count=2))


def test_to_play_on_in_a_game_whose_drill_was_seen_is_help():
    Page("corona", seed=9).play(*["draw"] * 60)
    qw.drills("corona", count=1)
    Page(qw.unfinished()[0]).play("draw")
    assert qw.insights("corona").to_frame().helped.tolist() == [True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "No finished game of Quadrangle"),
        ({"theme": "luck"}, "not a theme: choose from"),
        ({"count": 0}, "from 1 to 100"),
        ({"game": qw.Rules(columns=5)}, "named games"),
    ],
)
def test_without_drills_the_cause_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        qw.drills(**options)
