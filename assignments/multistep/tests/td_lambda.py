from otter.test_files import test_case

from rlgrade_kit.checking.live import report

OK_FORMAT = False
name = "td_lambda"


@test_case()
def self_check(env):
    passed, text = report(env, "td_lambda")
    assert passed, text
