"""The questions' texts, as the pages quote them."""

from __future__ import annotations

import re
from contextlib import suppress

from rlgrade.build.equations import for_script
from rlgrade.build.master import Master
from rlgrade.classroom.store.record import QuotedQuestion
from rlgrade.exercise.assignment import Assignment
from rlgrade.exercise.figures import around_figures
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
        x.name: QuotedQuestion(texts.get(x.name, ""), x.is_marked_by_hand, answers.get(x.name, ""))
        for x in assignment.exercises
        if x.is_quoted
    }
    return questions, code


def gist_of(question: str) -> str:
    """A question's heading and first paragraph, as plain text for a line of the report."""
    words = re.sub(r"\A#+ +(.*)\n+", r"\1: ", around_figures(question)[0][0])
    return for_script(words.split("\n\n")[0]).replace("**", "")
