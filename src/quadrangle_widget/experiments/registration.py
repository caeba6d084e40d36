"""Makes the environment's id known to Gymnasium, whichever of the two packages is imported first.

Gymnasium has no plugins, and to import it here would load NumPy for everyone.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

ENV_ID = "quadrangle_widget/Solitaire-v0"
ENTRY_POINT = "quadrangle_widget.experiments.environment:SolitaireEnv"
_WRAPPER = "quadrangle_widget.experiments.environment:WithOwnMembers"


def register_with_gymnasium() -> None:
    """Now if it is loaded, and otherwise when it is."""
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _GymnasiumFinder())


def _register(gymnasium: ModuleType) -> None:
    if ENV_ID not in gymnasium.registry:
        outermost = gymnasium.envs.registration.WrapperSpec("WithOwnMembers", _WRAPPER, {})
        gymnasium.register(ENV_ID, ENTRY_POINT, additional_wrappers=(outermost,))


class _RegisteringLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _register(module)


class _GymnasiumFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "gymnasium" else None
        if spec is None or type(spec.loader) is not SourceFileLoader:
            return None
        spec.loader = _RegisteringLoader(name, spec.loader.path)
        return spec
