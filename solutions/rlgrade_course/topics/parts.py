"""The small decisions that the algorithms are made of, each made rightly."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any

import numpy as np

from rlgrade.authoring import Change, greedy_chances, part, worked
from rlgrade_kit import Episode, Step

Counts = dict[Hashable, int]
Table = np.ndarray[Any, Any]

# Returns


@part
def discount(gamma: float) -> float:
    return gamma


@part
def backup(reward: float, gamma: float, following: float | None) -> float:
    """`following` is None after the end of an episode."""
    return reward if following is None else reward + gamma * following


@part
def window_return(rewards: Sequence[float], gamma: float, t: int, tail: float | None) -> float:
    """The return from time t of these rewards, and of the value `tail` after them."""
    for reward in reversed(rewards):
        tail = backup(reward, gamma, tail)
    return 0.0 if tail is None else tail


@part
def rewards_given(rewards: list[float]) -> list[float]:
    return rewards


@part
def returns(rewards: Sequence[float], gamma: float, tail: float | None) -> list[float]:
    return [window_return(rewards[t:], gamma, t, tail) for t in range(len(rewards))]


@part
def credited(targets: list[float]) -> list[float]:
    """Which step gets which return."""
    return targets


@part
def carried_return(previous: Sequence[float]) -> float | None:
    """What an episode's return starts from, given the returns of the episode before."""
    return None


# Which visits count


@part
def episodes_used(episodes: Sequence[Episode]) -> Sequence[Episode]:
    return episodes


@part
def gathered(episode: Episode, previous: Episode) -> Episode:
    """The list of steps that Monte Carlo learns from, given its list for the episode before."""
    return episode


@part
def steps_used(steps: Sequence[Any]) -> Sequence[Any]:
    return steps


@part
def times_updated(length: int) -> Sequence[int]:
    return range(length)


@part
def times_listed(all_times: Sequence[int], updated: Sequence[int]) -> Sequence[int]:
    return all_times


@part
def only_first(is_first_visit_method: bool) -> bool:
    return is_first_visit_method


@part
def visit_key(step: Step, by_pair: bool) -> Hashable:
    return (step.state, step.action) if by_pair else step.state


@part
def is_first(keys: Sequence[Hashable], t: int, earlier: Sequence[Sequence[Hashable]]) -> bool:
    """`earlier` holds the keys of the episodes before this one."""
    return keys[t] not in keys[:t]


@part
def keys_searched(keys: Sequence[Hashable], episode: Episode, t: int) -> Sequence[Hashable]:
    """What each step is taken for in the search for earlier visits like that at time t."""
    return keys


@part
def credited_state(state: int, reached: int | None) -> int | None:
    """The state that a step is recorded under."""
    return state


@part
def return_time(episode: Sequence[Step], t: int, by_pair: bool) -> int:
    """The step whose return the visit at time t is given."""
    return t


@part
def first_visit_returns(
    found: list[float], rewards: list[float], gamma: float, keys: Sequence[Hashable]
) -> list[float]:
    """Each step's return, in a method that can loop over the visited entries and not the steps."""
    return found


@part
def rewarded_steps(rewards: list[float], counted: list[bool]) -> list[tuple[int, float]]:
    """The (time, reward) pairs that returns are made of."""
    return list(enumerate(rewards))


# Averages and tables


@part
def total(values: Sequence[float]) -> float:
    return sum(values)


def _as_it_is(value: float) -> float:
    return value


# One part for each table: a mistake is then tried only on the functions that have that table.
unvisited = {table: part(lambda: 0.0) for table in ("V", "P", "R", "policy", "action")}
stored = {table: part(_as_it_is) for table in ("V", "G", "e", "P", "R")}


@part
def returns_list(shared: list[float]) -> list[float]:
    """Where one entry's returns are gathered."""
    return []


@part
def mean_return(values: Sequence[float], n_episodes: int) -> float:
    return total(values) / len(values) if values else unvisited["V"]()


@dataclass
class Tally:
    """What Monte Carlo has counted so far, by entry: a state, or a (state, action) pair."""

    n_episodes: int
    n_done: int = 0
    returns: dict[Any, list[float]] = field(default_factory=dict)
    # The returns of the episode that has just ended.
    latest: dict[Any, list[float]] = field(default_factory=dict)
    # All visits, also those whose returns do not count.
    visits: Counter[Any] = field(default_factory=Counter)
    episodes_with: Counter[Any] = field(default_factory=Counter)


@part
def estimate(tally: Tally, entry: Any, old: float) -> float:
    """An entry's value after an episode, whether or not that episode visited it."""
    values = tally.returns.get(entry)
    return mean_return(values, tally.n_episodes) if values else old


