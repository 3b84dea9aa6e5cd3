"""Each id's numbers for the hand traces.

Nothing here may solve a question, so a draw cannot be tried and rejected. The shapes are chosen so
that every draw has short arithmetic and tells the methods apart; the audit measures both.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from rlgrade_kit.step import Step
from rlgrade_kit.worksheet.dice import HashDice

Numbers = dict[str, Any]

# The practice questions have gamma = 0.9, which no id gets.
GAMMAS = (0.2, 0.4, 0.5, 0.6, 0.8)
# The product of each pair has one decimal, which keeps repeated updates short.
_SHORT_PRODUCTS = ((0.5, 0.2), (0.5, 0.4), (0.5, 0.6), (0.5, 0.8), (0.4, 0.5), (0.8, 0.5))


class Action(NamedTuple):
    """An action that pays `reward`, and leads to each of `next_states` with equal chance."""

    reward: float
    next_states: tuple[int, ...]


def episode_of(states: Sequence[int], rewards: Iterable[float]) -> list[Step]:
    following = [*states[1:], None]
    return [Step(s, 0, float(r), after) for s, r, after in zip(states, rewards, following)]


def _digits(dice: HashDice, count: int) -> list[float]:
    """Digits from 1 to 9, all different: a swap then shows, and no answer is all zeros."""
    return [float(digit) for digit in dice.shuffled(range(1, 10))[:count]]


def _episodes(dice: HashDice, shapes: Sequence[str], rewards: Iterable[float]) -> list[list[Step]]:
    """Episodes in random order. Each shape spells one, with a letter for each state."""
    letters = sorted(set("".join(shapes)))
    states, left = dict(zip(dice.shuffled(letters), range(len(letters)))), iter(rewards)
    return dice.shuffled(
        episode_of([states[letter] for letter in shape], [next(left) for _ in shape])
        for shape in shapes
    )


def _returns(dice: HashDice) -> Numbers:
    return {"rewards": _digits(dice, 4), "gamma": dice.pick(GAMMAS)}


def _monte_carlo(dice: HashDice) -> Numbers:
    """Episodes in which x pays more on its first visit than its last, so the returns differ."""
    long, rewards = dice.pick(["xyx", "yxx"]), _digits(dice, 6)
    first = long.index("x")
    rewards[2], rewards[first] = sorted([rewards[2], rewards[first]])
    episodes = _episodes(dice, [long, dice.pick(["yz", "zy"]), "z"], rewards)
    return {"episodes": episodes, "n_states": 3, "gamma": dice.pick(GAMMAS)}


def _td0(dice: HashDice) -> Numbers:
    gamma, alpha = dice.pick(_SHORT_PRODUCTS)
    episodes = _episodes(dice, [dice.pick(["xyxz", "xyzx", "zxyx"])], _digits(dice, 4))
    return {"episodes": episodes, "v": _digits(dice, 3), "gamma": gamma, "alpha": alpha}


def _certainty_equivalence(dice: HashDice) -> Numbers:
    """Episodes in which only x loops and nothing leads to it, so the one division comes last."""
    episodes = _episodes(dice, ["xxy", "yz", "z"], _digits(dice, 6))
    return {"episodes": episodes, "n_states": 3, "gamma": dice.pick((0.4, 0.5, 0.8))}


def _batch(dice: HashDice) -> Numbers:
    """Episodes in which z's highest or lowest reward follows x, so that MC and TD differ."""
    ends, starts = _digits(dice, 4), _digits(dice, 2)
    extreme = ends.pop(ends.index(max(ends) if dice.below(2) else min(ends)))
    episodes = _episodes(dice, ["xz", "yz", "z", "z"], [starts[0], extreme, starts[1], *ends])
    return {"episodes": episodes, "n_states": 3, "gamma": dice.pick(GAMMAS)}


def _n_step(dice: HashDice) -> Numbers:
    (episode,) = _episodes(dice, ["wxyz"], _digits(dice, 4))
    gamma, n = dice.pick(GAMMAS), dice.pick((2, 3))
    return {"episode": episode, "v": _digits(dice, 4), "gamma": gamma, "n": n}


def _lambda_returns(dice: HashDice) -> Numbers:
    (episode,) = _episodes(dice, ["xyz"], _digits(dice, 3))
    gamma, lam = dice.pick(_SHORT_PRODUCTS)
    return {"episode": episode, "v": _digits(dice, 3), "gamma": gamma, "lambda": lam}


def _traces(dice: HashDice) -> Numbers:
    states = [dice.below(5) for _ in range(4)]
    gamma, lam = dice.pick(((0.5, 0.4), (0.5, 0.6), (0.8, 0.5), (0.8, 0.75)))
    revisiting = dice.shuffled([*states, dice.pick(states)])
    return {"states": revisiting, "n_states": 5, "gamma": gamma, "lambda": lam}


def _sweep(dice: HashDice) -> Numbers:
    rewards, actions = iter(_digits(dice, 6)), []
    for state in range(3):
        sure = dice.pick([each for each in range(3) if each != state])
        split = tuple(each for each in range(3) if each != sure)
        actions.append([Action(next(rewards), (sure,)), Action(next(rewards), split)])
    return {"actions": actions, "v": _digits(dice, 3), "gamma": dice.pick(GAMMAS)}


# Questions that name the same draw share their numbers.
DRAWS: dict[str, tuple[str, Callable[[HashDice], Numbers]]] = {
    "q1_returns": ("returns", _returns),
    "q2_first_visit": ("monte carlo", _monte_carlo),
    "q3_every_visit": ("monte carlo", _monte_carlo),
    "q4_td0": ("td0", _td0),
    "q5_certainty": ("certainty equivalence", _certainty_equivalence),
    "q6_batch_mc": ("batch", _batch),
    "q7_batch_td": ("batch", _batch),
    "q8_n_step": ("n-step", _n_step),
    "q9_lambda": ("lambda", _lambda_returns),
    "q10_traces": ("traces", _traces),
    "q11_sweep": ("sweep", _sweep),
}


def numbers_for(question: str, student_id: str) -> Numbers:
    """The numbers of a question, for an id that has been normalised."""
    topic, draw = DRAWS[question]
    return draw(HashDice(f"{topic}/{student_id}"))
