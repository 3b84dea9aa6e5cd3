"""What a zip says about itself: which assignment it grades, and with which settings."""

from __future__ import annotations

from pathlib import Path

from pydantic import BaseModel

from rlgrade.catalog import load_assignment
from rlgrade.exercise.assignment import Assignment
from rlgrade.settings import Settings

# Paths in a zip. Student code may read the kit, and nothing in the private folder.
KIT = "kit"
PRIVATE = "private"
MANIFEST = f"{PRIVATE}/manifest.json"
OWN = f"{PRIVATE}/own"
# Otter's image takes only a few names from a zip, of which "requirements.*" alone is open-ended.
OTTER_PAYLOAD = "requirements.zip"


class Manifest(BaseModel):
    """`folder` is the path in the zip of a TA's own folder or homework file."""

    name: str
    folder: str | None
    settings: Settings

    @classmethod
    def read(cls, source: Path) -> Manifest:
        return cls.model_validate_json((source / MANIFEST).read_bytes())

    def assignment(self, source: Path) -> Assignment:
        return load_assignment(str(source / self.folder) if self.folder else self.name)
