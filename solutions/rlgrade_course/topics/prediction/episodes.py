"""Parts and mistakes: which episodes and steps are used."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlgrade.authoring import Mistake, part
from rlgrade_course.topics.severities import (
    WITHOUT_A_BOOTSTRAP,
)
from rlgrade_kit import Episode

# Parts


@part
def episodes_used(episodes: Sequence[Episode]) -> Sequence[Episode]:
    """The episodes that are learnt from."""
    return episodes


@part
def steps_used(steps: Sequence[Any]) -> Sequence[Any]:
    """The steps of an episode that are read at all."""
    return steps


@part
def times_updated(length: int) -> Sequence[int]:
    """The times of the steps that get an update."""
    return range(length)


@part
def times_listed(all_times: Sequence[int], updated: Sequence[int]) -> Sequence[int]:
    """The times that have an entry in a result with one number for each step."""
    return all_times


@part
def is_recorded(terminated: bool, truncated: bool, is_last_allowed: bool) -> bool:
    """Whether a step that has just been played is kept, or learnt from."""
    return True


@part
def learns_from_first_step() -> bool:
    """Whether a TD learner updates on step 0, which has no step before it."""
    return True


@part
def episodes_played(n_episodes: int) -> int:
    """How many episodes a learner plays."""
    return n_episodes


# Mistakes


def _without_first(right: Callable[..., Any], steps: Sequence[Any]) -> Any:
    return right(steps)[1:]


def _without_last(right: Callable[..., Any], steps: Sequence[Any]) -> Any:
    return right(steps)[:-1]


def _until_one_ends(_: Any, episodes: Sequence[Any]) -> Sequence[Any]:
    """The episodes up to the first that terminates, as when `return` stands for `break`."""
    ends = (count for count, each in enumerate(episodes, 1) if each[-1].next_state is None)
    return episodes[: next(ends, None)]


MISTAKES = [
    Mistake(
        "first-step-skipped",
        "misses step 0 of each episode.",
        {times_updated: lambda right, length: [t for t in right(length) if t]},
        {steps_used: _without_first},
        {
            steps_used: _without_first,
            times_listed: lambda _, __, used: used,
        },
        severity="slip",
        rare=[{learns_from_first_step: lambda right: False}],
    ),
    Mistake(
        "last-step-dropped",
        "leaves out the last step of an episode.",
        {steps_used: _without_last},
        {times_updated: lambda right, length: [t for t in right(length) if t < length - 1]},
        {
            steps_used: _without_last,
            times_listed: lambda _, __, used: used,
        },
        {is_recorded: lambda right, terminated, truncated, _: not (terminated or truncated)},
        {is_recorded: lambda right, terminated, truncated, _: not terminated},
        {is_recorded: lambda right, terminated, truncated, is_last_allowed: not is_last_allowed},
        # Elsewhere nothing is learnt from a termination, so `terminal-bootstrap` cannot show.
        severity_in=WITHOUT_A_BOOTSTRAP,
    ),
    Mistake(
        "only-start-state",
        "learns only from the first step of each episode.",
        {times_updated: lambda right, length: right(length)[:1]},
        severity="method",
    ),
    Mistake(
        "one-episode-only",
        "uses only some episodes, such as the first. Is a return or a reset inside their loop?",
        {
            episodes_used: lambda right, episodes: right(episodes)[:1],
            episodes_played: lambda right, n: min(right(n), 1),
        },
        only_in_code=True,
        rare=[
            {episodes_used: lambda right, episodes: right(episodes)[-1:]},
            {episodes_used: _until_one_ends},
        ],
    ),
    Mistake(
        "episode-skipped",
        "never uses the first episode, or never the last.",
        severity="slip",
        rare=[{episodes_used: _without_first}, {episodes_used: _without_last}],
    ),
]
