"""Choosing the file that holds the work, by what it defines."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Callable
from functools import cache, partial

from rlgrade_kit.loading.names import ANYTHING
from rlgrade_kit.loading.statements import Statement
from rlgrade_kit.loading.submission import Submission
from rlgrade_kit.loading.upload import INSIDE, Refusal

# Notebooks import these for plots and checks; no graded function may need them.
_NOTEBOOK_PACKAGES = {"otter", "matplotlib", "IPython", "google"}
# These work in the self-check, and not in a confined worker.
_NEEDS_FREEDOM = {"multiprocessing", "subprocess", "socket"}
_LISTED = 5

# For each graded name, the file that its definition stands in.
Work = dict[str, str]


def choose(submission: Submission, assignment: str) -> tuple[str, list[str]]:
    """The path to grade, and what its author should be told."""
    expected = (f"{assignment}.py".lower(), f"{assignment}.ipynb".lower())

    def has_expected_name(path: str) -> bool:
        return posixpath.basename(path).lower() in expected

    paths = sorted(submission.files, key=lambda p: (not has_expected_name(p), len(p), p))
    found: dict[str, Work] = {}
    works = {path: work for path in paths if (work := _work_in(submission, path, found))}
    if not works:
        return _skeleton_among(submission, paths), []
    code = cache(partial(_code, submission))

    def covers(path: str, other: str) -> bool:
        """Whether all of the other file's work is in this one too."""
        return all(
            name in works[path]
            and (works[path][name] == home or code(works[path][name], name) == code(home, name))
            for name, home in works[other].items()
        )

    def fullest(group: list[str]) -> str:
        return max(group, key=lambda p: (len(works[p]), list(works[p].values()).count(p)))

    rivals = list(works)
    main = fullest(rivals)
    helpers = _imported_by(submission, main)
    preferences: list[Callable[[str], bool]] = [
        # Elsewhere a graded name may be a mere variable.
        lambda p: len(works[p]) == len(works[main]) or _defines_a_function(submission, works[p]),
        # A zip beside the work is an earlier export of it.
        lambda p: p.count(INSIDE) == min(each.count(INSIDE) for each in rivals),
        has_expected_name,
        # The others are an editor's backups, or notes.
        lambda p: p.lower().endswith((".py", ".ipynb")),
        lambda p: p not in helpers or len(works[p]) == len(works[main]),
        lambda p: True,
    ]
    for is_preferred in preferences:
        path = fullest(rivals)
        if all(covers(path, other) for other in rivals):
            return path, _notes(submission, path, [p for p in works if not covers(path, p)])
        rivals = list(filter(is_preferred, rivals)) or rivals
    listed = " and ".join(rivals[:_LISTED])
    raise Refusal(f"{listed} hold different work. Hand in only the one that is to be graded.")


def _work_in(submission: Submission, path: str, found: dict[str, Work]) -> Work:
    if path in found or path not in submission.files:
        return found.get(path, {})
    work = found[path] = {}
    program = submission.program(path)
    for name in submission.graded:
        for statement in program.binders(ANYTHING) + program.binders(name):
            if statement.is_import:
                (module,) = statement.names.imports
                imported = _work_in(submission, submission.locate(module, path) or "", found)
                if name in statement.names.binds and name not in statement.names.attributes:
                    work[name] = path  # imported under another name
                elif name in imported:
                    work[name] = imported[name]
            elif name in statement.names.binds and not statement.is_placeholder:
                work[name] = path
            elif ANYTHING in statement.names.binds and name in statement.names.reads:
                work.setdefault(name, path)  # made by exec or through globals()
    return work


def _imported_by(submission: Submission, path: str) -> set[str | None]:
    modules = {module for each in submission.statements(path) for module in each.names.imports}
    return {submission.locate(module, path) for module in modules}


def _defines_a_function(submission: Submission, work: Work) -> bool:
    return any(
        statement.names.later or statement.error or statement.is_import
        for name, path in work.items()
        for statement in submission.program(path).binders(name)
    )


def _code(submission: Submission, path: str, name: str) -> int:
    """A digest of what decides a name's behaviour, without comments, docstrings or layout."""
    code: list[object] = []
    for statement in submission.program(path).needed_by([name]):
        node = statement.node
        if isinstance(node, ast.FunctionDef):
            body = node.body[1:] if ast.get_docstring(node, clean=False) else node.body
            code += [node.name, *map(_outline, [*node.decorator_list, node.args, *body])]
        elif not statement.is_import:
            code.append(_outline(node) if node else statement.lines[statement.line - 1])
    return hash(tuple(code))


def _outline(tree: ast.AST) -> str:
    """As telling as `ast.dump`, which fails on a long sum because it recurses."""

    def brief(value: object) -> object:
        if isinstance(value, list):
            return list(map(brief, value))
        return type(value).__name__ if isinstance(value, ast.AST) else value

    return repr(
        [
            (brief(node), [brief(value) for _, value in ast.iter_fields(node)])
            for node in ast.walk(tree)
        ]
    )


def _skeleton_among(submission: Submission, paths: list[str]) -> str:
    for path in paths:
        if any(submission.program(path).binders(name) for name in submission.graded):
            return path
    raise Refusal(
        f"Nothing in {', '.join(paths[:_LISTED])} defines what this assignment asks for "
        f"({', '.join(submission.graded[:3])}, ...). Is it another assignment's file?"
    )


def _notes(submission: Submission, path: str, others: list[str]) -> list[str]:
    notes = []
    if others:
        notes.append(f"Took {path}, and not the different work in {', '.join(others[:_LISTED])}.")
    program = submission.program(path)
    needed = set(program.needed_by(submission.graded))
    notes += [each.error for each in program.statements if each.error and each not in needed][
        :_LISTED
    ]
    foreign = {
        module.partition(".")[0]
        for statement in program.statements
        for module in statement.names.imports
        if not submission.is_provided(module)
        and not submission.locate(module, path)
        and (statement in needed or module.partition(".")[0] not in _NOTEBOOK_PACKAGES)
    }
    if foreign:
        notes.append(
            f"Warning: the grader does not have {', '.join(sorted(foreign))}; a function that "
            f"uses it fails. {submission.what_is_provided()}"
        )
    used = {module.partition(".")[0] for each in needed for module in each.names.imports}
    if forbidden := sorted(used & _NEEDS_FREEDOM):
        notes.append(
            f"Warning: {', '.join(forbidden)} will fail on the grader, where code cannot start "
            "processes or use the network."
        )
    skipped = list(
        dict.fromkeys(str(s) for s in program.statements if s not in needed and _acts(s))
    )
    if skipped:
        more = f"\n  and {len(skipped) - _LISTED} more" if len(skipped) > _LISTED else ""
        listed = "".join(f"\n  {each}" for each in skipped[:_LISTED])
        notes.append(f"Skipped, because no graded function needs it:{listed}{more}")
    return notes


def _acts(statement: Statement) -> bool:
    """Whether it is worth saying that a statement did not run; the hand-out's own are not."""
    names = statement.names
    is_ours = (names.calls | names.binds) & {"grader", "studies"} or "google.colab" in names.imports
    acts = names.calls or isinstance(statement.node, (ast.Assert, ast.While, ast.For, ast.Raise))
    return bool(acts and not statement.is_definition and not is_ours)
