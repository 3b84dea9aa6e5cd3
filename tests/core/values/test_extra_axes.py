import numpy as np
import pytest

from rlgrade_core.values.base import Malformed
from rlgrade_core.values.outputs import Output, read_answer
from rlgrade_core.values.plain import plain
from support import plus, solution


def read(value, form, like):
    return read_answer(plain(value), [Output("x", form)], [like.tolist()])[0]


@pytest.mark.parametrize("dtype", [float, np.float16])
@pytest.mark.parametrize(
    ("form", "shape"),
    [
        ("number", ()),
        *(("list", shape) for shape in [(1,), (3,)]),
        *(("table", shape) for shape in [(1,), (3,), (1, 1), (1, 2), (3, 1), (3, 2)]),
        *(("transitions", shape) for shape in [(1, 1, 1), (2, 1, 2)]),
    ],
)
def test_an_extra_axis_is_ignored_wherever_it_is(form, shape, dtype):
    right = np.arange(2, 2 + np.prod(shape), dtype=dtype).reshape(shape)
    for axis in range(len(shape) + 1):
        assert read(np.expand_dims(right, axis), form, right) == right.tolist()


def test_it_combines_with_a_terminal_slot_or_a_dict():
    right = np.array([1.0, 2.0])
    for value in ([[1], [2], [0]], [[1, 2, 0]], {0: np.ones(1), 1: [2]}):
        assert read(value, "table", right) == [1, 2]


@pytest.mark.parametrize("shape", [(3, 2), (2, 1), (1, 4), (1, 1)])
def test_another_shape_is_still_wrong(shape):
    with pytest.raises(Malformed):
        read(np.ones(shape), "table", np.ones(3))


def test_columns_get_full_marks(grade):
    columns = """
    def value_iteration(P, R, gamma, max_sweeps, tol):
        v = np.zeros((len(P), 1))
        for _ in range(max_sweeps):
            old, v = v, action_values(P, R, v[:, 0], gamma).max(axis=1, keepdims=True)
            if abs(v - old).max() < tol:
                break
        return v, action_values(P, R, v[:, 0], gamma).argmax(axis=1)[:, None]
    """
    assert grade(plus(solution("planning"), columns), assignment="planning").score == 100
