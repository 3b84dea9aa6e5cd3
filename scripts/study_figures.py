"""Redraw docs/figures and print the numbers of docs/studies.md."""

import io
import random
from pathlib import Path
from typing import Any

import click
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from rlgrade_kit.studies import approximation, control, multistep, planning, prediction
from rlgrade_kit.studies.truth import TWO_EXIT
from rlgrade_kit.worlds import two_exit_maze
from rlgrade_reference.approximation import gradient_mc, lstd, semi_gradient_td
from rlgrade_reference.control import (
    double_q_learning,
    epsilon_greedy_action,
    off_policy_mc,
    q_learning,
    sarsa,
)
from rlgrade_reference.multistep import (
    bias_variance,
    lambda_returns,
    n_step_td,
    td_lambda,
    weighted_rms,
)
from rlgrade_reference.planning import policy_iteration, value_iteration
from rlgrade_reference.prediction import (
    batch_mc,
    batch_td,
    certainty_equivalence,
    every_visit_mc,
    first_visit_mc,
    td0,
)

FIGURES = Path(__file__).resolve().parent.parent / "docs" / "figures"


@click.command(help=__doc__)
@click.option("--long", is_flag=True, help="Use many more runs, and leave the figures alone.")
def main(long: bool) -> None:
    np.set_printoptions(precision=3, suppress=True, linewidth=200)
    # Each study, with its arguments for --long.
    studies = {
        bias_and_variance: {"runs": 10_000},
        choice_of_lambda: {"runs": 1000},
        targets: {"n_episodes": 30_000},
        learning_curves: {"runs": 200, "alphas": (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)},
        batch: {"runs": 1000},
        new_start: {"runs": 4000},
        cliff: {"runs": 100},
        maximisation_bias: {"runs": 1000},
        importance_sampling: {"runs": 5000},
        aggregation: {"n_episodes": 30_000, "alpha": 0.003, "seconds": 600},
        baird: {},
    }
    figures = {}
    for study, more in studies.items():
        figures[study.__name__.replace("_", "-")] = study(**more) if long else study()
    if long:
        target_scatter()
        slow_td()
    else:
        for name, figure in (figures | pictures()).items():
            save(figure, FIGURES / f"{name}.png")


def bias_and_variance(**more: Any) -> Figure:
    result = multistep.bias_and_variance(n_step_td, bias_variance, **more)
    print("Bias and variance")
    for method, bias in result.bias.items():
        at = dict(zip(multistep.BIAS_CHECKPOINTS, bias))
        biases = ", ".join(f"{at[count]:+.3f} after {count}" for count in (10, 20, 50, 100))
        print(f"  {method}: final sd {result.sd[method][-1]:.3f}; bias {biases}")
    return result.figure


def choice_of_lambda(**more: Any) -> Figure:
    result = multistep.choice_of_lambda(td_lambda, weighted_rms, **more)
    print(f"Choice of λ, for λ in {multistep.LAMBDAS}")
    for view, by_alpha in {"average": result.average, "final": result.final}.items():
        for alpha, errors in by_alpha.items():
            print(f"  {view}, α = {alpha}: best {multistep.LAMBDAS[errors.argmin()]}  {errors}")
    return result.figure


def targets(**more: Any) -> Figure:
    result = multistep.targets(lambda_returns, bias_variance, **more)
    print(f"Targets\n  {result.mean_length:.1f} steps an episode")
    for method, sd in result.sd.items():
        print(f"  {method}: sd {sd:.3f}")
    return result.figure


def learning_curves(**more: Any) -> Figure:
    result = multistep.learning_curves(n_step_td, td_lambda, weighted_rms, **more)
    print(f"Learning curves, after {multistep.CURVE_CHECKPOINTS} episodes")
    for method, errors in result.errors.items():
        scatter = f"sd of a run's last error {errors[:, -1].std():.3f}"
        print(f"  {method}, α = {result.alpha[method]}: {errors.mean(axis=0)}; {scatter}")
    return result.figure


