"""Lessons on the board: help that aims at the goal, questions, and progress that is kept."""

import csv
import io
import sqlite3

import pandas as pd
import pytest
from page import Page

import quadrangle_widget as qw
from quadrangle_widget import app
from quadrangle_widget.records import database

P = qw.Position.build("corona", columns=["AS 5H", "KC 6H", "2D 7C"], waste="9D")
SLIDE = qw.Slide("Look.", P, arrows="1-2", highlights="AS")
CHOICE = qw.Question("Which?", P, ["a", "b", "=c"], "b", replies={"a": "Not a."}, success="Yes.")
POINT = qw.Question("Point.", P, None, "KC@2", replies={"6H": "That covers it."})
STEP = qw.Step(
    "Bank it.",
    P,
    "bank AS",
    "1-2 1-f",
    within=3,
    mistakes={"draw draw": "Too many."},
    refusals={"5H-7C": "Mind the suit.", "AS-f": "Uncover it.", "not-next": "Later."},
)
LESSON = qw.Lesson("=Mine", [SLIDE, CHOICE, POINT, STEP])


def results(lesson=LESSON, columns="result tries refused hints shown wrong"):
    return [tuple(row) for row in qw.progress(lesson).to_frame()[columns.split()].to_numpy()]


def answer(page, step):
    if isinstance(step, qw.Step):
        page.play(*step.solution)
    elif isinstance(step, qw.Question) and step.choices:
        page.press(step.answer)
    elif isinstance(step, qw.Question):
        page.press("Show me")
        pile, index = page.frame["marks"]["ringed"][-1]
        page.ask("point", pile=pile, index=index)


def test_the_whole_course_can_be_played_on_the_board():
    page = Page(qw.lessons()[0])
    for number, step in enumerate(step for lesson in qw.lessons() for step in lesson.steps):
        if number:
            page.press("Continue")
        assert page.frame["brief"]["text"] == step.text
        for line, said in step.mistakes.items():
            page.w.game.play(line)
            page.catch_up()
            assert said in page.said
            page.press("Try again")
        answer(page, step)
        assert step.success in page.said
    assert "complete" in page.said
    assert qw.progress().passed == qw.progress().total


def test_every_reply_to_an_illegal_try_in_the_course_can_be_got():
    for step in (step for lesson in qw.lessons() for step in lesson.steps):
        page, said = Page(qw.Lesson("", [step]), record=False), set()
        for source in [1, 2, 3, "w"] if getattr(step, "refusals", None) else ():
            for index in range(len(page.cards(source))):
                for target in (1, 2, 3, "w", "f1"):
                    page.post(page.drop(source, target, index))
                    said.add(page.frame["bar"]["text"])
                    page.ask("retry")
        assert set(getattr(step, "refusals", {}).values()) <= said


def test_hints_pass_every_step_of_the_course_and_some_puzzles():
    steps = [s for lesson in qw.lessons() for s in lesson.steps if isinstance(s, qw.Step)]
    for step in [*steps, *qw.puzzles().steps[::20]]:
        page = Page(qw.Lesson("", [step]), record=False)
        for _ in step.solution:
            page.ask("hint")
            page.press("Play it")
        assert page.said.startswith("Well done")


def test_help_finds_the_goal_from_off_the_solution_and_says_when_it_cannot():
    page = Page(qw.Lesson("", [STEP]))
    page.play("draw")
    assert page.w.hint().move == "1-2"
    assert "hidden" not in page.said
    page.press("Show a solution")
    assert "move 1 of 2" in page.said
    page.press("Done")
    page.play("draw")
    assert page.w.hint() is None
    assert "No way to the goal" in page.said


def test_a_hint_that_relies_on_the_stock_says_so():
    page = Page(qw.lessons()[5])
    page.ask("hint")
    assert "has seen the hidden cards" in page.said


def test_a_hint_finds_its_way_back_in_a_whole_game():
    start = qw.Game(seed=8).position
    step = qw.Step("Win.", start, "win", qw.solve(start, max_nodes=500_000).moves)
    page = Page(qw.Lesson("", [step]))
    page.play(next(move for move in start.legal_moves if move != step.solution[0]))
    assert "will reach the goal" in page.w.hint().reason


def test_show_me_is_no_pass_until_the_student_has_played_it(no_pauses):
    lesson = qw.Lesson("", [STEP])
    page = Page(lesson)
    page.press("Show me")
    page.wait()
    assert (page.buttons(), results(lesson)) == (
        ["Skip", "Try it myself"],
        [("started", 0, 0, 0, True, "")],
    )
    page.press("Try it myself")
    page.play("1-2", "1-f")
    assert results(lesson) == [("passed", 1, 0, 0, True, "")]


