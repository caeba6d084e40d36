import pytest
from page import Page
from tables import follow_hints, lose, one_way_to_win, shuttle, wander

import quadrangle_widget as qw
from quadrangle_widget.search.advice.wording import percent
from quadrangle_widget.teaching.themes import TOPICS
from quadrangle_widget.widget import coach_job, job


def coach(page):
    return page.frame["panel"].get("coach")


def coached(start="quadrangle", **options):
    page = Page(start, **options)
    page.press("Game")
    page.press("Chances")
    page.wait()
    return page


def a_choice():
    """Thirty careless moves, and then a table with several worth a thought."""
    games = (wander(qw.Game(seed=seed), 30) for seed in range(99))
    return next(game for game in games if len(qw.hints(game.position)) > 2)


def thrown_away():
    """A stuck board whose one mistake, at move 1, was `12-f` for `3-12`."""
    page = Page(one_way_to_win())
    game = qw.Game(one_way_to_win())
    game.play("12-f")
    page.play(*follow_hints(game).history)
    return page


def go_over(page, label="Where did it go wrong?"):
    page.press(label)
    page.wait()
    page.press("Retry the worst")
    page.wait()


def test_it_is_off_until_asked_for_and_then_shows_what_the_api_gives():
    page = Page(a_choice())
    page.press("Game")
    assert (coach(page), page.frame["tick"], page.frame["marks"]["arrows"]) == (None, None, [])
    page.press("Chances")
    assert (coach(page)["chance"], page.buttons()) == (
        "…",
        ["‹", "1 of …", "›", "Why?", "Watch", "Play it"],
    )
    page.wait()
    hints, analysis, shown = qw.hints(page.w.position)[:3], qw.analyse(page.w.game), coach(page)
    assert (shown["chance"], shown["caption"]) == (
        percent(hints[0].chance),
        "to win, by what you can see",
    )
    assert [move["note"] for move in shown["moves"]] == [percent(hint.chance) for hint in hints]
    marks = page.frame["marks"]
    assert (len(marks["arrows"]), len(marks["others"])) == (1, len(hints) - 1)
    assert page.said.endswith(hints[0].reason)
    assert shown["graph"]["chances"] == [round(100 * chance) for chance in analysis.chances]
    costs = sorted([mistake.number, round(100 * mistake.cost)] for mistake in analysis.mistakes)
    assert costs and shown["graph"]["mistakes"] == costs
    marked = [(label.split(".")[0], note) for label, note, *looks in page.rows() if looks]
    falls = sorted(
        (it.number, analysis.chances[it.number - 1], it.cost) for it in analysis.mistakes
    )
    assert marked == [(str(n), f"? {percent(was)} → {percent(was - by)}") for n, was, by in falls]
    page.press("Chances")
    assert (coach(page), page.frame["marks"]["arrows"]) == (None, [])


def test_a_best_move_can_be_chosen_played_and_watched(no_pauses):
    page = coached(a_choice())
    second = qw.hints(page.w.position)[1]
    page.ask(**coach(page)["moves"][1]["request"])
    assert page.said.endswith(second.reason)
    assert (coach(page)["moves"][1]["checked"], "others" in page.frame["marks"]) == (True, False)
    page.press("Play it")
    page.wait()
    best = qw.hints(page.w.position)[0]
    page.press("Play it")
    assert page.w.game.history[-2:] == (second.move, best.move)
    page.wait()
    page.press("Watch")
    page.tick()
    assert len(page.w.game.history) == 33


def test_the_graph_leads_to_a_move_and_follows_a_branch():
    page = coached(a_choice())
    at = next(n for n in range(12, 30) if len(page.w.game.positions[n].legal_moves) > 1)
    page.ask(**coach(page)["graph"]["request"] | {"value": at})
    graph = coach(page)["graph"]
    assert (page.w.game.node.number, graph["at"], len(graph["chances"])) == (at, at, 31)
    page.w.game.play(
        next(m for m in page.w.position.legal_moves if m != page.w.game.node.next.move)
    )
    page.wait()
    now = round(100 * qw.chances(page.w.position).win)
    assert coach(page)["graph"]["chances"] == [*graph["chances"][: at + 1], now]


