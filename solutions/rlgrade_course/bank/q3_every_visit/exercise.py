from rlgrade_course.topics.hand_traces import hand_trace
from rlgrade_course.topics.models import prediction
from rlgrade_reference import prediction as reference

EXERCISE = hand_trace("q3_every_visit", 3, reference.every_visit_mc, prediction.every_visit_mc)
