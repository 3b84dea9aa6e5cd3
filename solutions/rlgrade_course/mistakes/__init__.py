"""The catalogue. One idea has one id, in whichever function it shows.

Each change is given the right part first, and then that part's arguments.
"""

from rlgrade_course.mistakes import monte_carlo, multistep, temporal

CATALOGUE = (*monte_carlo.MISTAKES, *temporal.MISTAKES, *multistep.MISTAKES)
