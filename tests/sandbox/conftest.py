import pytest

from hosts import as_user


@pytest.fixture(params=["root", "ordinary user"])
def user(request):
    """A prefix for a command."""
    return as_user(request.param)
