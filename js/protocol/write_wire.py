"""Writes wire.ts from Python's declarations. With --check, fails if it differs instead."""

import inspect
import json
import shutil
import subprocess
import sys
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import quadrangle_widget.widget.solitaire  # noqa: F401 (every feature, and so every request)
from quadrangle_widget.widget.protocol import frames
from quadrangle_widget.widget.protocol.requests import REQUESTS, fields_of

TARGET = Path(__file__).with_name("wire.ts")
HEADER = "// Generated from Python's frames and requests by `python run.py wire`. Do not edit."
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
ALIASES = {"Card": frames.Card, "Placing": frames.Placing, "Block": frames.Block}


def typescript(hint, defining=None):
    origin, parts = get_origin(hint), get_args(hint)
    for name, alias in ALIASES.items():
        if hint is alias and name != defining:
            return name
    if hint is frames.WireRequest:
        return "Request"
    if is_typeddict(hint):
        return hint.__name__
    if origin in (Union, UnionType):
        return " | ".join(map(typescript, parts))
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin is list:
        return f"({typescript(parts[0])})[]"
    if origin is tuple:
        return f"[{', '.join(map(typescript, parts))}]"
    if origin is dict:
        return f"Record<{', '.join(map(typescript, parts))}>"
    return PLAIN[hint]


def member(name, hint, required):
    return f"{name}{'' if required else '?'}: {typescript(hint)};"


def request_type():
    kinds = []
    for kind in sorted(REQUESTS):
        members = (member(f.wire_name, f.type, f.required) for f in fields_of(kind))
        kinds.append(f"{{ kind: {json.dumps(kind)}; {' '.join(members)} }}")
    return f"export type Request = {' | '.join(kinds)};"


def interface(shape):
    hints = get_type_hints(shape)
    members = (member(name, hints[name], name in shape.__required_keys__) for name in hints)
    about = inspect.cleandoc(shape.__doc__ or "").splitlines()
    comment = "".join(f"// {line}\n" for line in about)
    return f"{comment}export interface {shape.__name__} {{ {' '.join(members)} }}"


def write():
    # The Extras only give other shapes their optional keys.
    shapes = [
        shape
        for name, shape in vars(frames).items()
        if is_typeddict(shape) and not name.endswith("Extras")
    ]
    aliases = [f"export type {name} = {typescript(hint, name)};" for name, hint in ALIASES.items()]
    source = "\n\n".join([HEADER, request_type(), *aliases, *map(interface, shapes)])
    prettier = [shutil.which("npx"), "--no", "--", "prettier", "--stdin-filepath", TARGET]
    return subprocess.check_output(prettier, input=source, encoding="utf-8")


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TARGET.write_text(write(), "utf-8", newline="\n")
    elif TARGET.read_text("utf-8") != write():
        sys.exit(f"{TARGET} is out of date: run python run.py wire")
