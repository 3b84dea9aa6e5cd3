"""Mistakes in n-step returns and traces."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlgrade.authoring import Change, Mistake, worked
from rlgrade_course.topics import parts as p

Target = Callable[..., float]


def _with_bootstrap(term: Callable[[int, float, Sequence[Any]], float]) -> Target:
    """An n-step target whose bootstrap is `term(n, gamma, ahead)`."""

    def target(right: Target, rewards: Sequence[float], gamma: float, t: int, ahead: Any) -> float:
        rewards_alone = right(rewards, gamma, t, [None])
        return (
            rewards_alone if ahead[-1] is None else rewards_alone + term(len(rewards), gamma, ahead)
        )

    return target


def _after_each_reward(
    right: Target, rewards: Sequence[float], gamma: float, t: int, ahead: Sequence[Any]
) -> float:
    values = [worked(gamma**k) * value for k, value in enumerate(ahead, 1) if value is not None]
    return sum([right(rewards, gamma, t, [None]), *values])


def _undecayed(_: Any, decay: float, trace: float) -> float:
    return trace


def _without_last_reward(even_at_the_end: bool) -> Change:
    """The bootstrap stays where it is."""

    def rewards(right: Callable[..., list[float]], episode: Any, t: int, n: int) -> list[float]:
        found = right(episode, t, n)
        return [*found[:-1], 0.0] if even_at_the_end or len(found) == n else found

    return {p.rewards_ahead: rewards}


def _bootstrap_power(power: Callable[[int], int]) -> Change:
    return {p.bootstrapped: _with_bootstrap(lambda n, gamma, ahead: gamma ** power(n) * ahead[-1])}


def _counted_from_the_start(right: Callable[..., int], t: int, distance: int, length: int) -> int:
    time = right(t, distance, length)
    return distance if time < length else time


def _not_from_the_last_step(right: Callable[..., int], t: int, distance: int, length: int) -> int:
    time = right(t, distance, length)
    return length if time == length - 1 else time


_VISITED_STATE: Change = {p.eligible: lambda right, state, n_states: [state]}

MISTAKES = (
    Mistake(
        "traces-not-reset",
        "carries the traces over from one episode into the next, without resetting them to 0.",
        {p.traces_for_episode: lambda right, traces: traces},
    ),
    Mistake(
        "current-state-only",
        "updates only the visited state; every state moves in proportion to its trace.",
        _VISITED_STATE,
        severity="method",
        rare=[{**_VISITED_STATE, p.used_idle_trace: _undecayed}],
    ),
    Mistake(
        "traces-not-kept",
        "keeps no trace from one step to the next, as if lambda were 0.",
        severity="method",
        rare=[{p.trace_decay: lambda right, gamma, lam: 0.0}],
    ),
    Mistake(
        "scalar-trace",
        "keeps one trace for all states, where each state needs its own.",
        {p.trace_of: lambda right, state: 0},
        only_in_code=True,
    ),
    Mistake(
        "visited-trace-not-decayed",
        "adds 1 to the visited state's trace without decaying it; every trace decays at each step.",
        severity="slip",
        rare=[{p.visited_trace: lambda right, trace, decay: p.bumped(trace)}],
    ),
    Mistake(
        "other-traces-not-decayed",
        "decays only the visited state's trace, or none; every trace decays at each step.",
        rare=[
            {p.listed_idle_trace: _undecayed, p.used_idle_trace: _undecayed},
            {p.trace_decay: lambda right, gamma, lam: 1.0},
        ],
    ),
    Mistake(
        "replacing-traces",
        "sets the visited state's trace to 1, where it should raise it by 1.",
        {p.bumped: lambda right, trace: 1.0},
        severity="slip",
    ),
    Mistake(
        "trace-decay-without-gamma",
        "decays the traces by lambda alone, not by gamma × lambda.",
        {p.trace_decay: lambda right, gamma, lam: lam},
        severity="slip",
        severity_in={"eligibility_traces": "idea", "q10_traces": "idea"},
    ),
    Mistake(
        "trace-decay-without-lambda",
        "decays the traces by gamma alone, not by gamma × lambda.",
        rare=[{p.trace_decay: lambda right, gamma, lam: gamma}],
    ),
    Mistake(
        "trace-decay-after-visit",
        "adds 1 to the trace and then decays it; the decay comes first.",
        {p.visited_trace: lambda right, trace, decay: decay * p.bumped(trace)},
        severity="slip",
    ),
    Mistake(
        "trace-raised-late",
        "updates the values before it raises the visited state's trace; that comes first.",
        rare=[
            {p.used_traces: lambda right, before, after, decay: before},
            {p.used_traces: lambda right, before, after, decay: [decay * each for each in before]},
        ],
    ),
    Mistake(
        "error-recomputed",
        "works the TD error out anew for each state, from values that it has just changed.",
        severity="slip",
        rare=[{p.keeps_error: lambda right: False}],
    ),
    Mistake(
        "lambda-for-gamma",
        "discounts the next value in the TD error by lambda, not by gamma.",
        severity="slip",
        rare=[{p.error_discount: lambda right, gamma, lam: lam}],
    ),
    Mistake(
        "tail-not-updated",
        "never updates the last steps of an episode; their targets are the plain returns.",
        {p.n_step_times: lambda right, ts, n, end: [t for t in right(ts, n, end) if t + n <= end]},
        {p.n_step_times: lambda right, ts, n, end: [t for t in right(ts, n, end) if t + n < end]},
    ),
    Mistake(
        "n-off-by-one",
        "has one reward too many or too few in its target, which should have exactly n.",
        {p.n_step_shape: lambda right, n: (n + 1, n + 1)},
        {p.n_step_shape: lambda right, n: (n - 1, n - 1)},
        {p.n_step_shape: lambda right, n: (max(n - 1, 1), max(n - 1, 1))},
        {p.n_step_shape: lambda right, n: (n + 1, n)},
        {p.n_step_shape: lambda right, n: (n - 1, n)},
        severity="slip",
        in_code=[_without_last_reward(even_at_the_end=True)],
        rare=[_without_last_reward(even_at_the_end=False)],
    ),
    Mistake(
        "bootstrap-discount",
        "discounts the bootstrap by another power of gamma than the n-th.",
        {p.bootstrapped: _with_bootstrap(lambda n, gamma, ahead: gamma * ahead[-1])},
        severity="slip",
        rare=[*map(_bootstrap_power, [lambda n: n - 1, lambda n: n + 1, lambda n: 0])],
    ),
    Mistake(
        "bootstrap-missing",
        "ends its target with the n-th reward; the value of the state that follows is missing.",
        rare=[
            {p.bootstrapped: lambda right, rewards, gamma, t, _: right(rewards, gamma, t, [None])}
        ],
    ),
    Mistake(
        "bootstrap-wrong-step",
        "bootstraps from another step than the one that is n steps ahead.",
        severity="slip",
        rare=[
            {p.n_step_shape: lambda right, n: (n, n - 1)},
            {p.n_step_shape: lambda right, n: (n, n + 1)},
            {p.n_step_shape: lambda right, n: (n, 1)},
            {p.bootstrap_time: _counted_from_the_start},
        ],
    ),
    Mistake(
        "bootstrap-ends-early",
        "does not bootstrap from the state of an episode's last step, which is not yet its end.",
        severity="slip",
        rare=[{p.bootstrap_time: _not_from_the_last_step}],
    ),
    Mistake(
        "bootstrap-wrong-action",
        "bootstraps from the action of the step that it updates, not the one taken later.",
        severity="slip",
        rare=[{p.bootstrap_action: lambda right, there, here: here}],
    ),
    Mistake(
        "window-from-episode-start",
        "takes a target's rewards from the episode's start, not from the step that it updates.",
        rare=[
            {p.rewards_ahead: lambda right, episode, t, n: right(episode, 0, n)[: len(episode) - t]}
        ],
    ),
    Mistake(
        "windows-not-overlapping",
        "updates only every n-th step; each step has a target of its own.",
        rare=[{p.n_step_times: lambda right, times, n, end: right(times, n, end)[::n]}],
    ),
    Mistake(
        "bootstrap-repeated",
        "adds a bootstrap at each of the n steps, not once at the end.",
        {p.bootstrapped: _with_bootstrap(lambda n, gamma, ahead: worked(n) * gamma**n * ahead[-1])},
        {p.bootstrapped: _after_each_reward},
    ),
    Mistake(
        "short-episodes-dropped",
        "skips short episodes; however few their steps, their targets are the plain returns.",
        {p.n_step_times: lambda right, times, n, end: right(times, n, end) if end >= n else []},
        {p.n_step_times: lambda right, times, n, end: right(times, n, end) if end > n else []},
        severity="slip",
        rare=[
            {p.n_step_times: lambda right, times, n, end: right(times, n, end) if end > 1 else []}
        ],
    ),
    Mistake(
        "lambda-tail-weight",
        "does not give the full return all the weight that the shorter returns leave.",
        {p.full_return_weight: lambda right, lam, shorter: (1 - lam) * right(lam, shorter)},
        {p.full_return_weight: lambda right, lam, shorter: 0.0},
        rare=[
            {p.summed_weight: lambda right, weight, lam, length: weight - lam ** (length - 1)},
            {p.summed_weight: lambda right, weight, lam, length: weight - lam**length},
        ],
    ),
    Mistake(
        "lambda-inverted",
        "has lambda and 1 − lambda the wrong way round; lambda = 1 gives the full return.",
        severity="slip",
        rare=[{p.weight_ratio: lambda right, lam: 1 - lam}],
    ),
    Mistake(
        "first-visit-by-state",
        "judges a first visit by the state alone, not by the (state, action) pair.",
        {p.visit_key: lambda right, step, by_pair: step.state},
        severity_in={"mc_control": "slip"},
    ),
    Mistake(
        "max-for-taken-action",
        "bootstraps from the best action, not from the action that was really taken.",
        {p.bootstrap_value: lambda right, table, index, row: max(table[each] for each in row)},
        p.instead_of("taken", "best"),
        severity="method",
    ),
    Mistake(
        "sample-variance",
        "divides the variance by n − 1, not by n.",
        {p.variance_divisor: lambda right, n, table: n - 1},
        {p.variance_divisor: lambda right, n, table: max(n - 1, 1)},
        {p.variance_divisor: lambda right, n, table: n - (table == "variance")},
        severity="slip",
    ),
)
