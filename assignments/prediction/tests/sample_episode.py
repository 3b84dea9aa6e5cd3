from otter.test_files import test_case

from rlgrade_kit.checking.live import report

OK_FORMAT = False
name = "sample_episode"


@test_case()
def self_check(env):
    passed, text = report(env, "sample_episode")
    assert passed, text
