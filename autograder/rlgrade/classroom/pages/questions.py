"""The questions' texts, as the pages quote them."""

from __future__ import annotations

import re
from contextlib import suppress

from rlgrade.build.equations import for_script
from rlgrade.build.master import Master
from rlgrade.classroom.store.record import QuotedQuestion
from rlgrade.exercise.assignment import Assignment
from rlgrade.faults import SetupError
from rlgrade.settings import Settings


def quoted_from_master(
    assignment: Assignment, settings: Settings
) -> tuple[dict[str, QuotedQuestion], str]:
    """The questions, and the code that students were given. Without a master they are empty."""
    texts, answers, code = {}, {}, ""
    with suppress(SetupError):
        master = Master(assignment, settings)
        texts, answers, code = master.questions, master.model_answers, master.handed_out_code
    questions = {
        x.name: QuotedQuestion(
            _unmarked(texts.get(x.name, "")), x.is_marked_by_hand, answers.get(x.name, "")
        )
        for x in assignment.exercises
        if x.is_quoted
    }
    return questions, code


def _unmarked(markdown: str) -> str:
    """Markdown as plain text: without LaTeX, or the signs for headings, options and bold type."""
    text = re.sub(r"(?m)^#+ +(.*)\n+|^- \*\*(\w)\*\* ", r"\1\2: ", for_script(markdown))
    return re.sub(r"\*\*(\S.*?)\*\*", r"\1", text)
