"""Recorded hints, chances and solutions, which every back end of the kernel must give exactly.

    python tests/answers.py            names each case that this back end answers differently
    python tests/answers.py --record   takes the answers anew, after a change that is meant

It needs only the package, so it runs under Pyodide too.
"""

import hashlib
import json
import sys
from pathlib import Path

import quadrangle_widget as qw
from quadrangle_widget.engine.near_games import is_trained

FILE = Path(__file__).with_name("answers.json")


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def answer(case):
    """Chances are rounded, as the last bit of a logarithm differs between machines."""
    position = qw.Position.parse(case["position"])
    if limits := case.get("solve"):
        found = qw.solve(position, **limits)
        return [str(found.verdict), found.nodes, len(found.moves), digest([*map(str, found.moves)])]
    hints = [(str(h.move), h.chance and round(h.chance, 9), h.reason) for h in qw.hints(position)]
    chances = qw.chances(position).moves.items() if is_trained(position.rules) else ()
    every_move = [(str(move), round(chance, 9)) for move, chance in chances]
    return [*(hints[0][:2] if hints else ()), digest((hints, every_move))]


def cases():
    return json.loads(FILE.read_text("utf-8"))


def differing(chosen):
    return [case["name"] for case in chosen if answer(case) != case["answer"]]


if __name__ == "__main__":
    if sys.argv[1:] == ["--record"]:
        lines = (json.dumps(case | {"answer": answer(case)}) for case in cases())
        FILE.write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")
    else:
        sys.exit("\n".join(differing(cases())) or None)
