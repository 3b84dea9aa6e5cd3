"""The practice questions. A test holds the master's worked solutions to the text made here."""

from __future__ import annotations

from rlgrade.interfaces.trace import Numbers, Trace
from rlgrade_kit.worksheet.display import described
from rlgrade_kit.worksheet.variants import Action, episode_of

# No id gets this discount.
GAMMA = 0.9

_REVISIT = {
    "episodes": [episode_of([0, 1, 0], [3, 2, 10]), episode_of([1], [4])],
    "n_states": 2,
    "gamma": GAMMA,
}
_SHARED_END = {
    "episodes": [episode_of([0, 1], [3, 10]), episode_of([1], [2])],
    "n_states": 2,
    "gamma": GAMMA,
}
_CHAIN = {"episode": episode_of([0, 1, 2], [1, 2, 10]), "v": [3.0, 20.0, 5.0], "gamma": GAMMA}

PRACTICE: dict[str, Numbers] = {
    "q1_returns": {"rewards": [3.0, 2.0, 10.0], "gamma": GAMMA},
    "q2_first_visit": _REVISIT,
    "q3_every_visit": _REVISIT,
    "q4_td0": {
        "episodes": [episode_of([0, 1, 0], [5, 2, 4])],
        "v": [8.0, 10.0],
        "gamma": GAMMA,
        "alpha": 0.5,
    },
    "q5_certainty": {
        "episodes": [episode_of([0, 0, 1], [5, 3, 10])],
        "n_states": 2,
        "gamma": GAMMA,
    },
    "q6_batch_mc": _SHARED_END,
    "q7_batch_td": _SHARED_END,
    "q8_n_step": {**_CHAIN, "n": 2},
    "q9_lambda": {**_CHAIN, "lambda": 0.2},
    "q10_traces": {"states": [0, 1, 0], "n_states": 2, "gamma": GAMMA, "lambda": 0.5},
    "q11_sweep": {
        "actions": [
            [Action(1.0, (1,)), Action(2.0, (0, 1))],
            [Action(3.0, (0,)), Action(1.0, (0, 1))],
        ],
        "v": [2.0, 10.0],
        "gamma": GAMMA,
    },
}


def worked_solution(trace: Trace) -> str:
    numbers = PRACTICE[trace.name]
    working = "\n".join(update.text for update in trace.working(numbers))
    answer = ", ".join(f"{round(value, trace.decimals):g}" for value in trace.exact(numbers))
    return f"{described(numbers)}\n\n{working}\n\nAnswer: [{answer}]"