def test_a_lesson_with_mistakes_across_a_restart():
    page = Page(LESSON)
    assert page.frame["marks"]["drawn"] == [["1", "2"]]
    page.ask("draw")
    assert (page.w.game.history, page.frame["input"]) == ((), "point")
    page.press("Continue")
    page.press("a")
    assert page.said == "Not that one. Not a."
    page.ask("hint")
    assert page.said == "It is not “=c”."
    page.press("b")
    page.w.close()

    page = Page(qw.Lesson.from_toml(LESSON.to_toml()))
    assert (page.said.startswith("You have passed 2 of 4"), page.w.position) == (True, P)
    page.press("Continue")
    page.ask("point", pile="2", index=-1)
    assert "That covers it." in page.said
    page.ask("point", pile="2", index=0)
    page.press("Continue")
    said = []
    for request in (page.drop(1, 3), page.drop(1, "f1", 0), page.drop(3, "f1")):
        page.post(request)
        said.append(page.frame["bar"]["text"])
    assert said == ["Mind the suit.", "Uncover it.", "Later."]
    page.play("draw", "draw")
    page.press("Try again")
    page.play("1-2", "1-f")
    assert "the lesson is complete" in page.said
    expected = [
        ("passed", 0, 0, 0, False, ""),
        ("passed", 2, 0, 1, False, "a"),
        ("passed", 2, 0, 0, False, "6♥ in column 2"),
        ("passed", 2, 3, 0, False, "draw draw"),
    ]
    assert results() == expected
    page.press("Previous")
    page.ask("point", pile="1", index=0)
    assert results() == expected


def test_next_skips_and_never_completes():
    page = Page(LESSON)
    for _ in range(4):
        page.press("Next")
    assert page.said == "=Mine: You skipped 3 of 4 steps."
    assert [row[1] for row in page.rows()] == ["✓", "skipped", "skipped", "skipped"]
    page.play("1-2", "1-f")
    assert ("complete" in page.said, page.buttons()[0]) == (False, "Go back")
    assert repr(qw.progress(LESSON)) == "<Progress: 2 of 4 steps passed, 2 skipped>"


def test_the_list_has_ticks_and_continues_where_the_student_was():
    page = Page(qw.lessons()[0])
    for step in (*qw.lessons()[0].steps, qw.lessons()[1].steps[0]):
        answer(page, step)
        page.press("Continue")
    page = Page(seed=7)
    page.press("Lessons")
    assert page.frame["panel"]["title"] == f"Lessons: 1 of {len(qw.lessons())} done"
    notes = [row.get("note") for row in page.frame["panel"]["blocks"][0]["controls"]]
    assert notes[:3] == ["✓", "1 of 2", None]
    page.press("Continue with lesson 2")
    assert page.frame["brief"]["text"] == qw.lessons()[1].steps[1].text
    page.press("Back to the previous game")
    assert page.w.game.seed == 7


