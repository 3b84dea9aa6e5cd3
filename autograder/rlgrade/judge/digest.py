"""Digests of the seed and the settings that a result was graded with.

A small seed can be found from its digest by trying, so they go into `extra_data`, which is for
staff, and never into an output.
"""

from __future__ import annotations

import hashlib
import json

from rlgrade.settings import Settings


def graded_with(settings: Settings) -> dict[str, str]:
    """The digests of the seed, and of the other settings that can move a score.

    Defaults are left out, so that a release with a further setting gives the same digests.
    """
    usual, chosen = Settings().of_the_tests(), settings.of_the_tests()
    # Visibility moves no score.
    moved = {k: v for k, v in chosen.items() if v != usual[k] and k not in ("seed", "visibility")}
    return {"seed": _digest(settings.seed), "settings": _digest(moved)}


def _digest(value: object) -> str:
    # The prefix keeps YAML from reading one as a number.
    return "sha256:" + hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
