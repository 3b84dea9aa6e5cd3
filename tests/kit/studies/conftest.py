import matplotlib
import matplotlib.pyplot as plt
import pytest


@pytest.fixture(autouse=True)
def figures_off_screen():
    matplotlib.use("agg")
    yield
    plt.close("all")
