"""Parts and mistakes: the targets of n-step methods."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlgrade.authoring import Change, Mistake, part, worked
from rlgrade_course.topics.prediction.returns import rewards_ahead, window_return
from rlgrade_course.topics.prediction.updates import n_step_times

# Parts


@part
def bootstrap_action(taken_there: int, taken_here: int) -> int:
    """The action whose value ends a target: the one taken in the later state."""
    return taken_there


@part
def n_step_shape(n: int) -> tuple[int, int]:
    """How many rewards a target has, and how many steps ahead it bootstraps."""
    return n, n


@part
def bootstrap_time(t: int, distance: int, length: int) -> int:
    """The step whose value ends the target for time t. From `length` on, there is none."""
    return t + distance


@part
def bootstrapped(rewards: Sequence[float], gamma: float, t: int, ahead: Sequence[Any]) -> float:
    """An n-step target. `ahead` has the value after each reward, or None past the end."""
    return window_return(rewards, gamma, t, ahead[-1])


# Mistakes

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


def _without_last_reward(even_at_the_end: bool) -> Change:
    """The change that drops a target's last reward, and leaves its bootstrap where it is."""

    def rewards(right: Callable[..., list[float]], episode: Any, t: int, n: int) -> list[float]:
        found = right(episode, t, n)
        return [*found[:-1], 0.0] if even_at_the_end or len(found) == n else found

    return {rewards_ahead: rewards}


def _bootstrap_power(power: Callable[[int], int]) -> Change:
    return {bootstrapped: _with_bootstrap(lambda n, gamma, ahead: gamma ** power(n) * ahead[-1])}


def _counted_from_the_start(right: Callable[..., int], t: int, distance: int, length: int) -> int:
    time = right(t, distance, length)
    return distance if time < length else time


def _not_from_the_last_step(right: Callable[..., int], t: int, distance: int, length: int) -> int:
    time = right(t, distance, length)
    return length if time == length - 1 else time


MISTAKES = [
    Mistake(
        "tail-not-updated",
        "never updates the last steps of an episode; their targets are the plain returns.",
        {n_step_times: lambda right, ts, n, end: [t for t in right(ts, n, end) if t + n <= end]},
        {n_step_times: lambda right, ts, n, end: [t for t in right(ts, n, end) if t + n < end]},
    ),
    Mistake(
        "n-off-by-one",
        "has one reward too many or too few in its target, which should have exactly n.",
        {n_step_shape: lambda right, n: (n + 1, n + 1)},
        {n_step_shape: lambda right, n: (n - 1, n - 1)},
        {n_step_shape: lambda right, n: (max(n - 1, 1), max(n - 1, 1))},
        {n_step_shape: lambda right, n: (n + 1, n)},
        {n_step_shape: lambda right, n: (n - 1, n)},
        severity="slip",
        in_code=[_without_last_reward(even_at_the_end=True)],
        rare=[_without_last_reward(even_at_the_end=False)],
    ),
    Mistake(
        "bootstrap-discount",
        "discounts the bootstrap by another power of gamma than the n-th.",
        {bootstrapped: _with_bootstrap(lambda n, gamma, ahead: gamma * ahead[-1])},
        severity="slip",
        rare=[*map(_bootstrap_power, [lambda n: n - 1, lambda n: n + 1, lambda n: 0])],
    ),
    Mistake(
        "bootstrap-missing",
        "ends its target with the n-th reward; the value of the state that follows is missing.",
        rare=[{bootstrapped: lambda right, rewards, gamma, t, _: right(rewards, gamma, t, [None])}],
    ),
    Mistake(
        "bootstrap-wrong-step",
        "bootstraps from another step than the one that is n steps ahead.",
        severity="slip",
        rare=[
            {n_step_shape: lambda right, n: (n, n - 1)},
            {n_step_shape: lambda right, n: (n, n + 1)},
            {n_step_shape: lambda right, n: (n, 1)},
            {bootstrap_time: _counted_from_the_start},
        ],
    ),
    Mistake(
        "bootstrap-ends-early",
        "does not bootstrap from the state of an episode's last step, which is not yet its end.",
        severity="slip",
        rare=[{bootstrap_time: _not_from_the_last_step}],
    ),
    Mistake(
        "bootstrap-wrong-action",
        "bootstraps from the action of the step that it updates, not the one taken later.",
        severity="slip",
        rare=[{bootstrap_action: lambda right, there, here: here}],
    ),
    Mistake(
        "window-from-episode-start",
        "takes a target's rewards from the episode's start, not from the step that it updates.",
        rare=[
            {rewards_ahead: lambda right, episode, t, n: right(episode, 0, n)[: len(episode) - t]}
        ],
    ),
    Mistake(
        "windows-not-overlapping",
        "updates only every n-th step; each step has a target of its own.",
        rare=[{n_step_times: lambda right, times, n, end: right(times, n, end)[::n]}],
    ),
    Mistake(
        "bootstrap-repeated",
        "adds a bootstrap at each of the n steps, not once at the end.",
        {bootstrapped: _with_bootstrap(lambda n, gamma, ahead: worked(n) * gamma**n * ahead[-1])},
        {bootstrapped: _after_each_reward},
    ),
    Mistake(
        "short-episodes-dropped",
        "skips short episodes; however few their steps, their targets are the plain returns.",
        {n_step_times: lambda right, times, n, end: right(times, n, end) if end >= n else []},
        {n_step_times: lambda right, times, n, end: right(times, n, end) if end > n else []},
        severity="slip",
        rare=[{n_step_times: lambda right, times, n, end: right(times, n, end) if end > 1 else []}],
    ),
]
