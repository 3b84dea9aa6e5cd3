"""An environment that is given as tables. It behaves as Gymnasium's toy-text ones do."""

from rlgrade_core.env import Discrete, Dynamics, Outcome, Spec, TabularEnv

__all__ = ["Discrete", "Dynamics", "Outcome", "Spec", "TabularEnv"]