@part
def initial(table: Table) -> list[float]:
    flat: list[float] = table.ravel().tolist()
    return flat


# Step sizes and updates


@part
def is_constant(alpha: float | None) -> bool:
    """Whether the step size is alpha, and not 1/N."""
    return alpha is not None


@part
def counts_for_episode(counts: dict[Any, Any]) -> dict[Any, Any]:
    return counts


@part
def visit_count(counts: Counts, state: int, episode_number: int) -> int:
    return counts[state]


@part
def counted_ahead(state: int, still_to_come: Sequence[int]) -> int:
    """How many visits N(s) has beyond this one, given the states of the episode's later updates."""
    return 0


@part
def step_size(alpha: float) -> float:
    return alpha


@part
def final_step_size(alpha: float) -> float:
    """That of a table's update on a step that terminates."""
    return alpha


@part
def subtracted(old: float, gamma: float, has_ended: bool) -> float:
    """What a one-step TD error takes from its target."""
    return old


@part
def subtracted_in(table: int, old: float, gamma: float, has_ended: bool) -> float:
    """The old value in the update of one of two tables, each of which has its own line of code."""
    return old


@part
def reads_old_value_afresh() -> bool:
    """Whether the old value is read anew, and not kept from the previous step's target."""
    return True


@part
def error(target: float, old: float) -> float:
    return target - old


@part
def mc_order(times: Sequence[int]) -> Sequence[int]:
    return times


@part
def td_order(times: Sequence[int]) -> Sequence[int]:
    return times


@part
def table_for(use: str, live: list[float]) -> list[float]:
    """Where an episode's online updates read their "bootstrap" and their "old" values."""
    return live


# The bootstrap


@part
def after_termination(step: Step, episode: Episode) -> int | None:
    """The state whose value follows the end."""
    return None


@part
def end_value(last_final_reward: float | None) -> float | None:
    """What follows termination, given the last reward of the episode that ended before."""
    return None


@part
def after_step(next_state: int) -> int | None:
    """The state whose value follows a step that does not terminate."""
    return next_state


@part
def bootstrap_state(state: int, reached: int) -> int:
    return reached


@part
def is_taken_for_terminal(which: str) -> bool:
    """Whether a learner zeroes the row of the "last" state, or of one "reached" at an end."""
    return False


@part
def end_marker(reached: int) -> int | None:
    """The `next_state` that is recorded on termination."""
    return None


@part
def after_cut(state: int, by_environment: bool) -> int | None:
    return state


@part
def bootstrap_action(taken_there: int, taken_here: int) -> int:
    return taken_there


@part
def bootstrap_value(table: list[float], index: int, same_state: range) -> float:
    """`same_state` holds the indices of all the actions in the state of `index`."""
    return table[index]


# Sweeps


@part
def batch_reads(live: list[float]) -> list[float]:
    return live.copy()


@part
def backup_reads(live: list[float]) -> list[float]:
    return live.copy()


@part
def increment_divisor(visits: int, n_steps: int, n_episodes: int) -> int:
    return 1


@part
def sweep_limit(max_sweeps: int) -> int:
    return max_sweeps


@part
def threshold(tol: float) -> float:
    return tol


@part
def is_finished(has_settled: bool, is_last_allowed: bool) -> bool:
    return has_settled or is_last_allowed


@part
def measured_from(before: list[float], after: list[float]) -> list[float]:
    """What a sweep's values are compared with."""
    return before


@part
def largest_change(changes: Sequence[float]) -> float:
    return max(map(abs, changes))


# Models and planning


@part
def averages_returns(is_monte_carlo: bool) -> bool:
    """Whether values are means of the seen returns, and not those of the fitted model."""
    return is_monte_carlo


@part
def mean_reward(rewards: Sequence[float]) -> float:
    return sum(rewards) / len(rewards) if rewards else unvisited["R"]()


@part
def keeps_rewards_by_successor() -> bool:
    """Whether R is put together from one mean for each state that followed."""
    return False


@part
def successors(following: int | None, n_states: int) -> Sequence[int]:
    """The states whose counts a step raises."""
    return () if following is None else (following,)


@part
def untried_chance(n_states: int) -> float:
    """Each entry in the row of P for a pair that was never tried."""
    return unvisited["P"]()


@part
def planned_with(P: Table, R: Table) -> tuple[Table, Table]:
    """The model that a backup's sum over the next states amounts to."""
    return P, R


@part
def transitions(P: Table) -> Table:
    return P


@part
def policy_transitions(P_policy: Table) -> Table:
    return P_policy


