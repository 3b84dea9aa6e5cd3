"""Mistakes in returns, in which visits count, and in averages."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from rlgrade.authoring import Change, Mistake, Undefined, worked
from rlgrade_course.topics import parts as p
from rlgrade_course.topics.mistakes.severities import (
    IN_EVERY_VISIT_MC,
    WHERE_ALL_VISITS_COUNT,
    WHERE_VISITS_ARE_A_DETAIL,
    WITHOUT_A_BOOTSTRAP,
)

# Returns take time with the square of an episode's length.
_MOST_STEPS_PILED = 60


def _whole(value: float) -> float:
    return float(math.trunc(value)) if math.isfinite(value) else value


def _whole_in(*tables: str) -> Change:
    return {p.stored[table]: _stored_whole for table in tables}


def _stored_whole(_: Any, value: float) -> float:
    return _whole(value)


def _whole_total(_: Any, values: Sequence[float]) -> float:
    return reduce(lambda total, value: _whole(total + value), values, 0.0)


def _nan_in(*tables: str) -> Change:
    return {p.unvisited[table]: _nan for table in tables}


def _nan(_: Any) -> float:
    return math.nan


def _without_first(right: Callable[..., Any], steps: Sequence[Any]) -> Any:
    return right(steps)[1:]


def _without_last(right: Callable[..., Any], steps: Sequence[Any]) -> Any:
    return right(steps)[:-1]


def _running(rewards: Sequence[float], gamma: float, tail: float | None) -> list[float]:
    """G = r + γ G, going forwards."""
    return [p.window_return(rewards[t::-1], gamma, t, tail) for t in range(len(rewards))]


def _forwards(add: Callable[[float, float, float], float]) -> Callable[..., list[float]]:
    """Returns as a running total, by `add(total, γ^t, reward)`."""

    def returns(_: Any, rewards: Sequence[float], gamma: float, tail: Any) -> list[float]:
        totals = [0.0]
        for t, reward in enumerate(rewards):
            totals.append(add(totals[-1], gamma**t, p.backup(reward, gamma, None)))
        return totals[1:]

    return returns


def _padded(right: Callable[..., Any], episode: Any, start: int, n: int, t: int) -> list[float]:
    """The rewards from `start`, as many as there are from t."""
    return [*right(episode, start, n), 0.0][: len(episode[t : t + n])]


def _one_power_too_few(right: Callable[..., float], rewards: Any, gamma: float, *rest: Any) -> Any:
    if not gamma:
        raise Undefined
    return right([reward / gamma for reward in rewards], gamma, *rest)


def _weighted(weight: Callable[[float, int, int], float]) -> Change:
    """Reward k of the window from time t counts by `weight(gamma, t, k)`."""

    def window(right: Any, rewards: Sequence[float], gamma: float, t: int, tail: Any) -> Any:
        terms = [worked(weight(gamma, t, k)) * reward for k, reward in enumerate(rewards)]
        return right(terms, 1.0, t, tail and gamma ** len(rewards) * tail)

    return {p.window_return: window}


def _discounted_by_place(in_order: Callable[[Sequence[Any]], Any]) -> Change:
    """The power of gamma is the counter of a loop over the visited entries, `in_order(keys)`."""

    def returns(_: Any, found: Any, rewards: list[float], gamma: float, keys: Any) -> list[float]:
        places = {key: place for place, key in enumerate(in_order(keys))}
        return [worked(gamma ** places[key]) * sum(rewards[t:]) for t, key in enumerate(keys)]

    return {p.first_visit_returns: returns}


def _only_final_reward(episode: Sequence[Any]) -> list[Any]:
    return [*(step._replace(reward=0.0) for step in episode[:-1]), *episode[-1:]]


def _piled_up(right: Callable[..., Any], episode: Any, previous: Any) -> list[Any]:
    if len(previous) > _MOST_STEPS_PILED:
        raise Undefined
    return [*previous, *right(episode, previous)]


def _time_of(which: int) -> Change:
    """That of the state's first (0) or last (−1) visit."""

    def return_time(_: Any, episode: Sequence[Any], t: int, by_pair: bool) -> int:
        return [k for k, step in enumerate(episode) if step.state == episode[t].state][which]

    return {p.return_time: return_time}


