"""What the benchmarks share."""

import ast
import os
import platform
import statistics
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
MEASURED_DEALS = 100_001


def machine():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    chip = names[0] if names else platform.processor()
    return f"{chip}, {os.cpu_count()} cores, Python {platform.python_version()}"


def add_rule_changes(parser):
    """`options.change` then holds pairs for `Rules.replace`."""

    def read(text):
        rule, _, value = text.partition("=")
        try:
            return rule, ast.literal_eval(value)
        except (SyntaxError, ValueError):
            return rule, value

    about = "house rules, such as draw=1 build=any"
    parser.add_argument(
        "--change", nargs="+", type=read, default=[], metavar="RULE=VALUE", help=about
    )


def use_scratch_records():
    os.environ["QUADRANGLE_WIDGET_HOME"] = tempfile.mkdtemp(prefix="quadrangle-")


def timed(work, *arguments, **options):
    began = time.perf_counter()
    result = work(*arguments, **options)
    return result, time.perf_counter() - began


def spread(seconds):
    """The median and the 95th percentile, in milliseconds."""
    cuts = statistics.quantiles(seconds, n=20)
    return f"median {1000 * cuts[9]:.1f} ms, p95 {1000 * cuts[18]:.1f} ms"
