"""The last step of setup.sh: it makes the cases ready, and fails if a package is missing."""

from __future__ import annotations

import sys
from pathlib import Path

from rlgrade.hosted.manifest import Manifest
from rlgrade.judge.grader import Grader
from rlgrade.sandbox.policy import import_path
from rlgrade_core.upload.submission import PACKAGES


def prepare(source: Path) -> None:
    manifest = Manifest.read(source)
    import_path([*PACKAGES, *manifest.settings.packages])
    Grader(manifest.assignment(source), manifest.settings, None).keep_cases()


if __name__ == "__main__":
    prepare(Path(sys.argv[1]))
