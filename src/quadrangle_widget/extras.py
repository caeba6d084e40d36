"""Optional packages, checked on first use."""

from __future__ import annotations

from importlib import import_module


def require(extra: str, *packages: str) -> None:
    for package in packages:
        try:
            import_module(package)
        except ImportError as error:
            raise ImportError(
                f'This needs {package}: pip install "quadrangle-widget[{extra}]", '
                f'or in a clone, pip install ".[{extra}]"'
            ) from error
