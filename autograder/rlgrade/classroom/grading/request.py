"""What a class run is asked to do: its arguments, and what carries on from the earlier run."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from rlgrade.classroom.exports.gradebooks import read_gradebook
from rlgrade.classroom.exports.platforms import PLATFORMS, read_members
from rlgrade.classroom.exports.reading import read_roster
from rlgrade.classroom.exports.storage import open_storage
from rlgrade.classroom.roster.gradebook import Gradebook
from rlgrade.classroom.roster.students import Layout
from rlgrade.classroom.scores.zones import on_clock, zone_called
from rlgrade.classroom.store.edition import Edition, is_new_choice
from rlgrade.classroom.store.record import LikenessSearch, Record
from rlgrade.faults import SetupError
from rlgrade.interfaces.function import Exercise
from rlgrade.rules import Rules
from rlgrade.settings import Settings


@dataclass(frozen=True)
class Request:
    """The command's arguments. The paths are resolved."""

    assignment: str
    export: Path
    out: Path
    settings: Path | None
    seed: int | None
    gradebook: Path | None
    gradebook_column: str | None
    due: datetime | None
    timezone: str | None
    regrade: bool
    anonymous: bool | None
    layout: Layout | None
    roster: Path | None
    earlier: tuple[Path, ...]
    jobs: int | None
    unconfined: bool


def planned_record(request: Request, rules: Rules, earlier: Record | None) -> Record:
    """The record that the run starts from. Its roster holds only the export's submissions."""
    assignment = rules.assignment
    if earlier and earlier.title != assignment.name:
        raise SetupError(
            f"{request.out} holds the grades of {earlier.title}. Choose another folder for "
            f"{assignment.name}."
        )
    settings = _settings(rules, earlier)
    due, zone = _due_and_zone(request, settings, earlier)
    local_due = None
    if due and zone and not due.tzinfo:
        local_due, due = due, on_clock(due, ZoneInfo(zone))
    book, column = _gradebook(request, assignment.name, earlier)
    staff_files = [*rules.files, *filter(None, [request.gradebook, request.roster])]
    earlier_folders, notices = _earlier_folders(request, earlier)
    staff_files += earlier_folders
    staff_files += map(Path, earlier.staff_files if earlier else [])
    skip = [
        path.relative_to(request.export).as_posix()
        for path in [*staff_files, *assignment.own_paths]
        if path.is_relative_to(request.export)
    ]
    storage, students = open_storage(request.export), earlier.roster.students if earlier else {}
    members = read_members(request.roster) if request.roster else []
    members = members or (earlier.github_roster if earlier else [])
    roster = read_roster(storage, assignment.name, request.layout, skip, book, students, members)
    if request.roster and not PLATFORMS[roster.layout].takes_roster:
        raise SetupError(
            f"No folder of the export is the repository of anybody in {request.roster}."
        )
    if earlier and not roster.in_classroom50:
        roster.in_classroom50 = earlier.roster.in_classroom50
    roster.notices += notices
    if rules.settings.submissions_per_day:
        roster.notices.append("submissions_per_day was NOT applied: all work here is graded.")
    if earlier and not rules.files and (kept := _overriding(settings, rules)):
        roster.notices.append(
            f"From an earlier run, these override what {assignment.name} itself says: "
            f"{', '.join(kept)}. To change them, give --seed or --settings; an empty settings file "
            "takes back all but the seed."
        )
    # As floats, which is how class.json gives them back: a resumed run writes the same bytes.
    points = {name: float(worth) for name, worth in assignment.points(settings).items()}
    is_anonymous, secret = _anonymity(request, earlier)
    return Record(
        rules.source,
        assignment.name,
        str(request.export),
        list(dict.fromkeys(map(str, staff_files))),
        settings,
        points,
        # A stored result may name a mistake that this version does not know.
        (earlier.says if earlier else {}) | assignment.says,
        roster,
        Edition(settings, points, None),
        book,
        due,
        gradebook_column=column,
        written=earlier.written if earlier else {},
        github_roster=members,
        homework_settings=assignment.settings,
        timezone=zone,
        local_due=local_due,
        stamps=earlier.stamps if earlier else {},
        functions=[
            x.name for x in assignment.exercises if isinstance(x, Exercise) and points[x.name]
        ],
        is_anonymous=is_anonymous,
        marking_secret=secret,
        comparison=LikenessSearch([*map(str, earlier_folders)]),
    )


