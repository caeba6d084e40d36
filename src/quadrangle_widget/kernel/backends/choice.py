"""Which back end runs the kernel."""

from __future__ import annotations

import os
import sys
import warnings
from functools import cache

from .machine import Machine
from .plain import PlainMachine

# Why the compiled kernel could not be used, once that is known.
_failures: list[str] = []


def machine_type() -> type[Machine]:
    if os.environ.get("QUADRANGLE_WIDGET_PLAIN"):
        return PlainMachine
    return PlainMachine if _failures else _load()


def is_compiled() -> bool:
    return machine_type() is not PlainMachine


def has_fallen_back() -> bool:
    """Whether a search has had to run as plain Python without being asked to."""
    return bool(_failures)


def _load() -> type[Machine]:
    try:
        return _compiled()
    except Exception as error:  # a missing wheel, a refused processor and an old browser all differ
        _failures.append(reason := f"{type(error).__name__}: {error}")
    warnings.warn(
        f"The compiled kernel did not load ({reason}), so hints and the solver run as plain "
        "Python, which is far slower. Set QUADRANGLE_WIDGET_PLAIN=1 to accept that quietly.",
        RuntimeWarning,
        stacklevel=1,
    )
    return PlainMachine


@cache
def _compiled() -> type[Machine]:
    if sys.platform == "emscripten":
        from .browser import BrowserMachine

        return BrowserMachine
    from .standalone import WasmtimeMachine

    return WasmtimeMachine
