import pytest
from hypothesis import given
from tables import GAMES, all_cards, positions

import quadrangle_widget as qw
from quadrangle_widget.formats.python import write_python
from quadrangle_widget.formats.sketch import sketch_of


@pytest.mark.parametrize("name", GAMES)
def test_named_cards_stay_and_the_filler_offers_no_moves(name):
    base = "10" if qw.Rules.named(name).base == "turned" else None
    cards = {"base": base, "columns": ["4C KH"], "waste": "5C 7D", "stock": "8S"}
    position = qw.Position.build(name, **cards)
    assert (position.column(1), position.waste, position.stock[0]) == (
        ("4C", "KH"),
        ("5C", "7D"),
        "8S",
    )
    assert all_cards(position) == all_cards(qw.Game(name).position)
    assert position.legal_moves == ("draw",)
    assert position == qw.Position.build(name, **cards) != qw.Position.build(name, **cards, seed=1)


def test_foundations_by_their_tops_and_the_rest_banked():
    position = qw.Position.build("quadrangle", base="10", foundations="AS QS")
    assert position.foundations[:2] == (("TS", "JS", "QS", "KS", "AS"), ("TS", "JS", "QS"))
    assert qw.Position.build("corona", columns=["KS QS"], rest="banked").banked == 102


def test_every_fault_is_listed_at_once():
    with pytest.raises(qw.InvalidPositionError) as error:
        qw.Position.build("corona", columns=["KS KS KS", ""], foundations=["AH 3H"], waste="5D")
    faults = "\n".join(error.value.faults)
    assert len(error.value.faults) == 3
    assert all(words in faults for words in ("3 copies of K♠", "gap", "Column 2 is empty"))


def test_a_missing_base_is_a_fault():
    with pytest.raises(qw.InvalidPositionError, match="base is missing"):
        qw.Position.build("quadrangle", columns=["KS"])


@given(positions)
def test_copy_as_python_builds_the_same_position(position):
    names = {}
    exec(write_python(position.rules, sketch_of(position.piles)), names)
    assert names["position"] == position


@given(positions)
def test_a_position_is_built_again_from_its_own_fields(position):
    names = ("base", "columns", "foundations", "waste", "stock", "reserve", "redealt")
    fields = {name: getattr(position, name) for name in names}
    assert qw.Position.build(position.rules, **fields) == position


@pytest.mark.parametrize("suit", "SHCD")
def test_the_turned_cards_suit_stays_first_when_others_are_started(suit):
    position = qw.Position.build(base=f"7{suit}", foundations="8S 8H 8C 8D")
    fields = {name: getattr(position, name) for name in ("base", "columns", "foundations", "stock")}
    assert qw.Position.build(**fields) == position
