"""Choosing the file that holds the work, by what it defines."""

from __future__ import annotations

import ast
import posixpath

from rlgrade_kit.loading.names import ANYTHING
from rlgrade_kit.loading.statements import Statement
from rlgrade_kit.loading.submission import Submission
from rlgrade_kit.loading.upload import INSIDE, Refusal

# Notebooks import these for plots and checks; no graded function may need them.
_NOTEBOOK_PACKAGES = {"otter", "matplotlib", "IPython", "google"}
_LISTED = 5

# For each graded name, the file that its definition stands in.
Work = dict[str, str]


def choose(submission: Submission, assignment: str) -> tuple[str, list[str]]:
    """The path to grade, and what its author should be told."""
    expected = (f"{assignment}.py".lower(), f"{assignment}.ipynb".lower())

    def has_expected_name(path: str) -> bool:
        return posixpath.basename(path).lower() in expected

    paths = sorted(submission.files, key=lambda p: (not has_expected_name(p), len(p), p))
    works = {path: work for path in paths if (work := _work_in(submission, path, set()))}
    if not works:
        return _skeleton_among(submission, paths), []
    # A zip beside the work is an earlier export of it.
    outermost = min(path.count(INSIDE) for path in works)
    rivals = [path for path in works if path.count(INSIDE) == outermost]
    named = [path for path in rivals if has_expected_name(path)]
    for group in (rivals, named):
        for path in group:
            if all(_covers(submission, works[path], works[other]) for other in group):
                return path, _notes(submission, path, works)
    listed = " and ".join((named or rivals)[:_LISTED])
    raise Refusal(f"{listed} hold different work. Hand in only the one that is to be graded.")


def _work_in(submission: Submission, path: str, visiting: set[str]) -> Work:
    if path in visiting or path not in submission.files:
        return {}
    program = submission.program(path)
    work = {}
    for name in submission.graded:
        for statement in program.binders(ANYTHING) + program.binders(name):
            if statement.is_import:
                (module,) = statement.names.imports
                imported = _work_in(
                    submission, submission.locate(module, path) or "", visiting | {path}
                )
                if name in imported:
                    work[name] = imported[name]
                elif name in statement.names.binds and name not in statement.names.attributes:
                    work[name] = path  # imported under another name
            elif name in statement.names.binds and not statement.is_placeholder:
                work[name] = path
    return work


def _covers(submission: Submission, work: Work, other: Work) -> bool:
    """Whether all of the other file's work is in this one too."""
    return all(
        name in work
        and (
            work[name] == path
            or _code(submission, work[name], name) == _code(submission, path, name)
        )
        for name, path in other.items()
    )


def _code(submission: Submission, path: str, name: str) -> list[str]:
    """What decides the behaviour of a name, without comments, docstrings or layout."""
    code = []
    for statement in submission.program(path).needed_by([name]):
        node = statement.node
        if isinstance(node, ast.FunctionDef):
            body = node.body[1:] if ast.get_docstring(node) else node.body
            code += [node.name, *map(ast.dump, [*node.decorator_list, node.args, *body])]
        elif not statement.is_import:
            code.append(ast.dump(node) if node else str(statement))
    return code


def _skeleton_among(submission: Submission, paths: list[str]) -> str:
    for path in paths:
        if any(submission.program(path).binders(name) for name in submission.graded):
            return path
    raise Refusal(
        f"Nothing in {', '.join(paths[:_LISTED])} defines what this assignment asks for "
        f"({', '.join(submission.graded[:3])}, ...). Is it another assignment's file?"
    )


def _notes(submission: Submission, path: str, works: dict[str, Work]) -> list[str]:
    notes = []
    others = [other for other in works if not _covers(submission, works[path], works[other])]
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
    skipped = [each for each in program.statements if each not in needed and _acts(each)]
    if skipped:
        more = f"\n  and {len(skipped) - _LISTED} more" if len(skipped) > _LISTED else ""
        listed = "".join(f"\n  {each}" for each in skipped[:_LISTED])
        notes.append(f"Skipped, because no graded function needs it:{listed}{more}")
    return notes


def _acts(statement: Statement) -> bool:
    """Whether it is worth saying that a statement did not run; the hand-out's own are not."""
    names = statement.names
    is_ours = names.calls & {"grader", "studies"} or names.imports & {"otter", "google.colab"}
    acts = names.calls or isinstance(statement.node, (ast.Assert, ast.While, ast.For, ast.Raise))
    return bool(acts and not statement.is_definition and not is_ours)
