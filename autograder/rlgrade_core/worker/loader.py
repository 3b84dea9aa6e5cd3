"""Running one reading of a graded name: its statements, and those of the modules it imports."""

from __future__ import annotations

import ast
import builtins
import contextlib
import gc
import importlib
import posixpath
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from types import ModuleType, SimpleNamespace
from typing import Any

from rlgrade_core.line_budget import LineBudget, OutOfLines
from rlgrade_core.portability.imports import import_library
from rlgrade_core.replies import Fault
from rlgrade_core.upload.names import ANYTHING
from rlgrade_core.upload.reading import Reading
from rlgrade_core.upload.readings import could_change, has_state, selection_of
from rlgrade_core.upload.statements import Failure, Statement
from rlgrade_core.upload.submission import Submission
from rlgrade_core.worker.display import Absent, Inert
from rlgrade_core.worker.tracebacks import describe

# A statement that runs more of the student's lines than this waits for a patient reading.
QUICK_LINES = 10_000
# How often statements are tried that stand above what they use, and a file is begun afresh.
_PASSES = 4
_IPYTHON_BUILTINS = {"display": print, "get_ipython": Inert(), "breakpoint": Inert()}


class NotLoaded(Exception):
    """The graded name has no value; `fault` says why."""

    def __init__(self, kind: str, text: str, is_syntax_error: bool = False) -> None:
        super().__init__(text)
        self.fault = Fault(kind, text, SyntaxError.__name__ if is_syntax_error else None)


