"""Parts and mistakes: eligibility traces."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from rlgrade.authoring import Change, Mistake, part

# Parts


@part
def uses_traces() -> bool:
    """Whether offline TD(λ) takes the backward view."""
    return False


@part
def traces_for_episode(traces: list[float]) -> list[float]:
    """The traces that an episode starts with, given those that the last one left."""
    return [0.0] * len(traces)


@part
def trace_decay(gamma: float, lam: float) -> float:
    """The factor by which a trace decays at each step."""
    return gamma * lam


@part
def bumped(trace: float) -> float:
    """A trace after the visit to its state has raised it."""
    return trace + 1


@part
def visited_trace(trace: float, decay: float) -> float:
    """The visited state's trace after a step: decayed, and then raised."""
    return bumped(decay * trace)


# That of a state which is not the visited one, where traces are listed and where they are used.
listed_idle_trace, used_idle_trace = part(operator.mul), part(operator.mul)


@part
def used_traces(before: list[float], after: list[float], decay: float) -> list[float]:
    """The traces that a step's update reads, given those before and after its visit."""
    return after


@part
def error_discount(gamma: float, lam: float) -> float:
    """The discount in the TD error of the backward view."""
    return gamma


@part
def keeps_error() -> bool:
    """Whether one TD error serves all the states that a step updates."""
    return True


@part
def trace_of(state: int) -> int:
    """The index at which a state's trace is kept."""
    return state


@part
def eligible(state: int, n_states: int) -> Sequence[int]:
    """The states that a step from `state` may update."""
    return range(n_states)


# Mistakes


def _undecayed(_: Any, decay: float, trace: float) -> float:
    return trace


_VISITED_STATE: Change = {eligible: lambda right, state, n_states: [state]}


MISTAKES = [
    Mistake(
        "traces-not-reset",
        "carries the traces over from one episode into the next, without resetting them to 0.",
        {traces_for_episode: lambda right, traces: traces},
    ),
    Mistake(
        "current-state-only",
        "updates only the visited state; every state moves in proportion to its trace.",
        _VISITED_STATE,
        severity="method",
        rare=[{**_VISITED_STATE, used_idle_trace: _undecayed}],
    ),
    Mistake(
        "traces-not-kept",
        "keeps no trace from one step to the next, as if lambda were 0.",
        severity="method",
        rare=[{trace_decay: lambda right, gamma, lam: 0.0}],
    ),
    Mistake(
        "scalar-trace",
        "keeps one trace for all states, where each state needs its own.",
        {trace_of: lambda right, state: 0},
        only_in_code=True,
    ),
    Mistake(
        "visited-trace-not-decayed",
        "adds 1 to the visited state's trace without decaying it; every trace decays at each step.",
        severity="slip",
        rare=[{visited_trace: lambda right, trace, decay: bumped(trace)}],
    ),
    Mistake(
        "other-traces-not-decayed",
        "decays only the visited state's trace, or none; every trace decays at each step.",
        rare=[
            {listed_idle_trace: _undecayed, used_idle_trace: _undecayed},
            {trace_decay: lambda right, gamma, lam: 1.0},
        ],
    ),
    Mistake(
        "replacing-traces",
        "sets the visited state's trace to 1, where it should raise it by 1.",
        {bumped: lambda right, trace: 1.0},
        severity="slip",
    ),
    Mistake(
        "trace-decay-without-gamma",
        "decays the traces by lambda alone, not by gamma × lambda.",
        {trace_decay: lambda right, gamma, lam: lam},
        severity="slip",
        severity_in={"eligibility_traces": "idea", "q10_traces": "idea"},
    ),
    Mistake(
        "trace-decay-without-lambda",
        "decays the traces by gamma alone, not by gamma × lambda.",
        rare=[{trace_decay: lambda right, gamma, lam: gamma}],
    ),
    Mistake(
        "trace-decay-after-visit",
        "adds 1 to the trace and then decays it; the decay comes first.",
        {visited_trace: lambda right, trace, decay: decay * bumped(trace)},
        severity="slip",
    ),
    Mistake(
        "trace-raised-late",
        "updates the values before it raises the visited state's trace; that comes first.",
        rare=[
            {used_traces: lambda right, before, after, decay: before},
            {used_traces: lambda right, before, after, decay: [decay * each for each in before]},
        ],
    ),
    Mistake(
        "error-recomputed",
        "works the TD error out anew for each state, from values that it has just changed.",
        severity="slip",
        rare=[{keeps_error: lambda right: False}],
    ),
    Mistake(
        "lambda-for-gamma",
        "discounts the next value in the TD error by lambda, not by gamma.",
        severity="slip",
        rare=[{error_discount: lambda right, gamma, lam: lam}],
    ),
]
