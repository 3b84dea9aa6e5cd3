"""Reading an overrides.json of an earlier format version."""

from __future__ import annotations

from typing import Any


def _from_version_1(overrides: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had only manual totals."""
    students = overrides.get("students", {})
    return {"students": {key: {"name": x.pop("name"), "total": x} for key, x in students.items()}}


def _from_version_2(overrides: dict[str, Any]) -> dict[str, Any]:
    """Version 2 kept no earlier marks, only a digest of each. Their count numbers the mark."""
    for student in overrides.get("students", {}).values():
        for mark in student.get("marks", {}).values():
            mark["number"] = len(mark.pop("replaced", [])) + 1
    return overrides


# The steps from each format version to the next.
OVERRIDES_STEPS = [_from_version_1, _from_version_2]
