# Model-written. Expected: correct
import numpy as np

from rlgrade_kit import Step


def td0(
    episodes: list[list[Step]], v0: np.ndarray, gamma: float, alpha: float | None
) -> np.ndarray:
    """Tabular TD(0)."""
    values = np.array(v0)
    visits = np.zeros_like(values)
    for episode in episodes:
        for step in episode:
            visits[step.state] += 1
            target = step.reward
            if step.next_state is not None:
                target += gamma * values[step.next_state]
            step_size = 1 / visits[step.state] if alpha is None else alpha
            values[step.state] += step_size * (target - values[step.state])
    return values
