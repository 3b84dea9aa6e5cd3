"""The two mazes of Claire Vernade's lecture "Model-Free Prediction" (UTN)."""

from rlgrade_kit.step import Episode, Step
from rlgrade_kit.worlds.grid import ACTION_LETTERS, Maze, build_maze, shortest_route

_TWO_EXITS = (
    "..#G",
    "..#.",
    ".g..",
    "S...",
)

_BIGGER = (
    "c...#...xG",
    ".##.#.##..",
    "..c.#..c..",
    ".##...##x.",
    "....c.....",
    "x.###.#.c.",
    "..c...#...",
    ".#..x.###.",
    ".#.c......",
    "S..g.#c...",
)


def two_exit_maze() -> Maze:
    """Twelve states, a near exit that pays 1 and a far one that pays 5. Moves never slip.

        s11 s12 ##  +5
        s8  s9  ##  s10
        s5  +1  s6  s7
        s1  s2  s3  s4

    The policy is the optimal one, with a uniformly random action 20% of the time.
    """
    return build_maze("two-exit maze", _TWO_EXITS, _actions("RRUUDRUDLUDD"), gamma=0.9)


def bigger_maze() -> Maze:
    """76 states with coins and traps. A move slips with chance 0.2; episodes stop at 200 steps.

    The policy heads for the +5 exit, with a uniformly random action 20% of the time.
    """
    route = shortest_route(_BIGGER)
    return build_maze("bigger maze", _BIGGER, route, gamma=0.95, slip=0.2, time_limit=200)


def maze_episodes() -> list[Episode]:
    """The example's three walks in the two-exit maze: far exit, near exit, far after a detour."""
    maze = two_exit_maze()
    return [_walk(maze, letters) for letters in ("RRURUU", "RU", "UDRRURUU")]


def _actions(letters: str) -> list[int]:
    return [ACTION_LETTERS.index(letter) for letter in letters]


def _walk(maze: Maze, letters: str) -> Episode:
    states, rewards = [0], []
    for action in _actions(letters):
        [outcome] = maze.outcomes[states[-1]][action]
        states.append(outcome.next_state)
        rewards.append(outcome.reward)
    return list(map(Step, states, _actions(letters), rewards, [*states[1:-1], None]))
