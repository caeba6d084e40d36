from xml.etree import ElementTree

import pytest
from hypothesis import given
from tables import positions

import quadrangle_widget as qw

TYPED = "game: quadrangle\nbase: 10\n1: 4C KH\n2: 10S\nwaste: 2C 7D\n"
MEANT = qw.Position.build("quadrangle", base="10", columns=["4C KH", "TS"], waste="2C 7D")


@given(positions)
def test_text_is_exact(position):
    assert qw.Position.parse(position.to_text()) == position


@pytest.mark.parametrize("base", "A23456789TJQK")
def test_text_is_exact_for_every_base(base):
    position = qw.Position.build("quadrangle", base=base, seed=3)
    assert qw.Position.parse(position.to_text()) == position


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        TYPED.upper(),
        TYPED.lower().replace("10", "t"),
        TYPED.replace("4C KH", "4♣, K♥️").replace(": ", ":\t"),
        "My puzzle\n\n" + "".join(f"   {line}  # note\n\n" for line in TYPED.splitlines()),
        TYPED.replace("\n", "\r\n").encode("utf-8-sig"),
        TYPED.encode("utf-16"),
        TYPED.encode("utf-16-be"),
    ],
    ids=range(8),
)
def test_reading_forgives_what_people_type(text):
    assert qw.Position.parse(text) == MEANT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TYPED + "1: 5H", "Line 6: column 1 was given already, on line 3"),
        (TYPED + "3: 1H", "Line 6: '1H' is not a card"),
        (TYPED + "talon: 5H", "Line 6: .* no known label"),
        ("version: 3\n" + TYPED, "newer"),
        ("", "no position"),
        (" " * 5_000_001, "5 MB"),
    ],
    ids=range(6),
)
def test_an_error_gives_the_line_and_the_cause(text, cause):
    with pytest.raises(qw.NotationError, match=cause):
        qw.Position.parse(text)


def test_the_picture_holds_the_face_up_cards_and_its_marks():
    plain = ElementTree.fromstring(MEANT.to_svg())
    drawn = sorted(node.get("data-card") for node in plain.iter() if node.get("data-card"))
    piles = (*MEANT.columns, *MEANT.foundations, MEANT.waste)
    assert drawn == sorted(card for pile in piles for card in pile)
    marked = ElementTree.fromstring(MEANT.to_svg(arrows=["2-f", "draw"], highlights=["w", 3]))
    assert len(marked) == len(plain) + 4
    with pytest.raises(qw.NotationError, match="cannot be highlighted"):
        MEANT.to_svg(highlights=["<script>"])


def test_print_shows_a_board():
    assert "Waste        2♣ 7♦" in str(MEANT)
