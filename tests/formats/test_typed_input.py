"""What people type and spreadsheets save is read as it was meant or refused, and never dropped."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import positions

import quadrangle_widget as qw

REST = "base: 10\n2: 10S\n"
MEANT = qw.Position.build(base="10", columns=["4C KH", "TS"])
READERS = [qw.Position.parse, lambda text: qw.Game.parse(text).start]
each_reader = pytest.mark.parametrize("read", READERS, ids=["position", "game"])


@each_reader
@pytest.mark.parametrize(
    "line",
    [
        "Column 1,4C,KH",
        "Column 1;4C;KH;;;",
        '"Column 1","4C KH"',
        ",Column 1,4C,KH",
        "Column 1\t4C\tKH",
        "Column 1 4C KH",
        "Column 1 - 4C KH",
        "Column 1 – 4C KH",
        "Column #1: 4C KH",
        "Column # 1: 4C KH",
        "#1: 4C KH",
        "#1 4C KH  # mine",
        "Tableau 1: 4C KH",
        "- **Column 1:** 4C KH",
        "| Column 1 | 4C KH |",
        "1) 4C KH",
    ],
)
def test_a_column_is_read_first_or_last(read, line):
    assert read(f"{line}\n{REST}") == read(f"{REST}{line}") == MEANT


@each_reader
@pytest.mark.parametrize("line", ["Base,10", "Base 10", "Base - 10", "Base rank: 10", "base=T"])
def test_a_base_is_read_as_the_first_line(read, line):
    assert read(f"{line}\n1: 4C KH\n2: 10S") == MEANT


@each_reader
def test_other_first_lines_are_read(read):
    assert read("Waste - 2C 7D\n" + REST).waste == ("2C", "7D")
    assert read("Rule: wrap=false\n" + REST).rules == qw.Rules(wrap=False)
    assert read("Deal: 7") == read("Deal #7") == read("Deal,7") == qw.Game(seed=7).position


@each_reader
@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("Founds: H-3 S-A", "Founds"),
        ("Deal: 7", "deal on line 1"),
        ("Talon: AS", "Talon"),
        ("Talon: as", "Talon"),
        ("Colum 1: 4C KH", "Colum"),
        ("Column one has 4C and KH", "4C"),
        ("Column 1 4C KX", "'KX' is not a card"),
        ("Column 1 4CKH", "'4CKH' is not a card"),
        ("First column: four of clubs", "four of club"),
        ("First column: 4 ♣", "4 ♣"),
        ("Waste 1H", "'1H' is not a card"),
        ("Corona, base 10", "base 10"),
        ("Puzzle #3: 4C KH", "4C"),
        ("Wrap: false", "Wrap"),
        ("wrap=false", "wrap"),
        ("The stock is empty", "stock is empty"),
        ("Free the 10♣", "put 'title:' before it"),
    ],
)
def test_a_line_that_is_not_understood_is_refused_by_name(read, line, named):
    with pytest.raises(qw.NotationError, match=named):
        read(f"{line}\n{REST}")


@each_reader
@pytest.mark.parametrize(
    "title",
    [
        "Play as fast as you can",
        "Stock tricks",
        "Puzzle 7",
        "Game 3",
        "25-12-2026",
        "Author: Sam",
        "Pile,Cards",
        "sep=;",
        "title: Free the 10♣",
        "#1 favourite",
        "# the 4C is stuck",
        "# 1: 5D",
    ],
)
def test_a_title_or_a_comment_changes_nothing(read, title):
    assert read(f"{title}\n{REST}1: 4C KH") == MEANT


@each_reader
@pytest.mark.parametrize(
    "lines",
    [
        "Stock: AS 2S\n       3S 4S  # second row\n\n       5S",
        "  Stock:\n    as, 2s, 3s,\n\t4♠, 5♠",
        "Stock,AS,2S\n,3S,4S\n,5S,",
        '"Stock";"AS 2S"\n"";"3S 4S 5S"',
    ],
)
def test_a_long_pile_goes_on_in_indented_lines(read, lines):
    assert read(f"{lines}\n{REST}") == read(f"{REST}{lines}") == read(REST + "s: AS 2S 3S 4S 5S")


@each_reader
@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("waste: AS\n4C KH", "indent it to continue the waste"),
        ("  stock: AS\n  4C KH", "indent it to continue the stock"),
        ("stock: AS\n1: 2S\n  4C KH", "no known label"),
        ("stock: AS\n  4C KX", "'4C KX' has no known label"),
    ],
)
def test_other_lines_of_cards_with_no_label_are_refused(read, lines, cause):
    with pytest.raises(qw.NotationError, match=cause):
        read(REST + lines)


def test_columns_that_all_look_like_comments_are_refused():
    with pytest.raises(qw.NotationError, match="Line 2: this may be a column or a comment"):
        qw.Position.parse("base: 10\n# 1: 4C KH\n# 2: 10S")


@each_reader
@pytest.mark.parametrize(
    ("title", "game"),
    [
        ("title: Corona endgame", "corona"),
        ("Title,Puzzle #3 in Corona", "corona"),
        ("40 Thieves", "forty-thieves"),
        ("game: 40 thieves", "forty-thieves"),
        ("A FortyThieves study", "forty-thieves"),
        ("Double Canfield\nbase: 3", "double-canfield"),
    ],
)
def test_a_title_may_name_the_game(read, title, game):
    assert read(f"{title}\n1: 4C KH").rules.name == game


@given(positions, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
def test_a_position_survives_a_spreadsheet(position, separator, quoting):
    rows = [line.split(":") for line in position.to_text().splitlines()[1:]]
    rows = [[label.title(), *value.split()] for label, value in rows]
    sheet, width = io.StringIO(), max(map(len, rows))
    writer = csv.writer(sheet, delimiter=separator, quoting=quoting)
    writer.writerows(row + [""] * (width - len(row)) for row in [["Pile", "Cards"], [], *rows])
    assert qw.Position.parse(sheet.getvalue(), strict=True) == position


def test_a_completed_position_says_so_and_strict_refuses_it():
    text = "base: 10H\n1: 4C KH\nstock: -"
    position = qw.Position.parse(text)
    assert position.filled == qw.Game.parse(text).start.filled == 104 - 3
    assert "101 cards filled in" in repr(position)
    assert "101 cards filled in" in position._repr_svg_()
    assert "filled" not in position.to_svg()
    assert qw.Position.parse(position.to_text()).filled == position.after("draw").filled == 0
    with pytest.raises(qw.InvalidPositionError, match="These cards are missing: A♠ A♠ 2♠"):
        qw.Position.parse(text, strict=True)


@pytest.mark.parametrize("game", ["quadrangle", "deuces", "canfield"])
def test_strict_takes_a_deal_with_no_line_for_the_cards_that_the_deal_banks(game):
    deal = qw.Game(game, seed=7).position
    lines = [line for line in deal.to_text().splitlines() if not line.startswith("foundations")]
    assert qw.Position.parse("\n".join(lines), strict=True) == deal


def test_strict_shows_both_sides_of_a_slip():
    text = qw.Game("corona", seed=7).position.to_text().replace("4H", "4D", 1)
    with pytest.raises(qw.InvalidPositionError, match=r"(?s)3 copies of 4♦.*missing: 4♥$"):
        qw.Position.parse(text, strict=True)


@each_reader
def test_a_printed_position_points_to_to_text(read):
    with pytest.raises(qw.NotationError, match=r"to_text\(\)"):
        read(str(MEANT))


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_the_limit_of_lines_is_exact(ending):
    text = "\n" * 1997 + REST + "1: 4C KH"
    assert qw.Position.parse(text + ending) == qw.Game.parse(text + ending).start == MEANT
    with pytest.raises(qw.NotationError, match="2000 lines"):
        qw.Position.parse("\n" + text + ending)


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ("1 → 2", "1-2"),
        ("1 -> 2", "1-2"),
        ("1 - 2, 1 - f", "1-2 1-f"),
        ("1. draw 2. w-f", "draw w-f"),
        ("1.draw 2.w - f.", "draw w-f"),
        ("1. 1-2\n2. 1-f", "1-2 1-f"),
        ("draw; draw", "draw draw"),
    ],
)
def test_typed_moves_are_played_wherever_a_line_is_taken(typed, moves):
    start = qw.Position.build("corona", columns=["AS 5H", "KC 6H"], stock="AD")
    game = qw.Game(start)
    game.play(typed)
    assert game.history == tuple(moves.split())
    assert start.after(typed) == qw.Game.parse(f"{start.to_text()}moves: {typed}").position
    assert qw.Step("", start, game.position.__eq__, typed).solution == game.history


@pytest.mark.parametrize("typed", ["1 2", "1.2", "draw 3", "1 -"])
def test_a_stray_number_in_a_line_is_no_move_number(typed):
    with pytest.raises(qw.NotationError, match="not a move"):
        qw.Game(seed=7).play(typed)


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        ("#ms617", 617),
        ("# 617", 617),
        ("#00000000000000123456", 123456),
        ("11,982", 11982),
        ("1 234 567", 1234567),
    ],
)
def test_deal_numbers_as_they_are_shown_and_typed(typed, seed):
    assert qw.Game(seed=typed).seed == qw.Game.parse(f"Deal: {typed}\ndraw").seed == seed


@pytest.mark.parametrize("typed", ["ms32000", "1,5", "11.982", "1.23E+11", "-1"])
def test_a_deal_number_that_might_mean_another_deal_is_refused(typed):
    with pytest.raises(qw.NotationError, match="not a deal"):
        qw.Game(seed=typed)
