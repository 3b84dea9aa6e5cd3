"""The checks that the other graders run: rlgrade's own cases, with the answers worked out already.

This file is copied beside them with the kit and cases.json. It runs in the student's process.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from rlgrade_core.cases.case import Case
from rlgrade_core.cases.distribution import Distribution
from rlgrade_core.replies import Call, Reply
from rlgrade_core.values.base import ValueType
from rlgrade_core.values.inputs import Inputs
from rlgrade_core.values.outputs import Output
from rlgrade_core.worker.calls import Caller


@cache
def _cases() -> Any:
    return json.loads(Path(__file__).with_name("cases.json").read_bytes())


def check(name: str, function: Callable[..., Any]) -> None:
    caller, data = Caller(function, 0, {}), _cases()[name]
    outputs = [Output(each, ValueType.of_spec(spec)) for each, spec in data["outputs"]]
    for call, expected, tolerance, unit in data["cases"]:
        case = Case(Inputs({}, {}), [Distribution(*x) for x in expected], outputs, tolerance, unit)
        assert case.accepts(case.read(Reply(caller.call(Call(*call))["values"])))
