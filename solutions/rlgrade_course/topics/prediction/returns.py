"""Parts and mistakes: discounting and returns."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Hashable, Sequence
from itertools import starmap
from typing import Any

from rlgrade.authoring import Change, Mistake, Undefined, part, worked
from rlgrade.exercise.parts import is_trying_mistakes
from rlgrade_course.topics.prediction.episodes import episodes_used
from rlgrade_kit import Episode

# Parts


@part
def discount(gamma: float) -> float:
    """The discount factor that an algorithm goes on to use."""
    return gamma


@part
def backup(reward: float, gamma: float, following: float | None) -> float:
    """r + γ × the value that follows. `following` is None after the end of an episode."""
    return reward if following is None else reward + gamma * following


@part
def window_return(rewards: Sequence[float], gamma: float, t: int, tail: float | None) -> float:
    """The return from time t of these rewards, and of the value `tail` after them."""
    for reward in reversed(rewards):
        tail = backup(reward, gamma, tail)
    return 0.0 if tail is None else tail


@part
def rewards_given(rewards: list[float]) -> list[float]:
    """The list of rewards that `discounted_returns` works from."""
    return rewards


@part
def returns(rewards: Sequence[float], gamma: float, tail: float | None) -> list[float]:
    """The return from each step. `tail` is the value after the last reward, if there is one."""
    if is_trying_mistakes():
        return [window_return(rewards[t:], gamma, t, tail) for t in range(len(rewards))]
    # Each right return is a backup of the next, so one pass gives them all.
    found = []
    for reward in reversed(rewards):
        found.append(tail := backup(reward, gamma, tail))
    return found[::-1]


@part
def credited(targets: list[float]) -> list[float]:
    """The targets, in the order in which the steps are given them."""
    return targets


@part
def carried_return(previous: Sequence[float]) -> float | None:
    """What an episode's return starts from, given the returns of the episode before."""
    return None


@part
def gathered(episode: Episode, previous: Episode) -> Episode:
    """The list of steps that Monte Carlo learns from, given its list for the episode before."""
    return episode


@part
def first_visit_returns(
    found: list[float], rewards: list[float], gamma: float, keys: Sequence[Hashable]
) -> list[float]:
    """Each step's return in a first-visit method, given the `found` ones.

    Such a method may loop over the visited entries and not the steps, which allows other mistakes.
    """
    return found


@part
def expected_backup(reward: float, gamma: float, moves: Sequence[tuple[float, float]]) -> float:
    """r + γ Σ p V(s′). `moves` holds the chance and the value of each next state."""
    return backup(reward, gamma, sum(starmap(operator.mul, moves)) if moves else None)


@part
def recorded_reward(reward: float) -> float:
    """The reward that is written into a sampled step."""
    return reward


@part
def rewards_ahead(episode: Episode, t: int, n: int) -> list[float]:
    """The n rewards from time t on, or as many as the episode has left."""
    return [step.reward for step in episode[t : t + n]]


@part
def full_return(found: float, rewards: Sequence[float], gamma: float) -> float:
    """The last term of a λ-return, given the rewards up to the episode's end."""
    return found


# Mistakes

# Returns take time with the square of an episode's length.
_MOST_STEPS_PILED = 60


def whole(value: float) -> float:
    """The value without its fraction."""
    return float(math.trunc(value)) if math.isfinite(value) else value


def stored_whole(_: Any, value: float) -> float:
    """The replacement of a part that stores a value, by which it loses its fraction."""
    return whole(value)


def _running(rewards: Sequence[float], gamma: float, tail: float | None) -> list[float]:
    """Returns by G = r + γ G, going forwards."""
    return [window_return(rewards[t::-1], gamma, t, tail) for t in range(len(rewards))]


def _forwards(add: Callable[[float, float, float], float]) -> Callable[..., list[float]]:
    """Returns as a running total, by `add(total, γ^t, reward)`."""

    def returns(_: Any, rewards: Sequence[float], gamma: float, tail: Any) -> list[float]:
        totals = [0.0]
        for t, reward in enumerate(rewards):
            totals.append(add(totals[-1], gamma**t, backup(reward, gamma, None)))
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
    """The change in which reward k of the window from time t has `weight(gamma, t, k)`."""

    def window(right: Any, rewards: Sequence[float], gamma: float, t: int, tail: Any) -> Any:
        terms = [worked(weight(gamma, t, k)) * reward for k, reward in enumerate(rewards)]
        return right(terms, 1.0, t, tail and gamma ** len(rewards) * tail)

    return {window_return: window}


def _discounted_by_place(in_order: Callable[[Sequence[Any]], Any]) -> Change:
    """The change that discounts by an entry's place in the loop over `in_order(keys)`."""

    def returns(_: Any, found: Any, rewards: list[float], gamma: float, keys: Any) -> list[float]:
        places = {key: place for place, key in enumerate(in_order(keys))}
        return [worked(gamma ** places[key]) * sum(rewards[t:]) for t, key in enumerate(keys)]

    return {first_visit_returns: returns}


def _only_final_reward(episode: Sequence[Any]) -> list[Any]:
    return [*(step._replace(reward=0.0) for step in episode[:-1]), *episode[-1:]]


def _piled_up(right: Callable[..., Any], episode: Any, previous: Any) -> list[Any]:
    if len(previous) > _MOST_STEPS_PILED:
        raise Undefined
    return [*previous, *right(episode, previous)]


_FROM_THE_START = _forwards(lambda total, weight, reward: total + weight * reward)