class Loader:
    """Fresh namespaces for one graded name.

    `before` is told of each statement that could hang or crash, and those in `skip` are not run.
    `stand_ins` replace graded functions: each is given the student's own version, or None.
    """

    def __init__(
        self,
        submission: Submission,
        reading: Reading,
        skip: Collection[str],
        before: Callable[[str], None],
        stand_ins: Mapping[str, Callable[[Any], Any]],
    ) -> None:
        self._submission = submission
        self._reading = reading
        self._skip = skip
        self._before = before
        self._stand_ins = stand_ins
        self._modules: dict[str, ModuleType] = {}
        # The names that the statements so far read, and by file those that have been loaded.
        self._mentioned: set[str] = set()
        self._wanted: dict[str, set[str]] = {}
        self._stand_ins_made: list[Any] = []
        # Each statement that was tried, and why it failed, if it did.
        self._tried: dict[Statement, Failure | None] = {}
        # Those that are left out of the next pass, so that no trace of them remains.
        self._dropped: dict[Statement, Failure] = {}
        # The namespace that each statement was run in.
        self.homes: dict[Statement, dict[str, Any]] = {}
        # By name, why the statement that should have bound it failed.
        self.failures: dict[str, str] = {}
        self.notes: list[str] = []
        self.could_wait = False

    @property
    def graded_names_used(self) -> list[str]:
        return [name for name in self._submission.graded if name in self._mentioned]

    @property
    def namespaces(self) -> list[dict[str, Any]]:
        """The globals of each of the student's modules. Those of the graded name come first."""
        return list(map(vars, self._modules.values()))

    @property
    def has_had_effects(self) -> bool:
        """Whether something outside its namespaces may have changed."""
        return any(each.has_effects and not each.binds_plainly for each in self._tried)

    def load(self, name: str) -> Any:
        """The value of a graded name under this reading. Raises NotLoaded."""
        path = self._reading.path
        if self._reading.definition < 0:
            raise self._unwritten(name)
        definition = self._submission.program(path).statements[self._reading.definition]
        if definition.error:
            raise NotLoaded("unloadable", str(definition.error), is_syntax_error=True)
        selection = selection_of(self._submission, self._reading, name)
        for attempt in range(_PASSES):
            if attempt:
                self.discard()
                gc.collect()
            n_dropped = len(self._dropped)
            self._mentioned.add(name)  # a star import may supply it
            self._wanted[path] = {name}.union(*(each.names.reads for each in selection.needed))
            namespace = vars(self._run_in(path, selection.statements, is_main=True))
            if len(self._dropped) == n_dropped:
                break
        reported = list(selection.needed)
        if self._reading.is_typed:  # a loop that fails half-way may leave a value that looks sound
            reported += could_change(self._submission, path, selection.needed)
        failures = (self._tried.get(each) for each in reported if not each.is_import)
        self.notes = [each.summary for each in failures if each]
        self.could_wait = bool(self._dropped) and has_state(self._submission, selection, path)
        # A function may import a module when it is called; by then nobody is listening.
        self._before, self._reading = lambda _: None, self._reading._replace(is_patient=True)
        failure = self._tried.get(definition)
        # A block that fails further down has made its functions all the same.
        is_made = not failure or (definition.names.has_definition and not definition.is_definition)
        if name not in namespace or not is_made:
            failure = failure or Failure(f"{path} does not define {name}.")
            raise NotLoaded("unloadable", str(failure), failure.is_syntax_error)
        return namespace[name]

    def discard(self) -> None:
        """Give back the memory that its statements took."""
        for module in self._modules.values():
            vars(module).clear()
        self._modules, self._tried, self._wanted, self.homes = {}, {}, {}, {}

    def _unwritten(self, name: str) -> NotLoaded:
        """Why a name has no definition: it is still a stub, or it is missing, perhaps misspelt."""
        import difflib

        program = self._submission.program(self._reading.path)
        if stubs := [each for each in program.binders(name) if each.is_placeholder]:
            node = stubs[-1].node
            raises = isinstance(node, ast.FunctionDef) and isinstance(node.body[-1], ast.Raise)
            if stubs[-1].is_definition and not raises:
                return NotLoaded("unwritten", "Not written yet: it returns None.")
            return NotLoaded("unwritten", "Not written yet.")
        defined = {each for statement in program.statements for each in statement.names.binds}
        others = {each.lower(): each for each in defined - set(self._submission.graded)}
        near = difflib.get_close_matches(name.lower(), others, 1, 0.7)
        hint = f" Did you mean to give {others[near[0]]} that name?" if near else ""
        return NotLoaded("missing", f"{self._reading.path} does not define {name}.{hint}")

    def _own_module(self, path: str, wanted: Collection[str]) -> ModuleType:
        """One of the student's modules, with as much of it run as is needed so far."""
        program = self._submission.program(path)
        if self._reading.runs_all and path != self._reading.path:
            return self._run_in(path, [e for e in program.statements if not e.is_handouts])
        new = {*self._mentioned, *wanted} - self._wanted.setdefault(path, set())
        self._wanted[path] |= new
        return self._run_in(path, program.needed_by(new) if new else [])

    def _run_in(self, path: str, statements: list[Statement], is_main: bool = False) -> ModuleType:
        """Run these statements in a file's module, unless they have been tried before.

        A notebook's cells may have been run in any order, so one that came too early is repeated.
        """
        if path not in self._modules:
            self._modules[path] = self._new_module(path, is_main)
        namespace = vars(self._modules[path])
        new = [each for each in statements if each not in self._tried]
        for statement in new:
            self._tried[statement], self.homes[statement] = None, namespace
            self._mentioned |= statement.names.reads | statement.names.attributes
        for statement in new:
            self._run(statement, namespace)
        for _ in range(_PASSES):
            for statement in new:
                failure = self._tried[statement]
                if failure and failure.came_too_early and not self._is_replaced(statement):
                    self._run(statement, namespace)
        return self._modules[path]

    def _is_replaced(self, statement: Statement) -> bool:
        """Whether other statements have bound all of its names, none of which is graded."""
        binds = statement.names.binds
        is_graded = not binds.isdisjoint(self._submission.graded)
        return bool(binds) and binds <= self.homes[statement].keys() and not is_graded

    def _new_module(self, path: str, is_main: bool) -> ModuleType:
        """An empty module for a file, whose imports go through this loader."""
        is_notebook = any(cell.number for cell in self._submission.files.get(path, []))
        is_script = is_main and (is_notebook or self._reading.runs_all)
        module = ModuleType("__main__" if is_script else f"submission_{len(self._modules)}")
        module.__file__ = posixpath.basename(path)

        def import_for_module(
            name: str,
            globals: Any = None,
            locals: Any = None,
            fromlist: Sequence[str] | None = (),
            level: int = 0,
        ) -> Any:
            return self._import(path, "." * level + name, fromlist or ())

        extra = {"__import__": import_for_module, **_IPYTHON_BUILTINS}
        vars(module)["__builtins__"] = {**vars(builtins), **extra}
        sys.modules[module.__name__] = module  # dataclasses and pickle look it up
        return module

    def _import(self, importer: str, name: str, fromlist: Sequence[str]) -> Any:
        """As `__import__` in the file `importer`. The student's own files are found too."""
        path = self._submission.locate(name, importer)
        if path is None:
            return self._import_package(importer, name, fromlist)
        if ANYTHING in fromlist and path not in self._modules:
            # `%run` is read as a star import, and with -i it shares the notebook's names.
            shared = {n: x for n, x in vars(self._modules[importer]).items() if n[:2] != "__"}
            self._modules[path] = self._new_module(path, is_main=False)
            vars(self._modules[path]).update(shared)
        module = self._own_module(path, fromlist)
        if ANYTHING in fromlist and "__all__" not in vars(module):
            # `%run` brings private names too.
            return SimpleNamespace(
                **vars(module), __all__=[n for n in vars(module) if n[:2] != "__"]
            )
        for child in fromlist:
            child_path = self._submission.locate(f"{name.removesuffix('.')}.{child}", importer)
            if child_path and child not in vars(module):
                setattr(module, child, self._own_module(child_path, ()))
        if fromlist or "." not in name:
            return module
        parent, _, child = name.rpartition(".")
        top = self._import(importer, parent, ())
        setattr(
            self._own_module(self._submission.locate(parent, importer) or parent, ()), child, module
        )
        return top

    def _import_package(self, importer: str, name: str, fromlist: Sequence[str]) -> Any:
        """As `__import__`, for a name that is none of the student's files."""
        if any(name == module.__name__ for module in self._modules.values()):
            return sys.modules[name]  # pickle asks
        if name == "importlib":  # its own import_module would not find the student's files

            def import_module(wanted: str, package: str | None = None) -> Any:
                return self._import(importer, wanted, ["__name__"])

            module = ModuleType(name)
            vars(module).update(vars(importlib), import_module=import_module, reload=lambda m: m)
            vars(module)["__getattr__"] = vars(importlib).get
            return module
        if self._submission.is_provided(name):
            return import_library(name, fromlist)
        error = ModuleNotFoundError(
            f"{name} is not installed on the grader. {self._submission.what_is_provided()} "
            f"If {name}.py is yours, hand it in too."
        )
        if self._reading.is_typed:
            return Inert()
        if self._reading.is_lenient:
            return Absent(error)
        raise error

    def _run(self, statement: Statement, namespace: dict[str, Any]) -> None:
        """Try a statement, record how it went, and put the stand-ins in place of what it bound."""
        binds = statement.names.binds
        failure = statement.error or self._dropped.get(statement)
        failure = self._tried[statement] = failure or self._execute(statement, namespace)
        if failure:
            self.failures.update(dict.fromkeys(binds, str(failure)))
        for name, stand_in in self._stand_ins.items():
            own = namespace.get(name)
            is_stand_in = any(own is each for each in self._stand_ins_made)
            if (name in binds or name in namespace) and not is_stand_in:
                namespace[name] = stand_in(own)
                self._stand_ins_made.append(namespace[name])

    def _execute(self, statement: Statement, namespace: dict[str, Any]) -> Failure | None:
        """Run a statement within its budget of lines, and return why it failed, if it did."""
        if str(statement) in self._skip:
            return Failure(f"Skipped, because it did not finish: {statement}")
        if statement.has_effects or statement.is_import:
            self._before(str(statement))
        is_hurried = statement.has_effects and not self._reading.is_patient
        try:
            budget = LineBudget(self._submission.lines, QUICK_LINES)
            with budget if is_hurried else contextlib.nullcontext():
                statement.run(namespace)
        except SyntaxError as error:
            return statement.syntax_error(error.msg, error.lineno)
        except OutOfLines:
            self._dropped[statement] = Failure(f"Skipped, because it takes long: {statement}")
            return self._dropped[statement]
        except BaseException as error:
            failure = Failure(
                f"Skipped, because it failed ({type(error).__name__}): {statement}",
                describe(error, self._submission.lines, self.failures),
                came_too_early=type(error) is NameError,
            )
            if isinstance(error, MemoryError) or (is_hurried and not isinstance(error, NameError)):
                self._dropped[statement] = failure
            return failure
        return None
