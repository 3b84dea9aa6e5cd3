"""Running the statements that a graded name needs, in the file and in the modules it imports."""

from __future__ import annotations

import builtins
import difflib
import posixpath
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any

from rlgrade_kit.loading.statements import Statement
from rlgrade_kit.loading.submission import Submission
from rlgrade_kit.running.replies import Fault
from rlgrade_kit.running.tracebacks import describe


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
        self._made: list[Any] = []
        self.failures: dict[str, str] = {}
        self.notes: list[str] = []

    @property
    def graded_names_used(self) -> list[str]:
        return [name for name in self._submission.graded if name in self._mentioned]

    def load(self, path: str, name: str) -> Any:
        program = self._submission.program(path)
        binders = program.binders(name)
        module = self._module(path, [name], is_main=True)
        if binders and binders[-1].is_placeholder and not self._is_imported(module, name):
            raise NotLoaded("unwritten", "Not written yet.")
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

    def _module(self, path: str, wanted: Iterable[str], is_main: bool = False) -> ModuleType:
        if path not in self._modules:
            self._modules[path] = self._new_module(path, is_main)
        module = self._modules[path]
        if path in self._submission.files:
            needed = self._submission.program(path).needed_by(wanted)
            for statement in needed:
                self._mentioned |= statement.names.reads | statement.names.attributes
            for statement in needed:
                if statement not in self._ran:
                    self._ran.add(statement)
                    self._run(statement, vars(module))
        return module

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
            if self._submission.is_provided(name):
                return builtins.__import__(name, fromlist=fromlist)
            raise ModuleNotFoundError(
                f"{name} is not installed on the grader. {self._submission.what_is_provided()}"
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
            self._module(self._submission.locate(parent, importer) or parent, ()), child, module
        )
        return top

    def _run(self, statement: Statement, namespace: dict[str, Any]) -> None:
        graded = statement.names.binds.intersection(self._submission.graded)
        functions = {name: namespace[name] for name in graded if callable(namespace.get(name))}
        failure = statement.error or self._execute(statement, namespace)
        if failure:
            self.notes.append(failure)
            for name in statement.names.binds:
                self.failures.setdefault(name, failure)
        for name in graded:
            if name in functions and not callable(namespace.get(name)):
                namespace[name] = functions[name]  # td0 = td0(...) is scratch work
            own = namespace.get(name)
            if name in self._stand_ins and not any(own is each for each in self._made):
                namespace[name] = self._stand_ins[name](own)
                self._made.append(namespace[name])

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
