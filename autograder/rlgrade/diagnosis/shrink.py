"""Making a failing case as small and as plain as it can be while it still fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from rlgrade.grading.arguments import (
    episodes_in,
    keeping,
    renaming_states,
    size_of_axis,
    with_episodes,
    with_steps,
)
from rlgrade.exercise.groups import Arguments

_PLAIN_SCALARS = {
    "gamma": (1.0, 0.5),
    "alpha": (1.0, 0.5, 0.25),
    "lam": (1.0, 0.5),
    "tol": (0.0, 0.5, 0.1),
    "truth": (0.0, 1.0),
}
_PLAIN_AMOUNTS = (0.0, 1.0, -1.0, 0.5)
_COUNTS = ("max_sweeps", "n", "n_draws", "max_steps")
_TABLES = ("v0", "v", "truth", "weights", "q0", "q", "R", "estimates", "rewards")
_LONG = 32

Smaller = Iterator[Arguments]


def shrink(
    arguments: Arguments, fails: Callable[[Arguments], bool], tries: int
) -> tuple[Arguments, bool]:
    """The smallest case found, and whether the search ended by itself."""
    passes = [
        *(_fewer_episodes, _lower_counts, _fewer_steps, _shorter_lists, _fewer_states),
        *(_fewer_actions, _plain_scalars, _plain_rows, _plain_tables, _plain_rewards),
    ]
    idle, turn = 0, 0
    while idle < len(passes):
        candidates = passes[turn % len(passes)]
        idle, turn, rejected = idle + 1, turn + 1, 0
        while True:
            # What has been rejected in this pass is not tried again until the next round.
            for position, candidate in enumerate(candidates(arguments)):
                if position >= rejected:
                    if (tries := tries - 1) < 0:
                        return arguments, False
                    if fails(candidate):
                        arguments, idle, rejected = candidate, 0, position
                        break
            else:
                break
    return arguments, True


def _without(items: Sequence[Any], position: int) -> list[Any]:
    return [*items[:position], *items[position + 1 :]]


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """The (start, end) of what may be left out of a sequence: of a long one, big pieces first."""
    widths = [length // 2, length // 8, length // 32] if length > 8 else []
    for width in (width for width in widths if width > 1):
        for start in reversed(range(0, length, width)):
            yield start, min(start + width, length)
    # In a long one that still fails, a single item seldom matters more than the next.
    for position in range(min(length, _LONG) if length > 1 else 0):
        yield position, position + 1


def _fewer_episodes(arguments: Arguments) -> Smaller:
    episodes = arguments.get("episodes", [])
    shorter_runs = [(end, len(episodes)) for end in range(1, len(episodes))]
    cuts = list(_cuts(len(episodes)))
    for start, end in dict.fromkeys(
        cuts + shorter_runs if len(episodes) > 8 else shorter_runs + cuts
    ):
        yield {**arguments, "episodes": episodes[:start] + episodes[end:]}


def _fewer_steps(arguments: Arguments) -> Smaller:
    episodes = episodes_in(arguments)
    for episode in (each for i, each in enumerate(episodes) if each not in episodes[:i]):
        for t, end in _cuts(len(episode)):
            shorter = episode[:t] + episode[end:]
            if t:
                shorter[t - 1] = shorter[t - 1]._replace(next_state=episode[end - 1].next_state)
            yield with_episodes(arguments, [shorter if e == episode else e for e in episodes])


def _shorter_lists(arguments: Arguments) -> Smaller:
    for name in ("rewards", "states", "estimates"):
        items = arguments.get(name, [])
        for start, end in _cuts(len(items)):
            shorter = [*items[:start], *items[end:]]
            yield {**arguments, name: shorter if isinstance(items, list) else np.array(shorter)}


def _fewer_states(arguments: Arguments) -> Smaller:
    """Drop a state; where episodes visit it, they visit another instead."""
    n_states = size_of_axis(arguments, "S")
    if n_states < 2 or "env" in arguments:
        return
    steps = [step for episode in episodes_in(arguments) for step in episode]
    visited = {*arguments.get("states", []), *(s for step in steps for s in (step[0], step[3]))}
    for state in sorted(range(n_states), key=lambda state: (state in visited, -state)):
        kept = _without(range(n_states), state)
        for substitute in range(min(len(kept), 3) if state in visited else 1):
            new = [kept.index(s) if s != state else substitute for s in range(n_states)]
            yield keeping(renaming_states(arguments, new), "S", kept)


def _fewer_actions(arguments: Arguments) -> Smaller:
    n_actions = size_of_axis(arguments, "A")
    if not n_actions and any(step.action for each in episodes_in(arguments) for step in each):
        yield with_steps(arguments, lambda step: step._replace(action=0))
    for action in range(n_actions if n_actions > 1 and "env" not in arguments else 0):
        fewer = keeping(arguments, "A", _without(range(n_actions), action))
        if "policy" in fewer:
            policy = fewer["policy"].copy()
            policy[:, 0] += 1 - policy.sum(axis=1)
            fewer = {**fewer, "policy": policy}
        new = [a - (a > action) if a != action else 0 for a in range(n_actions)]
        yield with_steps(fewer, lambda step: step._replace(action=new[step.action]))  # noqa: B023


def _lower_counts(arguments: Arguments) -> Smaller:
    for name in _COUNTS:
        count = arguments.get(name, 0)
        for lower in sorted({1, 2, 3, count // 2, count * 7 // 8, count - 1}):
            if 0 < lower < count:
                yield {**arguments, name: lower}


def _plainer(value: float, plain: Sequence[float] = _PLAIN_AMOUNTS) -> Sequence[float]:
    return plain[: plain.index(value)] if value in plain else plain


def _plain_scalars(arguments: Arguments) -> Smaller:
    for name, plain in _PLAIN_SCALARS.items():
        if isinstance(arguments.get(name), float):
            for value in _plainer(arguments[name], plain):
                yield {**arguments, name: value}
                # The plainer value may need other rewards, which a later pass simplifies again.
                yield with_steps({**arguments, name: value}, lambda step: step._replace(reward=1.0))


def _plain_rows(arguments: Arguments) -> Smaller:
    """Rows of probabilities become certainties or halves."""
    for name in (name for name in ("P", "policy") if name in arguments and "env" not in arguments):
        table = arguments[name]
        width = table.shape[-1]
        certain = np.eye(width).tolist()
        plain = [*certain, [1 / width] * width]
        if name == "P":
            plain = [[0.0] * width, *certain, *(np.eye(width) / 2).tolist()]
        for index in np.ndindex(table.shape[:-1]):
            for row in _plainer(table[index].tolist(), plain):  # type: ignore[arg-type]
                changed = table.copy()
                changed[index] = row
                yield {**arguments, name: changed}


def _plain_tables(arguments: Arguments) -> Smaller:
    for name in (name for name in _TABLES if np.ndim(arguments.get(name, 0))):
        table = np.array(arguments[name])
        as_given: Any = np.ndarray.tolist if isinstance(arguments[name], list) else np.asarray
        if table.any():
            yield {**arguments, name: as_given(np.zeros_like(table))}
        is_long = table.size > _LONG
        for where in [table == x for x in np.unique(table)] if is_long else np.ndindex(table.shape):
            for value in _plainer(float(table[where].flat[0])):
                changed = table.copy()
                changed[where] = value
                yield {**arguments, name: as_given(changed)}


def _stretches(rewards: list[float]) -> Iterator[tuple[int, int]]:
    """Each step; in a long episode, each run of equal rewards, so that it stays short to print."""
    is_long = len(rewards) > _LONG
    starts = [t for t, r in enumerate(rewards) if not (is_long and t and r == rewards[t - 1])]
    return pairwise([*starts, len(rewards)])


def _plain_rewards(arguments: Arguments) -> Smaller:
    episodes = episodes_in(arguments)
    for episode in (each for i, each in enumerate(episodes) if each not in episodes[:i]):
        for t, end in _stretches([step.reward for step in episode]):
            for reward in _plainer(episode[t].reward):
                changed = [step._replace(reward=reward) for step in episode[t:end]]
                plainer = [*episode[:t], *changed, *episode[end:]]
                yield with_episodes(arguments, [plainer if e == episode else e for e in episodes])
