import copy
import hashlib
import random
import subprocess
import sys
from inspect import signature

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from tables import GAMES

import quadrangle_widget as qw
from quadrangle_widget.experiments.encoding import Encoding

# Release 1.1's: how many actions, and a digest of them and of the observations after seed 7.
PINNED = {
    "quadrangle": (158, "f2579ca903f6"),
    "corona": (158, "b82a325f7cbf"),
    "forty-thieves": (632, "44b940338b95"),
    "deuces": (632, "e88811eae695"),
    "pluto": (782, "590d602c5c35"),
    "canfield": (39, "2514fec5163e"),
    "double-canfield": (58, "4e1eb980c33e"),
    "chameleon": (24, "a14b27dbfa6f"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", GAMES)
def test_the_checker_passes_and_masks_match_the_referee(name):
    env = qw.make_env(name, max_moves=300)
    check_env(env)
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    banked, done = env._position.banked, False
    while not done:
        assert info["action_mask"].sum() == len(env._position.legal_moves)
        observation, reward, over, cut, info = env.step(
            env.action_space.sample(info["action_mask"])
        )
        assert observation in env.observation_space
        assert not info["illegal"]
        banked, done = banked + reward, over or cut
    assert banked == env._position.banked


def test_observations_hold_no_hidden_card_and_an_illegal_action_changes_nothing():
    env = qw.make_env("canfield")
    seen, info = env.reset(options={"deal": 7})
    env._position = env._position.view().sample(random.Random(0))
    again, reward, *_, after = env.step(info["action_mask"].argmin())
    assert (data_equivalence(seen, again), reward, after["illegal"]) == (True, 0, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "imports", ["gymnasium, quadrangle_widget", "quadrangle_widget, gymnasium"]
)
def test_gymnasium_makes_it_by_its_id_whichever_is_imported_first(imports):
    make = "gymnasium.make('quadrangle_widget/Solitaire-v0', rules='canfield', max_moves=1)"
    code = f"import {imports}\nenv = {make}\nenv.reset(seed=1)\nprint(env.step(0)[3])"
    assert subprocess.check_output([sys.executable, "-W", "error", "-c", code]).strip() == b"True"


@pytest.mark.parametrize("limit", [0, -5, "100", None, True, float("nan")])
def test_max_moves_is_checked(limit):
    with pytest.raises(ValueError, match="max_moves is a number from 1 up"):
        qw.make_env(max_moves=limit)


@pytest.mark.parametrize("name", PINNED)
def test_actions_deals_and_observations_are_those_that_agents_were_trained_on(name):
    env = qw.make_env(name)
    seen, info = env.reset(seed=7)
    digest = hashlib.sha256(" ".join(env.actions).encode())
    for _ in range(20):
        digest.update(b"".join(seen[key].tobytes() for key in sorted(seen)))
        seen, *_, info = env.step(info["action_mask"].nonzero()[0][-1])
    assert (len(env.actions), digest.hexdigest()[:12]) == PINNED[name]


@pytest.mark.parametrize("name", PINNED)
def test_partial_runs_only_append_actions(name):
    rules = qw.Rules.named(name)
    own, more = (qw.make_env(r).actions for r in (rules, rules.replace(partial_runs=True)))
    assert more[: len(own)] == own
    assert {"1-2x", "1-2x2", "1-2x13"} <= set(more)
    assert len(set(more)) == len(more)
    for whole_columns in (False, True):
        equal = rules.replace(partial_runs=True, whole_columns=whole_columns)
        assert Encoding(equal).actions == more


def test_gymnasium_makes_the_same_environment_as_make_env():
    made, own = (
        gymnasium.make("quadrangle_widget/Solitaire-v0", rules="corona"),
        qw.make_env("corona"),
    )
    assert data_equivalence(made.reset(options={"deal": 7}), own.reset(options={"deal": 7}))
    assert data_equivalence(made.action_masks(), own.action_masks())
    assert (made.actions, made.view()) == (own.actions, qw.Game("corona", seed=7).position.view())
    for again in (gymnasium.make(own.spec), gymnasium.make(made.spec), copy.deepcopy(made)):
        assert type(again.unwrapped) is type(own)
    # Release 1.1 gave Gymnasium's usual wrappers, and programs may reach into them.
    assert made.env.unwrapped is made.unwrapped
    assert made.as_policy(lambda seen, mask: 0, through=made)(made.view(), None) == "draw"
    # As sb3-contrib finds the mask.
    masks = gymnasium.wrappers.FlattenObservation(made).get_wrapper_attr("action_masks")
    assert data_equivalence(masks(), own.action_masks())


def test_the_environments_own_members_are_as_pinned():
    env = qw.make_env()
    members = {"action_masks": [], "view": [], "action_of": ["move"], "ask": ["policy"]}
    members["as_policy"] = ["agent", "through", "takes_rng"]
    assert {name: list(signature(getattr(env, name)).parameters) for name in members} == members


def assert_one_action_a_move(env):
    position = env._position
    actions = env.action_masks().nonzero()[0]
    assert sorted(map(env.action_of, position.legal_moves)) == list(actions)
    for action in actions:
        move = env.actions[action]
        if move.endswith("x"):
            move += str(len(position.column(int(move.partition("-")[0]))))
        env._position = position
        env.step(action)
        assert env._position == position.after(move)
    env._position = position
    return {env.actions[action] for action in actions}


@pytest.mark.parametrize("name", ["canfield", "chameleon", "forty-thieves"])
def test_under_partial_runs_each_legal_move_has_one_action(name):
    env = qw.make_env(qw.Rules.named(name).replace(partial_runs=True, depth=2))
    offered = set()
    for deal in range(3):
        env.reset(options={"deal": deal})
        for _ in range(40):
            if env.view().legal_moves:
                offered |= assert_one_action_a_move(env)
                env.step(env.ask("greedy"))
    assert any(action.endswith("x2") for action in offered)


@pytest.mark.parametrize(
    ("changes", "suits", "length"),
    [
        ({"packs": 1, "build": "any"}, "SHCD", 51),
        ({"packs": 2, "build": "any"}, "SHCDSHCD", 103),
        ({"packs": 2}, "SS", 26),
        ({"packs": 1, "wrap": False}, "S", 13),
    ],
)
def test_the_longest_run_has_its_actions(changes, suits, length):
    rules = qw.Rules(columns=3, base=1, fill=(), partial_runs=True, **changes)
    run = [rank + suit for suit in suits for rank in "KQJT98765432A"][:length]
    env = qw.make_env(rules)
    env._position = qw.Position.build(rules, columns=[["AD", *run], "", ""])
    assert f"1-2x{length}" in assert_one_action_a_move(env)
    assert env.step(0)[0] in env.observation_space
