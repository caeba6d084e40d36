"""`w.watch(policy)`: a policy plays the game on the table."""

import pytest
from page import Page
from tables import EASY

import quadrangle_widget as qw
from quadrangle_widget.records import database

pytestmark = pytest.mark.usefixtures("no_pauses")


def draws(view, rng):
    return "draw"


def helped():
    return database.read(lambda db: [row[0] for row in db.execute("SELECT helped FROM games")], [])


def watching(policy=draws, start="quadrangle", seed=7):
    page = Page(start, seed=seed)
    page.w.watch(policy)
    return page


def test_it_plays_the_game_that_evaluate_gives_even_after_going_back():
    page = watching("random", "chameleon")
    assert page.said.startswith("Watching random.")
    page.tick()
    for label in ("Forward", "Back", "Back", "Play"):
        page.press(label)
    page.wait()
    played = qw.evaluate("random", "chameleon", seeds=[7], progress=False).replay("random", 7)
    assert page.w.game.history == played.history
    assert page.said.startswith("Stuck.")
    with pytest.raises(ValueError, match="This game is stuck"):
        page.w.watch("random")


def test_an_agent_plays_too_and_other_rules_are_refused():
    agent = qw.make_env().as_policy(lambda observation, mask: 0)
    page = watching(agent)
    page.tick()
    assert list(page.w.game.history) == ["draw"]
    assert page.said.startswith("Watching your policy.")
    with pytest.raises(ValueError, match="cannot play Canfield"):
        watching(agent, "canfield")
    with pytest.raises(ValueError, match="not a policy"):
        watching("best")


def test_it_is_given_only_views_and_its_win_is_a_helped_one():
    given = set()

    def policy(view, rng):
        given.add(type(view))
        return qw.greedy_policy(view, rng)

    page = watching(policy, EASY, 1)
    page.wait()
    assert (page.w.status, given) == ("won", {qw.View})
    assert helped() == [1]


def test_to_play_the_move_that_it_showed_is_to_be_helped():
    page = watching()
    page.play("draw")
    assert helped() == [1]


def test_pause_holds_it_and_forward_plays_one_move():
    page = watching()
    page.press("Pause")
    page.wait()
    page.press("Forward")
    page.wait()
    assert len(page.w.game.history) == 1
    assert page.buttons()[-3:] == ["Play", "1×", "Stop"]


@pytest.mark.parametrize(
    ("policy", "start", "said"),
    [
        (lambda view, rng: 1 / 0 if view.waste else "draw", "corona", "raised ZeroDivisionError"),
        (lambda view, rng: "1-1" if view.waste else "draw", "corona", "played '1-1'"),
        (draws, qw.Rules(packs=1, columns=16, redeals="unlimited"), "draws goes in circles"),
    ],
)
def test_a_fault_stops_it_with_a_message(policy, start, said):
    page = watching(policy, start)
    page.wait()
    assert page.said.startswith("Stopped.")
    assert said in page.said
    assert "Stop" not in page.buttons()


DOORS = {
    "stop": lambda page: page.press("Stop"),
    "escape": lambda page: page.key("Escape"),
    "new deal": lambda page: page.ask("new"),
    "undo": lambda page: page.ask("undo"),
    "restart": lambda page: page.ask("restart"),
    "a move by hand": lambda page: page.play("draw"),
    "a move from code": lambda page: page.w.game.play("draw"),
    "a hint": lambda page: page.ask("hint"),
    "a position": lambda page: setattr(page.w, "position", qw.Game(seed=1).position),
    "a replay": lambda page: page.w.step_through(),
    "a lesson": lambda page: page.open(qw.lessons()[0].to_toml().encode()),
    "the editor": lambda page: page.w.edit(),
    "closing": lambda page: page.w.close(),
}


@pytest.mark.parametrize("door", DOORS)
def test_it_plays_no_more_once_it_is_left(door):
    asked = []
    page = watching(lambda view, rng: asked.append(view) or "draw")
    game = page.w.game
    page.tick()
    DOORS[door](page)
    node = game.node
    for _ in range(3):
        page.tick()
    assert (game.node, len(asked)) == (node, 2)
    assert door == "closing" or "Watching" not in page.said


@pytest.mark.parametrize("door", ["a position", "the editor", "closing"])
def test_an_observer_of_its_move_can_end_it(door):
    page = watching()
    game, left = page.w.game, []
    page.w.observe(lambda _: left or (left.append(door), DOORS[door](page)), "position")
    for _ in range(3):
        page.tick()
    assert sum(len(each.history) for each in {game, page.w.game}) == 1


@pytest.mark.parametrize("door", ["a lesson", "the editor", "closing"])
def test_it_does_not_begin_where_there_is_no_plain_game(door):
    page = Page(seed=7)
    DOORS[door](page)
    with pytest.raises(ValueError, match=r"closed|Leave the lesson, review or editor"):
        page.w.watch("greedy")


def test_it_takes_over_from_a_replay():
    page = watching()
    page.tick()
    page.w.step_through()
    page.w.watch(draws)
    page.tick()
    page.tick()
    assert len(page.w.game.history) == 2
