"""api.txt lists what has been promised. Lines may be added to it, and never changed.

A function that gains options keeps its old line, and gets a new one below it.
"""

import dataclasses
import enum
import inspect
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import quadrangle_widget as qw
from quadrangle_widget import app

# For the package's own parts. The manual does not list them, so they are not promised.
INTERNAL = {
    "Position": {
        "completed",
        "filling",
        "marked",
        "piles",
        "played",
        "referee",
        "renamed",
        "unchecked",
    },
    "View": {"piles", "referee", "unchecked"},
    "Node": {
        "branches",
        "joined",
        "key",
        "mark",
        "marks",
        "next",
        "set_position",
        "shown",
        "text",
        "tree",
        "visited",
    },
    "SolitaireWidget": {"notify_change"},
    "Step": {"asked", "judge", "kind", "rest_of_solution"},
    "Slide": {"asked", "kind"},
    "Question": {"asked", "judge", "kind"},
}
MADE_BY_USERS = {"Game", "Lesson", "Question", "Rules", "Slide", "SolitaireWidget", "Step"}


def signature(function):
    found = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in found.parameters.values() if p.name != "self"]
    return str(inspect.Signature(bare))


def describe(name):
    public = getattr(qw, name)
    if not inspect.isclass(public):
        return [name + signature(public)]
    if issubclass(public, enum.Enum):
        return [f"{name}.{member.name} = {member.value}" for member in public]
    ours = [kind for kind in public.__mro__ if kind.__module__.startswith("quadrangle_widget")]
    members = {member for kind in ours for member in vars(kind) if not member.startswith("_")}
    if dataclasses.is_dataclass(public):
        members |= {field.name for field in dataclasses.fields(public) if field.name[0] != "_"}
    lines = [name + (signature(public.__init__) if name in MADE_BY_USERS else "")]
    for member in sorted(members - INTERNAL.get(name, set())):
        value = getattr(public, member, None)
        called = inspect.isfunction(value) or inspect.ismethod(value)
        lines.append(f"{name}.{member}{signature(value) if called else ''}")
    return lines


def only_adds_options(old, new):
    """Whether every call that fits the old signature means the same in the new one."""
    added = r"(, )?\*(, \w+=[^,]+)+\)" if "*" not in old else r"(, \w+=[^,]+)+\)"
    return bool(re.fullmatch(re.escape(old[:-1]) + added, new))


def test_the_public_signatures_are_as_pinned():
    pinned = Path(__file__).with_name("api.txt").read_text().splitlines()
    outgrown = {old for old, new in pairwise(pinned) if only_adds_options(old, new)}
    latest = [line for line in pinned if line not in outgrown]
    assert [line for name in qw.__all__ for line in describe(name)] == latest


def test_playing_and_solving_import_no_jupyter_package_and_no_extra():
    code = "import sys, quadrangle_widget as qw; qw.hints(qw.Game().position); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"ipywidgets", "numba", "numpy", "pandas", "sqlite3"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["--help"], 0, "--seed"),
        (["--game", "poker"], 2, "corona"),
        (["--game", ""], 2, "corona"),
        (["--seed", "x"], 2, "10^20"),
    ],
)
def test_the_console_command_explains_itself(arguments, status, said, capsys):
    with pytest.raises(SystemExit) as stopped:
        app.main(arguments)
    assert (stopped.value.code, said in "".join(capsys.readouterr())) == (status, True)
