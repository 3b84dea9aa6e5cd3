import pytest

from support import rlgrade

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "assignment", ["prediction", "planning", "multistep", "control", "approximation"]
)
def test_the_quick_audit_passes(assignment):
    done = rlgrade("audit", assignment, "--quick")
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count(": ok\n") == 6
