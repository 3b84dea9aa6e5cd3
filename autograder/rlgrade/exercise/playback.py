"""A recorded run, checked against the environment's tables and played back to a model."""

from __future__ import annotations

import math
import random
import sys
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

from rlgrade.exercise.betting import Trials
from rlgrade.exercise.chance import Dice, Path
from rlgrade_core.values.live import IMPOSSIBLE_TEXT, UNFINISHED_TEXT, wrong_action
from rlgrade_core.values.recording import TERMINATED, TRUNCATED, UNFINISHED, RecordingEnv
from rlgrade_kit.env import TabularEnv

Episodes = Sequence[Sequence[float]]
Options = tuple[tuple[float, ...], ...]
# Actions that are rarer than this are bet on only all together, which saves much time.
_RARE = 1e-3
_BEST = {
    None: "It took a best action",
    True: "Just after a best action, it took a best action",
    False: "Just after exploring, it took a best action",
}
_UNSEEN = [
    f"Where it draws what its run does not show, its results fit {which}"
    for which in ("the first choice", "the last choice", "the same choice as before")
]


class Departure(Exception):
    """A run is not one that the model could have played. Its first `episodes` are told."""

    def __init__(self, text: str, episodes: int) -> None:
        super().__init__(text)
        self.episodes = episodes


def n_events_in(env: TabularEnv) -> int:
    """The most events that can be bet on in runs on this environment."""
    n_outcomes = max(len(possible) for row in env.outcomes for possible in row)
    return len(env.start) + n_outcomes + len(env.outcomes[0]) + len(_BEST) + len(_UNSEEN)


def transitions_in(run: Episodes, env: TabularEnv) -> Trials:
    """The environment's own draws in a run. Raises Departure if the run cannot happen there.

    The record comes from the student's process, so each step is looked up in the tables.
    """
    moves: list[tuple[float, float, float, float, bool | None]] = []
    most_steps = min(env.time_limit or math.inf, env.horizon or math.inf)
    for count, episode in enumerate(run, 1):
        steps, end = len(episode) // 3, episode[-1]
        if end == UNFINISHED:
            raise Departure(UNFINISHED_TEXT, count)
        if steps > most_steps or (
            end == TRUNCATED and (steps != env.time_limit or steps == env.horizon)
        ):
            raise Departure(IMPOSSIBLE_TEXT, count)
        ends = [False] * (steps - 1) + [None if steps == env.horizon else end == TERMINATED]
        moves += zip(episode[::3], episode[1::3], episode[2::3], episode[3::3], ends)
    trials: Trials = Counter()

    def note(event: str, chances: Sequence[float], drawn: list[int], times: int) -> None:
        if not any(chances[each] for each in drawn):
            raise Departure(IMPOSSIBLE_TEXT, 0)
        for each, chance in enumerate(chances):
            if 0 < chance < sum(chances):
                trials[f"{event} {each}", chance / sum(chances), each in drawn] += times

    states, actions = range(len(env.start)), range(len(env.outcomes[0]))
    for state, times in Counter(episode[0] for episode in run).items():
        note(
            "The environment started in state", env.start, [s for s in states if s == state], times
        )
    for (state, action, reward, after, has_ended), times in Counter(moves).items():
        if state not in states or action not in actions:
            raise Departure(IMPOSSIBLE_TEXT, 0)
        # Outcomes that look alike are one, and at the horizon it does not show which one ends.
        chances: dict[Any, float] = {}
        for p, s, r, end in env.outcomes[int(state)][int(action)]:
            key = s, r, None if has_ended is None else end
            chances[key] = chances.get(key, 0.0) + p
        drawn = [i for i, key in enumerate(chances) if key == (after, reward, has_ended)]
        note("The environment gave a step's outcome number", [*chances.values()], drawn, times)
    return trials


