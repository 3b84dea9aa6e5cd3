"""What the engine knows of arguments, by their names: enough to disguise, shrink and print them.

An argument with another name is passed on as it is.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from random import Random
from typing import Any

import numpy as np

from rlgrade.exercise.groups import Arguments
from rlgrade_kit import Episode, Step
from rlgrade_kit._runtime.checking.feedback import number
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
_LEAST_RUN = 8
_MOST_PRINTED = 1500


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
    result = dict(arguments)
    if "episode" in result:
        result["episode"] = list(map(change, result["episode"]))
    if "episodes" in result:
        result["episodes"] = [list(map(change, each)) for each in result["episodes"]]
    return result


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
    if n_states and (env := arguments.get("env")):
        outcomes = [
            [[Outcome(p, new[s], r, end) for p, s, r, end in each] for each in by_action]
            for by_action in (env.outcomes[state] for state in old)
        ]
        result["env"] = TabularEnv(outcomes, [env.start[state] for state in old], env.time_limit)
    return scaled(result, scale)


def scaled(arguments: Arguments, scale: float) -> Arguments:
    """The same case with all rewards and values multiplied."""
    result = dict(arguments)
    for name in AMOUNTS:
        if isinstance(value := result.get(name), list):
            result[name] = [scale * each for each in value]
        elif value is not None:
            result[name] = scale * value
    if env := arguments.get("env"):
        outcomes = [
            [[Outcome(p, s, scale * r, end) for p, s, r, end in each] for each in by_action]
            for by_action in env.outcomes
        ]
        result["env"] = TabularEnv(outcomes, env.start, env.time_limit)
    return with_steps(result, lambda s: Step(s[0], s[1], scale * s[2], s[3]))


def describe(function: str, arguments: Arguments, in_full: bool = False) -> str:
    """The arguments in words, and the call as code to paste: a very long one only `in_full`."""
    episodes = episodes_in(arguments)
    has_actions = size_of_axis(arguments, "A") > 1 or any(s.action for e in episodes for s in e)
    lines, done = [], 0
    for episode, times in _runs(episodes)[:6]:
        which = f"s {done + 1} to {done + times}" if times > 1 else f" {done + 1}"
        lines.append(f"Episode{which * (len(episodes) > 1)}: {_in_words(episode, has_actions)}")
        done += times
    lines += [f"... and {len(episodes) - done} more"] if len(episodes) > done else []
    if env := arguments.get("env"):
        lines.append("env lists, by state and action: (chance, next state, reward, terminated).")
        lines += [f"It truncates episodes at step {env.time_limit}."] if env.time_limit else []
    named = [
        f"{name} = {_in_short(value)}"
        for name, value in arguments.items()
        if name not in ("episodes", "episode", "env", "rng")
    ]
    lines.append(("; " if len("; ".join(named)) < 90 else "\n").join(named))
    call = f"{function}({', '.join(map(_code, arguments.values()))})"
    if len(call) > _MOST_PRINTED and not in_full:
        return "\n".join([*lines, "The call is too long to print as code."])
    imports = {
        "np.": "import numpy as np",
        "Step(": "from rlgrade_kit import Step",
        "TabularEnv(": "from rlgrade_kit.env import Outcome, TabularEnv",
    }
    code = [*(line for mark, line in imports.items() if mark in call), f"print({call})"]
    return "\n".join([*lines, "To try it:", *(f"    {line}" for line in code)])


def _runs(items: Sequence[Any]) -> list[tuple[Any, int]]:
    """Each item with the number of times that it stands in a row. Short runs are spelt out."""
    runs = [(item, len(list(run))) for item, run in groupby(items)]
    return [each for x, n in runs for each in ([(x, n)] if n >= _LEAST_RUN else [(x, 1)] * n)]


def _in_short(value: Any) -> str:
    code = _code(value.tolist() if isinstance(value, np.ndarray) else value)
    if len(code) <= _MOST_PRINTED // 2:
        return code
    return f"{code[:80]} ... (shape {np.shape(value)})"


def _in_words(episode: Episode, has_actions: bool) -> str:
    steps = [
        f"state {state} ({f'action {action}, ' if has_actions else ''}reward {number(reward)})"
        + f" {times} times" * (times > 1)
        for (state, action, reward), times in _runs([step[:3] for step in episode])
    ]
    if len(steps) > 12:
        steps[6:-3] = [f"... ({len(episode)} steps in all)"]
    last = episode[-1].next_state
    return ", ".join([*steps, "end" if last is None else f"cut short in state {last}"])


def _code(value: Any) -> str:
    if isinstance(value, (Step, Outcome)):
        return f"{type(value).__name__}({', '.join(map(_code, value))})"
    if isinstance(value, (list, tuple)):
        lists = []
        for times, runs in groupby(_runs(list(map(_code, value))), key=lambda run: run[1]):
            items = [item for item, _ in runs]
            if times == 1:
                lists.append(f"[{', '.join(items)}]")
            else:  # inner lists must not be shared: a function may change them in place
                lists += [
                    f"[{x} for _ in range({times})]" if "[" in x else f"[{x}] * {times}"
                    for x in items
                ]
        return " + ".join(lists) or "[]"
    if isinstance(value, np.ndarray):
        return f"np.array({_code(value.tolist())})"
    if isinstance(value, TabularEnv):
        return f"TabularEnv({_code(value.outcomes)}, {_code(value.start)}, {value.time_limit})"
    return repr(float(f"{round(value, 15):.12g}") + 0.0 if isinstance(value, float) else value)
