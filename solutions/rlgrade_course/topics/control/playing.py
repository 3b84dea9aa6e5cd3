"""Parts and mistakes: going from step to step and episode to episode."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rlgrade.authoring import Mistake, part
from rlgrade_course.topics.prediction.episodes import episodes_played, episodes_used

# Parts


@part
def first_state(start: int, last_reached: int) -> int:
    """The state that a learner takes itself to be in after any reset but the first."""
    return start


@part
def first_action_for(start: int, last_reached: int) -> int:
    """The state that SARSA's action after any reset but the first is chosen for."""
    return start


@part
def advanced(state: int, reached: int) -> int:
    """The state that a player goes on from after a step."""
    return reached


@part
def state_chosen_for(state: int, reached: int) -> int:
    """The state whose values pick the action in a learner's target."""
    return reached


@part
def takes_drawn_action() -> bool:
    """Whether SARSA's next action is the one in its target."""
    return True


@part
def advances_action() -> bool:
    """Whether SARSA goes on with another action than the episode's first."""
    return True


# Mistakes


def _never_leaving_the_start(right: Callable[..., Any], episodes: Any) -> list[Any]:
    return [[step._replace(state=each[0].state) for step in each] for each in right(episodes)]


MISTAKES = [
    Mistake(
        "episodes-off-by-one",
        "plays one episode too many or too few.",
        {episodes_played: lambda right, n: right(n) + 1},
        {episodes_played: lambda right, n: right(n) - 1},
        severity="slip",
    ),
    Mistake(
        "state-not-advanced",
        "never moves on: `state` stays the episode's first state.",
        {advanced: lambda right, state, reached: state},
        rare=[{episodes_used: _never_leaving_the_start}],
    ),
    Mistake(
        "start-carried-over",
        "starts an episode with the state or the action that was left from the one before.",
        severity="slip",
        rare=[
            {first_state: lambda right, start, last_reached: last_reached},
            {first_action_for: lambda right, start, last_reached: last_reached},
        ],
    ),
    Mistake(
        "action-not-advanced",
        "draws the next action for its target, but goes on taking the episode's first one.",
        rare=[{advances_action: lambda right: False}],
    ),
    Mistake(
        "next-action-redrawn",
        "draws one action for its target and then takes another; SARSA takes the very same one.",
        {takes_drawn_action: lambda right: False},
        severity="slip",
    ),
    Mistake(
        "next-action-for-old-state",
        "chooses the next action, for its target, by the values of the state that it has left.",
        {state_chosen_for: lambda right, state, reached: state},
        severity="slip",
    ),
]