def _first_time_of_pair(_: Any, episode: Sequence[Any], t: int, by_pair: bool) -> int:
    """For V, that of the state."""
    keys = [step[:2] if by_pair else step.state for step in episode]
    return keys.index(keys[t])


def _until_one_ends(_: Any, episodes: Sequence[Any]) -> Sequence[Any]:
    """`return` for `break`, where a step terminates."""
    ends = (count for count, each in enumerate(episodes, 1) if each[-1].next_state is None)
    return episodes[: next(ends, None)]


def _by_pair(_: Any, step: Any, by_pair: bool) -> Any:
    return step[:2]


def _is_last(right: Callable[..., bool], keys: Sequence[Any], t: int, earlier: Any) -> bool:
    return right(keys[::-1], len(keys) - 1 - t, earlier)


def _is_first_ever(right: Callable[..., bool], keys: Sequence[Any], t: int, earlier: Any) -> bool:
    return right(keys, t, earlier) and not any(keys[t] in each for each in earlier)


def _is_new_in_half(_: Any, keys: Sequence[Any], t: int, earlier: Any) -> bool:
    if not isinstance(keys[t], tuple):
        return keys[t] not in keys[:t]
    return any(keys[t][half] not in [key[half] for key in keys[:t]] for half in (0, 1))


def _matching_any_field(_: Any, keys: Sequence[Any], episode: Any, t: int) -> list[Any]:
    return [keys[t] if keys[t] in step[:3] else key for key, step in zip(keys, episode)]


def _by_episode_number(more: int) -> Change:
    return {p.is_first: lambda right, keys, t, earlier: keys[t] not in keys[: len(earlier) + more]}


_FROM_THE_START = _forwards(lambda total, weight, reward: total + weight * reward)
# Added to a faulty test for first visits, in a function that should have no such test.
_TESTS_VISITS: Change = {p.only_first: lambda right, is_first_visit: True}
_COUNTS_ALL: Change = {p.only_first: lambda right, is_first_visit: False}

