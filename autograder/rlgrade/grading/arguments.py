"""What the engine knows of arguments, by their names: enough to disguise, shrink and print them.

An argument with another name is passed on as it is.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np

from rlgrade.grading.exercise import Arguments
from rlgrade_kit import Episode, Step
from rlgrade_kit.checking.feedback import number
from rlgrade_kit.env import Outcome, TabularEnv

# Which axes of a table run over states (S) and which over actions (A).
AXES = {
    "v0": "S",
    "v": "S",
    "truth": "S",
    "weights": "S",
    "q0": "SA",
    "q": "SA",
    "policy": "SA",
    "R": "SA",
    "P": "SAS",
}
# These are in units of reward.
AMOUNTS = ("v0", "v", "truth", "q0", "q", "R", "rewards", "estimates", "tol")


def tables(arguments: Arguments) -> list[tuple[str, str]]:
    return [(n, AXES[n]) for n, value in arguments.items() if n in AXES and np.ndim(value)]


def size_of_axis(arguments: Arguments, axis: str) -> int:
    """The number of states ("S") or of actions ("A"), or 0 if nothing says."""
    for name, axes in tables(arguments):
        if axis in axes:
            return int(arguments[name].shape[axes.index(axis)])
    return int(arguments.get("n_states" if axis == "S" else "n_actions", 0))


def episodes_in(arguments: Arguments) -> list[Episode]:
    return [arguments["episode"]] if "episode" in arguments else arguments.get("episodes", [])


def with_episodes(arguments: Arguments, episodes: list[Episode]) -> Arguments:
    if "episode" in arguments:
        return {**arguments, "episode": episodes[0]}
    return {**arguments, "episodes": episodes} if "episodes" in arguments else arguments


def with_steps(arguments: Arguments, change: Callable[[Step], Step]) -> Arguments:
    return with_episodes(arguments, [list(map(change, each)) for each in episodes_in(arguments)])


def renaming_states(arguments: Arguments, new: Sequence[int]) -> Arguments:
    """In episodes and lists of states; tables are left alone."""
    if "states" in arguments:
        arguments = {**arguments, "states": [new[state] for state in arguments["states"]]}
    return with_steps(
        arguments, lambda s: Step(new[s[0]], s[1], s[2], None if s[3] is None else new[s[3]])
    )


def keeping(arguments: Arguments, axis: str, kept: Sequence[int]) -> Arguments:
    """Tables with only these states or actions, in this order."""
    result = dict(arguments)
    for name, axes in tables(arguments):
        for position in (i for i, each in enumerate(axes) if each == axis):
            result[name] = result[name].take(kept, position)
    count = "n_states" if axis == "S" else "n_actions"
    return {**result, count: len(kept)} if count in result else result


def disguise(arguments: Arguments, rng: Random) -> Arguments:
    """The same case with its states relabelled and its rewards scaled."""
    scale = rng.choice([rng.uniform(0.55, 0.9), rng.uniform(1.1, 1.8)])
    n_states = size_of_axis(arguments, "S")
    old = list(range(n_states))
    while n_states > 1 and old == sorted(old):
        rng.shuffle(old)
    new = [old.index(state) for state in range(n_states)]
    result = dict(keeping(renaming_states(arguments, new), "S", old) if n_states else arguments)
    for name in AMOUNTS:
        if isinstance(value := result.get(name), list):
            result[name] = [scale * each for each in value]
        elif value is not None:
            result[name] = scale * value
    if n_states and (env := arguments.get("env")):
        outcomes = [
            [[Outcome(p, new[s], scale * r, end) for p, s, r, end in each] for each in by_action]
            for by_action in (env.outcomes[state] for state in old)
        ]
        result["env"] = TabularEnv(outcomes, [env.start[state] for state in old], env.time_limit)
    return with_steps(result, lambda step: step._replace(reward=scale * step.reward))


def describe(function: str, arguments: Arguments) -> str:
    """The arguments in words, and the call as code to paste."""
    episodes = episodes_in(arguments)
    has_actions = size_of_axis(arguments, "A") > 1 or any(s.action for e in episodes for s in e)
    lines = [
        f"Episode{f' {count}' if len(episodes) > 1 else ''}: {_in_words(episode, has_actions)}"
        for count, episode in enumerate(episodes[:6], 1)
    ]
    lines += [f"... and {len(episodes) - 6} more"] if len(episodes) > 6 else []
    if env := arguments.get("env"):
        lines.append("env lists, by state and action: (chance, next state, reward, terminated).")
        lines += [f"It truncates episodes at step {env.time_limit}."] if env.time_limit else []
    named = [
        f"{name} = {_code(value.tolist() if isinstance(value, np.ndarray) else value)}"
        for name, value in arguments.items()
        if name not in ("episodes", "episode", "env", "rng")
    ]
    lines.append(("; " if len("; ".join(named)) < 90 else "\n").join(named))
    call = f"{function}({', '.join(map(_code, arguments.values()))})"
    imports = {
        "np.": "import numpy as np",
        "Step(": "from rlgrade_kit import Step",
        "TabularEnv(": "from rlgrade_kit.env import Outcome, TabularEnv",
    }
    code = [*(line for mark, line in imports.items() if mark in call), f"print({call})"]
    return "\n".join([*lines, "To try it:", *(f"    {line}" for line in code)])


def _in_words(episode: Episode, has_actions: bool) -> str:
    steps = [
        f"state {state} ({f'action {action}, ' if has_actions else ''}reward {number(reward)})"
        for state, action, reward, _ in episode
    ]
    last = episode[-1].next_state
    return ", ".join([*steps, "end" if last is None else f"cut short in state {last}"])


def _code(value: Any) -> str:
    if isinstance(value, (Step, Outcome)):
        return f"{type(value).__name__}({', '.join(map(_code, value))})"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_code, value))}]"
    if isinstance(value, np.ndarray):
        return f"np.array({_code(value.tolist())})"
    if isinstance(value, TabularEnv):
        return f"TabularEnv({_code(value.outcomes)}, {_code(value.start)}, {value.time_limit})"
    return repr(round(float(value), 12) + 0.0 if isinstance(value, float) else value)
