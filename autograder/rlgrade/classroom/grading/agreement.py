"""Whether a class run has the seed and settings that its export was graded with."""

from __future__ import annotations

from rlgrade.classroom.roster.students import ClassSubmission
from rlgrade.classroom.store.record import Record
from rlgrade.faults import SetupError
from rlgrade.judge.digest import graded_with
from rlgrade.rules import Rules

_OTHER = {"seed": "another seed", "settings": "other settings"}


def check_agreement(record: Record, rules: Rules, known: list[ClassSubmission]) -> None:
    """Raises SetupError if the rules differ from the export's, unless staff have chosen that.

    A difference that they chose, now or in an earlier run, only gets a notice.
    """
    exported = list(record.roster.submissions.values())
    is_given = {"seed": "seed" in rules.given, "settings": bool(rules.files)}
    forgotten = {}
    for what, ours in graded_with(record.settings).items():
        theirs = [d for each in exported if (d := each.graded_with.get(what, ours)) != ours]
        if not is_given[what] and set(theirs) - {each.graded_with.get(what) for each in known}:
            forgotten[what] = _OTHER[what]
        elif theirs:
            record.roster.notices.append(
                f"Gradescope graded {len(theirs)} submission(s) with {_OTHER[what]}, so scores may "
                "differ from those that students saw."
            )
    # The digests do not cover the late penalty, which shows where it was applied.
    late = [each for each in exported if each.days_late and (each.graded_with or not rules.given)]
    is_settled = (
        record.settings.late_penalty or rules.files or any(each.days_late for each in known)
    )
    if late and not is_settled:
        forgotten.setdefault("settings", "a late penalty")
    if forgotten:
        raise SetupError(
            f"Gradescope graded this export with {' and '.join(forgotten.values())}, so scores "
            f"would move. Give the {record.title}-gradescope.zip that you uploaded as ASSIGNMENT, "
            f"or add {' and '.join(f'--{what}' for what in forgotten)}. To regrade with other "
            "values, give those; an empty settings file means the defaults."
        )
