"""An agent as a policy, and a policy in the environment."""

import random

import numpy as np
import pytest
from gymnasium import ActionWrapper, wrappers
from gymnasium.utils.env_checker import data_equivalence

import quadrangle_widget as qw

CANFIELD = qw.Rules.named("canfield")


def evaluate(policy, rules="chameleon", seeds=(7,), **options):
    return qw.evaluate({"it": policy}, rules, seeds=seeds, progress=False, **options)


def last_legal(observation, mask):
    return np.flatnonzero(mask)[-1]


def by_the_cards(observation, mask):
    """For flat observations. Any change to one changes its game."""
    legal = np.flatnonzero(mask)
    return legal[int(observation @ np.arange(len(observation))) % len(legal)]


def episode(env, choose, deal=7):
    observation, info = env.reset(options={"deal": deal})
    done, views = False, []
    while not done:
        observation, _, over, cut, info = env.step(choose(observation, info["action_mask"]))
        views.append(env.unwrapped.view())
        done = over or cut
    return views


def views_of(game):
    return [position.view() for position in game.positions[1:]]


@pytest.mark.parametrize("policy", ["random", qw.greedy_policy])
def test_a_policy_plays_in_the_environment_as_in_evaluate(policy):
    env, result = qw.make_env("chameleon"), evaluate(policy, seeds=(7, 8))
    for deal in (7, 8, 7):
        assert episode(env, lambda *_: env.ask(policy), deal) == views_of(result.replay("it", deal))


def test_a_move_in_any_notation_has_its_action():
    env = qw.make_env("quadrangle")
    env.reset(options={"deal": 8})
    assert env.view() == qw.Game(seed=8).position.view()
    for move in env.view().legal_moves[:-1]:
        by_card = f"{env.view().column(move.source)[-1]}-{move.target}"
        assert env.actions[env.action_of(by_card)] == move
    with pytest.raises(qw.IllegalMoveError, match="waste is empty"):
        env.action_of("w-f")
    with pytest.raises(ValueError, match="not a policy"):
        env.ask("best")


@pytest.mark.slow
def test_an_agent_plays_in_evaluate_as_through_its_wrappers_with_any_workers():
    env = qw.make_env("chameleon", max_moves=30)
    flat = wrappers.RecordEpisodeStatistics(wrappers.FlattenObservation(env))
    wrapped = wrappers.TransformObservation(flat, lambda seen: seen % 7, None)
    # As a cell would make it: a worker cannot import this module.
    names = {"np": np, "__name__": "__main__"}
    agent = type(by_the_cards)(by_the_cards.__code__, names)
    policy = env.as_policy(agent, through=wrapped)
    result = evaluate(policy, seeds=(7, 8), max_moves=30, workers=2)
    assert result.frame.equals(evaluate(policy, seeds=(7, 8), max_moves=30).frame)
    assert episode(wrapped, agent) == views_of(result.replay("it", 7))


def test_an_agent_may_take_its_chance_from_the_policys_rng():
    def agent(observation, mask, rng):
        return rng.choice(np.flatnonzero(mask).tolist())

    policy = qw.make_env("chameleon").as_policy(agent, takes_rng=True)
    first, again = (evaluate(policy).replay("it", 7).history for _ in range(2))
    assert first == again != ()


def test_an_agent_is_told_the_same_wherever_the_hidden_cards_lie():
    told, view = [], qw.Game(CANFIELD, seed=7).position.view()
    policy = qw.make_env(CANFIELD).as_policy(lambda *given: told.append(given) or 0)
    for seed in (1, 2):
        assert policy(view.sample(seed).view(), random.Random(0)) == "draw"
    assert data_equivalence(*told)


def test_an_agent_plays_other_rules_that_fit_its_spaces():
    env = qw.make_env("quadrangle")

    def agent(observation, mask):
        assert observation in env.observation_space
        return last_legal(observation, mask)

    assert evaluate(env.as_policy(agent), "corona", max_moves=5).frame.ended[0] == "cap"


@pytest.mark.parametrize(
    ("own", "other", "cause"),
    [
        ("quadrangle", "canfield", "Quadrangle cannot play Canfield: .* packs=2, not 1"),
        ("quadrangle", "deuces", "columns=12, not 10"),
        ("corona", "quadrangle", "15 cards of a column"),
        (CANFIELD, CANFIELD.replace(partial_runs=True), "no action for moves such as 1-2x2"),
    ],
)
def test_rules_that_do_not_fit_are_refused_before_any_game(own, other, cause):
    policy = qw.make_env(own).as_policy(last_legal)
    with pytest.raises(ValueError, match=cause):
        evaluate(policy, [own, other])
    with pytest.raises(ValueError, match=cause):
        policy(qw.Game(other, seed=1).position.view(), random.Random(0))


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (145, r"Action 145 \(w-f\) is not legal here"),
        (-1, "An action is 0 to 157, not -1"),
        ("draw", "an action's number, not 'draw'"),
        ((0, None), "an action's number, not a value of type tuple"),
    ],
)
def test_a_bad_action_ends_the_game_with_its_cause(action, cause):
    with pytest.warns(UserWarning, match=cause):
        result = evaluate(qw.make_env().as_policy(lambda *_: action), "quadrangle")
    assert result.frame.ended[0] == "error"


@pytest.mark.parametrize(
    ("wrap", "cause"),
    [
        (lambda env: wrappers.FrameStackObservation(env, 2), "FrameStackObservation"),
        (lambda env: wrappers.DelayObservation(env, 1), "DelayObservation"),
        (ActionWrapper, "changes the actions"),
        (lambda env: wrappers.FlattenObservation(qw.make_env()), "this environment"),
    ],
)
def test_wrappers_that_cannot_be_followed_are_refused(wrap, cause):
    env = qw.make_env()
    with pytest.raises(ValueError, match=cause):
        env.as_policy(last_legal, through=wrap(env))
