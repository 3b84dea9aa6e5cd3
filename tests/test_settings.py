import re

import pytest

from rlgrade.faults import SetupError
from rlgrade.settings import LatePenalty, Settings, checked, read_toml
from support import ROOT


@pytest.fixture
def load(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "course.toml").write_text(text, encoding)
        return checked(read_toml(tmp_path / "course.toml"), tmp_path / "course.toml")

    return run


def test_by_default_there_is_no_penalty_or_limit(load):
    assert load("", "utf-8-sig") == {}
    settings = Settings()
    assert settings.late_penalty is None and settings.submissions_per_day is None


def test_the_manuals_example_sets_everything(load):
    manual = (ROOT / "docs" / "settings.md").read_text("utf-8")
    settings = load(re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    assert set(settings) == set(vars(Settings()))
    assert list(settings.pop("packages")) == ["pandas"]
    assert isinstance(settings.pop("late_penalty"), LatePenalty)
    assert settings.pop("submissions_per_day") > 0
    assert settings.pop("bonus") == ["batch_td"]
    assert settings.pop("costs") == {"slip": 10, "gamma-ignored": 25}
    assert Settings(**settings) == Settings(
        2031, {"td0": 15, "batch_td": 5}, "after_due_date", 6, 500, 450
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sead = 1", "no setting sead. Did you mean seed?"),
        ("colour = 1", "no setting colour. There are seed, points"),
        ("[late_penalty]\npercent_a_day = 5", "late_penalty.percent_a_day. Did you mean"),
        ("[late_penalty]\npercent_per_day = 5\nseed = 1", "seed belongs above the first"),
        ("late_penalty = 10", "late_penalty must be a table"),
        ("[late_penalty]\npercent_per_day = 150", "late_penalty.percent_per_day: "),
        ("seed = true", "seed: "),
        ("deadline = inf", "deadline: "),
        ("time_limit = 0", "time_limit: "),
        ("submissions_per_day = 0", "submissions_per_day: "),
        ('visibility = "later"', "'after_published'"),
        ("points.td0 = -1", "points.td0: "),
        ('packages.scipy = "scipy"', "one exact version"),
        ('packages.scipy = "scipy==1\\n--pre"', "one exact version"),
        ('packages.scikit-learn = "scikit-learn==1.6.1"', "must be an import name"),
        ("seed = one", "line 1"),
    ],
)
def test_an_error_names_the_key(load, text, message):
    with pytest.raises(SetupError, match=re.escape(message)):
        load(text)


def test_utf_16_is_named(load):
    with pytest.raises(SetupError, match="UTF-8"):
        load("seed = 1", "utf-16")


@pytest.mark.parametrize(("text", "name"), [("sead = 1", "sead"), ("points.td_0 = 5", "td_0")])
def test_a_build_with_a_mistyped_name_writes_nothing(in_process, tmp_path, text, name):
    (tmp_path / "course.toml").write_text(text)
    out = tmp_path / "out"
    done = in_process("build", "prediction", "--out", out, "--settings", tmp_path / "course.toml")
    assert done.returncode == 1 and name in done.stderr and "Traceback" not in done.stderr
    assert not out.exists()
