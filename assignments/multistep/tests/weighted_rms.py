from otter.test_files import test_case

from rlgrade_kit.checking.live import report

OK_FORMAT = False
name = "weighted_rms"


@test_case()
def self_check(env):
    passed, text = report(env, "weighted_rms")
    assert passed, text