def test_the_frame_tells_nothing_of_the_hidden_cards():
    position = a_choice().position
    one, other = (coached(each).frame for each in (position, position.view().sample(1)))
    assert [one[part] for part in ("bar", "marks")] == [other[part] for part in ("bar", "marks")]
    assert one["panel"]["coach"] == other["panel"]["coach"]


def test_it_counts_as_help_and_is_off_again_for_the_next_game():
    page = coached(seed=8)
    page.win()
    page.press("New deal")
    assert (coach(page), page.frame["marks"]["arrows"]) == (None, [])
    page.ask("new", value="3")
    page.win()
    page.press("How well did I play?")
    page.wait()
    tally = qw.statistics()["quadrangle"]
    assert (tally.won, tally.helped) == (2, 1)


def test_house_rules_far_from_any_game_are_told_why_and_lose_nothing_by_asking():
    page = Page(qw.Rules.named("canfield").replace(draw=4), seed=5)
    page.play("draw")
    page.press("Game")
    page.press("Chances")
    assert "has not learned the chances" in page.said and "Look deeper" in page.said
    assert (coach(page), page.w._session.recorder._advised) == (None, False)


def test_the_board_takes_moves_while_a_hint_or_the_chances_are_worked_out(monkeypatch):
    monkeypatch.setattr(job, "SLICE", 0)
    page = Page(seed=8)
    page.press("Game")
    page.press("Chances")
    page.ask("hint")
    assert (page.said, page.frame["tick"]) == ("Thinking…", 0)
    page.play("draw")
    page.ask("hint")
    assert (page.said, len(page.w.game.history)) == ("Thinking…", 1)
    page.wait()
    assert page.said.endswith(qw.hints(page.w.position)[0].reason)
    assert -1 not in coach(page)["graph"]["chances"]


def test_mistakes_are_checked_in_slices_before_the_review_names_them(monkeypatch):
    monkeypatch.setattr(job, "SLICE", 0)
    page, said = Page(qw.lessons()[15].steps[0].position), []
    page.play("6-f")
    page.ask("find-mistakes")
    while page.frame["tick"] is not None:
        said.append(page.said)
        page.tick()
    assert said[-1] == "Going over the game… Checking the costliest moves."
    analysis = qw.analyse(page.w.game)
    (mistake,), was = analysis.mistakes, analysis.chances[0]
    fall = f"your chance fell from {percent(was)} to {percent(was - mistake.cost)}"
    assert page.said == f"1 mistake found. At move 1, {fall}."


def test_the_key_that_plays_a_hint_waits_for_it(monkeypatch):
    monkeypatch.setattr(job, "SLICE", 0)
    page = Page(seed=8)
    page.post(page.request("hint"), page.request("play-hint"))
    assert page.w.game.history == follow_hints(qw.Game(seed=8), 1).history


def test_watch_plays_the_same_moves_in_slices_and_keeps_its_buttons(monkeypatch, no_pauses):
    monkeypatch.setattr(job, "SLICE", 0)
    page = Page(seed=8)
    page.ask("hint")
    page.press("Watch")
    buttons = page.buttons()
    while len(page.w.game.history) < 6:
        page.tick()
        assert page.buttons() == buttons
    page.press("Forward")
    page.press("Forward")
    assert page.w.game.history == follow_hints(qw.Game(seed=8), 8).history


def test_a_lost_game_offers_its_mistakes_and_each_try_is_judged_on_a_branch():
    page = thrown_away()
    game, end = page.w.game, page.w.game.node
    page.press("Where did it go wrong?")
    assert (page.said.startswith("Going over the game…"), page.buttons()) == (True, ["Stop"])
    page.wait()
    assert page.said == "1 mistake found. At move 1, your chance fell from 100% to 0%."
    page.press("Retry the worst")
    assert (
        page.said
        == "Mistake 1 of 1, about the endgame. At move 1 you played “Bank 5♥”, and your chance "
        "fell from 100% to 0%. Find a better move."
    )
    assert (game.node, page.frame["marks"]["arrows"]) == (game.root, [])
    assert coach(page)["moves"] == [{"label": "The best moves are for you to find."}]
    page.play("12-f")
    assert page.said.startswith("That is what you played.")
    page.press("Try again")
    page.press("Show me")
    assert page.frame["marks"]["arrows"] == [["3", "12"]]
    page.play("3-12")
    assert (page.said.startswith("That is the best move."), page.frame["bar"]["tone"]) == (
        True,
        "good",
    )
    assert [child.move for child in game.root.children] == ["12-f", "3-12"]
    page.press("Done")
    assert (game.node, page.said.startswith("Stuck."), qw.unfinished()) == (end, True, [])