class PlaybackEnv(RecordingEnv):
    """An environment that does what it did for the student."""

    def __init__(self, env: TabularEnv, run: Episodes) -> None:
        super().__init__(env, random.Random(0), sum(map(len, run)))
        self._tape = run

    @property
    def place(self) -> tuple[int, int, float, float] | None:
        """The next step's episode, number, state and action; None if the episode is over."""
        if self.is_over or self.s is None:
            return None
        count, t = len(self._episodes), self._steps
        if count == len(self._tape):
            raise Departure(f"It played {count} episode(s), which is too few.", 0)
        return count, t, self._tape[count][3 * t], self._tape[count][3 * t + 1]

    def _first_state(self) -> int:
        count = len(self._episodes)
        return int(self._tape[count][0]) if count < len(self._tape) else 0

    def _outcome(self, action: int) -> tuple[float, int, float, bool]:
        count, t, state, taken = cast(Any, self.place)
        if action != taken:
            raise Departure(wrong_action(count, t, state, taken, action), count + 1)
        episode = self._tape[count]
        is_terminal = 3 * t + 5 == len(episode) and episode[-1] == TERMINATED
        return 1.0, int(episode[3 * t + 3]), episode[3 * t + 2], is_terminal


class SteeredDice(Dice):
    """Dice that choose the student's actions, and note the chances that these had."""

    def __init__(self, path: Path, env: PlaybackEnv) -> None:
        super().__init__(path)
        self._env = env
        # Each choice's options and action, and whether the one before it was a best action.
        self._chosen: Counter[tuple[Options, int, bool]] = Counter()
        self._was_best = True
        # The draws that the run does not show, as events to bet on, and the last of them.
        self.unseen_trials: Trials = Counter()
        self._last_unseen = sys.maxsize

    def unseen(self, options: Sequence[Sequence[float]]) -> int:
        drawn, chances = super().unseen(options), options[0]
        if len(options) == 1 and not self._is_seeded:
            for event, choice in zip(_UNSEEN, (0, len(chances) - 1, self._last_unseen)):
                if choice < len(chances) and 0 < chances[choice] < sum(chances):
                    chance = chances[choice] / sum(chances)
                    self.unseen_trials[event, chance, drawn == choice] += 1
        self._last_unseen = drawn
        return drawn

    def choose(self, options: Sequence[Sequence[float]]) -> int:
        if not (place := self._env.place):
            return super().choose(options)
        action, frozen = int(place[-1]), tuple(map(tuple, options))
        if not options[0][action] and not any(each[action] for each in options):
            right = options[0].index(max(options[0]))
            raise Departure(wrong_action(*place, right), place[0] + 1)
        self._chosen[frozen, action, self._was_best] += 1
        self._was_best = action in _best_by(frozen)
        return action

    def trials(self) -> Trials:
        """The choices that were made, as events to bet on.

        A best action is also counted by the kind of choice before it, which catches draws that are
        not made anew at each step. A model with a constant seed may take any possible action.
        """
        trials: Trials = Counter()
        if self._is_seeded:
            return trials
        for (options, action, was_best), times in self._chosen.items():
            chances, best, total = options[0], _best_by(options), sum(options[0])
            for other, chance in enumerate(chances):
                if chance >= _RARE and other not in best:
                    trials[f"It explored action {other}", chance / total, action == other] += times
            if best:
                chance = min(sum(chances[each] for each in best) / total, 1.0)
                for name in (_BEST[None], _BEST[was_best]):
                    trials[name, chance, action in best] += times
        return trials


@lru_cache(maxsize=256)
def _best_by(options: Options) -> list[int]:
    """The actions that count as best, given the lists of chances that a choice may have had.

    Those whose chances differ between the lists are tied, and only their total chance is known.
    """
    chances = options[0]
    if len(options) == 1:
        return [chances.index(max(chances))] if max(chances) > min(chances) else []
    loose = [action for action, each in enumerate(zip(*options)) if len(set(each)) > 1]
    return loose or _best_by(options[:1])