def _anonymity(request: Request, earlier: Record | None) -> tuple[bool, str]:
    """Whether marking is anonymous, which stays unless given again, and the secret of its ids."""
    was, secret = (earlier.is_anonymous, earlier.marking_secret) if earlier else (False, "")
    is_anonymous = was if request.anonymous is None else request.anonymous
    if is_anonymous and not secret:
        secret = secrets.token_hex(16)
    return is_anonymous, secret


def _earlier_folders(request: Request, earlier: Record | None) -> tuple[list[Path], list[str]]:
    """Earlier years' folders, which stay unless given again, and a notice of any that is gone."""
    if request.out in request.earlier:
        raise SetupError("--earlier is this run's own --out folder. Give an earlier year's.")
    if request.earlier or not earlier:
        return list(dict.fromkeys(request.earlier)), []
    folders = [Path(each) for each in earlier.comparison.earlier_folders]
    notices = [
        f"{each} is gone, so work is no longer compared with it. If it has moved, add --earlier."
        for each in folders
        if not each.is_dir()
    ]
    return [each for each in folders if each.is_dir()], notices


def _settings(rules: Rules, earlier: Record | None) -> Settings:
    """The run's settings. Those not given again stay: a forgotten option must change no grade."""
    if not earlier:
        return rules.settings
    now, then = vars(rules.assignment.settings), vars(earlier.homework_settings)
    defaults, old_defaults = vars(Settings()), vars(earlier.edition.defaults)
    edited = {
        key: now[key]
        for key in now
        if is_new_choice(then[key], now[key], old_defaults[key], defaults[key])
    }
    kept = replace(earlier.settings, **edited)
    return replace(rules.settings if rules.files else kept, seed=rules.given.get("seed", kept.seed))


def _overriding(settings: Settings, rules: Rules) -> list[str]:
    """The names of the settings that differ from what the assignment itself chooses."""
    own, usual = vars(rules.settings), vars(Settings())
    names = [key for key, value in vars(settings).items() if value != own[key] != usual[key]]
    points = rules.assignment.points(rules.settings)
    return names + [
        f"points.{name}" for name, x in settings.points.items() if x != points.get(name)
    ]


def _due_and_zone(
    request: Request, settings: Settings, earlier: Record | None
) -> tuple[datetime | None, str | None]:
    """The due date as typed and the name of the time zone, which also stay unless given again."""
    zone = earlier.timezone if earlier else None
    if request.timezone:
        zone = zone_called(request.timezone)
    if not (due := request.due):
        if earlier and settings.late_penalty:
            return earlier.local_due or earlier.due, zone
        return None, zone
    if not settings.late_penalty:
        raise SetupError("--due needs --settings with a [late_penalty].")
    if not (due.tzinfo or zone):
        raise SetupError("--due needs the class's time zone: add --timezone, as in Europe/Berlin.")
    return due, zone


def _gradebook(
    request: Request, title: str, earlier: Record | None
) -> tuple[Gradebook | None, str | None]:
    """The gradebook and the column that staff chose, which also stay unless given again."""
    old, column = (earlier.gradebook, earlier.gradebook_column) if earlier else (None, None)
    if not request.gradebook:
        if request.gradebook_column:
            raise SetupError("--gradebook-column needs --gradebook.")
        return old, column
    column = request.gradebook_column or column
    book = read_gradebook(request.gradebook, title, column)
    if request.gradebook == request.out / book.file_name:
        raise SetupError(f"{request.gradebook} would be overwritten. Move it out of that folder.")
    if old and old.system == book.system:
        students = {line.id: line.student for line in old.lines}
        for line in book.lines:
            line.student = students.get(line.id, "")
    return book, column
