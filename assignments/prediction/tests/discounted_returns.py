from otter.test_files import test_case

from rlgrade_kit.checking.live import report

OK_FORMAT = False
name = "discounted_returns"


@test_case()
def self_check(env):
    passed, text = report(env, "discounted_returns")
    assert passed, text