MISTAKES = [
    Mistake(
        "gamma-ignored",
        "never uses gamma; what comes later should be discounted by it.",
        {discount: lambda right, gamma: 1.0},
        ignores=["gamma"],
    ),
    Mistake(
        "discount-off-by-one",
        "discounts the immediate reward too; only what comes after it is discounted.",
        {backup: lambda right, r, gamma, after: right(gamma * r, gamma, after)},
        {window_return: lambda right, rewards, gamma, *rest: gamma * right(rewards, gamma, *rest)},
        severity="slip",
        rare=[_weighted(lambda gamma, t, k: gamma ** (k + 1))],
    ),
    Mistake(
        "discount-from-episode-start",
        "discounts rewards by their distance from the episode's start, not from step t.",
        {window_return: lambda right, rs, gamma, t, tail: gamma**t * right(rs, gamma, t, tail)},
        {
            window_return: lambda right, rewards, gamma, t, tail: right(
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
        rare=[{returns: lambda right, rewards, gamma, tail: right(rewards, 1 + gamma, tail)}],
    ),
    Mistake(
        "reward-for-return",
        "uses a step's own reward in place of its return, which has all the later rewards too.",
        severity="method",
        in_code=[{returns: lambda right, rewards, gamma, tail: list(rewards)}],
    ),
    Mistake(
        "only-final-reward",
        "uses only the last reward of an episode where the reward of every step counts.",
        in_code=[
            {
                episodes_used: lambda right, episodes: list(
                    map(_only_final_reward, right(episodes))
                ),
                gathered: lambda right, episode, previous: right(
                    _only_final_reward(episode), previous
                ),
            }
        ],
        rare=[
            {rewards_given: lambda right, rewards: [0.0] * len(rewards[1:]) + rewards[-1:]},
            {full_return: lambda right, found, rewards, gamma: rewards[-1]},
            {full_return: lambda right, found, rs, gamma: worked(gamma ** len(rs[1:])) * rs[-1]},
        ],
    ),
    Mistake(
        "discount-reversed",
        "discounts the wrong way round: the last reward least, where it should be the first.",
        {window_return: lambda right, rewards, *rest: right(rewards[::-1], *rest)},
    ),
    Mistake(
        "past-rewards-summed",
        "builds each return from the rewards up to a step, not from those that follow it.",
        {returns: lambda right, *arguments: _running(*arguments)},
        {returns: lambda right, *arguments: _running(*arguments)[::-1]},
        in_code=[{returns: _forwards(lambda total, weight, reward: weight * total + reward)}],
        rare=[
            {returns: _FROM_THE_START},
            {returns: lambda *arguments: _FROM_THE_START(*arguments)[::-1]},
        ],
    ),
    Mistake(
        "reward-index-off-by-one",
        "reads each reward one step late or early; step t holds the textbook's R_{t+1} itself.",
        {
            returns: lambda right, rewards, *rest: right([*rewards[1:], 0.0], *rest)[
                : len(rewards)
            ],
            rewards_ahead: lambda right, episode, t, n: _padded(right, episode, t + 1, n, t),
        },
        severity="slip",
        only_in_code=True,
        rare=[
            {returns: lambda right, rs, *rest: right([0.0, *rs][: len(rs)], *rest)},
            {returns: lambda right, rs, *rest: right([*rs[-1:], *rs[:-1]], *rest)},
        ],
    ),
    Mistake(
        "discount-exponent-low",
        "discounts each reward by one power of gamma too few; the first counts exactly in full.",
        severity="slip",
        rare=[{window_return: _one_power_too_few}],
    ),
    Mistake(
        "gamma-hard-coded",
        "discounts by a fixed number, not by the gamma that it is given. Does a helper get gamma?",
        {discount: lambda right, gamma: 0.9},
        severity="slip",
        only_in_code=True,
        rare=[{discount: lambda right, gamma, x=x: x} for x in (0.95, 0.99)],
    ),
    Mistake(
        "divides-by-gamma",
        "divides by gamma, which may be 0.",
        {discount: lambda right, gamma: right(gamma) + 0 / gamma},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "rewards-cast-to-int",
        "turns the rewards into integers, which cuts off their fractions.",
        {backup: lambda right, reward, *rest: right(whole(reward), *rest)},
        {recorded_reward: stored_whole},
        severity="slip",
        only_in_code=True,
    ),
    Mistake(
        "gamma-added",
        "adds gamma to the next value, where it should multiply by it.",
        {backup: lambda right, r, gamma, after: right(r, 1, gamma + (after or 0.0))},
        {backup: lambda right, r, g, after: right(r, 1, None if after is None else g + after)},
        {expected_backup: lambda right, r, g, moves: right(r, 1, [(x, g + v) for x, v in moves])},
    ),
    Mistake(
        "whole-episode-return",
        "credits every step with the whole episode's return, not the return from that step on.",
        {credited: lambda right, targets: right(targets[:1] * len(targets))},
    ),
    Mistake(
        "returns-reversed",
        "builds the returns backwards and never turns them round.",
        {credited: lambda right, targets: right(targets)[::-1]},
        severity="slip",
    ),
    Mistake(
        "return-leaks-across-episodes",
        "carries the return over from one episode into the next, without resetting it to 0.",
        {carried_return: lambda right, previous: previous[0] if previous else None},
        severity="slip",
    ),
    Mistake(
        "steps-pile-up",
        "never empties its list of steps, so it takes all episodes so far for one.",
        rare=[{gathered: _piled_up}],
    ),
]
