import pytest

import quadrangle_widget as qw
from quadrangle_widget.teaching.step import _out_of_reach

STEPS = [
    pytest.param(step, id=f"{lesson.title} {number}")
    for lesson in qw.lessons()
    for number, step in enumerate(lesson.steps, 1)
]
POSITION = qw.Position.build("corona", columns=["AS 5H", "KC 6H"], waste="9D")


def test_the_course_has_at_least_twelve_lessons():
    assert len({lesson.title for lesson in qw.lessons()}) >= 12


@pytest.mark.parametrize("step", STEPS)
def test_the_solution_passes_only_at_its_end(step):
    outcomes = [step.check(step.solution[:n]).outcome for n in range(len(step.solution) + 1)]
    assert outcomes == ["open"] * len(step.solution) + ["passed"]


@pytest.mark.parametrize("step", STEPS)
def test_each_plausible_wrong_line_fails_and_deserves_to(step):
    assert step.mistakes
    for line, said in step.mistakes.items():
        assert step.check(line) == qw.Feedback("failed", said)
        game = qw.Game(step.position)
        game.play(line)
        assert _out_of_reach(step._goal(), game.position, step.within - len(game.history))


@pytest.mark.parametrize(
    "goal",
    [
        "uncover AS",
        "place 5♥ on 6♥",
        "Uncover as AND place 5h on 6h",
        lambda p: len(p.column(1)) == 1,
    ],
)
def test_goals(goal):
    step = qw.Step("", POSITION, goal, "1-2")
    assert (step.check("draw").outcome, step.check("draw 1-2").outcome) == ("open", "passed")


def test_an_unforeseen_wrong_move_is_explained():
    feedback = qw.Step("", POSITION, "banked 1", "1-2 1-f", within=2).check("draw")
    assert feedback.outcome == "failed"
    assert "covering the 9♦" in feedback.message


@pytest.mark.parametrize(
    ("goal", "solution", "cause"),
    [
        ("bank AS", "1-2", "does not reach"),
        ("bank AS", "1-f", "cannot be played"),
        ("banked 0", "1-2", "before any move"),
        ("__import__('os')", "1-2", "not a goal"),
    ],
)
def test_a_step_is_checked_when_it_is_made(goal, solution, cause):
    with pytest.raises(qw.NotationError, match=cause):
        qw.Step("", POSITION, goal, solution)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_text_survives_a_file_and_an_editor(tmp_path, encoding):
    text = 'Say "hi" \\ <b>♠</b>\n"""\x7f\x01 🂡'
    step = qw.Step(text, POSITION, "bank AS", "1-2 1-f", within=2, mistakes={"draw": text})
    lesson, path = qw.Lesson(text, [step]), tmp_path / "lesson.toml"
    lesson.save(path)
    indented = "\r\n".join(f"\t{line}" for line in path.read_text("utf-8").split("\n"))
    path.write_bytes(indented.encode(encoding))
    assert qw.Lesson.load(path) == lesson


def test_a_function_goal_cannot_be_saved():
    lesson = qw.Lesson("", [qw.Step("", POSITION, lambda p: p.banked, "1-2 1-f")])
    with pytest.raises(qw.NotationError, match="holds no code"):
        lesson.to_toml()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "newer"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a." * 5000 + "a = 1", "nested too deeply"),
        ('title = "t"\n[[steps]]\ntxt = ""', "Step 1 has an unknown key 'txt'"),
        ("#" * 5_000_001, "5 MB"),
    ],
    ids=range(5),
)
def test_a_bad_file_gets_a_clear_error(text, cause):
    with pytest.raises(qw.NotationError, match=cause):
        qw.Lesson.from_toml(text)
