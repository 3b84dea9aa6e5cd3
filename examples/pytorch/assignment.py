"""A model-written example: three PyTorch exercises, with references in numpy.

docs/pytorch.md explains it. Students never see this file.
"""

from pathlib import Path

import numpy as np

from rlgrade.authoring import (
    Assignment,
    Class,
    Exercise,
    Group,
    Mistake,
    Output,
    amounts,
    ask,
    part,
)

N_FEATURES, N_HIDDEN, N_ACTIONS = 2, 4, 3


def table(rng, rows, columns):
    return np.array([amounts(rng, columns) for _ in range(rows)])


@part
def activation(z):
    return np.maximum(z, 0)


class QNetwork:
    def __init__(self, w1, b1, w2, b2):
        self.w1, self.b1, self.w2, self.b2 = w1, b1, w2, b2

    def forward(self, x):
        return activation(x @ self.w1.T + self.b1) @ self.w2.T + self.b2


def layers(rng):
    return {
        "w1": table(rng, N_HIDDEN, N_FEATURES),
        "b1": np.array(amounts(rng, N_HIDDEN)),
        "w2": table(rng, N_ACTIONS, N_HIDDEN),
        "b2": np.array(amounts(rng, N_ACTIONS)),
        "calls": [ask("forward", x=table(rng, rng.randint(1, 3), N_FEATURES))],
    }


@part
def is_detached():
    return True


@part
def bootstraps(terminated):
    return 1 - terminated


def dqn_loss(w, w_target, x, actions, r, x_next, terminated, gamma):
    """The loss of linear networks, and its gradients in w and in w_target."""
    taken = np.eye(len(w))[actions.astype(int)]
    q_next = x_next @ w_target.T
    discounts = gamma * bootstraps(terminated)
    errors = (x @ w.T * taken).sum(axis=1) - (r + discounts * q_next.max(axis=1))
    slopes = 2 * errors / len(x)
    target_gradient = np.zeros_like(w_target)
    if not is_detached():
        best = np.eye(len(w))[q_next.argmax(axis=1)]
        target_gradient = -(best.T * slopes * discounts) @ x_next
    return np.mean(errors**2), (taken.T * slopes) @ x, target_gradient


def batches(size, n_terminated):
    def draw(rng):
        ends = rng.sample(range(size), n_terminated)
        return {
            "w": table(rng, N_ACTIONS, N_FEATURES),
            "w_target": table(rng, N_ACTIONS, N_FEATURES),
            "x": table(rng, size, N_FEATURES),
            "actions": np.array(rng.choices(range(N_ACTIONS), k=size)),
            "r": np.array(amounts(rng, size)),
            "x_next": table(rng, size, N_FEATURES),
            "terminated": np.array([int(i in ends) for i in range(size)]),
            "gamma": rng.choice([0.6, 0.8, 0.9]),
        }

    return draw


@part
def cleared(old_gradient):
    return 0


def update_step(w, x, targets, lr):
    """The weights of a linear network after two steps of gradient descent."""
    gradient = 0
    for _ in range(2):
        gradient = cleared(gradient) + 2 * (x @ w.T - targets).T @ x / targets.size
        w = w - lr * gradient
    return w


def regression(rng):
    size = rng.randint(1, 4)
    return {
        "w": table(rng, N_ACTIONS, N_FEATURES),
        "x": table(rng, size, N_FEATURES),
        "targets": table(rng, size, N_ACTIONS),
        "lr": rng.choice([0.05, 0.1]),
    }


MISTAKES = [
    Mistake("relu-missing", "has no ReLU between its layers.", {activation: lambda right, z: z}),
    Mistake(
        "target-not-detached",
        "lets the gradient flow into the target. Use detach() or torch.no_grad().",
        {is_detached: lambda right: False},
    ),
    Mistake(
        "terminated-ignored",
        "bootstraps after a step that terminated.",
        {bootstraps: lambda right, terminated: np.ones_like(terminated)},
    ),
    Mistake(
        "gradient-not-cleared",
        "adds each gradient to the last one. Call optimizer.zero_grad().",
        {cleared: lambda right, old_gradient: old_gradient},
    ),
]

# Students compute in float32, which keeps about seven digits.
FLOAT32 = 1e-4

EXERCISES = [
    Class(QNetwork, 30, [Group("forward", layers)], tolerance=FLOAT32),
    Exercise(
        dqn_loss,
        45,
        [
            Group("one step", batches(1, 0)),
            Group("a batch", batches(4, 0)),
            Group("steps that terminate", batches(4, 2)),
        ],
        outputs=[Output("loss", "number"), Output("gradient"), Output("target_gradient")],
        tolerance=FLOAT32,
    ),
    Exercise(
        update_step, 25, [Group("two steps", regression)], outputs=[Output("w")], tolerance=FLOAT32
    ),
]

ASSIGNMENT = Assignment("pytorch", Path(__file__).parent, EXERCISES, MISTAKES)
