import pytest

import quadrangle_widget as qw

POSITION = qw.Position.build("corona", columns=["AS 5H", "KC 6H"], waste="9D")
ONE_STEP = 'title = "t"\n[[steps]]\ntext = ""\nposition = "game: corona"\n'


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
        ("version = 4", "newer"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a." * 5000 + "a = 1", "nested too deeply"),
        ('title = "t"\n[[steps]]\ntxt = ""', "Step 1 has an unknown key 'txt'"),
        (ONE_STEP, 'lacks goal and solution, or else kind = "slide"'),
        (ONE_STEP + 'kind = "quiz"', "kind is step, slide or question"),
        (ONE_STEP + 'kind = "slide"\ngoal = "win"', "unknown key 'goal'"),
        (ONE_STEP + 'choices = ["a", "b"]\nanswer = 1', "'1' is not among the choices"),
        ("#" * 5_000_001, "5 MB"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_a_clear_error(text, cause):
    with pytest.raises(qw.NotationError, match=cause):
        qw.Lesson.from_toml(text)


@pytest.mark.parametrize(
    "goal", ["fill 9D", "fill with 9♦", "fill 1 with 9D", "fill column 1 with 9d"]
)
def test_a_step_can_ask_for_a_particular_fill(goal):
    step = qw.Step("", POSITION, goal, "1-2 1-f", within=3)
    assert step.check("draw 1-2 1-f").outcome == "failed"


def test_a_fill_in_another_column_is_not_the_one_asked_for():
    with pytest.raises(qw.NotationError, match="does not reach"):
        qw.Step("", POSITION, "fill 2 with 9D", "1-2 1-f")


def test_a_mistake_is_known_in_another_order_and_after_a_detour_but_not_by_a_shorter_way():
    start = qw.Position.build("corona", columns=["QS KS"], rest="banked")
    step = qw.Step("", start, "win", "1-3 1-f 3-f", mistakes={"1-2 2-3": "No."})
    assert [step.check(line).outcome for line in ("1-3", "1-4 4-3", "1-4 4-5 5-3")] == [
        "open",
        "failed",
        "failed",
    ]


def test_an_illegal_try_gets_its_reply_and_any_other_raises():
    refusals = {"5H-f": "Not yet.", "wrong-suit": "Mind the suit.", "w-1": "Not a diamond."}
    step = qw.Step("", POSITION, "bank AS", "1-2 1-f", refusals=refusals)
    said = [step.check(line).message for line in ("1-f", "1-2 2-f", "w-2", "9D-5H")]
    assert said == ["Not yet.", "Not yet.", "Mind the suit.", "Not a diamond."]
    with pytest.raises(qw.IllegalMoveError):
        step.check("2-f")
    with pytest.raises(qw.NotationError, match="neither one move nor a rule's code"):
        qw.Step("", POSITION, "bank AS", "1-2 1-f", refusals={"wrong": ""})


def test_a_choice_is_given_by_its_text_or_its_index():
    made = [qw.Question("", POSITION, ["Yes", "No"], answer) for answer in ("No", "no ", 1)]
    assert made[0] == made[1] == made[2]
    mapped = qw.Question("", POSITION, {"Yes": "Look again.", "No": "Quite."}, "No")
    assert [mapped.check(choice).message for choice in mapped.choices] == ["Look again.", "Quite."]


def test_pointing_tells_twins_apart_and_replies_to_a_card_before_its_pile():
    twins = qw.Position.build("corona", columns=["6H 2C", "KC 6H"])
    question = qw.Question("", twins, None, "6H@2", replies={"1": "Elsewhere.", "6H@1": "Buried."})
    said = [question.check(answer) for answer in ("6H@2", "6H@1", "2C", "KC")]
    assert [(s.outcome, s.message) for s in said] == [
        ("passed", ""),
        ("failed", "Buried."),
        ("failed", "Elsewhere."),
        ("failed", ""),
    ]


@pytest.mark.parametrize(
    ("choices", "answer", "options", "cause"),
    [
        (["a", "b"], "c", {}, "not among the choices"),
        (["1", "2"], 1, {}, "a choice or its index"),
        (["a", "A"], "a", {}, "the same"),
        (["a"], "a", {}, "from 2 to 6"),
        ("ab", "a", {}, "list of texts"),
        (["a", "b"], "a", {"replies": {"a": "?"}}, "is right"),
        (None, "AS@2", {}, "does not show"),
        (None, "", {}, "card or a pile"),
    ],
)
def test_a_question_is_checked_when_it_is_made(choices, answer, options, cause):
    with pytest.raises(qw.NotationError, match=cause):
        qw.Question("", POSITION, choices, answer, **options)


def test_what_is_dimmed_survives_a_file_that_names_every_card():
    steps = [qw.Slide("", POSITION, focus=focus) for focus in (None, "1 KC", ())]
    again = qw.Lesson.from_toml(qw.Lesson("", steps).to_toml())
    assert [step.focus for step in again.steps] == [("1", "2", "w"), ("1", "KC"), ()]
