"""The class's time zone. An offset does not say when the clocks change; a zone's name does."""

from __future__ import annotations

import difflib
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from rlgrade.classroom.scores.lateness import in_words, lateness_of
from rlgrade.classroom.store.adjustments import Adjustments, Extension
from rlgrade.classroom.store.migration.formats import was_typed_without_offset
from rlgrade.classroom.store.record import Record
from rlgrade.faults import SetupError


def zone_called(typed: str) -> str:
    """The proper name of the zone that was typed. EST, which has no summer time, is refused."""
    names = {name.lower(): name for name in available_timezones() if "/" in name or name == "UTC"}
    if name := names.get(typed.lower()):
        return name
    by_city = {key.rpartition("/")[2]: names[key] for key in sorted(names, reverse=True)}
    near = difflib.get_close_matches(typed.lower().rpartition("/")[2], by_city, 1, cutoff=0.8)
    advice = f"Did you mean {by_city[near[0]]}?" if near else "Name one as in Europe/Berlin."
    raise SetupError(f"--timezone: '{typed}' is not the zone of a place. {advice}")


def on_clock(time: datetime, zone: tzinfo) -> datetime:
    """When the zone's clocks show that time. Of an hour that comes twice, it takes the later."""
    return time.replace(tzinfo=zone, fold=1)


def check_offset_is_enough(record: Record, extensions: Mapping[str, Extension | None]) -> None:
    """Raises SetupError if the late penalty of one of these students depends on the zone.

    The class may be in any zone that has the offset of its due date on that day.
    """
    if record.timezone or not (record.due and record.settings.late_penalty and extensions):
        return
    students = [each for each in record.roster.students.values() if each.key in extensions]
    for zone in _zones_with_offset_of(record.due):
        there = replace(record, timezone=zone.key)
        for student in students:
            extension = extensions[student.key]
            moved = extension and _read_in(zone, extension, record.due)
            for work in (record.roster.submissions[each] for each in student.submissions):
                by_offset = lateness_of(record, student, work, extension)
                if by_offset.percent != lateness_of(there, student, work, moved).percent:
                    raise SetupError(
                        f"The late penalty of {record.roster.name_of(student)} depends on whether "
                        f"the clocks change near the due date, {in_words(record.due)}, and an "
                        "offset does not say. "
                        "Nothing was changed. Name the class's zone first: run rlgrade class with "
                        "--timezone NAME, as in Europe/Berlin or America/New_York."
                    )


def move_extensions(overrides: Mapping[str, Adjustments], record: Record) -> list[str]:
    """Moves extensions that were typed without an offset to the class's zone, with notices."""
    notices = []
    for key, stored in overrides.items():
        if (old := stored.extension) and record.timezone:
            stored.extension = new = _read_in(ZoneInfo(record.timezone), old, record.due)
            if new.due.utcoffset() != old.due.utcoffset():
                notices.append(
                    f"The extension of {stored.name} ({key}) now ends at {in_words(new.due)}, by "
                    f"the clocks of {record.timezone}."
                )
    return notices


def _read_in(zone: ZoneInfo, extension: Extension, due: datetime | None) -> Extension:
    """The extension as it is in this zone: moved only if it was typed without an offset."""
    is_local = extension.is_local
    if is_local is None and due:
        is_local = was_typed_without_offset(extension.due, due.astimezone(zone))
    if is_local:
        return replace(extension, due=on_clock(extension.due, zone), is_local=True)
    return extension


def _zones_with_offset_of(due: datetime) -> list[ZoneInfo]:
    # Polar stations have rules of their own, and no classes.
    names = sorted(name for name in available_timezones() if not name.startswith("Antarctica/"))
    return [
        zone for zone in map(ZoneInfo, names) if due.astimezone(zone).utcoffset() == due.utcoffset()
    ]
