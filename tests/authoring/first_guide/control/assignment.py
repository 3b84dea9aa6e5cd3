"""The exercises of control: references, mistakes and cases. Students never see this file."""

from pathlib import Path

from rlgrade.authoring import (
    Assignment,
    Exercise,
    Group,
    Mistake,
    Output,
    episodes,
    part,
    shown,
    worked,
)
from rlgrade_kit.worlds import rover_episodes


# A part is a small decision that a mistake can change.
@part
def weight(gamma, t):
    return gamma**t


def discounted_visits(episodes, n_states, gamma):
    weights = [[] for _ in range(n_states)]
    for episode in episodes:
        for t, step in enumerate(episode):
            weights[step.state].append(weight(gamma, t))
    # `shown` lets the feedback work an update out in numbers.
    return [shown("d", s, sum(map(worked, each)) / len(episodes)) for s, each in enumerate(weights)]


MISTAKES = [
    Mistake(
        "discount-off-by-one",
        "discounts the first visit too; t counts from 0.",
        {weight: lambda right, gamma, t: right(gamma, t + 1)},
    ),
]

EXERCISES = [
    Exercise(
        discounted_visits,
        points=40,
        outputs=[Output("d")],
        lecture={"Mars rover": {"episodes": rover_episodes(), "n_states": 7, "gamma": 0.5}},
        groups=[
            Group("one episode", episodes(count=(1, 1), revisits=False)),
            Group("revisits", episodes(length=(3, 6))),
            Group("unvisited states", episodes(unvisited=2)),
        ],
    ),
]

from rlgrade.authoring import numbered


@part
def next_value(q, step):
    return 0.0 if step.next_state is None else best(q[step.next_state])


@part
def best(row):
    return max(row)


def q_learning(episodes, q0, gamma, alpha):
    q = q0.tolist()
    for episode in numbered("episode", episodes):
        for t, step in enumerate(episode):
            old = q[step.state][step.action]
            new = old + alpha * (step.reward + gamma * next_value(q, step) - old)
            q[step.state][step.action] = shown("Q", (step.state, step.action), new, t)
    return q


def from_own_state(right, q, step):
    return best(q[step.state]) if step.next_state is None else right(q, step)


MISTAKES += [
    Mistake("terminal-bootstrap", "reads a value after termination.", {next_value: from_own_state}),
    Mistake(
        "mean-for-max",
        "bootstraps from the mean over actions, not from the best.",
        {best: lambda right, row: sum(row) / len(row)},
    ),
]
EXERCISES += [
    Exercise(
        q_learning,
        points=60,
        outputs=[Output("Q")],
        groups=[
            Group("revisits", episodes(length=(3, 6))),
            Group("cut-short episodes", episodes(cut_short=0.5)),
            Group("sparse rewards", episodes(sparse=True)),
        ],
    ),
]

ASSIGNMENT = Assignment("control", Path(__file__).parent, EXERCISES, MISTAKES)
