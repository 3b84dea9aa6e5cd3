"""A course's settings: one small TOML file, described in docs/settings.md."""

from __future__ import annotations

import difflib
import re
from pathlib import Path
from typing import Annotated

import tomli
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic_core import ErrorDetails

from rlgrade.faults import SetupError
from rlgrade.exercise.assignment import Options, Visibility

_PIN = re.compile(r"[A-Za-z0-9][\w.-]*(\[[\w.,-]+\])?==\d[\w.!+]*", re.ASCII)


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


class LatePenalty(_Table):
    """Percentages of the score earned. `rlgrade.hosted.late.penalised` applies it."""

    percent_per_day: float = Field(gt=0, le=100)
    max_percent: float = Field(default=100, gt=0, le=100)
    grace_minutes: int = Field(default=0, ge=0, le=525_600)


class Settings(_Table):
    """`packages` maps an import name to the pip requirement that provides it."""

    seed: int = Options.seed
    points: dict[str, Annotated[float, Field(ge=0)]] = {}
    visibility: Visibility = Options.visibility
    time_limit: float = Field(default=Options.time_limit, gt=0)
    deadline: float = Field(default=Options.deadline, gt=0)
    memory_mb: int = Field(default=Options.memory_mb, ge=50)
    packages: dict[str, str] = {}
    late_penalty: LatePenalty | None = None
    submissions_per_day: int | None = Field(default=None, ge=1)

    @field_validator("packages")
    @classmethod
    def _are_pinned(cls, packages: dict[str, str]) -> dict[str, str]:
        for name, requirement in packages.items():
            if not name.isidentifier() or not _PIN.fullmatch(requirement):
                raise ValueError(
                    f'{name} = "{requirement}" must be an import name and one exact version, '
                    'as in sklearn = "scikit-learn==1.6.1"'
                )
        return packages

    def options(self) -> Options:
        return Options(
            seed=self.seed,
            points=self.points,
            visibility=self.visibility,
            time_limit=self.time_limit,
            deadline=self.deadline,
            memory_mb=self.memory_mb,
            packages=tuple(self.packages),
        )


def load_settings(path: Path) -> Settings:
    """Names under `points` are checked later, by the assignment."""
    try:
        return Settings.model_validate(tomli.loads(path.read_text("utf-8-sig")))
    except (tomli.TOMLDecodeError, UnicodeDecodeError) as error:
        raise SetupError(f"{path} is not TOML in UTF-8: {error}") from None
    except ValidationError as error:
        raise SetupError("\n".join(f"{path}: {_explained(e)}" for e in error.errors())) from None


def _explained(error: ErrorDetails) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "model_type":
        return f"{key} must be a table, under the heading [{key}]."
    if error["type"] != "extra_forbidden":
        return f"{key}: {error['msg'].removeprefix('Value error, ')}."
    name = str(error["loc"][-1])
    known = list((LatePenalty if len(error["loc"]) > 1 else Settings).model_fields)
    if name in Settings.model_fields:
        return f"{key}: {name} belongs above the first [heading]."
    if near := difflib.get_close_matches(name, known, 1):
        return f"there is no setting {key}. Did you mean {near[0]}?"
    return f"there is no setting {key}. There are {', '.join(known)}."
