"""A module ends with a digest of what it was built from, which tells when it is out of date.

Its bytes could not tell that: numba reads bytecode, which differs between versions of Python.
"""

from __future__ import annotations

import hashlib
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
KERNEL = ROOT / "src/quadrangle_widget/kernel"
MODULE = KERNEL / "kernel.wasm"


def pinned_tools(root: Path = ROOT) -> list[str]:
    listed = re.search(r"^compiler = \[(.*)\]", (root / "pyproject.toml").read_text("utf-8"), re.M)
    return re.findall(r'"(.+?)"', listed[1] if listed else "")


def stamp(root: Path = ROOT) -> bytes:
    """A custom section, which WebAssembly passes over."""
    folders = root / KERNEL.relative_to(ROOT) / "core", root / "compiler"
    texts = [file.read_text("utf-8") for folder in folders for file in sorted(folder.glob("*.py"))]
    digest = hashlib.sha256("\0".join([*pinned_tools(root), *texts]).encode()).digest()
    name = b"sources"
    return bytes([0, 1 + len(name) + len(digest), len(name)]) + name + digest


def is_current(root: Path = ROOT) -> bool:
    return (root / MODULE.relative_to(ROOT)).read_bytes().endswith(stamp(root))
