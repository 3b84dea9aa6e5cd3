from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlgrade.authoring import shown, worked
from rlgrade_course.topics import parts
from rlgrade_course.topics.hand_traces import hand_trace
from rlgrade_course.topics.models.common import set_value
from rlgrade_kit.worksheet.variants import Action
from rlgrade_reference import planning as reference


def right(actions: Sequence[Sequence[Action]], v: list[float], gamma: float) -> Any:
    P = [[np.eye(len(v))[list(each.next_states)].mean(axis=0) for each in row] for row in actions]
    R = [[each.reward for each in row] for row in actions]
    return reference.action_values(np.array(P), R, v, gamma).max(axis=1)


def model(actions: Sequence[Sequence[Action]], start: list[float], gamma: float) -> list[float]:
    v, gamma = list(start), parts.discount(gamma)
    reads = parts.backup_reads(v)
    for state, choices in enumerate(actions):
        q = []
        for action, (reward, next_states) in enumerate(choices):
            total = sum(worked(reads[each]) for each in next_states)
            following = total / len(next_states) if len(next_states) > 1 else total
            q.append(shown("Q", (state, action), parts.backup(reward, gamma, following)))
        set_value(v, state, max(q))
    return v


EXERCISE = hand_trace("q11_sweep", 3, right, model)
