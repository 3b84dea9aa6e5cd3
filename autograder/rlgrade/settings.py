"""A course's settings, as docs/settings.md describes them."""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Literal

from rlgrade.faults import SetupError

Visibility = Literal["visible", "hidden", "after_due_date", "after_published"]

_PIN = re.compile(r"[A-Za-z0-9][\w.-]*(\[[\w.,-]+\])?==\d[\w.!+]*", re.ASCII)
# These are plain dataclasses, so that a grade with no settings to check never waits for pydantic.
_CHECKED = {"extra": "forbid", "allow_inf_nan": False}


@dataclass(frozen=True)
class LatePenalty:
    """What lateness costs, in per cent of the score earned."""

    __pydantic_config__ = _CHECKED

    percent_per_day: float = field(metadata={"gt": 0, "le": 100})
    max_percent: float = field(default=100.0, metadata={"gt": 0, "le": 100})
    grace_minutes: int = field(default=0, metadata={"ge": 0, "le": 525_600})


@dataclass(frozen=True)
class Settings:
    """The choices that a course makes about an assignment."""

    __pydantic_config__ = _CHECKED

    # Draws the hidden cases.
    seed: int = 0
    # By exercise, in place of the assignment's own.
    points: dict[str, float] = field(default_factory=dict)
    # When students see hidden results.
    visibility: Visibility = "after_published"
    # CPU seconds for one small case, and wall seconds for everything.
    time_limit: float = field(default=4.0, metadata={"gt": 0})
    deadline: float = field(default=480.0, metadata={"gt": 0})
    memory_mb: int = field(default=400, metadata={"ge": 50})
    # Further import names, each with the pip requirement that provides it.
    packages: dict[str, str] = field(default_factory=dict)
    # Per cent of an exercise's points, by severity or by a mistake's id; and `most`, in all.
    costs: dict[str, float] = field(default_factory=dict)
    late_penalty: LatePenalty | None = None
    submissions_per_day: int | None = field(default=None, metadata={"ge": 1})
    # The exercises whose points come on top of full marks.
    bonus: list[str] = field(default_factory=list)

    def of_the_tests(self) -> dict[str, Any]:
        """The settings that a result depends on before any course rule is applied, as JSON data."""
        chosen = vars(replace(self, late_penalty=None, submissions_per_day=None))
        # A limit of 5 is one of 5.0.
        found = json.loads(
            json.dumps({**chosen, "packages": sorted(self.packages)}), parse_int=float
        )
        return {**found, "seed": self.seed}


def read_toml(path: Path) -> dict[str, Any]:
    import tomli

    try:
        return tomli.loads(path.read_text("utf-8-sig"))
    except (tomli.TOMLDecodeError, UnicodeDecodeError) as error:
        raise SetupError(f"{path} is not TOML in UTF-8: {error}") from None


def checked(given: Mapping[str, Any], path: Path, others: Sequence[str] = ()) -> dict[str, Any]:
    """The settings that a file gives, as their fields' types. The assignment checks names later."""
    if not given:
        return {}
    from pydantic import TypeAdapter, ValidationError

    try:
        settings = TypeAdapter(Settings).validate_json(json.dumps(given, default=str), strict=True)
    except ValidationError as error:
        raise SetupError(
            "\n".join(f"{path}: {_explained(e, others)}" for e in error.errors())
        ) from None
    for name in (name for name, points in settings.points.items() if points < 0):
        raise SetupError(f"{path}: points.{name}: Input should be greater than or equal to 0.")
    for name in (name for name, cost in settings.costs.items() if not 0 <= cost <= 100):
        raise SetupError(f"{path}: costs.{name}: A cost is from 0 to 100 per cent.")
    for name, requirement in settings.packages.items():
        if not name.isidentifier() or not _PIN.fullmatch(requirement):
            raise SetupError(
                f'{path}: packages: {name} = "{requirement}" must be an import name and one exact '
                'version, as in sklearn = "scikit-learn==1.6.1".'
            )
    return {name: getattr(settings, name) for name in given}


def _explained(error: Any, others: Sequence[str]) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "dataclass_type":
        return f"{key} must be a table, under the heading [{key}]."
    if error["type"] != "unexpected_keyword_argument":
        return f"{key}: {error['msg']}."
    name, outer = str(error["loc"][-1]), [*(each.name for each in fields(Settings)), *others]
    known = [each.name for each in fields(LatePenalty)] if len(error["loc"]) > 1 else outer
    if name in outer:
        return f"{key}: {name} belongs above the first [heading]."
    if near := difflib.get_close_matches(name, known, 1):
        return f"there is no setting {key}. Did you mean {near[0]}?"
    return f"there is no setting {key}. There are {', '.join(known)}."
