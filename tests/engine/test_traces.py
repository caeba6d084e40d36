"""Games recorded from PySolFC, replayed step by step.

QUADRANGLE_TRACES names their folder. Without it, the pinned deals of test_deals.py stand alone.
"""

import json
import os
from pathlib import Path

import pytest

import quadrangle_widget as qw

BESIDE_THE_CLONE = Path(__file__).parents[3] / "shared" / "traces"
TRACES = Path(os.environ.get("QUADRANGLE_TRACES", BESIDE_THE_CLONE))

pytestmark = pytest.mark.skipif(
    "QUADRANGLE_TRACES" not in os.environ and not TRACES.is_dir(), reason="no recorded traces"
)


def as_recorded(position):
    return {
        "columns": [" ".join(column) for column in position.columns],
        "foundations": sorted(" ".join(pile) for pile in position.foundations if pile),
        "reserve": " ".join(position.reserve),
        "waste": " ".join(position.waste),
        "stock": " ".join(position.stock),
    }


@pytest.mark.parametrize("name", qw.Rules.names())
def test_every_trace_replays_exactly(name):
    traces = [json.loads(line) for line in (TRACES / f"{name}.jsonl").read_text().splitlines()]
    assert traces
    for trace in traces:
        game = qw.Game(trace["rules"], seed=trace["seed"])
        assert as_recorded(game.position) == trace["start"]
        for number, (move, legal) in enumerate(trace["steps"]):
            if legal is not None:
                found = sorted(game.position.legal_moves)
                assert found == sorted(legal.split()), (trace["seed"], number)
            game.play(move)
        assert as_recorded(game.position) == trace["end"]
        assert (game.position.status == "won") == trace["won"]
