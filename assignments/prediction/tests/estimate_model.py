from otter.test_files import test_case

from rlgrade_kit.checking.live import report

OK_FORMAT = False
name = "estimate_model"


@test_case()
def self_check(env):
    passed, text = report(env, "estimate_model")
    assert passed, text
