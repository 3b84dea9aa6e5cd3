"""A hand-out zip comes with its `checks` folder. In the repository, this file makes it."""

from pathlib import Path

from rlgrade.packaging.checkout import refresh_checks

refresh_checks(Path(__file__).parent)

pytest_plugins = ["rlgrade_kit.checking.pytest_plugin"]
