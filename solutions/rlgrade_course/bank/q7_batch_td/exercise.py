from functools import partial

from rlgrade_course.topics.hand_traces import batch_limit, fitted_values, hand_trace

model = partial(batch_limit, is_monte_carlo=False)
EXERCISE = hand_trace("q7_batch_td", 3, fitted_values, model)
