"""Arrows and highlights belong to a node: they are saved with it, and are in its pictures."""

import copy
import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import GAMES

import quadrangle_widget as qw

SVG = "{http://www.w3.org/2000/svg}"
START = qw.Position.build(base="10", columns=["5D", "KC 6D", "6D 7S"], waste="10C 9H")


def marked_game():
    game = qw.Game(START)
    game.node.arrows, game.node.highlights = "5D-6D s-1", ["10♣", "6d@3", 4]
    game.play("draw")
    game.node.arrows = ["draw"]
    game.undo()
    game.play("1-2")
    game.node.highlights, game.node.comment = "waste f1", "Now <b>bank</b> it & win\x01"
    return game


def marks_of(game):
    return [(node.arrows, node.highlights) for node in (game.root, *game.root.children)]


@pytest.mark.parametrize(
    "again",
    [
        lambda game: game,
        lambda game: qw.Game.parse(game.to_text()),
        lambda game: qw.Game.parse(game.to_text().upper()),
        lambda game: qw.Game.from_json(game.to_json()),
        lambda game: pickle.loads(pickle.dumps(game)),
        copy.copy,
    ],
)
def test_marks_are_kept_in_every_form(again):
    assert marks_of(again(marked_game())) == [
        (("1-2", "s-1"), ("TC", "6D@3", "4")),
        (("draw",), ()),
        ((), ("w", "f1")),
    ]


def test_marks_are_kept_in_the_records_and_two_boards_erase_none_of_each_others():
    qw.SolitaireWidget(marked_game()).game.play("w-f")
    assert marks_of(qw.unfinished()[0]) == marks_of(marked_game())
    first, second = (qw.SolitaireWidget(qw.unfinished()[0]) for _ in range(2))
    first.mark(arrows="draw")
    second.game.node.comment = "Done."
    node = qw.unfinished()[0].node
    assert (node.arrows, node.comment) == (("draw",), "Done.")
    first.mark()
    assert qw.unfinished()[0].node.arrows == ()


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ({"arrows": "1-13"}, "does not have"),
        ({"arrows": "r-1"}, "does not have"),
        ({"arrows": "5D-KC"}, "K♣ is not on top"),
        ({"arrows": "sideways"}, "not an arrow"),
        ({"arrows": ["1-2"] * 51}, "limit is 50"),
        ({"arrows": 3}, "not a list"),
        ({"highlights": "<script>"}, "cannot be highlighted"),
        ({"highlights": "5D@2"}, "does not show"),
    ],
)
def test_a_bad_mark_is_refused_and_the_old_ones_stay(marks, cause):
    w = qw.SolitaireWidget(START)
    w.mark(arrows="1-2", highlights="10C")
    with pytest.raises(qw.NotationError, match=cause):
        w.mark(**{"arrows": "draw", **marks})
    assert (w.game.node.arrows, w.game.node.highlights) == (("1-2",), ("TC",))


def test_a_bad_mark_in_a_file_names_its_move():
    with pytest.raises(qw.NotationError, match=r"Line 3, move 1.*does not have"):
        qw.Game.parse("deal: 8\nmoves:\ndraw [marks 1-14]")


def test_a_games_picture_has_its_marks_and_its_comment_as_text():
    game = marked_game()
    picture = ElementTree.fromstring(game._repr_svg_())
    assert picture[-1].text.strip() == "Now <b>bank</b> it & win"
    assert len(picture) == len(ElementTree.fromstring(game.position.to_svg())) + 3


def cards_in(elements):
    cards = (part for element in elements for part in element.iter() if part.get("data-card"))
    return sorted((card.get("data-card"), card.get("transform")) for card in cards)


def showing(animation, share):
    """The elements that a browser would show at this share of the time."""
    for element in animation:
        timing = element.find(f"{SVG}animate")
        if timing is not None:
            times = [float(time) for time in timing.get("keyTimes").split(";")]
            values = timing.get("values").split(";")
            assert (times[0], times, len(times)) == (0, sorted(set(times)), len(values))
            if values[sum(time <= share for time in times) - 1] == "hidden":
                continue
        yield element


@given(st.sampled_from(GAMES), st.randoms(use_true_random=False))
def test_an_animation_rests_on_each_position_in_turn(rules, rng):
    game = qw.Game(rules, seed=7)
    for _ in range(12):
        game.play(rng.choice(game.position.legal_moves))
    animation = ElementTree.fromstring(game.to_animation())
    seen = iter([cards_in(showing(animation, step / 60)) for step in range(60)])
    for position in game.positions:
        assert cards_in(ElementTree.fromstring(position.to_svg())) in seen


def test_an_animation_stands_alone_and_shows_its_start_where_nothing_plays(tmp_path):
    game = marked_game()
    text = game.to_animation(tmp_path / "line.svg")
    assert (tmp_path / "line.svg").read_text("utf-8") == text
    animation = ElementTree.fromstring(text)
    assert all(part.get("href", "#")[0] == "#" for part in animation.iter())
    assert "script" not in text
    still = [part for part in animation if part.get("visibility") != "hidden"]
    assert cards_in(still) == cards_in(ElementTree.fromstring(START.to_svg()))
    assert "1. 5♦ onto 6♦. Now <b>bank</b>" in "".join(animation.itertext())
    assert "<animate" not in game.to_animation(first=1)


@pytest.mark.parametrize("options", [{"first": 2}, {"first": 1, "last": 0}, {"seconds": 0}])
def test_an_animation_refuses_what_it_cannot_show(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        marked_game().to_animation(**options)