@part
def after_missing_mass(state: int) -> int | None:
    """The state whose value is given to what a row of P lacks to 1."""
    return None


@part
def expected_backup(reward: float, gamma: float, moves: Sequence[tuple[float, float]]) -> float:
    """`moves` holds the chance and the value of each state that may follow."""
    return backup(reward, gamma, sum(starmap(operator.mul, moves)) if moves else None)


@part
def action_row(q: list[float]) -> list[float]:
    """A state's action values, from the backup of each action."""
    return q


@part
def new_value(backed_up: float, old: float) -> float:
    """What a sweep stores for a state."""
    return backed_up


@part
def fixed_point(matrix: Table, constant: Table) -> Table:
    """The V with V = constant + matrix V."""
    return np.linalg.solve(np.eye(len(constant)) - matrix, constant)


@part
def evaluation_error(gamma: float) -> float:
    """How far the values that `fixed_point` leads to may be from what it returns."""
    return 0.0


@part
def swept_value(q: Sequence[float], old: float) -> float:
    return max(q)


@part
def compared(q: Table) -> Table:
    """What the greedy actions are the places of the largest of."""
    return q


@part
def greedy_terms(P: Table, R: Table, gamma: float) -> tuple[Table, Table, float]:
    """The model that greedy actions are chosen by."""
    return P, R, gamma


@part
def is_stable(has_changed: Sequence[bool]) -> bool:
    """Whether policy iteration is over, given which states' actions an improvement changes."""
    return not any(has_changed)


@part
def is_greedy_afresh() -> bool:
    """Whether actions come from the V that is returned, and not from the last sweep."""
    return True


@part
def returned_values(v: list[float]) -> list[float]:
    return v


@part
def action_weights(probabilities: Sequence[float]) -> Sequence[float]:
    return probabilities


@part
def evaluates_policy() -> bool:
    """Whether evaluation follows the policy, and not the best action."""
    return True


@part
def shares_ties() -> bool:
    """Whether an improved policy gives all of a state's best actions the same chance."""
    return False


@part
def is_evaluation_floored(n_actions: int) -> bool:
    """Whether policy iteration's evaluation lets no value go below 0."""
    return False


@part
def improvements() -> tuple[int | None, bool]:
    """How many at most, and whether the last is evaluated."""
    return None, True


# Drawing


@part
def generator(rng: Any) -> Any:
    return rng


@part
def recorded_reward(reward: float) -> float:
    return reward


@part
def step_limit(max_steps: int) -> int:
    return max_steps


@part
def is_recorded(terminated: bool, truncated: bool, is_last_allowed: bool) -> bool:
    return True


@part
def is_cut_short(truncated: bool) -> bool:
    return truncated


@part
def reset_seed() -> int | None:
    return None


@part
def drawable(n_episodes: int) -> int:
    return n_episodes


@part
def action_chances(probabilities: Sequence[float]) -> Sequence[float]:
    return probabilities


# Several steps


@part
def n_step_shape(n: int) -> tuple[int, int]:
    """How many rewards a target has, and how many steps ahead it bootstraps."""
    return n, n


@part
def bootstrap_time(t: int, distance: int, length: int) -> int:
    """The step whose value ends the target for time t. From `length` on, there is none."""
    return t + distance


@part
def rewards_ahead(episode: Episode, t: int, n: int) -> list[float]:
    return [step.reward for step in episode[t : t + n]]


@part
def n_step_times(times: Sequence[int], n: int, length: int) -> Sequence[int]:
    return times


@part
def bootstrapped(rewards: Sequence[float], gamma: float, t: int, ahead: Sequence[Any]) -> float:
    """An n-step target. `ahead` has the value after each reward, or None past the end."""
    return window_return(rewards, gamma, t, ahead[-1])


@part
def weight_ratio(lam: float) -> float:
    """That of each n-step return's weight to the one before."""
    return lam


@part
def full_return_weight(lam: float, shorter: int) -> float:
    return worked(lam**shorter)


@part
def full_return(found: float, rewards: Sequence[float], gamma: float) -> float:
    """The last term of a λ-return, given the rewards up to the episode's end."""
    return found


@part
def summed_weight(weight: float, lam: float, length: int) -> float:
    """As much of the full return's weight as the sum over n reaches, in an episode this long."""
    return weight


@part
def uses_traces() -> bool:
    """Whether offline TD(λ) takes the backward view."""
    return False


@part
def keeps_targets() -> bool:
    """Whether an episode's λ-returns are all worked out before any is used."""
    return True


@part
def traces_for_episode(traces: list[float]) -> list[float]:
    return [0.0] * len(traces)


