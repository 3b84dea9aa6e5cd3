"""Digests of the seed and the settings that a result was graded with.

A small seed can be found from its digest by trying, so they go into `extra_data`, which is for
staff, and never into an output.
"""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict

from rlgrade.exercise.assignment import Options


def graded_with(options: Options) -> dict[str, str]:
    """Defaults are left out, so that a release with a further option gives the same digests."""
    usual = asdict(Options())
    chosen = {**asdict(options), "packages": tuple(sorted(options.packages))}
    del chosen["seed"], chosen["visibility"]  # the latter moves no score
    settings = {name: value for name, value in chosen.items() if value != usual[name]}
    # A limit of 5 is one of 5.0.
    settings = json.loads(json.dumps(settings), parse_int=float)
    return {"seed": _digest(options.seed), "settings": _digest(settings)}


def _digest(value: object) -> str:
    # The prefix keeps YAML from reading one as a number.
    return "sha256:" + hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
