"""The catalogue, which every exercise of a homework is given. One idea has one id.

A mistake is tried on the exercises whose models use its parts. Each change is given the right part
first, and then that part's arguments.
"""

from rlgrade_course.topics.mistakes import (
    approximation,
    averages,
    control,
    monte_carlo,
    multistep,
    planning,
    temporal,
)

CATALOGUE = (
    *monte_carlo.MISTAKES,
    *averages.MISTAKES,
    *temporal.MISTAKES,
    *multistep.MISTAKES,
    *planning.MISTAKES,
    *control.MISTAKES,
    *approximation.MISTAKES,
)
