"""Reading an overrides.json of an earlier format version."""

from __future__ import annotations

from typing import Any


def _from_version_1(overrides: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had only manual totals."""
    students = overrides.get("students", {})
    return {"students": {key: {"name": x.pop("name"), "total": x} for key, x in students.items()}}


# The steps from each format version to the next.
OVERRIDES_STEPS = [_from_version_1]
