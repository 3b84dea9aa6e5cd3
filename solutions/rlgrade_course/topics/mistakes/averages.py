"""Mistakes in counting visits and in averaging returns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlgrade.authoring import Change, Mistake
from rlgrade_course.topics import parts as p
from rlgrade_course.topics.parts import Tally


def _running_mean(step: Callable[[float, float, int], float]) -> Callable[..., float]:
    """By `step(mean, value, n)`, from 0."""

    def mean(right: Callable[..., float], values: Sequence[float], *rest: Any) -> float:
        found = 0.0 if values else right(values, *rest)
        for n, value in enumerate(values, 1):
            found = step(found, value, n)
        return found

    return mean


RUNNING_MEANS = (
    _running_mean(lambda mean, value, n: (mean + value) / n),
    _running_mean(lambda mean, value, n: (mean + value) / min(n, 2)),
)


def _sum_over(divisor: Callable[[Tally, Any], float]) -> Change:
    """The sum of an entry's returns, divided by `divisor(tally, entry)`."""

    def estimate(_: Any, tally: Tally, entry: Any, old: float) -> float:
        return p.total(tally.returns[entry]) / max(divisor(tally, entry), 1)

    return {p.estimate: estimate}


def _stepping_by(count: Callable[[Tally, Any, int], float]) -> Change:
    """An entry's n-th return moves it by 1 / `count(tally, entry, n)` of the way."""

    def estimate(_: Any, tally: Tally, entry: Any, old: float) -> float:
        latest = tally.latest.get(entry, [])
        for n, g in enumerate(latest, len(tally.returns[entry]) - len(latest) + 1):
            old += (g - old) / max(count(tally, entry, n), 1)
        return old

    return {p.estimate: estimate}


def _stepping_by_constant(alpha: float) -> Change:
    return _stepping_by(lambda tally, entry, n: 1 / alpha)


def _doubled(right: Callable[..., int], *arguments: Any) -> int:
    return 2 * right(*arguments)


def _visits_to_come(_: Any, state: int, still_to_come: Sequence[int]) -> int:
    return still_to_come.count(state)


def _divided_after_each_episode(_: Any, tally: Tally, entry: Any, old: float) -> float:
    """The sums are divided in place, which also shrinks those that the episode did not visit."""
    return (old + sum(tally.latest.get(entry, []))) / len(tally.returns[entry])


def _mean_of_episode_means(_: Any, tally: Tally, entry: Any, old: float) -> float:
    if entry not in tally.latest:
        return old
    mean = sum(tally.latest[entry]) / len(tally.latest[entry])
    return old + (mean - old) / tally.episodes_with[entry]


def _of_all_entries(tally: Tally, _: Any) -> int:
    return sum(map(len, tally.returns.values()))


def _of_the_state(tally: Tally, entry: Any, n: int) -> int:
    """The returns of all the actions in a pair's state."""
    if not isinstance(entry, tuple):
        return n
    return sum(len(each) for (state, _), each in tally.returns.items() if state == entry[0])


MISTAKES = (
    Mistake(
        "returns-pooled",
        "averages the returns of all entries together. Is one list shared, as by [[]] * n?",
        rare=[{p.returns_list: lambda right, shared: shared}],
    ),
    Mistake(
        "sum-not-mean",
        "adds the returns up but never divides by their number.",
        {p.mean_return: lambda right, values, _: p.total(values) if values else 0.0},
    ),
    Mistake(
        "mean-over-all-episodes",
        "divides by a number of episodes in its mean or step size, not by the visits that count.",
        {p.mean_return: lambda right, values, n: p.total(values) / n if values else 0.0},
        rare=[
            {
                **_stepping_by(lambda tally, entry, n: tally.n_done),
                p.visit_count: lambda right, counts, state, episode_number: episode_number,
            },
            _sum_over(lambda tally, entry: tally.episodes_with[entry]),
        ],
    ),
    Mistake(
        "returns-not-averaged",
        "does not keep the plain mean of the returns, in which each counts the same.",
        rare=[
            {p.mean_return: lambda right, values, n: right(values[-1:], n)},
            *({p.mean_return: each} for each in RUNNING_MEANS),
            {p.estimate: _divided_after_each_episode},
            *map(_stepping_by_constant, (0.1, 0.01, 0.05, 0.5)),
        ],
    ),
    Mistake(
        "mean-of-means",
        "averages within each episode first, so a visit counts less where there are several.",
        severity="slip",
        rare=[{p.estimate: _mean_of_episode_means}],
    ),
    Mistake(
        "counts-reset",
        "restarts its counts or lists with each episode; they cover all episodes so far.",
        {p.counts_for_episode: lambda right, counts: {}},
    ),
    # Before the next, whose extra 1 is not doubled.
    Mistake(
        "visits-counted-twice",
        "raises N twice for each visit, so its step size 1/N is too small.",
        severity="slip",
        rare=[
            {p.visit_count: _doubled},
            # Once while the episode is read, and once at the update.
            {p.visit_count: _doubled, p.counted_ahead: _visits_to_come},
        ],
    ),
    Mistake(
        "count-off-by-one",
        "divides by N + 1 where N belongs. Does a count start at 1, or a list with a value in it?",
        {p.visit_count: lambda right, *arguments: right(*arguments) + 1},
        {p.mean_return: lambda right, values, n: right([*values, 0.0], n)},
        severity="slip",
        only_in_code=True,
        # This differs from the way above where the values do not start at 0.
        rare=[_stepping_by(lambda tally, entry, n: n + 1)],
    ),
    Mistake(
        "count-runs-ahead",
        "counts visits whose returns it has not used: skipped revisits, or those still to come.",
        severity="slip",
        rare=[
            _sum_over(lambda tally, entry: tally.visits[entry]),
            {
                **_stepping_by(lambda tally, entry, n: tally.visits[entry]),
                p.counted_ahead: _visits_to_come,
            },
        ],
    ),
    Mistake(
        "global-count",
        "shares one count among several states or actions, where each needs its own N.",
        {
            p.visit_count: lambda right, counts, state, k: right(
                {state: sum(counts.values())}, state, k
            )
        },
        rare=[_sum_over(_of_all_entries), _stepping_by(_of_the_state)],
    ),
)
