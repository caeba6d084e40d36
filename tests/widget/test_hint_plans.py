"""A hint's plan on the board: stepping through it, playing it whole, and leaving it."""

import pytest
from page import Page
from tables import follow_hints, trap

import quadrangle_widget as qw
from quadrangle_widget.search.advice import middle_game
from quadrangle_widget.widget import coach_job, job

START = qw.Game(seed=283231).position.after("draw draw")
PLAN = ("11-1", "11-f", "8-9", "8-f", "draw")


def hinted(start=START):
    page = Page(start)
    page.ask("hint")
    return page


def steps(page):
    return [step["label"] for step in page.frame["bar"].get("plan", {}).get("steps", ())]


def test_a_plan_is_numbered_on_the_bar_and_on_its_cards_and_is_stepped_through():
    page = hinted()
    listed = ["1. K♦ onto A♦", "2. Bank 10♥", "3. 6♣ onto 7♣", "4. Bank J♥", "5. Draw"]
    cards = [page.cards(pile)[index][0] for pile in (11, 8) for index in (-1, -2)]
    assert qw.hints(START)[0].plan == PLAN
    assert page.frame["marks"]["steps"] == [[card, n] for n, card in enumerate(cards, 1)]
    for done in range(len(PLAN)):
        assert (steps(page), page.w.game.history) == (listed[done:], PLAN[:done])
        assert page.said.startswith(listed[done][3:]) and page.frame["bar"]["text"]
        page.press("Play it")
    assert (page.w.game.history, steps(page), page.buttons()) == (PLAN, [], [])
    assert "steps" not in page.frame["marks"]


def test_it_follows_a_step_made_by_hand_and_undo_and_lapses_off_the_plan():
    page = hinted()
    page.play(*PLAN[:2])
    page.wait()
    assert steps(page)[0] == "3. 6♣ onto 7♣"
    page.ask("undo")
    page.wait()
    assert steps(page)[0] == "2. Bank 10♥" and page.frame["bar"]["text"]
    page.play("draw")
    assert (steps(page), page.frame["marks"]["arrows"], page.frame["tick"]) == ([], [], None)


def test_asking_for_a_hint_within_a_plan_gives_its_step_and_only_then_another():
    page = hinted()
    for move in PLAN[:3]:
        page.w.game.play(move)
        page.wait()
        assert page.w.hint().plan == PLAN[len(page.w.game.history) :]
    page.press("Play it")
    page.ask("undo")
    page.wait()
    page.ask("hint")
    assert "1 of " in page.buttons()[1]
    page.ask("hint")
    assert "2 of " in page.buttons()[1]


def test_play_all_plays_what_is_left_and_undo_takes_back_a_step_at_a_time():
    page = hinted()
    page.press("Play it")
    page.press("Play all")
    assert (page.w.game.history, page.said.startswith("Drew the")) == (PLAN, True)
    page.ask("undo")
    assert page.w.game.history == PLAN[:-1]


@pytest.mark.parametrize(
    "leave",
    [
        lambda page: page.press("Leave the plan"),
        lambda page: page.press("New deal") or page.press("Back to the previous game"),
        lambda page: page.press("Step through this game"),
        lambda page: page.press("Edit the position"),
        lambda page: page.w.game.play("draw"),
    ],
)
def test_a_plan_is_left_by_every_door(leave):
    page = hinted()
    page.press("Play it")
    leave(page)
    page.wait()
    assert steps(page) == [] and "steps" not in page.frame["marks"]


def test_a_second_board_on_the_game_shows_no_plan_and_its_moves_step_the_first():
    page = hinted()
    other = Page(page.w.game)
    other.play(PLAN[0])
    page.wait()
    assert (steps(page)[0], steps(other)) == ("2. Bank 10♥", [])


@pytest.mark.parametrize(("gain", "said"), [(0.001, "Bank 10♥."), (0.02, "A better plan: Draw.")])
def test_it_keeps_to_its_plan_unless_it_finds_a_better_and_then_says_so(monkeypatch, gain, said):
    page, chance = hinted(), qw.chances(START).win

    def prefers_the_draw(referee, piles, others=None):
        ranking = yield from middle_game.rank(referee, piles, others)
        draw, *rest = sorted(ranking, key=lambda option: option.move != "draw")
        return draw._replace(chance=chance + gain), *rest

    monkeypatch.setattr(coach_job, "rank", prefers_the_draw)
    page.press("Play it")
    assert page.frame["bar"]["headline"] == said


def test_while_it_thinks_the_next_step_shows_and_can_be_played(monkeypatch):
    page = hinted()
    monkeypatch.setattr(job, "SLICE", 0)
    page.press("Play it")
    assert (page.said, page.frame["tick"]) == ("Bank 10♥.", 0)
    page.press("Play it")
    assert page.w.game.history == PLAN[:2]


def test_cards_that_are_banked_for_the_player_do_not_end_the_advice():
    start = qw.Position.build("corona", columns=["KS 3H AS 5D", "KH 6D"], waste="KC", seed=1)
    page = Page(start)
    page.switch("Bank safe cards")
    page.ask("choose-hint", move="1-2")
    page.press("Play it")
    assert page.w.game.history[:2] == ("1-2", "1-f") and "Play it" in page.buttons()


def test_the_draws_through_a_seen_stock_are_one_step_and_one_undo(no_pauses):
    seen = (p for p in follow_hints(qw.Game("canfield", seed=11), 60).positions if p.redealt)
    page = hinted(next(p for p in seen if qw.hints(p)[0].plan[:2] == ("draw", "draw")))
    plan = qw.hints(page.w.position)[0].plan
    draws = next(index for index, move in enumerate(plan) if move != "draw")
    assert draws > 1 and steps(page)[0] == f"1. Draw {draws} times"
    page.press("Play it")
    assert (page.w.game.history, steps(page)[0][:2]) == (plan[:draws], "2.")
    page.ask("undo")
    page.wait()
    assert page.w.game.history == ()
    page.press("Watch")
    page.tick()
    assert page.w.game.history == plan[:draws]


def test_a_long_plan_lists_a_few_steps_and_is_played_to_the_win():
    game = follow_hints(qw.Game(seed=8))
    page = hinted(next(p for p in game.positions if len(p.stock) == 1))
    length = len(qw.hints(page.w.position)[0].plan)
    assert steps(page)[6:] == [f"and {length - 6} more steps"]
    page.press("Play all")
    assert page.said.startswith("You won!")


def test_a_weaker_hint_says_so_first():
    page = hinted(qw.lessons()[15].steps[0].position)
    page.press("Next")
    assert page.frame["bar"]["headline"] == "Weaker: Draw."


def test_a_hint_that_has_proved_the_loss_offers_the_review():
    game = next(
        game
        for game in (follow_hints(qw.Game("corona", seed=seed)) for seed in range(4, 20))
        if game.position.status == "stuck" and not game.positions[-2].stock
    )
    game.undo()
    page = hinted(game)
    assert "No move can win now" in page.said
    assert page.buttons() == ["Where did it go wrong?", "Play it"]


def test_house_rules_get_plans_too():
    page = hinted(trap())
    assert steps(page)[0].startswith("1. Bank")
    page.press("Play it")
    assert steps(page)[0].startswith("2. ")
