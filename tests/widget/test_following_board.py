"""Following a real table on the board, with its other features and its records."""

import pytest
from page import Page
from tables import turned_up, what_shows

import quadrangle_widget as qw
from quadrangle_widget.site.last_table import read_table, table_of

REAL = qw.Game("corona", seed=7).position
START = what_shows(REAL)


def name(page, cards):
    (tray,) = (block for block in page.frame["panel"]["blocks"] if block["kind"] == "tray")
    page.ask(**tray["request"] | {"value": str(cards)})


def faces(page, pile):
    return [face for _, face in page.cards(pile)]


def drawn(*cards, **options):
    page = Page(START, **options)
    for card in cards:
        page.play("draw")
        name(page, card)
    return page


def test_a_turned_card_lies_face_down_and_play_waits_until_it_is_named():
    page = Page(START)
    page.play("draw")
    assert (page.said, faces(page, "w")) == ("Which card is now on the waste?", [""])
    page.ask("panel")
    for kind in ("draw", "hint"):
        page.ask(kind)
        assert (page.said, len(page.w.game.history)) == ("First say which card was turned.", 1)
    assert page.w.hint() is None
    name(page, "7h")
    assert (page.said, faces(page, "w"), page.w.position.waste) == ("Drew the 7♥.", ["7H"], ("7H",))
    page.ask("undo")
    page.play("draw")
    assert page.said == "Drew the 7♥."


def test_an_impossible_card_leaves_the_question_open():
    page, seen = Page(START), [card for column in REAL.columns for card in column]
    twice = next(card for card in seen if seen.count(card) == 2)
    page.play("draw")
    name(page, twice)
    assert page.said.startswith(f"It cannot be the {twice.label}: one is in column")
    name(page, "7H")
    assert faces(page, "w") == ["7H"]


@pytest.mark.parametrize("game", ["corona", "canfield"])
def test_hints_chances_and_banking_follow_a_real_game_and_never_play_a_guess(game):
    real = qw.Game(game, seed=11)
    page = Page(what_shows(real.position))
    page.switch("Bank safe cards")
    page.press("Show my chances")
    for _ in range(14):
        page.ask("hint")
        page.ask("play-hint", whole=True)
        before = real.position
        real.play(page.w.game.history[len(real.history) :])
        for card in turned_up(before, real.position):
            name(page, card)
        assert page.w.position.view() == real.position.view()
    page.wait()
    assert page.frame["panel"]["coach"]["graph"]["chances"] == [
        round(100 * qw.chances(at).win) for at in real.positions
    ]
    page.press("Review this game")
    page.wait()
    mistakes = [number for number, _ in page.frame["panel"]["coach"]["graph"]["mistakes"]]
    assert mistakes == [mistake.number for mistake in qw.analyse(real).mistakes]
    assert [it.to_json() for it in qw.games()] == [page.w.game.to_json()]


@pytest.mark.parametrize(
    "watch", [lambda p: p.press("Watch the coach play"), lambda p: p.w.watch("greedy")]
)
def test_watching_stops_at_the_first_card_to_be_named(watch, no_pauses):
    watch(page := Page(START))
    page.wait()
    assert (page.said[:10], len(page.w.position.stock)) == ("Which card", 67)


def test_a_slip_is_corrected_by_pointing_and_the_one_record_follows():
    page = drawn("7H", "2C")
    page.press("Correct a card")
    assert page.said.startswith("What should the 2♣ in the waste be?")
    page.press("7♥")
    name(page, "7D")
    assert (page.said, faces(page, "w")) == ("Corrected to the 7♦.", ["7D", "2C"])
    page.press("Correct a card")
    page.ask("point", pile="1", index=0)
    name(page, "7H")
    (kept,) = qw.unfinished()
    assert (kept.to_json(), kept.position.column(1)[0]) == (page.w.game.to_json(), "7H")
    assert qw.statistics()["corona"].played == 0