def batch(**more: Any) -> Figure:
    result = prediction.batch(every_visit_mc, certainty_equivalence, **more)
    print(f"Batch, for {prediction.BATCH_SIZES} episodes\n  TD's gain: {result.gains}")
    for method, errors in result.errors.items():
        print(f"  {method}: {errors.mean(axis=0)}")
    return result.figure


def new_start(**more: Any) -> Figure:
    result = prediction.new_start(every_visit_mc, certainty_equivalence, **more)
    print("A new start cell")
    for method, rms in result.rms.items():
        print(f"  {method}: RMS {rms:.3f}")
    return result.figure


def cliff(**more: Any) -> Figure:
    result = control.cliff(sarsa, q_learning, epsilon_greedy_action, **more)
    print("The cliff walk")
    for method, rewards in result.rewards.items():
        walk = f"greedy walk of {len(result.walks[method])} steps"
        print(f"  {method}: {rewards[:, 100:].mean():.1f} an episode after the 100th; {walk}")
    return result.figure


def maximisation_bias(**more: Any) -> Figure:
    result = control.maximisation_bias(q_learning, double_q_learning, **more)
    print(f"Maximisation bias, after {control.BET_CHECKPOINTS} episodes")
    for method, rows in result.estimates.items():
        print(f"  {method}: mean {rows.mean(axis=0)}; above 0 in {(rows > 0).mean(axis=0)}")
    return result.figure


def importance_sampling(**more: Any) -> Figure:
    result = control.importance_sampling(off_policy_mc, **more)
    print(f"Importance sampling, from {control.SAMPLE_SIZES} episodes")
    for method, rows in result.estimates.items():
        print(f"  {method}: mean {rows.mean(axis=0)}; sd {rows.std(axis=0)}")
    return result.figure


def aggregation(**more: Any) -> Figure:
    result = approximation.aggregation(gradient_mc, semi_gradient_td, lstd, **more)
    print("State aggregation")
    for method, values in result.values.items():
        print(f"  {method}: error {result.errors[method]:.3f}; groups {values[::10]}")
    return result.figure


def baird() -> Figure:
    result = approximation.baird(semi_gradient_td)
    print("Baird's counterexample: the largest |V(s)| after 0, 1,000, 2,000 and 3,000 steps")
    for set_up, largest in result.largest.items():
        print(f"  {set_up}: {largest[::100]}")
    return result.figure


def target_scatter() -> None:
    """Print how far one sample of 300 episodes can be off."""
    sds = []
    for seed in range(40):
        result = multistep.targets(lambda_returns, bias_variance, seed=seed)
        plt.close(result.figure)
        sds.append([result.sd[multistep.MC], result.sd[multistep.TD]])
    print(f"Targets' sd (MC, TD) over 40 seeds: {np.min(sds, axis=0)} to {np.max(sds, axis=0)}")


def slow_td() -> None:
    maze = two_exit_maze()
    print("TD(0) with 1/N after 100,000 episodes: V − truth")
    for seed in range(5):
        episodes = maze.episodes(100_000, random.Random(seed))
        v = td0(episodes, np.zeros(maze.n_states), maze.gamma, None)
        print(f"  {v - TWO_EXIT.values}; weighted RMS {weighted_rms(v, *TWO_EXIT):.3f}")


def pictures() -> dict[str, Figure]:
    """The figures that come without numbers."""
    limits = (every_visit_mc, certainty_equivalence)
    return {
        "step-by-step": prediction.step_by_step(first_visit_mc, td0).figure,
        "batch-sweeps": prediction.batch_sweeps(batch_mc, batch_td, *limits).figure,
        "sweeps": planning.sweeps(value_iteration).figure,
        "discounts": planning.discounts(policy_iteration).figure,
        "bigger-plan": planning.bigger_plan(policy_iteration).figure,
    }


def save(figure: Figure, path: Path) -> None:
    """Save as a PNG with a palette, which keeps the file small."""
    buffer = io.BytesIO()
    figure.savefig(buffer, dpi=90)
    Image.open(buffer).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(
        path, optimize=True
    )


if __name__ == "__main__":
    main()
