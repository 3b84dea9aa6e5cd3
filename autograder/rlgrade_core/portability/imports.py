"""Importing that, in the self-check, hides what the hosted grader's libraries lack."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from rlgrade_core.portability import IS_SELF_CHECK
from rlgrade_core.portability.lacking import MODULES, NAMES, VERSIONS


def import_library(name: str, fromlist: Sequence[str]) -> Any:
    """As `__import__`, for student code."""
    if IS_SELF_CHECK:
        for each in [name, *(f"{name}.{child}" for child in fromlist)]:
            if _is_lacking(each):
                raise (ModuleNotFoundError if each == name else ImportError)(_refusal(each))
    module = builtins.__import__(name, fromlist=fromlist)
    return _as_on_the_grader(module) if IS_SELF_CHECK else module


def _is_lacking(path: str) -> bool:
    module, _, name = path.rpartition(".")
    return path.partition(".")[0] in MODULES.split() or name in NAMES.get(module, "").split()


def _refusal(path: str) -> str:
    return f"The grader runs {VERSIONS}, and has no {path}. Do without it."


def _as_on_the_grader(module: Any) -> Any:
    """A view of a module without what the grader lacks. Libraries still see the whole module."""
    if not isinstance(module, ModuleType) or not any(n.startswith(module.__name__) for n in NAMES):
        return module

    class View(ModuleType):
        def __getattr__(self, name: str) -> Any:
            if name == "__all__":
                public = getattr(module, name, [each for each in vars(module) if each[0] != "_"])
                return [each for each in public if not _is_lacking(f"{module.__name__}.{each}")]
            if _is_lacking(path := f"{module.__name__}.{name}"):
                raise AttributeError(_refusal(path))
            value = vars(self)[name] = _as_on_the_grader(getattr(module, name))
            return value

        def __setattr__(self, name: str, value: Any) -> None:
            vars(self).pop(name, None)
            setattr(module, name, value)

    return View(module.__name__)
