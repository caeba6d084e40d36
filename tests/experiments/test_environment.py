import random
import subprocess
import sys

import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from tables import GAMES

import quadrangle_widget as qw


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
