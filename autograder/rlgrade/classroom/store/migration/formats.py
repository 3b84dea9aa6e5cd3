"""Reading a class.json or an overrides.json of an earlier format version."""

from __future__ import annotations

from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import Any

# The settings that releases 0.1.0 and 0.2.0 used where staff chose none.
_OLD_DEFAULTS = {
    "seed": 0,
    "visibility": "after_published",
    "time_limit": 4.0,
    "deadline": 480.0,
    "memory_mb": 400,
    "points": {},
    "packages": {},
    "costs": {},
    "bonus": [],
}


def _record_from_version_1(record: dict[str, Any]) -> dict[str, Any]:
    """Migrates version 1, which had one export, no copies of work, and no digests of outputs."""
    roster = record["roster"]
    for key, submission in roster["submissions"].items():
        submission.update(
            exported_as=key, layout=roster["layout"], export=record["export"], authors=[]
        )
    for student in roster["students"].values():
        for key in student["submissions"]:
            author = {**student, "submissions": [], "notes": []}
            roster["submissions"][key]["authors"].append(author)
    settings = {**record.pop("options"), "late_penalty": record.pop("late_penalty", None)}
    settings["packages"] = dict.fromkeys(settings["packages"], "")  # their versions were not kept
    return {
        **record,
        "settings": {**_OLD_DEFAULTS, **settings},
        "homework_settings": _OLD_DEFAULTS,
        "written": None,
    }


def _record_from_version_2(record: dict[str, Any]) -> dict[str, Any]:
    """Migrates version 2, which had no edition or scores, and one digest in each result.

    That digest covers rlgrade's own source, so it says nothing to a later release. But a run that
    had finished had graded all of the record's work under the record's settings.
    """
    roster = record["roster"]
    submitters: dict[str, list[str]] = {key: [] for key in roster["submissions"]}
    for student in roster["students"].values():
        for key in student["submissions"]:
            submitters[key] += filter(None, [student["sid"], student["email"]])
    stamps = {}
    for key, submission in roster["submissions"].items():
        listed_at = submission.pop("listed_at", None)
        submission["listed_times"] = [listed_at] if listed_at else []
        # Release 0.2.0 graded again all the work that it could make a copy of.
        was_copied = submission.get("work") or submission.get("refusal")
        stamps[key] = {
            "edition": 1 if record["finished"] else 0,
            "graded_by": "rlgrade 0.2.0" if was_copied else "rlgrade 0.1.0",
            "work": submission.get("work", ""),
            "submitters": submitters[key],
        }
    edition = {
        "number": 1,
        "settings": record["settings"],
        "defaults": _OLD_DEFAULTS,
        "points": record["points"],
        "own_exercises": None,
    }
    return {
        **record,
        "edition": edition,
        "stamps": stamps,
        "published": None,
        # Until the next class run, which lists what it moves, the same upload must count.
        "prefers_gradable_work": False,
    }


def _from_version_3(stored: dict[str, Any]) -> dict[str, Any]:
    """Migrates either file from version 3. What version 4 adds, such as rubrics, starts empty."""
    return stored


# The step from each format version to the next.
RECORD_STEPS = [_record_from_version_1, _record_from_version_2, _from_version_3]


def _overrides_from_version_1(overrides: dict[str, Any]) -> dict[str, Any]:
    """Migrates version 1, which had only manual totals."""
    students = overrides.get("students", {})
    return {"students": {key: {"name": x.pop("name"), "total": x} for key, x in students.items()}}


def _overrides_from_version_2(overrides: dict[str, Any]) -> dict[str, Any]:
    """Migrates version 2, which kept only a digest of each earlier mark. They number the mark."""
    for student in overrides.get("students", {}).values():
        for mark in student.get("marks", {}).values():
            mark["number"] = len(mark.pop("replaced", [])) + 1
    return overrides


# The steps from each format version to the next.
OVERRIDES_STEPS = [_overrides_from_version_1, _overrides_from_version_2, _from_version_3]


def is_version_1_output(path: Path, outputs: Collection[str]) -> bool:
    """Whether a file may be one of the `outputs` as version 1 wrote it, which kept no digests."""
    if path.name == "grades.csv":
        return path.read_bytes().startswith("name,id,sid,email,score,status,".encode("utf-8-sig"))
    return path.name in outputs


def was_typed_without_offset(extension: datetime, class_due: datetime) -> bool:
    """Guesses it for an extension of version 2, which gave such a time the due date's offset."""
    return extension.utcoffset() == class_due.utcoffset()
