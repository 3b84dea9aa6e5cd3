"""The questions' texts, as the pages quote them."""

from __future__ import annotations

from contextlib import suppress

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
        x.name: QuotedQuestion(texts.get(x.name, ""), x.is_marked_by_hand, answers.get(x.name, ""))
        for x in assignment.exercises
        if x.is_quoted
    }
    return questions, code