def test_time_is_counted_and_a_break_is_not(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("quadrangle_widget.widget.step_log.monotonic", lambda: now[0])
    page = Page(LESSON)
    for seconds, label in ((12, "Continue"), (5, "a"), (9_000, "b")):
        now[0] += seconds
        page.press(label)
    assert results(columns="seconds") == [(12,), (305,), (0,), (0,)]


def test_results_follow_a_step_that_moves_and_not_one_that_changes():
    page = Page(qw.Lesson("L", [CHOICE, STEP]))
    page.press("b")
    changed = qw.Question("Which?", P, ["a", "b"], "a")
    assert results(qw.Lesson("L", [changed, CHOICE, CHOICE]), "result") == [
        ("not started",),
        ("passed",),
        ("not started",),
    ]


def test_two_boards_add_up():
    first, second = (Page(qw.Lesson("L", [CHOICE])) for _ in range(2))
    first.press("a")
    second.press("=c")
    first.press("b")
    assert results(qw.Lesson("L", [CHOICE]), "tries wrong") == [(3, "a | =c")]


def test_a_pass_waits_for_a_lock_and_is_not_lost():
    page = Page(qw.Lesson("L", [CHOICE]))
    page.press("a")
    other = sqlite3.connect(database.location(), isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    page.press("b")
    other.close()
    assert results(qw.Lesson("L", [CHOICE]), "result tries") == [("passed", 2)]


def downloaded(page, name):
    page.ask("download-results", whole_course=False, value=name)
    return page.frame["export"]


@pytest.mark.parametrize("how", ["record=False", "keep_records"])
def test_with_records_off_a_student_can_still_hand_in(how):
    if how == "keep_records":
        qw.keep_records(False)
    page = Page(qw.Lesson("L", [CHOICE]), record=how == "keep_records")
    page.press("b")
    assert ",passed,1," in downloaded(page, "")["text"]
    assert qw.progress(qw.Lesson("L", [CHOICE])).passed == 0


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r\n=1", "007", "1-2", "TRUE", "a;=1"]
)
def test_text_in_the_csv_stays_text_in_a_spreadsheet(name):
    page = Page(qw.Lesson(name, [qw.Question(name, P, [name, "b"], "b")]))
    page.press(name.strip())
    (row,) = csv.DictReader(io.StringIO(downloaded(page, name)["text"].lstrip("\ufeff")))
    safe = "a;'=1" if ";" in name else f"'{name.strip()}"
    assert [row[column] for column in ("name", "lesson", "wrong", "text")] == [safe] * 4


def test_the_download_is_what_code_gives(tmp_path):
    page = Page(LESSON)
    page.press("Continue")
    export = downloaded(page, "Zoë / O'Neil")
    qw.progress(LESSON).to_csv(tmp_path / "mine.csv", name="Zoë / O'Neil")
    assert export["text"] == (tmp_path / "mine.csv").read_text("utf-8")
    assert export["file"] == "results-mine-zoë-o-neil.csv"
    assert set(pd.read_csv(tmp_path / "mine.csv")["name"]) == {"Zoë / O'Neil"}


def test_clearing_results_asks_first_and_spares_other_lessons():
    Page(qw.Lesson("Other", [CHOICE])).press("b")
    page = Page(LESSON)
    page.press("Continue")
    page.ask("clear-results", whole_course=False, sure=True)
    assert qw.progress(LESSON).passed == 1
    page.press("Clear them")
    other = qw.progress([LESSON, qw.Lesson("Other", [CHOICE])])
    assert other.passed == 1
    with pytest.raises(ValueError, match="confirm=True"):
        other.reset()
    other.reset(confirm=True)
    assert qw.progress(qw.Lesson("Other", [CHOICE])).passed == 0


def test_the_cards_that_were_filled_in_are_dimmed_until_they_move():
    page = Page(qw.Lesson("", [STEP]))
    filler = {card for column in range(4, 13) for card, _ in page.cards(column)}
    assert set(page.frame["marks"]["dimmed"]) == filler
    page.play("1-2", "1-f")
    assert set(page.frame["marks"]["dimmed"]) == filler
    assert "dimmed" not in Page(qw.puzzles()).frame["marks"]


def test_puzzles_are_in_the_menu_and_go_on_where_they_were_left():
    for step in qw.puzzles().steps[:2]:
        page = Page(seed=7)
        page.press("Puzzles")
        assert page.w.position == step.position
        page.play(*step.solution)


FILES = {
    "lesson": LESSON.to_toml(),
    "game": "game: corona\ndeal: 7\ndraw",
    "position": "Corona\n1 - AS\n2 - KC 6H",
}


@pytest.mark.parametrize("kind", FILES)
def test_open_and_the_command_go_by_what_a_file_holds(kind, tmp_path):
    (path := tmp_path / "Zoë's file").write_text(FILES[kind], "utf-16")
    opened, launched = Page(seed=7), Page(app.board(None, None, 0, str(path)))
    opened.open(path.read_bytes())
    assert opened.w.position == launched.w.position
    assert opened.w.game.rules.name == "corona"
    assert bool(opened.frame["brief"]) == bool(launched.frame["brief"]) == (kind == "lesson")
    assert ("completed with 101 cards" in opened.said) == (kind == "position")


def test_a_bad_file_is_named_and_costs_no_game(tmp_path, capsys):
    (path := tmp_path / "lesson.toml").write_text(FILES["lesson"].replace("1-2 1-f", "1-f"))
    page = Page(seed=7)
    page.open(path.read_bytes())
    assert ("Step 4: The solution" in page.said, page.w.game.seed) == (True, 7)
    for given, cause in ((path, "Step 4"), (tmp_path / "none", "cannot be opened")):
        with pytest.raises(SystemExit):
            app.main([str(given)])
        assert cause in capsys.readouterr().err


def test_a_double_click_and_undo_with_redo_are_one_try():
    page = Page(lesson := qw.Lesson("Tries", [POINT, STEP]))
    for _ in range(2):
        page.ask("point", pile="s", index=-1)
    page.press("Next")
    page.play("1-2")
    page.ask("undo")
    page.ask("redo")
    page.play("1-f")
    assert results(lesson, "tries wrong") == [(1, "the stock"), (1, "")]


def test_hint_with_one_choice_left_says_so():
    page = Page(qw.Lesson("Last", [CHOICE]))
    for _ in range(3):
        page.ask("hint")
    assert page.said == "Only “b” is left. Choose it to go on."


def test_a_way_that_only_happens_to_turn_a_card_has_not_peeked():
    blind = qw.Position.build("corona", columns=["5H", "KC 6H"], stock="9C")
    for goal, has_peeked in (("place 5H on 6H", False), ("fill 9C", True)):
        page = Page(qw.Lesson("Blind", [qw.Step("", blind, goal, "1-2")]))
        page.ask("hint")
        assert ("hidden cards" in page.said) is has_peeked


def test_the_end_of_a_shown_solution_says_it_once(no_pauses):
    page = Page(qw.Lesson("Shown", [STEP]))
    page.press("Show me")
    page.wait()
    assert page.said == "That reaches the goal."


def test_the_command_goes_on_after_skipped_steps_and_names_a_file_that_has_gone(tmp_path):
    qw.Lesson("Skipped", [CHOICE, POINT, STEP]).save(file := tmp_path / "mine.toml")
    page = Page(app.board(None, None, 0, str(file)))
    for _ in range(2):
        page.press("Next")
    page = Page(app.board(None, None, 0, str(file)))
    page.press("Continue")
    assert page.frame["brief"]["text"] == STEP.text
    file.unlink()
    assert "mine.toml cannot be opened: No such" in Page(app.board(None, None, 0, str(file))).said
