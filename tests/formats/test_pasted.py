"""Links, games and lessons as chats, forums and word processors pass them on."""

import base64
import zlib
from itertools import count
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import shape

import quadrangle_widget as qw
from quadrangle_widget.formats import links
from quadrangle_widget.teaching.opening import read_any

SITE = "https://example.org/q/"
GAME = qw.Game.parse("game: corona\ndeal: 7\ndraw {A 👩\u200d🏫 note.} draw")
LESSON = qw.lessons()[0]
FRAGMENTS = [
    links.deal_fragment(qw.Rules.named("double-canfield"), 617),
    links.deal_fragment(qw.Rules(wrap=False).replace(title="A & b#"), 7),
    links.game_fragment(GAME.to_text()),
    links.lesson_fragment(LESSON.to_toml(), 2),
    "#game=corona&deal=12",
]
each_link = pytest.mark.parametrize("link", [SITE + it for it in FRAGMENTS], ids=range(5))
INVISIBLE = "\u200e\u2060\xad\u200b\ufeff\u202a"


@each_link
def test_a_link_is_found_whatever_stands_round_it(link):
    forms = [
        *(f"{a}{link}{b}" for a, b in ("``", "**", "__", "“”", "‘’", "«»", "「」", "||")),
        f"[this one]({link}), see?",
        f"[{link}]({link})",
        f"[{link[:36]}…]({link})",
        f'<a href="{link.replace("&", "&amp;")}">Play</a>',
        f"Puzzle #3: try {link} and tell me, Q&A = later #fun",
        f"{link}。これです",
        f"{link}%E3%80%82",
        f"{link}&fbclid=IwAR0-x_y&utm_source=chat",
        f"{link}?si=abc",
        link.replace("#", "%23"),
        link.replace("_", r"\_").replace("&", r"\&"),
        f"https://example.com/?url={quote(link, safe='')}&data=05",
        "\xad".join(link),
    ]
    assert [form for form in forms if links.read_link(form) != links.read_link(link)] == []


@each_link
@given(
    st.text(st.characters(exclude_characters="#&%"), max_size=30), st.text("ab .,!é", max_size=30)
)
def test_a_link_in_any_sentence(link, before, after):
    assert links.read_link(f"{before} {link} {after}") == links.read_link(link)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{FRAGMENTS[0]} or {FRAGMENTS[2]}", "2 links"),
        ("#deal=7&game=corona&rulse=draw=2", "has no 'rulse'"),
        ("#deal=7&game=corona&draw=2", "has no 'draw'"),
        ("#game=corona&deal=7x, look", "'7x' is not a deal number"),
    ],
)
def test_what_was_meant_for_the_link_is_never_left_out(text, cause):
    with pytest.raises(qw.NotationError, match=cause):
        links.read_link(text)


def test_no_link_ends_in_an_underscore_and_an_old_one_that_lost_it_opens():
    texts = (f"deal: {number}\n" for number in count())
    packed = (
        (it, base64.urlsafe_b64encode(zlib.compress(it.encode(), 9)).decode()) for it in texts
    )
    text, data = next(pair for pair in packed if pair[1].endswith("_"))
    assert links.read_link(f"#v=2&moves={data[:-1]}").text == text
    assert links.game_fragment(text)[-1].isalnum()


@pytest.mark.parametrize(
    "title", ["title: A {brace", "My {best} game", "{Draft} notes", "# a { remark", "Me }:{"]
)
@pytest.mark.parametrize("start", [GAME, qw.Game(GAME.position)], ids=["deal", "position"])
def test_a_brace_in_a_title_or_a_remark_opens_no_comment(title, start):
    text = f"{title}\n" + start.to_text().replace("moves:", "// and { here\nmoves: # {")
    assert shape(read_any(text.encode())) == shape(start)


def test_a_comment_may_have_a_line_that_reads_as_the_label():
    assert qw.Game.parse("deal: 7\ndraw {Three\nmoves: all bad}").node.comment.endswith("all bad")


def test_chess_signs_are_read_and_kept_as_words():
    game = qw.Game.parse("deal: 7\n1. draw? {Too soon.} 2. draw! draw $2 (draw?!) draw $14")
    said = [node.comment for node in game.tree.line[1:]]
    assert said[:2] == ["A mistake.\nToo soon.", "A good move."]
    assert said[2:] == ["A mistake.\nA doubtful move.", "$14"]
    game.play("draw?! draw $1, draw!")
    assert len(game.history) == 7


@pytest.mark.parametrize(
    "text",
    [
        GAME.to_text() * 2,
        "deal: 7\ndraw\n\nMy second game\nDeal 8\ndraw",
        "deal: 7\n\ndeal: 8\nmoves: draw",
        qw.Game(GAME.position).to_text() * 2,
        GAME.to_json() * 2,
        GAME.position.to_text() * 2,
        LESSON.to_toml() * 2,
    ],
    ids=range(7),
)
def test_two_in_one_text_are_said_to_be_two(text):
    with pytest.raises(qw.NotationError, match=r"two [\w ]+ here"):
        read_any(text.encode())


@given(st.sampled_from(INVISIBLE), st.integers(0, 10**4))
def test_a_character_that_does_not_show_is_ignored_anywhere(character, at):
    def marked(text):
        return text[: at % len(text)] + character + text[at % len(text) :]

    assert qw.Position.parse(marked(GAME.position.to_text())) == GAME.position
    assert qw.Game.parse(marked("game: corona\ndeal: 7\n1. draw draw")).position == GAME.position
    assert GAME.start.after(marked("draw draw")) == GAME.position
    assert qw.Game(marked("corona"), seed=marked("007")).start == GAME.start
    assert shape(qw.Game.parse(character + GAME.to_text() + character)) == shape(GAME)


@pytest.mark.parametrize(
    "passed_on",
    [
        lambda text: f"```\n{text}```",
        lambda text: f"Here it is:\n\n```toml\n{text}\n```\nHave fun!",
        lambda text: f"[code]\n{text}[/code]",
        lambda text: "".join(f"> {line}\n" for line in text.splitlines()),
        lambda text: text.replace(" = ", "\xa0=\xa0").replace('\n "', '\n\xa0"'),
        lambda text: "\u200e" + text.replace("\n[[", "\n\u2060[["),
    ],
    ids=range(6),
)
def test_any_text_is_read_as_it_is_pasted(passed_on):
    assert qw.Position.parse(passed_on(GAME.position.to_text())) == GAME.position
    assert shape(read_any(passed_on(GAME.to_text()).encode())) == shape(GAME)
    assert read_any(passed_on(LESSON.to_toml()).encode()) == LESSON
    assert shape(read_any(passed_on(GAME.to_json()).encode())) == shape(GAME)


def test_a_step_outside_the_fence_and_curly_quotes_are_refused():
    text = LESSON.to_toml()
    with pytest.raises(qw.NotationError, match="not valid TOML"):
        qw.Lesson.from_toml(f"```\n{text}```\n{text[text.index('[[steps]]') :]}")
    assert len(qw.Game.parse("```\ndeal: 7\ndraw\n```\ndraw").history) == 2
    with pytest.raises(qw.NotationError, match="curly quotes"):
        qw.Lesson.from_toml(text.replace('"The base rank"', "“The base rank”"))


def test_half_a_character_is_refused_before_it_can_reach_the_records():
    with pytest.raises(qw.NotationError, match="half a character"):
        qw.Lesson("\ud83d", LESSON.steps)
