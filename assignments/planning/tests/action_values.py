from otter.test_files import test_case

from rlgrade_kit.checking.live import report

OK_FORMAT = False
name = "action_values"


@test_case()
def self_check(env):
    passed, text = report(env, "action_values")
    assert passed, text
