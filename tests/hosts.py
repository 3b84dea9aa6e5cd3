"""Prefixes for a command that make this machine look like another."""

import os
import subprocess
import sys

import pytest

_WITHOUT = """
import errno, os, sys
from rlgrade.sandbox import seccomp
seccomp.forbid_new_privileges()
missing = dict.fromkeys(map(int, sys.argv[1].split(",")), seccomp.fail_with(errno.ENOSYS))
assert seccomp.install(missing, seccomp.ALLOW)
os.execvp(sys.argv[2], sys.argv[2:])
"""
WITHOUT_LANDLOCK = [sys.executable, "-c", _WITHOUT, "444,445,446"]


def as_user(user):
    """Root becomes an ordinary user who owns root's files, as one owns one's own checkout."""
    if user == "root":
        if os.geteuid():
            pytest.skip("needs root")
        return []
    if os.geteuid():
        return []
    prefix = ["unshare", "--user", "--map-user=1000", "--map-group=1000"]
    if subprocess.run([*prefix, "true"], capture_output=True).returncode:
        pytest.skip("user namespaces are not allowed here; run the tests as an ordinary user")
    return prefix
