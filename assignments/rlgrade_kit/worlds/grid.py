"""How a drawn layout becomes a world.

In a layout `#` is a wall, `S` the start, `G` (+5) and `g` (+1) are exits, and `c` (+1) and
`x` (−1) pay on every entry. A bump into a wall or the edge stays in place and pays 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from rlgrade_kit.env import Outcome
from rlgrade_kit.worlds.world import World

Cell = tuple[int, int]

ACTION_LETTERS = "URDL"
# What each action adds to (row, column).
MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))
_PAYS = {"G": 5.0, "g": 1.0, "c": 1.0, "x": -1.0}
_EXITS = "Gg"
_EXPLORATION = 0.2


@dataclass(frozen=True, eq=False, kw_only=True)
class Maze(World):
    """A world on a grid. Actions 0 to 3 are up, right, down and left.

    `layout` has the rows from the top, and `cells[s]` is the (row, column) of state s in it.
    States are numbered from the bottom row, left to right, skipping walls and exits.
    """

    layout: tuple[str, ...] = field(repr=False)
    cells: tuple[Cell, ...] = field(repr=False)


def build_maze(
    name: str,
    layout: tuple[str, ...],
    actions: Sequence[int],
    gamma: float,
    slip: float = 0.0,
    time_limit: int | None = None,
) -> Maze:
    """A maze whose policy takes `actions[s]`, or 20% of the time a uniformly random action.

    With chance `slip` a move goes in one of the other three directions.
    """
    symbols = _symbols(layout)
    states = {cell: state for state, cell in enumerate(_state_cells(symbols))}

    def move(cell: Cell, direction: int, chance: float) -> Outcome:
        target = neighbours(cell)[direction]
        if target not in symbols:
            return Outcome(chance, states[cell], 0.0, False)
        reward = _PAYS.get(symbols[target], 0.0)
        return Outcome(chance, states.get(target, states[cell]), reward, symbols[target] in _EXITS)

    def possible(cell: Cell, action: int) -> list[Outcome]:
        chances = [1 - slip if direction == action else slip / 3 for direction in range(4)]
        return [move(cell, direction, chance) for direction, chance in enumerate(chances) if chance]

    return Maze(
        name=name,
        outcomes=[[possible(cell, action) for action in range(4)] for cell in states],
        start=[float(symbols[cell] == "S") for cell in states],
        gamma=gamma,
        policy=(1 - _EXPLORATION) * np.eye(4)[list(actions)] + _EXPLORATION / 4,
        time_limit=time_limit,
        layout=layout,
        cells=tuple(states),
    )


def shortest_route(layout: tuple[str, ...]) -> list[int]:
    """For each state, the lowest action that starts a shortest walk to `G`."""
    symbols = _symbols(layout)
    cells = _state_cells(symbols)
    queue = [cell for cell, symbol in symbols.items() if symbol == "G"]
    distance = dict.fromkeys(queue, 0)
    for cell in queue:
        for neighbour in neighbours(cell):
            if neighbour in cells and neighbour not in distance:
                distance[neighbour] = distance[cell] + 1
                queue.append(neighbour)
    return [
        [distance.get(neighbour) for neighbour in neighbours(cell)].index(distance[cell] - 1)
        for cell in cells
    ]


def _symbols(layout: tuple[str, ...]) -> dict[Cell, str]:
    """Every cell but the walls, from the bottom row, left to right."""
    return {
        (row, column): symbol
        for row in reversed(range(len(layout)))
        for column, symbol in enumerate(layout[row])
        if symbol != "#"
    }


def _state_cells(symbols: dict[Cell, str]) -> list[Cell]:
    return [cell for cell, symbol in symbols.items() if symbol not in _EXITS]


def neighbours(cell: Cell) -> list[Cell]:
    """The cell that each action aims at."""
    row, column = cell
    return [(row + down, column + right) for down, right in MOVES]