def test_a_retry_can_be_played_on_to_a_win():
    page = thrown_away()
    go_over(page)
    page.play(*follow_hints(qw.Game(one_way_to_win())).history)
    assert (page.said.startswith("This line wins."), page.frame["celebrate"]) == (True, False)
    page.press("Play on from here")
    assert (page.said.startswith("You won!"), page.frame["celebrate"]) == (True, True)


def test_the_review_leads_on_to_the_last_point_where_the_game_could_be_won():
    page = thrown_away()
    before = qw.statistics()
    page.rewind()
    assert (page.w.game.history, page.frame["panel"], qw.statistics() == before) == ((), None, True)
    assert page.buttons() == ["Show a solution", "Play on from here", "Back to my game"]
    page.press("Back to my game")
    assert page.said.startswith("Stuck.") and "Where did it go wrong?" in page.buttons()


def test_mistakes_come_costliest_first_and_looking_at_them_changes_no_record():
    page = Page(seed=1)
    page.play(*lose(qw.Game(seed=1)).history)
    mistakes, before = qw.analyse(page.w.game).mistakes, qw.statistics()["quadrangle"]
    go_over(page)
    for index, mistake in enumerate(mistakes[:3]):
        assert page.w.game.node.number == mistake.number - 1
        topic = TOPICS[mistake.theme].name.lower()
        assert page.said.startswith(f"Mistake {index + 1} of {len(mistakes)}, about {topic}.")
        page.press("Next mistake")
    page.press("Done")
    assert (page.w.position.status, qw.unfinished()) == ("stuck", [])
    assert qw.statistics()["quadrangle"] == before


def test_retrying_a_mistake_of_a_won_game_leaves_it_won_and_unaided():
    page = Page(seed=1)
    page.win()
    go_over(page, "How well did I play?")
    page.play(qw.hints(page.w.position)[0].move)
    page.press("Done")
    tally = qw.statistics()["quadrangle"]
    assert (page.w.position.status, tally.played, tally.won, tally.helped) == ("won", 1, 1, 0)


@pytest.mark.parametrize(
    "leave",
    [
        lambda page: page.press("Chances"),
        lambda page: page.press("New deal") or page.press("Back to the previous game"),
        lambda page: page.press("Step through this game"),
        lambda page: page.w.game.root.children[0].remove(),
    ],
)
def test_going_over_mistakes_gives_way_to_other_things(leave):
    page = thrown_away()
    go_over(page)
    leave(page)
    page.wait()
    assert "Show me" not in page.buttons()
    assert page.frame["bar"]["tone"] != "bad" or page.said.startswith("Stuck.")


def test_mistakes_can_be_found_in_the_middle_and_done_returns_there():
    page = Page(seed=1)
    page.play(*["draw"] * 20)
    end = page.w.game.node
    page.ask("undo")
    page.press("Game")
    page.press("Chances")
    page.wait()
    go_over(page, "Review this game")
    page.play(qw.hints(page.w.position)[0].move)
    page.press("Done")
    assert (page.w.game.node, page.w.game.node.next) == (end.parent, end)


def test_the_search_for_mistakes_can_be_stopped():
    page = thrown_away()
    page.press("Where did it go wrong?")
    page.key("Escape")
    assert (page.said.startswith("Stuck."), page.frame["tick"]) == (True, None)
    assert page.frame["panel"] is None


