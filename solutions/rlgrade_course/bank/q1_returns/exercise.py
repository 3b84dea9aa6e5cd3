from rlgrade_course.topics.hand_traces import hand_trace
from rlgrade_course.topics.models import prediction
from rlgrade_reference import prediction as reference

EXERCISE = hand_trace("q1_returns", 4, reference.discounted_returns, prediction.discounted_returns)
