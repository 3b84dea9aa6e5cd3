"""Late work around a change of the clocks. In Europe they went back on 25 October 2026."""

import pytest

BERLIN = ["--timezone", "Europe/Berlin"]
OFFSET = ["--due", "2026-10-24T20:00+02:00"]


@pytest.fixture
def late(in_process, sums, tmp_path):
    (tmp_path / "late.toml").write_text("[late_penalty]\npercent_per_day = 10")
    sums.penalty = ["--settings", tmp_path / "late.toml"]

    def handed_in(time, number=1):
        entry = (number, sums.right, "Ann Fake,1,", {":created_at": f"2026-{time}:00.000000000 Z"})
        return sums.gradescope(f"export{number}", entry)

    sums.handed_in = handed_in
    sums.extend = lambda due: in_process("override", sums.out, "1", "--due", due, "--reason", "Ill")
    return sums


def test_an_extension_follows_the_clocks_of_the_zone(late):
    export = late.handed_in("10-25 18:30")  # 19:30 in Berlin
    late.run(export, *late.penalty, "--due", "2026-10-24T20:00", "--timezone", "europe/berlin")
    assert "2026-10-25 19:45+01:00" in late.extend("2026-10-25T19:45").stdout
    assert "20:00+02:00 (Europe/Berlin)" in late.run(export) and late.scores() == {"1": "100"}
    late.extend("2026-10-25T19:45+02:00")
    late.run(export)
    assert late.scores() == {"1": "90"}


def test_an_extension_takes_the_zone_of_a_class_that_has_no_due_date(late):
    export = late.handed_in("10-25 18:30")
    late.run(export)
    assert "give an offset" in late.extend("2026-10-25T19:45").stderr
    late.run(export, *BERLIN)
    assert "2026-10-25 19:45+01:00" in late.extend("2026-10-25T19:45").stdout


def test_with_only_an_offset_a_doubtful_extension_is_not_taken(late):
    export = late.handed_in("10-25 18:30")
    late.run(export, *late.penalty, *OFFSET)
    done = late.extend("2026-10-25T19:45")
    assert done.returncode == 1 and "Ann Fake" in done.stderr and "--timezone" in done.stderr
    assert not (late.out / "overrides.json").exists()
    assert late.extend("2026-10-25T23:00").returncode == 0 and late.scores() == {"1": "100"}


def test_naming_the_zone_later_mends_an_earlier_extension(late):
    late.run(late.handed_in("10-24 12:00"), *late.penalty, *OFFSET)
    assert late.extend("2026-10-25T19:45").returncode == 0
    further = late.handed_in("10-25 18:30", 2)
    assert "--timezone" in late.refusal(further)
    assert "now ends at 2026-10-25 19:45+01:00" in late.run(further, *BERLIN)
    assert late.scores() == {"1": "100"}


@pytest.mark.parametrize(
    ("due", "time", "zone", "score"),
    [
        ("2026-10-24T20:00+02:00", "10-25-19-30", "Europe/Berlin", "80"),  # 24.5 hours
        ("2026-10-24T20:00+02:00", "10-25-19-30", "Africa/Johannesburg", "90"),
        ("2026-03-07T20:00-05:00", "03-08-20-30", "America/New_York", "90"),  # 23.5 hours
    ],
)
def test_an_exports_local_times_need_the_zone_where_clocks_change(late, due, time, zone, score):
    export = late.export("export", {f"hw_ann_attempt_2026-{time}-00_a.py": late.right})
    assert "--timezone" in late.refusal(export, *late.penalty, "--due", due)
    assert not (late.out / "grades.csv").exists()
    late.run(export, *late.penalty, "--due", due, "--timezone", zone)
    assert late.scores() == {"ann": score}


def test_an_offset_is_enough_for_a_close_call_when_no_clocks_change(late):
    export = late.export("export", {"hw_ann_attempt_2026-10-01-23-58-00_a.py": late.right})
    late.run(export, *late.penalty, "--due", "2026-10-01T23:59-07:00")
    assert late.scores() == {"ann": "100"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--due", "2026-10-24T20:00"], "add --timezone"),
        (["--timezone", "Berlin"], "Did you mean Europe/Berlin?"),
        (["--timezone", "EST"], "not the zone of a place"),
        (["--timezone", "Europe"], "not the zone of a place"),
    ],
)
def test_a_doubtful_zone_is_refused(late, options, message):
    assert message in late.refusal(late.handed_in("10-24 12:00"), *late.penalty, *options)
