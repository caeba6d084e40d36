"""A lesson on paper. How it prints is tested in the browser."""

from html.parser import HTMLParser

import pytest
from page import Page

import quadrangle_widget as qw

P = qw.Position.build("corona", columns=["AS 5H", "KC 6H"], waste="9D", stock="4H 2C")
HOSTILE = '<script>alert(1)</script> & <img src="x"></title>'


class Sheet(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def printed(*steps, answers=True):
    return Sheet(qw.Lesson("Mine", steps).to_html(answers=answers)).text


def test_a_teachers_text_stays_text_and_the_page_needs_nothing_else():
    titled = qw.Position.build(qw.Rules(wrap=False).replace(title="<img src=x>"), base="5")
    steps = [
        qw.Slide(HOSTILE, titled),
        qw.Question(HOSTILE, P, [HOSTILE, "No"], HOSTILE, success=HOSTILE),
        qw.Step(HOSTILE, P, "bank AS", "1-2 1-f", success=HOSTILE),
    ]
    sheet = Sheet(qw.Lesson(HOSTILE, steps).to_html(answers=True))
    assert not sheet.tags & {"script", "img", "link", "a"}
    assert (sheet.text.count(HOSTILE), "<img src=x>" in sheet.text) == (10, True)
    ids = [value for name, value in sheet.attributes if name == "id"]
    links = {value for name, value in sheet.attributes if name in ("href", "src")}
    assert links == {f"#{name}" for name in ids}
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        (qw.Question("?", P, ["Yes", "No"], "No", success="Quite."), "B: NoQuite."),
        (qw.Question("?", P, None, "6H@2"), "6♥ in column 2."),
        (qw.Question("?", P, None, "s"), "The stock."),
        (qw.Step("?", P, "bank AS", "1-2 1-f"), "5♥ onto 6♥; Bank A♠."),
        (qw.Step("?", P, "play draw or 1-2", "draw"), "Draw, or 5♥ onto 6♥."),
    ],
)
def test_the_key_is_there_only_if_it_is_asked_for(step, answer):
    assert (answer in printed(step), answer in printed(step, answers=False)) == (True, False)


def test_the_page_has_what_the_picture_cannot_show_and_no_other_hidden_card():
    deep = qw.Position.build("corona", waste="2C 3C 4C 5C 6C 7C 8C")
    assert "from its top: 8♣ 7♣ 6♣ 5♣ 4♣ 3♣ 2♣." in printed(qw.Slide("", deep))
    needs_it = qw.Step("", P, "place 4H on 5H", "draw w-1")
    assert "The stock turns up, in order: 4♥." in printed(needs_it, answers=False)
    assert "4♥" not in printed(qw.Step("", P, "bank AS", "draw 1-2 1-f"))


def test_the_course_and_a_goal_that_is_a_function_can_be_printed():
    by_code = qw.Lesson("Code", [qw.Step("Draw.", P, lambda at: len(at.waste) > 1, "draw")])
    for lesson in (*qw.lessons(), by_code):
        assert lesson.to_html(answers=True).count("<figure") == len(lesson.steps)


def test_the_board_prints_and_downloads_the_same_page():
    page = Page(lesson := qw.lessons()[0])
    page.press("Print this lesson…")
    page.press("Print")
    assert [page.frame["export"][key] for key in ("text", "file")] == [lesson.to_html(), ""]
    page.press("With the answers")
    page.press("Download the page")
    assert page.frame["export"]["text"] == lesson.to_html(answers=True)
    assert page.frame["export"]["file"] == "lesson-the-base-rank-answers.html"
    page.press("Leave")
    page.ask("print", answers=False)
    assert page.said == "No lesson is on the table."