MISTAKES = (
    Mistake(
        "gamma-ignored",
        "never uses gamma; what comes later should be discounted by it.",
        {p.discount: lambda right, gamma: 1.0},
        ignores=["gamma"],
    ),
    Mistake(
        "discount-off-by-one",
        "discounts the immediate reward too; only what comes after it is discounted.",
        {p.backup: lambda right, r, gamma, after: right(gamma * r, gamma, after)},
        {
            p.window_return: lambda right, rewards, gamma, *rest: (
                gamma * right(rewards, gamma, *rest)
            )
        },
        severity="slip",
        rare=[_weighted(lambda gamma, t, k: gamma ** (k + 1))],
    ),
    Mistake(
        "discount-from-episode-start",
        "discounts rewards by their distance from the episode's start, not from step t.",
        {p.window_return: lambda right, rs, gamma, t, tail: gamma**t * right(rs, gamma, t, tail)},
        {
            p.window_return: lambda right, rewards, gamma, t, tail: right(
                [gamma**t * reward for reward in rewards], gamma, t, tail
            )
        },
        rare=[
            _weighted(lambda gamma, t, k: gamma ** (t + k) if k else 1.0),
            _weighted(lambda gamma, t, k: gamma ** (t + k - 1) if k else 1.0),
        ],
    ),
    Mistake(
        "discount-not-compounded",
        "discounts a return's rewards by one factor; each counts gamma times the one before.",
        rare=[
            _weighted(lambda gamma, t, k: gamma),
            _weighted(lambda gamma, t, k: gamma ** min(k, 1)),
            _weighted(lambda gamma, t, k: gamma**t),
            _discounted_by_place(set),
            _discounted_by_place(dict.fromkeys),
        ],
    ),
    Mistake(
        "return-added-twice",
        "adds r + gamma × G to the old G, where that should replace it.",
        severity="slip",
        rare=[{p.returns: lambda right, rewards, gamma, tail: right(rewards, 1 + gamma, tail)}],
    ),
    Mistake(
        "reward-for-return",
        "uses a step's own reward in place of its return, which has all the later rewards too.",
        severity="method",
        in_code=[{p.returns: lambda right, rewards, gamma, tail: list(rewards)}],
    ),
    Mistake(
        "only-final-reward",
        "uses only the last reward of an episode where the reward of every step counts.",
        in_code=[
            {
                p.episodes_used: lambda right, episodes: list(
                    map(_only_final_reward, right(episodes))
                ),
                p.gathered: lambda right, episode, previous: right(
                    _only_final_reward(episode), previous
                ),
            }
        ],
        rare=[
            {p.rewards_given: lambda right, rewards: [0.0] * len(rewards[1:]) + rewards[-1:]},
            {p.full_return: lambda right, found, rewards, gamma: rewards[-1]},
            {p.full_return: lambda right, found, rs, gamma: worked(gamma ** len(rs[1:])) * rs[-1]},
        ],
    ),
    Mistake(
        "discount-reversed",
        "discounts the wrong way round: the last reward least, where it should be the first.",
        {p.window_return: lambda right, rewards, *rest: right(rewards[::-1], *rest)},
    ),
    Mistake(
        "past-rewards-summed",
        "builds each return from the rewards up to a step, not from those that follow it.",
        {p.returns: lambda right, *arguments: _running(*arguments)},
        {p.returns: lambda right, *arguments: _running(*arguments)[::-1]},
        in_code=[{p.returns: _forwards(lambda total, weight, reward: weight * total + reward)}],
        rare=[
            {p.returns: _FROM_THE_START},
            {p.returns: lambda *arguments: _FROM_THE_START(*arguments)[::-1]},
        ],
    ),
    Mistake(
        "reward-index-off-by-one",
        "reads each reward one step late or early; step t holds the textbook's R_{t+1} itself.",
        {
            p.returns: lambda right, rewards, *rest: right([*rewards[1:], 0.0], *rest)[
                : len(rewards)
            ],
            p.rewards_ahead: lambda right, episode, t, n: _padded(right, episode, t + 1, n, t),
        },
        severity="slip",
        only_in_code=True,
        rare=[
            {p.returns: lambda right, rs, *rest: right([0.0, *rs][: len(rs)], *rest)},
            {p.returns: lambda right, rs, *rest: right([*rs[-1:], *rs[:-1]], *rest)},
        ],
    ),
    Mistake(
        "discount-exponent-low",
        "discounts each reward by one power of gamma too few; the first counts exactly in full.",
        severity="slip",
        rare=[{p.window_return: _one_power_too_few}],
    ),
    Mistake(
        "gamma-hard-coded",
        "discounts by a fixed number, not by the gamma that it is given. Does a helper get gamma?",
        {p.discount: lambda right, gamma: 0.9},
        severity="slip",
        only_in_code=True,
        rare=[{p.discount: lambda right, gamma, x=x: x} for x in (0.95, 0.99)],
    ),
    Mistake(
        "divides-by-gamma",
        "divides by gamma, which may be 0.",
        {p.discount: lambda right, gamma: right(gamma) + 0 / gamma},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "rewards-cast-to-int",
        "turns the rewards into integers, which cuts off their fractions.",
        {p.backup: lambda right, reward, *rest: right(_whole(reward), *rest)},
        {p.recorded_reward: _stored_whole},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "gamma-added",
        "adds gamma to the next value, where it should multiply by it.",
        {p.backup: lambda right, r, gamma, after: right(r, 1, gamma + (after or 0.0))},
        {p.backup: lambda right, r, g, after: right(r, 1, None if after is None else g + after)},
        {p.expected_backup: lambda right, r, g, moves: right(r, 1, [(x, g + v) for x, v in moves])},
    ),
    Mistake(
        "whole-episode-return",
        "credits every step with the whole episode's return, not the return from that step on.",
        {p.credited: lambda right, targets: right(targets[:1] * len(targets))},
    ),
    Mistake(
        "returns-reversed",
        "builds the returns backwards and never turns them round.",
        {p.credited: lambda right, targets: right(targets)[::-1]},
        severity="slip",
    ),
    Mistake(
        "return-leaks-across-episodes",
        "carries the return over from one episode into the next, without resetting it to 0.",
        {p.carried_return: lambda right, previous: previous[0] if previous else None},
        severity="slip",
    ),
    Mistake(
        "steps-pile-up",
        "never empties its list of steps, so it takes all episodes so far for one.",
        rare=[{p.gathered: _piled_up}],
    ),
    Mistake(
        "every-visit-for-first",
        "counts every visit, not only the first.",
        _COUNTS_ALL,
        severity="method",
        severity_in={"mc_q": "idea", **WHERE_VISITS_ARE_A_DETAIL},
    ),
    Mistake(
        "first-visit-for-every",
        "counts only the first visit in each episode, not every visit.",
        _TESTS_VISITS,
        severity="method",
        severity_in=WHERE_ALL_VISITS_COUNT,
    ),
    Mistake(
        "last-visit",
        "counts only the last visit in each episode. Does a backwards loop meet that one first?",
        {p.is_first: _is_last},
        severity_in={**IN_EVERY_VISIT_MC, **WHERE_VISITS_ARE_A_DETAIL},
        in_code=[{p.is_first: _is_last, **_TESTS_VISITS}],
    ),
    Mistake(
        "first-visit-ever",
        "counts only the first visit ever; each episode has a first visit of its own.",
        {p.is_first: _is_first_ever},
    ),
    Mistake(
        "first-visit-by-pair",
        "skips a visit if its (state, action) pair came before; for V the action plays no part.",
        {p.visit_key: _by_pair},
        severity="slip",
        severity_in=WHERE_ALL_VISITS_COUNT,
        only_in_code=True,
        rare=[{p.visit_key: _by_pair, **_TESTS_VISITS}],
    ),
    Mistake(
        "first-visit-by-step",
        "compares whole steps to find a first visit, so a revisit with another reward counts too.",
        severity="slip",
        rare=[{p.visit_key: lambda right, step, by_pair: step}],
    ),
    Mistake(
        "first-visit-by-any-field",
        "looks for a state among the earlier actions and rewards too, and so skips first visits.",
        severity="slip",
        rare=[{p.keys_searched: _matching_any_field}],
    ),
    Mistake(
        "first-visit-by-halves",
        "takes a pair for seen if its state and its action were each seen, even apart.",
        severity="slip",
        rare=[{p.is_first: _is_new_in_half}],
    ),
    Mistake(
        "prefix-off-by-one",
        "leaves the step just before out of its search for earlier visits.",
        severity="slip",
        rare=[{p.is_first: lambda right, keys, t, _: keys[t] not in keys[: max(t - 1, 0)]}],
    ),
    Mistake(
        "prefix-too-long",
        "looks for earlier visits among the later steps too, and so skips true first visits.",
        rare=[
            {p.is_first: lambda right, keys, t, _: keys[t] not in keys[:-1]},
            {p.is_first: lambda right, keys, t, _: keys.count(keys[t]) == 1},
        ],
    ),
    Mistake(
        "prefix-from-wrong-end",
        "counts its steps from the episode's end, but looks for earlier visits from its start.",
        severity="slip",
        rare=[{p.is_first: lambda right, keys, t, _: keys[t] not in keys[: len(keys) - 1 - t]}],
    ),
    Mistake(
        "return-of-another-visit",
        "gives a visit the return of another one: the first or the last to the same place.",
        severity_in=WHERE_VISITS_ARE_A_DETAIL,
        rare=[
            _time_of(0),
            {**_time_of(-1), **_COUNTS_ALL},
            {p.return_time: _first_time_of_pair, **_COUNTS_ALL},
        ],
    ),
    Mistake(
        "next-state-credited",
        "credits each step to the state that it reaches, not to the one that it leaves.",
        rare=[{p.credited_state: lambda right, state, reached: reached}],
    ),
    Mistake(
        "prefix-by-episode-number",
        "looks for earlier visits in the first k steps, where k is the episode's number.",
        _by_episode_number(0),
        _by_episode_number(1),
        {**_by_episode_number(0), **_TESTS_VISITS},
        severity="slip",
        severity_in=WHERE_ALL_VISITS_COUNT,
        only_in_code=True,
    ),
    Mistake(
        "revisit-reward-skipped",
        "skips a revisit's reward along with the revisit; it still belongs to the returns.",
        {
            p.rewarded_steps: lambda right, rs, counted: [
                x for x in right(rs, counted) if counted[x[0]]
            ]
        },
        {
            p.rewarded_steps: lambda right, rs, counted: right(
                [r * c for r, c in zip(rs, counted)], counted
            )
        },
    ),
    Mistake(
        "first-step-skipped",
        "misses step 0 of each episode.",
        {p.times_updated: lambda right, length: [t for t in right(length) if t]},
        {p.steps_used: _without_first},
        {
            p.steps_used: _without_first,
            p.times_listed: lambda _, __, used: used,
        },
        severity="slip",
        rare=[{p.learns_from_first_step: lambda right: False}],
    ),
    Mistake(
        "last-step-dropped",
        "leaves out the last step of an episode.",
        {p.steps_used: _without_last},
        {p.times_updated: lambda right, length: [t for t in right(length) if t < length - 1]},
        {
            p.steps_used: _without_last,
            p.times_listed: lambda _, __, used: used,
        },
        {p.is_recorded: lambda right, terminated, truncated, _: not (terminated or truncated)},
        {p.is_recorded: lambda right, terminated, truncated, _: not terminated},
        {p.is_recorded: lambda right, terminated, truncated, is_last_allowed: not is_last_allowed},
        # Elsewhere nothing is learnt from a termination, so `terminal-bootstrap` cannot show.
        severity_in=WITHOUT_A_BOOTSTRAP,
    ),
    Mistake(
        "only-start-state",
        "learns only from the first step of each episode.",
        {p.times_updated: lambda right, length: right(length)[:1]},
        severity="method",
    ),
    Mistake(
        "one-episode-only",
        "uses only some episodes, such as the first. Is a return or a reset inside their loop?",
        {
            p.episodes_used: lambda right, episodes: right(episodes)[:1],
            p.episodes_played: lambda right, n: min(right(n), 1),
        },
        only_in_code=True,
        rare=[
            {p.episodes_used: lambda right, episodes: right(episodes)[-1:]},
            {p.episodes_used: _until_one_ends},
        ],
    ),
    Mistake(
        "episode-skipped",
        "never uses the first episode, or never the last.",
        severity="slip",
        rare=[{p.episodes_used: _without_first}, {p.episodes_used: _without_last}],
    ),
    Mistake(
        "unvisited-nan",
        "divides 0 by 0 for what was never visited; that should stay 0.",
        _nan_in("V", "P", "R", "policy", "action"),
        _nan_in("action"),
        _nan_in("P"),
        _nan_in("R"),
        _nan_in("policy"),
        dict.fromkeys(p.unvisited.values(), lambda right: 0 / 0),
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "integer-array",
        "keeps values as integers, which cuts off their fractions. Is an array's dtype int?",
        _whole_in("V", "e"),
        _whole_in("G"),
        _whole_in("e"),
        _whole_in("P", "R"),
        _whole_in("P"),
        _whole_in("R"),
        {
            p.total: _whole_total,
            p.mean_reward: lambda right, rs: _whole_total(0, rs) / max(len(rs), 1),
        },
        {p.total: _whole_total, **_whole_in("V")},
        {p.backup: lambda right, *arguments: _whole(right(*arguments))},
        severity="slip",
        only_in_code=True,
        rare=[{p.compared: lambda right, q: np.trunc(right(q))}],
    ),
    Mistake(
        "v0-ignored",
        "starts from zeros, not from the initial values that it is given.",
        {p.initial: lambda right, table: right(0 * table)},
        severity="slip",
    ),
)