def test_moves_are_dropped_for_a_correction_only_if_the_player_agrees():
    host = REAL.column(1)[-1]
    page = drawn(f"{'A23456789TJQK'[host.rank - 2]}{host.suit}")
    page.play("w-1", "draw")
    name(page, "7H")
    page.w.game.go_to(1)
    page.press("Correct a card")
    name(page, "KC")
    assert "could not have been played" in page.said
    page.press("Change it anyway")
    assert page.said.endswith("2 moves that you had taken back no longer fitted.")
    assert [game.to_json() for game in qw.games()] == [page.w.game.to_json()]


@pytest.mark.parametrize("door", ["new", "undo", "panel", "draw", "edit"])
def test_a_correction_can_be_left_by_every_door(door):
    page = drawn("7H")
    page.press("Correct a card")
    page.ask(door)
    assert page.frame["input"] != "point"
    assert (page.frame["panel"] or {}).get("title") != "Correct a card"


def test_the_question_is_asked_again_after_a_reload_a_backup_and_a_link(tmp_path, monkeypatch):
    page = drawn("7H")
    page.play("draw")
    (tmp_path / "table.json").write_text(table_of(page.w._session))
    page.press("Share a link…")
    link = next(it["text"] for it in page.frame["panel"]["blocks"] if it["kind"] == "link")
    games = [read_table(tmp_path / "table.json").game]
    qw.backup(tmp_path / "backup")
    monkeypatch.setenv("QUADRANGLE_WIDGET_HOME", str(tmp_path / "other"))
    qw.restore(tmp_path / "backup")
    linked = Page(record=False)
    linked.ask("open-link", value=link)
    for game in (*games, *qw.unfinished(), linked.w.game):
        assert faces(Page(game, record=False), "w") == ["7H", ""]


def test_two_boards_that_name_different_cards_keep_a_record_each():
    first = drawn("7H")
    second = Page(qw.unfinished()[0])
    for page, card in ((first, "2C"), (second, "3C"), (first, "4C")):
        page.play("draw")
        name(page, card)
    assert {first.w.position.waste, second.w.position.waste} <= {
        game.position.waste for game in qw.games()
    }


def test_code_and_a_second_board_name_cards_too_and_a_deal_keeps_its_record():
    page = Page("corona", seed=7)
    other, seen = Page(page.w.game), []
    page.play("draw")
    page.w.observe(lambda change: seen.append(change.new.waste), "position")
    page.w.game.turned("7H")
    assert (faces(page, "w"), faces(other, "w"), seen) == (["7H"], ["7H"], [("7H",)])
    assert {game.seed: game.position.waste for game in qw.games()} == {
        None: ("7H",),
        7: REAL.stock[:1],
    }


def test_the_solver_on_the_board_says_that_its_cards_were_filled_in():
    page = Page(what_shows(qw.Game("corona", seed=8).position.after(["draw"] * 2)))
    page.press("Say if it can still be won")
    assert page.frame["verdict"]["note"] == "sees cards filled in by us"
    page = Page(qw.Position.build("pluto", columns=["KS"]))
    page.press("Show a solution")
    page.wait()
    assert page.said.startswith("Solution (sees hidden cards, filled in by us)")


def test_a_real_table_is_copied_in_the_editor_and_edited_again():
    page = Page("canfield", seed=7)
    page.press("Follow a real game…")
    assert page.said.startswith("Copy your table.")
    page.press("A")
    places = {"AS": "f1", "9H": "1", "5D": "2", "KC": "3", "8S": "4", "4H": "r", "JD": "w"}
    for face, to in places.items():
        page.ask("place", face=face, index=0, to=to, **{"from": "tray"})
    assert page.said == "Ready to follow. The stock has 33 cards, and the reserve 13."
    page.ask("set-size", pile="stock", value="30")
    assert page.said.endswith("The other 3 will lie under the waste, unnamed.")
    for _ in range(2):
        page.press("Follow")
        assert (faces(page, "w"), len(page.w.position.stock)) == (["", "", "", "JD"], 30)
        assert "Part of the waste was not named" in page.frame["notice"]
        page.w.edit()


def test_a_lesson_made_from_a_real_table_asks_for_no_card():
    lesson = qw.Lesson("Mine", [qw.Step("Draw.", START, "draw 1", "draw")])
    page = Page(lesson)
    page.play("draw")
    assert (page.said[:9], "?" in lesson.to_toml()) == ("Well done", False)
