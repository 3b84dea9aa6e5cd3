"""The self-check of a function that lives in a notebook's kernel, for otter's `grader.check`."""

from __future__ import annotations

import json
import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from rlgrade_kit.checking.handout import SEED
from rlgrade_kit.checking.selfcheck import SelfCheck, Verdict
from rlgrade_kit.running.calls import Caller
from rlgrade_kit.running.replies import Call, Reply, reply_of


def check_live(namespace: Mapping[str, Any], function: str, checks: Path) -> Verdict:
    if not callable(namespace.get(function)):
        return Verdict(False, "is not defined: run the cell that defines it")
    caller = Caller(namespace[function], SEED)

    def calls(batch: Sequence[Call]) -> list[Reply]:
        messages = [caller.call(call.arguments, call.repeats) for call in batch]
        return [
            reply_of(json.loads(json.dumps(message)), call.repeats)
            for message, call in zip(messages, batch)
        ]

    # Checking must not change what the student's own experiments draw afterwards.
    states = random.getstate(), np.random.get_state()
    try:
        with np.errstate(all="ignore"):
            return SelfCheck(checks, function).run(calls)
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])
