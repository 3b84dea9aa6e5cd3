"""The checks that the other graders run: rlgrade's own cases, with the answers worked out already.

This file is copied beside them with the kit and cases.json. It runs in the student's process.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from rlgrade_kit._runtime.values.answers import Output
from rlgrade_kit._runtime.checking.cases import Case
from rlgrade_kit._runtime.checking.distribution import Distribution
from rlgrade_kit._runtime.running.calls import Caller
from rlgrade_kit._runtime.running.replies import Call, Reply


@cache
def _cases() -> Any:
    return json.loads(Path(__file__).with_name("cases.json").read_bytes())


def check(name: str, function: Callable[..., Any]) -> None:
    caller = Caller(function, 0)
    for call, laws, tolerance, outputs, unit in _cases()[name]:
        case = Case(
            Call(*call),
            [Distribution(*x) for x in laws],
            tolerance,
            [Output(*x) for x in outputs],
            unit,
        )
        reply = Reply(caller.call(case.call.arguments, case.call.repeats)["values"])
        assert case.accepts(case.read(reply))
