"""Running the statements that a graded name needs, in the file and in the modules it imports."""

from __future__ import annotations

import builtins
import difflib
import importlib
import posixpath
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from types import ModuleType
from typing import Any

from rlgrade_kit.loading.names import ANYTHING
from rlgrade_kit.loading.statements import Statement
from rlgrade_kit.loading.submission import Submission
from rlgrade_kit.portability.imports import import_library
from rlgrade_kit.running.replies import Fault
from rlgrade_kit.running.tracebacks import describe

# How often statements are tried that stand above what they use.
_PASSES = 4


class NotLoaded(Exception):
    def __init__(self, kind: str, text: str) -> None:
        super().__init__(text)
        self.fault = Fault(kind, text)


class Loader:
    """Fresh namespaces for one graded name.

    `before` is told of each statement that could hang or crash, and those in `skip` are not run.
    `stand_ins` replace graded functions: each is given the student's own version, or None.
    """

    def __init__(
        self,
        submission: Submission,
        skip: Collection[str],
        before: Callable[[str], None],
        stand_ins: Mapping[str, Callable[[Any], Any]],
    ) -> None:
        self._submission = submission
        self._skip = skip
        self._before = before
        self._stand_ins = stand_ins
        self._modules: dict[str, ModuleType] = {}
        self._ran: set[Statement] = set()
        self._mentioned: set[str] = set()
        self._called: set[str] = set()
        self._wanted: dict[str, set[str]] = {}
        self._made: list[Any] = []
        self._stubs: list[Any] = []
        self.failures: dict[str, str] = {}
        self.notes: list[str] = []

    @property
    def graded_names_used(self) -> list[str]:
        return [name for name in self._submission.graded if name in self._mentioned]

    def load(self, path: str, name: str) -> Any:
        program = self._submission.program(path)
        binders = program.binders(name)
        self._mentioned.add(name)  # a star import may supply it
        module = self._module(path, {name}, is_main=True)
        # A function may import a module when it is called; by then nobody is listening.
        self._before = lambda _: None
        is_blank = binders and binders[-1].is_placeholder and not self._is_imported(module, name)
        if is_blank or self._is_stub(vars(module).get(name)):
            returns = is_blank and binders[-1].is_definition and not binders[-1].raises
            raise NotLoaded("unwritten", f"Not written yet{': it returns None' * bool(returns)}.")
        # In a notebook a cell that does not parse replaces nothing; in a file the last counts.
        if binders and binders[-1].error and module.__name__ != "__main__":
            raise NotLoaded("unloadable", binders[-1].error)
        if name in vars(module):
            return vars(module)[name]
        if name in self.failures:
            raise NotLoaded("unloadable", self.failures[name])
        defined = {each for statement in program.statements for each in statement.names.binds}
        others = {each.lower(): each for each in defined - set(self._submission.graded)}
        near = difflib.get_close_matches(name.lower(), others, 1, 0.7)
        hint = f" Did you mean to give {others[near[0]]} that name?" if near else ""
        raise NotLoaded("missing", f"{path} does not define {name}.{hint}")

    @staticmethod
    def _is_imported(module: ModuleType, name: str) -> bool:
        return getattr(vars(module).get(name), "__module__", module.__name__) != module.__name__

    def _is_stub(self, value: Any) -> bool:
        return any(value is stub for stub in self._stubs)

    def _module(self, path: str, wanted: set[str], is_main: bool = False) -> ModuleType:
        if path not in self._modules:
            self._modules[path] = self._new_module(path, is_main)
        module = self._modules[path]
        if new := wanted - self._wanted.setdefault(path, set()):
            self._wanted[path] |= new
            needed = self._submission.program(path).needed_by(new)
            for statement in needed:
                self._mentioned |= statement.names.reads | statement.names.attributes
                self._called |= statement.later.calls - statement.later.touches
            self._run_all(needed, vars(module))
        return module

    def _run_all(self, statements: list[Statement], namespace: dict[str, Any]) -> None:
        """A notebook's cells may have been run in any order, so what came too early waits."""
        failed: dict[Statement, str] = {}
        for statement in statements:
            if statement not in self._ran:
                self._ran.add(statement)
                if failure := self._run(statement, namespace):
                    failed[statement] = failure
        for _ in range(_PASSES):
            for statement in [each for each, why in failed.items() if "\nNameError" in why]:
                is_replaced = statement.names.binds and statement.names.binds <= namespace.keys()
                if not is_replaced and not self._run(statement, namespace):
                    del failed[statement]
        self.notes += failed.values()

    def _new_module(self, path: str, is_main: bool) -> ModuleType:
        is_notebook = is_main and any(cell.number for cell in self._submission.files[path])
        module = ModuleType("__main__" if is_notebook else f"submission_{len(self._modules)}")
        module.__file__ = posixpath.basename(path)

        def import_for_module(
            name: str,
            globals: Any = None,
            locals: Any = None,
            fromlist: Sequence[str] | None = (),
            level: int = 0,
        ) -> Any:
            return self._import(path, "." * level + name, fromlist or ())

        extra = {"__import__": import_for_module, "display": print, "breakpoint": lambda: None}
        vars(module)["__builtins__"] = {**vars(builtins), **extra}
        sys.modules[module.__name__] = module  # dataclasses and pickle look it up
        return module

    def _import(self, importer: str, name: str, fromlist: Sequence[str]) -> Any:
        path = self._submission.locate(name, importer)
        if path is None:
            if any(name == module.__name__ for module in self._modules.values()):
                return sys.modules[name]  # pickle asks
            if self._submission.is_provided(name):
                if name.startswith("tqdm"):
                    _use_text_bars()
                return import_library(name, fromlist)
            raise ModuleNotFoundError(
                f"{name} is not installed on the grader. {self._submission.what_is_provided()} "
                f"If {name}.py is yours, hand it in too."
            )
        module = self._module(path, self._mentioned | set(fromlist))
        for child in fromlist:
            child_path = self._submission.locate(f"{name.removesuffix('.')}.{child}", importer)
            if child_path and child not in vars(module):
                setattr(module, child, self._module(child_path, self._mentioned))
        if fromlist or "." not in name:
            return module
        parent, _, child = name.rpartition(".")
        top = self._import(importer, parent, ())
        setattr(
            self._module(self._submission.locate(parent, importer) or parent, set()), child, module
        )
        return top

    def _run(self, statement: Statement, namespace: dict[str, Any]) -> str | None:
        """Why it failed, if it did."""
        binds = statement.names.binds
        graded = [name for name in self._submission.graded if name in binds or ANYTHING in binds]
        functions = {name: namespace[name] for name in graded if callable(namespace.get(name))}
        helpers = {n: namespace.get(n, getattr(builtins, n, None)) for n in binds & self._called}
        failure = statement.error or self._execute(statement, namespace)
        if failure:
            for name in binds:
                self.failures.setdefault(name, failure)
        for name, helper in helpers.items():
            # `sum = 0` is scratch work if the functions call sum().
            if callable(helper) and not callable(namespace.get(name)):
                namespace[name] = helper
        for name in graded:
            own = namespace.get(name)
            if statement.is_skeleton and callable(own):
                self._stubs.append(own)
            # Neither td0 = td0(...) nor an imported skeleton replaces the work.
            if name in functions and (not callable(own) or self._is_stub(own)):
                own = namespace[name] = functions[name]
            is_bound = name in binds or name in namespace
            if name in self._stand_ins and is_bound and not any(own is e for e in self._made):
                namespace[name] = self._stand_ins[name](own)
                self._made.append(namespace[name])
        return failure

    def _execute(self, statement: Statement, namespace: dict[str, Any]) -> str | None:
        if str(statement) in self._skip:
            return f"Skipped, because it did not finish: {statement}"
        if not statement.is_definition or statement.names.calls:
            self._before(str(statement))
        try:
            exec(statement.code, namespace)
        except SyntaxError as error:
            return f"Syntax error in {statement.place}, line {error.lineno}:\n{error.msg}"
        except BaseException as error:
            cause = describe(error, self._submission.lines, self.failures)
            return f"Skipped, because it failed: {statement}\n{cause}"
        return None


def _use_text_bars() -> None:
    """tqdm's notebook bar fails outside Jupyter."""
    bars = sys.modules["tqdm.notebook"] = importlib.import_module("tqdm.std")
    vars(sys.modules["tqdm"])["notebook"] = bars
    vars(bars).update(tqdm_notebook=bars.tqdm, tnrange=bars.trange)
