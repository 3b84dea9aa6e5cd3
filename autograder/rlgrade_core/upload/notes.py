"""What a file's author is told about its clutter and its imports, in a few lines."""

from __future__ import annotations

import ast
import posixpath
import sys
from collections.abc import Collection

from rlgrade_core.upload.reading import FileNotes, summed_up
from rlgrade_core.upload.submission import Submission

# Notebooks import these for their checks, their drive, and the code under "To try it".
_NOTEBOOK_PACKAGES = {"otter", "google", "adapters"}
# These work in the self-check, and not in a confined worker.
_NEEDS_FREEDOM = {"multiprocessing", "subprocess", "socket"}


def notes_on(submission: Submission, path: str, given_imports: Collection[str] = ()) -> FileNotes:
    """A file's syntax errors, warnings about its imports, and what in it is skipped.

    The `given_imports` came with the hand-out, so its author is not warned of them.
    """
    program = submission.program(path)
    needed = set(program.needed_by(submission.graded))
    others = [each for each in program.statements if each not in needed and not each.is_handouts]
    # Only a definition's syntax error is told with the exercise itself.
    errors = [each.error for each in others if each.error]
    told = summed_up([f"{each.summary}: {each.cause}" for each in errors], "syntax errors")
    notes = FileNotes(told, [], [])
    foreign = {
        package
        for statement in program.statements
        for package in submission.foreign_imports(statement, path)
        if (statement in needed or package not in _NOTEBOOK_PACKAGES)
        and package not in given_imports
        and not isinstance(statement.node, ast.Try)  # its author has a way to do without
    }
    if foreign:
        notes.warnings.append(
            f"Warning: the grader does not have {', '.join(sorted(foreign)[:20])}; a function that "
            f"uses it fails. {submission.what_is_provided()}"
        )
    used = {module.partition(".")[0] for each in needed for module in each.names.imports}
    if forbidden := sorted(used & _NEEDS_FREEDOM):
        notes.warnings.append(
            f"Warning: {', '.join(forbidden)} will fail on the grader, where code cannot start "
            "processes or use the network."
        )
    for module in sorted(used & sys.stdlib_module_names):
        if own := submission.locate(module, path):
            notes.warnings.append(
                f"Warning: your own {posixpath.basename(own)} hides Python's module {module}. "
                "Give it another name."
            )
    skipped = [str(each) for each in others if each.has_effects and not each.is_definition]
    if skipped:
        listed = "".join(f"\n  {each}" for each in summed_up(skipped, "statements"))
        notes.skipped.append(f"Skipped, because no exercise needs it:{listed}")
    return notes
