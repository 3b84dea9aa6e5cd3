"""Gradescope's submission_metadata.json. A part that cannot be read is treated as absent."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AwareDatetime,
    BaseModel,
    ConfigDict,
    FiniteFloat,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from rlgrade.judge.results import Results


def _or_none(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


T = TypeVar("T")
IfValid = Annotated[T | None, WrapValidator(_or_none)]


class Dates(BaseModel):
    due_date: IfValid[AwareDatetime] = None


class User(BaseModel):
    """`assignment` has this student's own dates, with any extension."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    sid: IfValid[str] = None
    email: IfValid[str] = None
    assignment: IfValid[Dates] = None


class Previous(BaseModel):
    """Only the latest has `results`."""

    submission_time: AwareDatetime
    score: IfValid[FiniteFloat] = None
    autograder_error: IfValid[bool] = None
    results: IfValid[Results] = None


class Metadata(BaseModel):
    created_at: IfValid[AwareDatetime] = None
    assignment: IfValid[Dates] = None
    users: IfValid[list[IfValid[User]]] = None
    previous_submissions: IfValid[list[IfValid[Previous]]] = None

    @property
    def submitters(self) -> list[str]:
        """Their ids and emails."""
        return [
            each for user in self.users or [] if user for each in (user.sid, user.email) if each
        ]

    @property
    def history(self) -> list[Previous]:
        """Oldest first."""
        readable = filter(None, self.previous_submissions or [])
        return sorted(readable, key=lambda each: each.submission_time)

    @property
    def due(self) -> datetime | None:
        """A group shares one score, so it has the latest of its members' dates."""
        common = self.assignment.due_date if self.assignment else None
        own = [
            (user.assignment.due_date if user and user.assignment else None) or common
            for user in self.users or []
        ]
        return max(filter(None, own), default=common)


def read_metadata(path: Path) -> Metadata:
    try:
        return Metadata.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return Metadata()
