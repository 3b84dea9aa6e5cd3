"""What a zip says about itself: which assignment it grades, and with which settings."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from rlgrade.catalog import load_assignment
from rlgrade.exercise.assignment import Assignment
from rlgrade.settings import LatePenalty, Settings

# Paths in a zip. Student code may read the kit, and nothing in the private folder.
KIT = "kit"
PRIVATE = "private"
MANIFEST = f"{PRIVATE}/manifest.json"
OWN = f"{PRIVATE}/own"
# Otter's image takes only a few names from a zip, of which "requirements.*" alone is open-ended.
OTTER_PAYLOAD = "requirements.zip"


@dataclass
class Manifest:
    """The assignment that a zip grades, and the settings that it was built with."""

    name: str
    # The path in the zip of a TA's own folder or homework file.
    folder: str | None
    settings: Settings

    def as_json(self) -> bytes:
        return json.dumps(asdict(self), indent=1).encode()

    @classmethod
    def read(cls, source: Path) -> Manifest:
        """That of an unpacked zip of this very release, which needs no checking."""
        stored = json.loads((source / MANIFEST).read_bytes())
        if penalty := stored["settings"]["late_penalty"]:
            stored["settings"]["late_penalty"] = LatePenalty(**penalty)
        return cls(stored["name"], stored["folder"], Settings(**stored["settings"]))

    def assignment(self, source: Path) -> Assignment:
        return load_assignment(str(source / self.folder) if self.folder else self.name)
