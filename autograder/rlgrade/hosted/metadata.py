"""The dates and the history in Gradescope's metadata. What cannot be read counts as absent."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AwareDatetime,
    BaseModel,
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
    """One submitter. `assignment` has their own dates, with any extension."""

    assignment: IfValid[Dates] = None


class Previous(BaseModel):
    """An earlier submission. Only the latest has `results`."""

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
    def history(self) -> list[Previous]:
        """The earlier submissions, oldest first."""
        readable = filter(None, self.previous_submissions or [])
        return sorted(readable, key=lambda each: each.submission_time)

    @property
    def due(self) -> datetime | None:
        """The due date. A group shares one score, so it has the latest of its members' dates."""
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