@part
def trace_decay(gamma: float, lam: float) -> float:
    return gamma * lam


@part
def bumped(trace: float) -> float:
    return trace + 1


@part
def visited_trace(trace: float, decay: float) -> float:
    return bumped(decay * trace)


# That of a state which is not the visited one, where traces are listed and where they are used.
listed_idle_trace, used_idle_trace = part(operator.mul), part(operator.mul)


@part
def used_traces(before: list[float], after: list[float], decay: float) -> list[float]:
    """Those that a step's update reads: from before or after its visit."""
    return after


@part
def error_discount(gamma: float, lam: float) -> float:
    return gamma


@part
def keeps_error() -> bool:
    """Whether one TD error serves all the states that a step updates."""
    return True


@part
def trace_of(state: int) -> int:
    """Where a state's trace is kept."""
    return state


@part
def eligible(state: int, n_states: int) -> Sequence[int]:
    return range(n_states)


@part
def variance_divisor(n: int, table: str) -> int:
    return n


# Acting and learning. ε-greedy is one part where it is drawn from, and another where it is listed.

acting_chances = part(greedy_chances)
listed_chances = part(greedy_chances)


@part
def searched(row: Sequence[float]) -> Sequence[float]:
    """What the best action to take is the place of the largest of."""
    return row


@part
def episode_epsilon(epsilon: float, k: int) -> float:
    """That of a TD learner in episode k = 1, 2, ..."""
    return epsilon


@part
def unvisited_epsilon(epsilon: float) -> float:
    """That of Monte Carlo control in a state that no earlier episode has visited."""
    return epsilon


@part
def first_epsilon(epsilon: float) -> float:
    """That of a TD learner's first action in an episode."""
    return epsilon


@part
def later_epsilon(epsilon: float) -> float:
    """That of a TD learner's actions after an episode's first."""
    return epsilon


@part
def learns_from_first_step() -> bool:
    """Whether a TD learner updates on step 0, which has no step before it."""
    return True


@part
def first_state(start: int, last_reached: int) -> int:
    """Where a learner takes itself to be after any reset but the first."""
    return start


@part
def first_action_for(start: int, last_reached: int) -> int:
    """The state that SARSA's action after any reset but the first is chosen for."""
    return start


@part
def tied_rows(rows: list[list[float]], best: Sequence[int], epsilon: float) -> list[list[float]]:
    """The right rows of a policy, from the one for each best action."""
    return rows


@part
def acting_values(since: str, live: Any) -> Any:
    """What actions are chosen by, from the "start" or from each "episode" on."""
    return live


@part
def episodes_played(n_episodes: int) -> int:
    return n_episodes


@part
def advanced(state: int, reached: int) -> int:
    return reached


@part
def valued_action(rule: str) -> str:
    """Which value of the next state is in the target: "taken", "best" or "expected".

    That of an action which is "drawn" and not taken is right in no learner.
    """
    return rule


def instead_of(rule: str, other: str) -> Change:
    return {valued_action: lambda right, asked: other if asked == rule else right(asked)}


@part
def best_value(row: Sequence[float]) -> float:
    return max(row)


@part
def expectation_weights(chances: Sequence[float]) -> Sequence[float]:
    return chances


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


@part
def is_decaying(epsilon: float | None) -> bool:
    return epsilon is None


@part
def decayed_epsilon(k: int) -> float:
    return 1 / k


@part
def picker_and_judge(picker: Any, judge: Any) -> tuple[Any, Any]:
    """The values that pick the next action, and those that say what it is worth."""
    return picker, judge


@part
def coin(rng: Any, n_done: int) -> int:
    """Which of two tables is updated, after so many steps."""
    return int(rng.integers(2))


@part
def second_table(first: Any) -> Any:
    return first.copy()


@part
def dqn_picker(is_double: bool) -> bool:
    """Whether the online network picks."""
    return is_double


@part
def ratio(target: float, behaviour: float) -> float:
    return worked(target) / behaviour


@part
def ratios_from(ratios: Sequence[float], t: int) -> Sequence[float]:
    """The steps' ratios that weight the return from time t."""
    return ratios[t:]


@part
def is_weighted(weighted: bool) -> bool:
    return weighted


# Features


@part
def gradient(x: Sequence[float], gamma: float, x_next: Sequence[float] | None) -> Sequence[float]:
    return x


@part
def lstd_matrix(A: Table) -> Table:
    return A


@part
def ridge_added(ridge: float, n_steps: int) -> float:
    return ridge


@part
def ridge_matrix(ridge: float, width: int) -> Table:
    return ridge * np.eye(width)


@part
def weights_holder(agent: object) -> Any:
    return agent
