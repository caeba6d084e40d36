"""Whatever a reader is given, only the package's own errors come out."""

import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import quadrangle_widget as qw

SAMPLES = Path(__file__).parents[1] / "samples"
OURS = (qw.NotationError, qw.InvalidPositionError, qw.IllegalMoveError)
SCRAPS = [
    *"\"'[]{}:=,#-.()+\n\0\\x",
    "10",
    "KS",
    "♠",
    "٣",
    "²",
    "-1",
    "1e999",
    "9" * 5000,
    "null",
    "true",
]
ODD = [None, True, -1, 0, 10**30, 1.5, "", "x", "\ud800", [], [[]], [None], {}, {"a": 1}]
READERS = {
    "position-v1.txt": qw.Position.parse,
    "game-v1.json": qw.Game.from_json,
    "game-v2.json": qw.Game.from_json,
    "game-text-v1.txt": qw.Game.parse,
    "game-text-v1-marks.txt": qw.Game.parse,
    "variant-1.2.0/game.txt": qw.Game.parse,
    "lesson-v1.toml": qw.Lesson.from_toml,
    "lesson-v2.toml": qw.Lesson.from_toml,
}


def refuses(read, source):
    try:
        read(source)
    except OURS as error:
        assert 0 < len(str(error)) < 10_000
        return True
    return False


@pytest.mark.parametrize("name", READERS)
def test_damaged_text(name):
    rng, sample, refused = random.Random(name), (SAMPLES / name).read_text("utf-8"), 0
    for _ in range(600):
        text = sample
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice([*SCRAPS, ""]) + text[at + rng.choice([0, 1, 3, 30]) :]
        refused += refuses(READERS[name], text.encode(rng.choice(["utf-8", "utf-16"])))
    assert refused > 200


@pytest.mark.parametrize(
    "name", ["game-v1.json", "game-v2.json", "game-v2-marks.json", "variant-1.2.0/game.json"]
)
def test_every_field_of_a_save_with_every_wrong_type(name):
    sample = (SAMPLES / name).read_text("utf-8")
    for part in (None, "rules", "start"):
        for key in json.loads(sample).get(part, json.loads(sample)):
            refused = 0
            for value in ODD:
                fields = json.loads(sample)
                fields.get(part, fields)[key] = value
                refused += refuses(qw.Game.from_json, json.dumps(fields))
            assert refused >= len(ODD) - 3, key


@pytest.mark.parametrize("key", ["text", "position", "goal", "solution", "within", "mistakes"])
@pytest.mark.parametrize("value", ["-1", "1.5", "true", "[[1]]", "[1]", "{a = 1}", "1979-05-27"])
def test_every_field_of_a_step_with_a_wrong_type(key, value):
    fields = {"text": '"t"', "position": '"game: corona\\n1: AS"', "goal": '"bank AS"'}
    fields |= {"solution": '"1-f"', key: value}
    lines = "\n".join(f"{name} = {given}" for name, given in fields.items())
    assert refuses(qw.Lesson.from_toml, f'title = "t"\n[[steps]]\n{lines}')


@pytest.mark.parametrize("value", ["-1", "1.5", "true", "[[1]]", "[{}]", "{a = 1}", "1979-05-27"])
def test_every_field_of_a_slide_or_a_question_with_a_wrong_type(value):
    sample = (SAMPLES / "lesson-v2.toml").read_text("utf-8")
    fields = list(re.finditer(r'^[\w."-]+ = ([^\n]*"|\[.*)(?<!""")$', sample, re.MULTILINE))
    assert len(fields) > 20
    for field in fields:
        assert refuses(
            qw.Lesson.from_toml, sample[: field.start(1)] + value + sample[field.end() :]
        )


@settings(max_examples=400)
@given(st.text("0123456789wrfxWdaTJQKSHCD♠-> ²", max_size=9) | st.sampled_from(ODD))
def test_move_text(text):
    position = qw.Game("canfield", seed=7).position
    assert refuses(position.after, text) or position.move(text) in position.legal_moves


@given(st.binary(max_size=60))
def test_noise(data):
    assert refuses(qw.Game.from_json, data)
    assert refuses(qw.Game.parse, data)
    assert refuses(qw.Lesson.from_toml, data)
    assert refuses(qw.Position.parse, data)
