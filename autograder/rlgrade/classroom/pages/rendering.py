"""What the report, the marking pages and the feedback share."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from rlgrade.classroom.cells import shown
from rlgrade.classroom.pages.questions import gist_of
from rlgrade.classroom.pages.typesetting import typeset, typeset_question
from rlgrade.classroom.scores.lateness import in_words
from rlgrade.classroom.scores.row import Row
from rlgrade.classroom.store.folder import OutFolder
from rlgrade.judge.losses import losses_in
from rlgrade.judge.results import Results, printable


def results_for(row: Row, out: OutFolder) -> Results | None:
    """The stored result of the submission that counts for a student, if there is one."""
    submission = row.outcome.submission
    return out.result(submission) if submission and submission.parts else None


def opening_of(results: Results) -> str:
    """What the grader said of the upload as a whole, but for what held only until publication.

    A notice for staff is left out too: it lists the ids of a whole group.
    """
    notices = tuple(filter(None, (test.extra_data.get("staff_notice") for test in results.tests)))
    provisional = results.extra_data.get("provisional", [])
    lines = results.output.split("\n")
    return "\n".join(x for x in lines if x not in provisional and not x.startswith(notices))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("rlgrade.classroom.pages"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(number=shown, printable=printable, time=in_words, opening=opening_of)
    environment.filters.update(typeset=typeset, typeset_question=typeset_question, gist=gist_of)
    environment.globals.update(losses_in=losses_in)
    return environment


def write_page(template: str, path: Path, **values: Any) -> None:
    """Renders a template into a file piece by piece, so that a page need not fit in memory."""
    path.parent.mkdir(exist_ok=True)
    _environment().get_template(f"{template}.html.j2").stream(values).dump(str(path), "utf-8")
