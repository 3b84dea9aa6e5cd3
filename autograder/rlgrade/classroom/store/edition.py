"""The edition: the choices of staff that a class is graded under.

A stored result stands for as long as its edition does. Staff start a new one by changing the seed,
a setting, the points or their own exercises, or with --regrade. An upgrade never does.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from rlgrade.settings import Settings


@dataclass
class Edition:
    """The choices that a class is graded under. Each result is stamped with the `number`."""

    settings: Settings
    points: dict[str, float]
    # The digest of the TA's own exercises. None if the folder does not know what they were.
    own_exercises: str | None
    number: int = 1
    # Those of the release that was running, by which a new default is told from a new choice.
    defaults: Settings = field(default_factory=Settings)

    def has_settings(self, settings: Settings) -> bool:
        """Whether staff have changed none of the settings that a result depends on."""
        old, new, old_defaults, new_defaults = map(
            _by_name, (self.settings, settings, self.defaults, Settings())
        )
        return not any(
            is_new_choice(
                old.get(name), new.get(name), old_defaults.get(name), new_defaults.get(name)
            )
            for name in {*old, *new}
        )


def is_new_choice(old: Any, new: Any, old_default: Any, new_default: Any) -> bool:
    """Whether a setting has changed, other than by following its default."""
    return bool(old != new and (old, new) != (old_default, new_default))


def _by_name(settings: Settings) -> dict[str, Any]:
    """The settings of the tests, with each entry of a table on its own, as in `costs.idea`."""
    found: dict[str, Any] = {}
    for name, value in settings.of_the_tests().items():
        if isinstance(value, dict):
            found |= {f"{name}.{key}": each for key, each in value.items()}
        else:
            found[name] = value
    return found
