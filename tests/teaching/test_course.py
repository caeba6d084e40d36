"""The built-in course says only what is true."""

import random
import re

import pytest

import quadrangle_widget as qw
from quadrangle_widget.search.advice.wording import percent
from quadrangle_widget.teaching.step import _out_of_reach

COURSE = qw.lessons()
STRATEGY, REAL = COURSE[9:], COURSE[15:18]


def each(kind, lessons=COURSE):
    found = [
        pytest.param(step, id=f"{lesson.title} {number}")
        for lesson in lessons
        for number, step in enumerate(lesson.steps, 1)
        if isinstance(step, kind)
    ]
    return pytest.mark.parametrize("step", found)


def test_the_course_uses_every_kind_of_step_and_survives_a_file():
    assert {type(s) for lesson in COURSE for s in lesson.steps} == {qw.Step, qw.Slide, qw.Question}
    assert len({lesson.title for lesson in COURSE}) == len(COURSE)
    assert all(qw.Lesson.from_toml(lesson.to_toml()) == lesson for lesson in COURSE)


@each(object)
def test_a_program_that_knows_only_steps_can_walk_through_it(step):
    qw.Game(step.position).play(step.solution)
    assert step.check(step.solution).outcome == "passed"
    assert all(step.check(line).outcome == "failed" for line in step.mistakes)


@each(qw.Step)
def test_the_solution_passes_only_at_its_end(step):
    outcomes = [step.check(step.solution[:n]).outcome for n in range(len(step.solution) + 1)]
    assert outcomes == ["open"] * len(step.solution) + ["passed"]


@each(qw.Step)
def test_each_plausible_wrong_line_fails_and_deserves_to(step):
    assert step.mistakes
    for line, said in step.mistakes.items():
        assert step.check(line) == qw.Feedback("failed", said)
        assert _out_of_reach(step, step.position.after(line), step.within - len(line.split()))


@each(qw.Question)
def test_every_wrong_choice_has_a_reply(step):
    assert set(step.choices) - {step.answer} <= set(step.replies)
    assert all(step.check(wrong).outcome == "failed" for wrong in step.replies if wrong != "w")


@each(qw.Step, STRATEGY)
def test_strategy_is_taught_from_what_shows(step):
    for seed in range(5):
        shuffled = step.position.view().sample(random.Random(seed))
        assert qw.Step("", shuffled, step.goal, step.solution).solution == step.solution
    showing = {
        card.label for pile in (*step.position.columns, step.position.waste) for card in pile
    }
    showing |= {card.label for card in step.position.reserve[-1:]}
    showing |= {card.label for pile in step.position.foundations for card in pile}
    assert set(re.findall(r"\w+[♠♥♣♦]", step.text)) <= showing


@pytest.mark.slow
@each(object, REAL)
def test_the_percentages_are_the_coachs(step):
    chances = qw.chances(step.position).moves
    said = [
        step.text,
        step.success,
        *step.mistakes.values(),
        *getattr(step, "replies", {}).values(),
    ]
    assert set(re.findall(r"\d+%", " ".join(said))) <= set(map(percent, chances.values()))
    assert max(chances.values()) - min(chances.values()) > 0.2
    assert not step.position.filled


def test_the_endgame_lesson_has_one_choice_that_wins():
    position = COURSE[20].steps[0].position
    verdicts = [
        qw.solve(position.after(move), max_nodes=10**5).verdict for move in ("3-12", "12-f")
    ]
    assert verdicts == ["winnable", "unwinnable"]


def test_another_way_through_the_open_spaces_is_well_done():
    assert COURSE[7].steps[0].check("1-3 1-f 3-f").outcome == "passed"
    assert COURSE[7].steps[0].check("1-2 2-3").message.startswith("One space")
