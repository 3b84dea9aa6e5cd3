"""Running one student's work again, to show the hidden cases that it fails."""

from __future__ import annotations

import textwrap
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from pathlib import Path

from rlgrade.classroom.cells import shown
from rlgrade.classroom.examiner import Examiner
from rlgrade.classroom.fingerprint import result_fingerprint, tests_fingerprint
from rlgrade.classroom.kept_work import kept_upload
from rlgrade.classroom.record import OutFolder
from rlgrade.classroom.roster import Submission, submitters_of
from rlgrade.classroom.standings import standings_of
from rlgrade.classroom.storage import open_storage
from rlgrade.faults import SetupError
from rlgrade.exercise.assignment import Entry
from rlgrade.diagnosis.examples import example_of
from rlgrade.judge.grader import Grader
from rlgrade.grading.marker import FunctionMarker
from rlgrade.judge.results import printable
from rlgrade.interfaces.function import Failure, Sheet
from rlgrade_kit._runtime.values.answers import flatten
from rlgrade_kit._runtime.checking.feedback import counterexample
from rlgrade_kit._runtime.loading.upload import Refusal

_SHORT_ANSWER = 12


def replay(
    out: OutFolder,
    who: str,
    function: str | None,
    export: Path | None,
    every_case: bool,
    unconfined: bool,
) -> Iterator[str]:
    """Paragraphs to print. No grade changes."""
    record = out.finished_record()
    student = record.find(who)
    if function and function not in record.points:
        raise SetupError(f"{record.title} has no {function}. It has {', '.join(record.points)}.")
    row = next(row for row in standings_of(record, out).rows if row.student is student)
    submission = row.outcome.submission
    if not submission or not submission.parts:
        raise SetupError(f"The export holds no work of {student.name}.")
    submitters = submitters_of(record.roster.authors()[submission.key])
    yield printable(
        f"{student.name} ({student.key}), {submission.key}, seed {record.options.seed}. "
        f"Score in grades.csv: {shown(row.score) or 'none'}."
    )
    secrets = [*record.secrets, *filter(None, [export])]
    examiner = Examiner(record.assignment, record.options, out, "", unconfined, secrets)
    try:
        with out.held(), examiner, _upload(submission, out, export) as upload:
            grader, stored = examiner.grader, out.result(submission)
            skip = [out.path, *secrets]
            tests = tests_fingerprint(grader.assignment, record.options, skip)
            then = stored and stored.extra_data.get("fingerprint")
            if then and then != result_fingerprint(tests, upload, submitters):
                yield "Warning: the submission or the tests have changed since the class run."
            yield from _rerun(grader, upload, submitters, function, every_case)
    except Refusal as refusal:
        yield printable(f"Not graded. {refusal}")


def _upload(
    submission: Submission, out: OutFolder, export: Path | None
) -> AbstractContextManager[Path]:
    if not (export or submission.is_only_in_export):
        return kept_upload(submission, out)
    export = export or Path(submission.export)
    storage = open_storage(export) if export.exists() else None
    if not (storage and all(map(storage.holds, submission.parts.values()))):
        raise SetupError(
            f"{printable(submission.exported_as)} is no longer in {export}. Say where its export "
            "is with --export."
        )
    return storage.upload(submission.parts, out.scratch)


def _rerun(
    grader: Grader, upload: Path, submitters: list[str], function: str | None, every_case: bool
) -> Iterator[str]:
    """Every function is run, as what one is given depends on how the earlier ones did."""
    deadline = time.monotonic() + grader.options.deadline
    points = grader.assignment.points(grader.options)
    sheets: dict[str, Sheet] = {}
    with closing(grader.runner(upload)) as runner:
        runner.choose(grader.assignment.name)
        if isinstance(grader.marker, FunctionMarker):
            sheets = {each.suite.name: each for each in grader.marker.sheets(runner, deadline)}
            entries = [e for name, each in sheets.items() for e in each.entries(points[name])]
        else:
            entries = grader.marker.mark(runner, deadline, submitters).entries
    for name in [function] if function else points:
        own = [entry for entry in entries if entry.function == name]
        score = f"{name}: {shown(sum(entry.score for entry in own))} / {shown(points[name])}"
        if all(entry.passed for entry in own):
            yield f"{score}. No case fails."
        else:
            yield score
            yield from _cases(sheets[name], every_case) if sheets else _feedback(own)


def _feedback(entries: list[Entry]) -> list[str]:
    return [_indented(entry.text) for entry in entries if not entry.passed]


def _cases(sheet: Sheet, every_case: bool) -> Iterator[str]:
    failures = [
        (f"hidden case of '{group.name}'", failure)
        for group, failed in zip(sheet.suite.exercise.groups, sheet.hidden_failures)
        for failure in failed
    ]
    failures += [("hidden twin of a public case", each) for each in sheet.twins.failures]
    if not failures:
        why = "No hidden case fails" if sheet.hidden.trials else "No hidden case was run"
        yield _indented(f"{why}. The public cases give:\n{sheet.feedback}")
        return
    if not every_case:
        # A hang ends the worker, and the later cases only inherit its fault.
        first = next((f for f in failures if sheet.was_fatal and f[1][1].fault), None)
        yield f"  Failing hidden cases: {len(failures)}. Here is one; --all shows them all."
        failures = [first or min(failures, key=lambda each: each[1][0].bulk)]
    if helpers := sheet.hidden.helped_by:
        yield f"  It ran with a right {' and '.join(helpers)} in place of the student's."
    for title, failure in failures:
        yield f"  A {title}:\n{_in_full(sheet, failure)}"


def _in_full(sheet: Sheet, failure: Failure) -> str:
    trial, seen = failure
    example = example_of(sheet.suite, trial, in_full=True)
    verdict = counterexample(example._replace(setting=""), seen)
    lines = [textwrap.indent(example.setting, "    "), _indented(verdict)]
    if seen.answers and trial.case.call.repeats == 1:
        expected, actual = trial.case.laws[0].outcomes[0], seen.answers[0][0]
        # Feedback shows only a part of a long answer.
        if any(len(flatten(part)) > _SHORT_ANSWER for part in expected):
            lines.append("    In full:")
            for output, right, given in zip(trial.case.outputs, expected, actual):
                lines += [
                    f"      expected {output.name} = {right}",
                    f"      yours    {output.name} = {given}",
                ]
    return "\n".join(lines)


def _indented(text: str) -> str:
    return textwrap.indent(printable(text), "    ")
