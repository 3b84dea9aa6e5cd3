"""Reading a class.json of an earlier format version."""

from __future__ import annotations

from typing import Any


def record_from_version_1(record: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had one export, no copies of the work, and no digests of its outputs."""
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
    return {**record, "settings": settings, "written": None}
