pytest_plugins = ["rlgrade_kit.checking.pytest_plugin"]
