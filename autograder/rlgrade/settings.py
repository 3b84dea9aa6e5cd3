"""A course's settings: one small TOML file."""

from __future__ import annotations

from pathlib import Path

import tomli
from pydantic import BaseModel, ConfigDict

from rlgrade.grading.assignment import Options


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    time_limit: float = Options.time_limit
    deadline: float = Options.deadline

    def options(self) -> Options:
        return Options(time_limit=self.time_limit, deadline=self.deadline)


def load_settings(path: Path) -> Settings:
    return Settings(**tomli.loads(path.read_text("utf-8-sig")))
