"""A hand trace's numbers as text. It is ASCII, which every console can print."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from rlgrade_kit.own_numbers import show_drawn
from rlgrade_kit.step import Step
from rlgrade_kit.worksheet.variants import numbers_for


def show_numbers(question: str, student_id: Any) -> None:
    """Print your own numbers for a hand trace."""
    show_drawn(question, student_id, partial(numbers_for, question), described)


def numbers_as_text(question: str, student_id: str) -> str:
    """The numbers of a hand trace for an id that has been read. The self-check shows these."""
    return described(numbers_for(question, student_id))


def described(numbers: Mapping[str, Any]) -> str:
    """A line of settings, and then the data."""
    settings = [key for key in ("gamma", "alpha", "lambda", "n") if key in numbers]
    return "\n".join([", ".join(f"{key} = {numbers[key]:g}" for key in settings), *_data(numbers)])


def _data(numbers: Mapping[str, Any]) -> Iterator[str]:
    if "v" in numbers:
        yield ", ".join(f"V(s{state}) = {value:g}" for state, value in enumerate(numbers["v"]))
    if "rewards" in numbers:
        yield "rewards: " + ", ".join(f"{reward:g}" for reward in numbers["rewards"])
    if "states" in numbers:
        yield "visited: " + ", ".join(f"s{state}" for state in numbers["states"])
    if "episode" in numbers:
        yield f"episode: {_path(numbers['episode'])}"
    for count, episode in enumerate(numbers.get("episodes", ()), 1):
        yield f"episode {count}: {_path(episode)}"
    for state, actions in enumerate(numbers.get("actions", ())):
        for action, (reward, next_states) in enumerate(actions):
            where = " or ".join(f"s{each}" for each in next_states)
            chance = f", each with chance 1/{len(next_states)}" if len(next_states) > 1 else ""
            yield f"s{state}, action {action}: pays {reward:g}, leads to {where}{chance}"


def _path(episode: Sequence[Step]) -> str:
    return "".join(f"s{step.state} -({step.reward:g})-> " for step in episode) + "end"
