"""Stand-ins for the packages that only show things, so that showing is harmless anywhere."""

from __future__ import annotations

import builtins
import dis
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec
from typing import Any

import numpy as np

from rlgrade_core.upload.submission import DISPLAY_PACKAGES

_STAR_NAMES = (
    "plot show figure subplot subplots scatter bar hist imshow title xlabel ylabel legend grid "
    "savefig close clf pause colorbar display clear_output HTML Markdown"
)


class Inert:
    """An object that accepts whatever is done to it, and does nothing."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def _itself(self, *arguments: Any, **keywords: Any) -> Any:
        return self

    __call__ = __getitem__ = __setitem__ = __enter__ = __neg__ = _itself
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _itself
    __rtruediv__ = __pow__ = __abs__ = __round__ = _itself

    def _false(self, *other: object) -> bool:
        return False

    __lt__ = __le__ = __gt__ = __ge__ = __contains__ = _false

    def __index__(self) -> int:
        return 1

    def __exit__(self, *error: object) -> None:
        pass

    def __format__(self, spec: str) -> str:
        return ""

    def __iter__(self) -> Iterator[Any]:
        """As many items as the caller unpacks, as in `figure, (left, right) = subplots(1, 2)`."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if dis.opname[operation] == "UNPACK_SEQUENCE" else 2))


class Absent(Inert):
    """A missing package, which fails only when something in it is called."""

    def __init__(self, error: ImportError) -> None:
        self._error = error

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        raise self._error


class _Bar:
    """As much of tqdm's bar as a result can depend on."""

    def __init__(self, iterable: Any = None, *_: Any, total: Any = None, **options: Any) -> None:
        self.iterable, self.total, self.n = iterable, total, 0

    def __iter__(self) -> Iterator[Any]:
        yield from self.iterable

    def __len__(self) -> int:
        return len(self.iterable)

    def update(self, n: float = 1) -> None:
        self.n += n  # type: ignore[assignment]

    def __enter__(self) -> _Bar:
        return self

    __exit__ = write = Inert()

    def __getattr__(self, name: str) -> Any:
        return getattr(Inert(), name)


def _range_bar(*bounds: int, **options: Any) -> _Bar:
    return _Bar(range(*bounds))


class _Importer:
    """Finds the stand-ins, ahead of anything that is installed."""

    def __init__(self, packages: Iterable[str]) -> None:
        self._packages = set(packages)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        is_ours = name.partition(".")[0] in self._packages
        # tqdm's own notebook bar fails outside Jupyter.
        if is_ours or name in ("tqdm.notebook", "tqdm.autonotebook"):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        module.__getattr__, module.__all__ = Inert().__getattr__, _STAR_NAMES.split()
        if module.__name__ == "pylab":  # it has numpy's names too
            names = [each for each in np.__all__ if each not in vars(builtins) and each in vars(np)]
            vars(module).update({each: vars(np)[each] for each in names}, np=np, plt=module)
            module.__all__ += [*names, "np", "plt"]
        if module.__name__.startswith("tqdm"):
            module.tqdm = module.tqdm_notebook = _Bar
            module.trange = module.tnrange = _range_bar
            module.__all__ = ["tqdm", "trange"]
            module.auto = module.notebook = module


def stand_in_for_displays(real: Iterable[str]) -> None:
    """Make importing a display package give a stand-in, unless it is among the `real` ones."""
    replaced = set(DISPLAY_PACKAGES)
    if not importlib.util.find_spec("tqdm"):
        replaced.add("tqdm")
    sys.meta_path.insert(0, _Importer(replaced.difference(real)))
