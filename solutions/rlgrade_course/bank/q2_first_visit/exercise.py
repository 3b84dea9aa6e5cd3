from rlgrade_course.topics.hand_traces import hand_trace
from rlgrade_course.topics.models import prediction
from rlgrade_reference import prediction as reference

EXERCISE = hand_trace("q2_first_visit", 3, reference.first_visit_mc, prediction.first_visit_mc)
