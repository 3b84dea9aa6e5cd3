from functools import partial

from rlgrade_course.topics.hand_traces import batch_limit, hand_trace
from rlgrade_reference import prediction as reference

model = partial(batch_limit, is_monte_carlo=True)
EXERCISE = hand_trace("q6_batch_mc", 3, reference.every_visit_mc, model)
