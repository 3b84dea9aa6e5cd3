"""Mistakes in exploring, in playing episodes, in control's targets, and in off-policy ratios."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlgrade.authoring import Change, Mistake, Undefined
from rlgrade_course.topics import parts as p
from rlgrade_course.topics.mistakes.severities import IN_EPSILON_GREEDY

Chances = Callable[..., list[float]]


def _in_any_use(change: Chances) -> list[Change]:
    """Expected SARSA both draws and lists, and may get either wrong."""
    uses = p.acting_chances, p.listed_chances
    return [dict.fromkeys(uses, change), *({each: change} for each in uses)]


def _others_only(right: Chances, best: int, n: int, epsilon: float) -> list[float]:
    return [1 - epsilon if a == best else epsilon / (n - 1) for a in range(n)]


def _never_the_last(right: Chances, best: int, n: int, epsilon: float) -> list[float]:
    return [(1 - epsilon) * (a == best) + epsilon / (n - 1) * (a < n - 1) for a in range(n)]


def _without_its_share(right: Chances, best: int, n: int, epsilon: float) -> list[float]:
    return [1 - epsilon if a == best else x for a, x in enumerate(right(best, n, epsilon))]


def _exploring_with(chance: Callable[[float, int], float]) -> Change:
    """By `chance(epsilon, n_actions)`, where an action is drawn."""
    return {p.acting_chances: lambda right, best, n, epsilon: right(best, n, chance(epsilon, n))}


def _each_tied_as_the_best(rows: Sequence[Sequence[float]]) -> list[float]:
    return list(map(max, zip(*rows)))


def _ties_rescaled(_: Any, rows: Sequence[Sequence[float]], *rest: Any) -> list[list[float]]:
    weights = _each_tied_as_the_best(rows)
    return [[each / sum(weights) for each in weights]]


def _ties_split(other_chance: Callable[[float, int, int], float], fills_row: bool) -> Change:
    """The best actions split 1 − epsilon, and the rest get `other_chance(epsilon, n, n_best)`.

    With `fills_row`, actions that are all tied get 1 / n each.
    """

    def tied_rows(_: Any, rows: Any, best: Sequence[int], epsilon: float) -> list[list[float]]:
        n, n_best = len(rows[0]), len(best)
        share = 1 / n if fills_row and n_best == n else (1 - epsilon) / n_best
        return [[share if a in best else other_chance(epsilon, n, n_best) for a in range(n)]]

    return {p.tied_rows: tied_rows}


def _never_leaving_the_start(right: Callable[..., Any], episodes: Any) -> list[Any]:
    return [[step._replace(state=each[0].state) for step in each] for each in right(episodes)]


def _frozen_from(moment: str) -> Change:
    return {
        p.acting_values: lambda right, since, q: q.copy() if since == moment else right(since, q)
    }


def _inverted(right: Callable[..., Any], target: float, behaviour: float) -> Any:
    if not target:
        raise Undefined
    return right(behaviour, target)


MISTAKES = (
    Mistake(
        "explores-others-only",
        "leaves the best action out of exploring, which should give every action the same chance.",
        *_in_any_use(_others_only),
        severity="slip",
        rare=[
            _ties_split(lambda epsilon, n, n_best: epsilon / (n - n_best), fills_row)
            for fills_row in (True, False)
        ],
    ),
    Mistake(
        "last-action-never-drawn",
        "never explores the last action; the upper bound of rng.integers is already left out.",
        {p.acting_chances: _never_the_last},
        severity="slip",
    ),
    Mistake(
        "epsilon-not-shared",
        "gives the best action 1 − epsilon; exploring picks it too, which adds epsilon / A.",
        {p.listed_chances: _without_its_share},
        severity="slip",
        rare=[_ties_split(lambda epsilon, n, n_best: epsilon / n, fills_row=False)],
    ),
    Mistake(
        "ties-not-shared",
        "gives a whole 1 − epsilon to each of the tied best actions; they should share it.",
        {p.tied_rows: lambda right, rows, *_: [_each_tied_as_the_best(rows)]},
        severity="slip",
        rare=[{p.tied_rows: _ties_rescaled}],
    ),
    Mistake(
        "never-explores",
        "never explores; with chance epsilon, any action should be taken.",
        *_in_any_use(lambda right, best, n, epsilon: right(best, n, 0.0))[:2],
        # The likeliest action, which is the first if all are alike.
        severity_in=IN_EPSILON_GREEDY,
        rare=[{p.acting_chances: lambda right, best, n, eps: right(best * (eps < 1), n, 0.0)}],
    ),
    Mistake(
        "explores-first-step-only",
        "explores only on an episode's first step, and then always goes on with a best action.",
        rare=[{p.later_epsilon: lambda right, epsilon: 0.0}],
    ),
    Mistake(
        "epsilon-altered",
        "explores with another chance than epsilon, such as epsilon / A, 1/k, or 1 on step 0.",
        severity="slip",
        rare=[
            _exploring_with(lambda epsilon, n: epsilon / n),
            _exploring_with(lambda epsilon, n: 0.1),
            {p.episode_epsilon: lambda right, epsilon, k: 1 / k},
            {p.first_epsilon: lambda right, epsilon: 1.0},
        ],
    ),
    # After the others, so that it changes the epsilon that they are given.
    Mistake(
        "epsilon-inverted",
        "explores with chance 1 − epsilon, where it should explore with chance epsilon.",
        *_in_any_use(lambda right, best, n, epsilon: right(best, n, 1 - epsilon)),
        severity="slip",
    ),
    Mistake(
        "epsilon-off-by-one",
        "explores with chance 1/(k + 1) in episode k; k counts from 1, and the chance is 1/k.",
        {p.decayed_epsilon: lambda right, k: right(k + 1)},
        severity="slip",
    ),
    Mistake(
        "epsilon-zero-as-none",
        "takes epsilon = 0 to mean 1/k; only None does.",
        rare=[{p.is_decaying: lambda right, epsilon: not epsilon}],
        severity="slip",
    ),
    Mistake(
        "policy-never-improves",
        "goes on acting by its initial values, not by the values that it has learnt.",
        _frozen_from("start"),
    ),
    Mistake(
        "policy-starts-uniform",
        "acts at random in a state until it has updated that state; it should go by q0 there.",
        severity="slip",
        rare=[{p.unvisited_epsilon: lambda right, epsilon: 1.0}],
    ),
    Mistake(
        "policy-frozen-in-episode",
        "acts by the values from the episode's start; each choice should see the updates so far.",
        _frozen_from("episode"),
    ),
    Mistake(
        "episodes-off-by-one",
        "plays one episode too many or too few.",
        {p.episodes_played: lambda right, n: right(n) + 1},
        {p.episodes_played: lambda right, n: right(n) - 1},
        severity="slip",
    ),
    Mistake(
        "state-not-advanced",
        "never moves on: `state` stays the episode's first state.",
        {p.advanced: lambda right, state, reached: state},
        rare=[{p.episodes_used: _never_leaving_the_start}],
    ),
    Mistake(
        "start-carried-over",
        "starts an episode with the state or the action that was left from the one before.",
        severity="slip",
        rare=[
            {p.first_state: lambda right, start, last_reached: last_reached},
            {p.first_action_for: lambda right, start, last_reached: last_reached},
        ],
    ),
    Mistake(
        "action-not-advanced",
        "draws the next action for its target, but goes on taking the episode's first one.",
        rare=[{p.advances_action: lambda right: False}],
    ),
    Mistake(
        "next-action-redrawn",
        "draws one action for its target and then takes another; SARSA takes the very same one.",
        {p.takes_drawn_action: lambda right: False},
        severity="slip",
    ),
    Mistake(
        "next-action-for-old-state",
        "chooses the next action, for its target, by the values of the state that it has left.",
        {p.state_chosen_for: lambda right, state, reached: state},
        severity="slip",
    ),
    Mistake(
        "taken-action-for-max",
        "bootstraps from the action that it takes next, as SARSA does, not from the best action.",
        p.instead_of("best", "taken"),
        severity="method",
    ),
    Mistake(
        "taken-action-for-expectation",
        "bootstraps from the action that it takes next, not from the average under its policy.",
        p.instead_of("expected", "taken"),
        severity="method",
    ),
    Mistake(
        "target-explores",
        "draws an epsilon-greedy action just for its target, which should not explore.",
        rare=[p.instead_of("best", "drawn")],
    ),
    Mistake(
        "argmax-for-max",
        "uses the number of the best action in place of its value.",
        {p.best_value: lambda right, row: list(row).index(max(row))},
        rare=[{p.swept_value: lambda right, q, old: float(list(q).index(max(q)))}],
    ),
    Mistake(
        "mean-for-expectation",
        "weights the next actions evenly, not by their chances under the epsilon-greedy policy.",
        {p.expectation_weights: lambda right, chances: [1 / len(chances)] * len(chances)},
    ),
    Mistake(
        "same-table-judges",
        "lets the same values both pick the next action and say what it is worth.",
        {p.picker_and_judge: lambda right, picker, judge: right(picker, picker)},
        {p.picker_and_judge: lambda right, picker, judge: right(judge, judge)},
    ),
    Mistake(
        "picker-and-judge-swapped",
        "has the roles the wrong way round: the values that should pick the next action judge it.",
        {p.picker_and_judge: lambda right, picker, judge: right(judge, picker)},
        severity="slip",
    ),
    Mistake(
        "no-coin",
        "updates the tables in turn, or only one; a fair coin picks anew at each step.",
        *({p.coin: lambda right, rng, n, first=first: (first + n) % 2} for first in (0, 1)),
        *({p.coin: lambda right, rng, n, only=only: only} for only in (0, 1)),
    ),
    Mistake(
        "tables-shared",
        "keeps one table under two names; each needs a copy of q0 of its own.",
        {p.second_table: lambda right, first: first},
    ),
    Mistake(
        "ratio-inverted",
        "divides behaviour by target; the ratio is target / behaviour.",
        {p.ratio: _inverted},
    ),
    Mistake(
        "ratio-one-step",
        "weights a return by one step's ratio, not by the product from that step to the end.",
        {p.ratios_from: lambda right, ratios, t: right(ratios, t)[:1]},
    ),
    Mistake(
        "ratio-wrong-start",
        "starts the product of ratios at another step than the visit's own.",
        {p.ratios_from: lambda right, ratios, t: right(ratios, 0)},
        {p.ratios_from: lambda right, ratios, t: right(ratios, t + 1)},
    ),
    Mistake(
        "wrong-divisor",
        "has the wrong divisor, which should be the sum of the ratios if `weighted`, and else N.",
        {p.is_weighted: lambda right, weighted: True},
        {p.is_weighted: lambda right, weighted: False},
        {p.is_weighted: lambda right, weighted: not weighted},
    ),
)
