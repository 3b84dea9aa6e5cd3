"""The last step of setup.sh: a missing package fails the set-up, not every student."""

from __future__ import annotations

import sys
from pathlib import Path

from rlgrade.hosted.manifest import Manifest
from rlgrade.sandbox.policy import import_path
from rlgrade_core.upload.submission import PACKAGES


def check(source: Path) -> None:
    manifest = Manifest.read(source)
    manifest.assignment(source).points(manifest.settings)
    import_path([*PACKAGES, *manifest.settings.packages])


if __name__ == "__main__":
    check(Path(sys.argv[1]))