def test_a_replay_and_a_lesson_keep_their_own_arrow_and_bar():
    page = coached(seed=8)
    page.w.step_through("draw draw")
    page.wait()
    assert (page.frame["marks"]["arrows"], "others" in page.frame["marks"]) == ([["s", "w"]], False)
    assert page.said.startswith("Line, move 1") and coach(page)["moves"]
    step = qw.Step("Win.", one_way_to_win(), goal="win", solution=qw.solve(one_way_to_win()).moves)
    page = coached(qw.Lesson("The end", [step]))
    assert (page.said, page.frame["marks"]["arrows"]) == ("Your move.", [])
    assert (coach(page)["chance"], coach(page)["caption"]) == ("100%", "to win, proved")
    page.ask("play-hint")
    assert page.w.game.history == ()


def test_a_very_long_line_is_judged_around_the_present(monkeypatch):
    monkeypatch.setattr(coach_job, "MOST_MOVES", 10)
    page = coached(a_choice())
    assert (coach(page)["graph"]["first"], len(coach(page)["graph"]["chances"])) == (20, 11)


@pytest.mark.parametrize(
    ("columns", "labels"),
    [
        (["2C 8H", "3D 8H", "9H"], {"1-3": "8♥ (1) onto 9♥", "2-3": "8♥ (2) onto 9♥"}),
        (["2C 8H", "3D 9H", "9H"], {"1-2": "8♥ onto 9♥ (2)", "1-3": "8♥ onto 9♥ (3)"}),
        (["2C 5H", "3D 5H", "9H"], {"1-f": "Bank 5♥ (1)", "2-f": "Bank 5♥ (2)"}),
    ],
)
def test_the_moves_of_twins_read_apart_among_the_best_and_as_branches(columns, labels):
    idle = ["KS", "KS", "JS", "JS", "9S", "9S", "KD", "KD", "JD"]
    page = coached(qw.Position.build("quadrangle", base="5C", columns=columns + idle))
    named = {"draw": "Draw", **labels}
    best = [named[hint.move] for hint in qw.hints(page.w.position)]
    assert len(best) > 1 and [move["label"] for move in coach(page)["moves"]] == best
    page.press("Why?")
    assert {c["label"] for c in page.frame["panel"]["blocks"][-1]["controls"]} == {*named.values()}
    page.press("Game")
    for move in labels:
        page.w.game.play(move)
        page.w.game.undo()
    page.wait()
    assert {row[0] for row in page.rows()} == {"Start", *(f"1. {it}" for it in labels.values())}


@pytest.mark.parametrize("name", ["forty-thieves", "canfield", "chameleon"])
def test_the_coach_follows_a_game_of_the_family_through_hints_and_an_undo(name):
    page = coached(follow_hints(qw.Game(name, seed=8), 12))
    for request in ("play-hint", "play-hint", "play-hint", "undo"):
        page.ask(request)
        page.wait()
        best = qw.hints(page.w.position)[0]
        assert coach(page)["chance"] == percent(best.chance)
        # Within a plan, Undo goes back a step of it.
        is_off_plan = request == "undo" and "plan" not in page.frame["bar"]
        assert page.said.endswith("Back at move 14." if is_off_plan else best.reason)
    assert len(page.w.game.history) == 14


def test_the_cards_tab_lists_the_stock_only_once_it_has_been_seen():
    page = Page("canfield", seed=8)
    page.press("Cards")
    page.play(*["draw"] * 12)
    assert "as you saw it" not in str(page.frame["panel"])
    page.play("draw", "draw")
    shown, stock = str(page.frame["panel"]), [card.label for card in page.w.position.stock]
    assert "12 cards face down in the reserve" in shown
    assert f"{' '.join(stock[:3])}, {' '.join(stock[3:6])}," in shown


def test_a_hint_says_when_it_has_proved_what_the_status_leaves_open(monkeypatch):
    monkeypatch.setattr("quadrangle_widget.search.advice.hints.is_stuck", lambda *table: False)
    monkeypatch.setattr("quadrangle_widget.position.is_stuck", lambda *table: False)
    page = Page(shuttle())
    page.ask("hint")
    assert page.said == "No hint. No moves can get another card to a foundation."
