"""House rules remember their game and may have a title, and neither makes them unequal."""

import copy
import dataclasses
import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tables import GAMES, house_rules

import quadrangle_widget as qw
from quadrangle_widget.formats.links import deal_fragment, read_link

CORONA = qw.Rules.named("corona").replace(wrap=True, redeals=1, fill=("waste",))
TWIN = qw.Rules.named("quadrangle").replace(base=1, redeals=1, fill=("waste",))


def test_house_rules_are_named_after_the_game_that_they_came_from():
    assert (CORONA.name, CORONA.title) == ("corona+house", "Corona (house rules)")
    assert (TWIN.title, CORONA.replace(draw=2).name) == ("Quadrangle (house rules)", "corona+house")
    # With no game to remember, they are named after the nearest.
    assert qw.Rules(**vars(CORONA)).name == "quadrangle+house"
    assert qw.Rules.named("quadrangle").replace(base=1, wrap=False).name == "corona"


def test_rules_that_play_alike_are_equal_and_each_keeps_its_name_in_play():
    alike = [CORONA, TWIN, CORONA.replace(title="Mine")]
    games = [qw.Game(rules, seed=7) for rules in alike]
    assert len(set(alike)) == len({game.position for game in games}) == 1
    assert [game.position.after("draw").view().rules.title for game in games] == [
        rules.title for rules in alike
    ]
    runs = CORONA.replace(partial_runs=True)
    assert runs == runs.replace(whole_columns=True) != CORONA == runs.replace(partial_runs=False)


def test_the_fields_are_the_rules_alone():
    titled = CORONA.replace(title="Mine")
    assert qw.Rules(**dataclasses.asdict(titled)) == qw.Rules(**vars(titled)) == titled
    assert dataclasses.replace(titled, draw=2) == CORONA.replace(draw=2)


def test_a_title_lasts_until_a_rule_changes():
    titled = CORONA.replace(title="  My\n game ")
    changes = [{}, {"wrap": True}, {"draw": 2}, {"title": None}]
    assert [titled.replace(**it).title for it in changes] == ["My game"] * 2 + [CORONA.title] * 2


@pytest.mark.parametrize(
    ("title", "cause"),
    [
        ("x" * 41, "40 characters"),
        (7, "is text"),
        ("a\ud800", "not show"),
        ("a\u202eb", "not show"),
    ],
    ids=range(4),
)
def test_a_bad_title_is_refused(title, cause):
    with pytest.raises(qw.NotationError, match=cause):
        CORONA.replace(title=title)


def test_a_title_stays_text_in_pictures():
    game = qw.Game(CORONA.replace(title="<b>&'\"]]>"), seed=7)
    game.play("draw")
    for picture in (game.to_svg(), game.position.to_svg(), game.to_animation()):
        assert game.rules.title in "".join(ElementTree.fromstring(picture).itertext())


def test_a_named_game_takes_no_title():
    with pytest.raises(qw.NotationError, match="these are Corona"):
        qw.Rules.named("corona").replace(title="Mine")


titles = st.text(
    st.sampled_from(' #/*"“{}()[]\\u0;,|-:=>`&+%.4C') | st.characters(), max_size=12
).filter(str.isprintable)


@given(house_rules(), st.sampled_from(GAMES), titles)
@example(CORONA, "corona", "-")
@example(CORONA, "corona", "A, base 7: 3 of 104 banked")
@example(CORONA, "corona", "; ** a // b \\u0041 ,")
@example(CORONA, "corona", "``` 👩\u200d🏫")
@example(CORONA, "corona", '"format": "quadrangle-widget game"')
def test_the_name_travels_in_every_form(values, game, title):
    rules = qw.Rules.named(game).replace(**vars(values))
    rules = rules.replace(title=title) if rules.name not in GAMES else rules
    game = qw.Game(rules, seed=7)
    lesson = qw.Lesson("One", [qw.Slide("Look.", game.position)])
    found = [
        qw.Game.from_json(game.to_json()).rules,
        qw.Game.parse(game.to_text()).rules,
        qw.Game.parse(qw.Game(game.position).to_text()).rules,
        qw.Lesson.from_toml(lesson.to_toml()).steps[0].position.rules,
        read_link(deal_fragment(rules, 7)).rules,
        pickle.loads(pickle.dumps(game)).rules,
        copy.deepcopy(rules),
        eval(repr(rules), {"Rules": qw.Rules}),
    ]
    assert {(it, it.name, it.title) for it in found} == {(rules, rules.name, rules.title)}
