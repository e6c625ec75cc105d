"""The dsh-automation plugin, and the forks that share its two tables."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from msgspec.structs import astuple, replace

from dsh_automations_gui.domain.automation import Definition, Misfire
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.kinds import Cron, Daily, Monthly, Once, Rrule, Schedule, Weekly
from dsh_automations_gui.domain.schedules.rrule import start_line
from dsh_automations_gui.domain.times import parse_weekdays, parse_zone
from dsh_automations_gui.domain.value import Instant
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.importers import translation
from dsh_automations_gui.importers.records import Entry, Reading, Record, Surroundings, convert, stable_id

SOURCE = "dsh-automation"


class _Schedule(Record):
    kind: str
    time_zone: str = ""
    at: Instant | None = None
    anchor: Instant | None = None
    every_minutes: int = 0
    time: str = ""
    weekdays: tuple[str, ...] = ()
    minute: int | None = None
    day: int = 0
    every_days: int = 0


class _Target(Record):
    cwd: str = ""
    agent_preset: str = ""
    provider: str = ""
    model: str = ""
    reasoning_effort: str = ""
    permission_preset: str = "read-only"


class _Definition(_Target, kw_only=True):
    prompt: str
    schedule: _Schedule
    name: str = ""
    status: str = "active"
    time_zone: str = ""
    max_concurrent_runs: int = 1
    created_at: Instant | None = None


class _Run(Record):
    automation_id: str
    status: str
    scheduled_for: Instant
    trigger: str = ""
    prompt_snapshot: str = ""
    target_snapshot: _Target | None = None
    started_at: Instant | None = None
    finished_at: Instant | None = None
    summary: str = ""
    error: translation.Failure | str = ""


def read(tables: dict[str, dict[str, Any]], surroundings: Surroundings) -> Reading:
    reading = Reading(SOURCE)
    definitions = {}
    for key, fields in tables.get("definitions", {}).items():
        with reading.record(key):
            entry = _entry(key, convert(fields, _Definition), surroundings)
            reading.entries.append(entry)
            definitions[key] = entry.definition
    snapshots: dict[object, Definition] = {}  # Thousands of runs share a few.
    for key, fields in tables.get("runs", {}).items():
        with reading.record(key):
            run = convert(fields, _Run)
            if run.status in translation.LIVE_STATUSES:
                reading.live_runs += 1
                continue
            pin = run.automation_id, run.prompt_snapshot, run.target_snapshot and astuple(run.target_snapshot)
            if pin not in snapshots:
                snapshots[pin] = _snapshot(run, definitions.get(run.automation_id), surroundings)
            reading.add_run(
                key,
                stable_id(SOURCE, run.automation_id),
                snapshots[pin],
                translation.problem_of(run.status, run.error),
                due_at=run.scheduled_for,
                started_at=run.started_at,
                finished_at=run.finished_at,
                summary=run.summary,
                manual=run.trigger == "manual",
            )
    return reading


def _entry(key: str, record: _Definition, surroundings: Surroundings) -> Entry:
    notes = [translation.was_paused()] if record.status == "paused" else []
    zone = parse_zone(record.schedule.time_zone or record.time_zone or surroundings.zone.key)
    definition = Definition(
        name=translation.name_of(record.name, record.prompt),
        prompt=record.prompt,
        timezone=zone.key,
        schedule=_schedule(record.schedule, zone, surroundings.now),
        workspace=translation.workspace_of(record.cwd, surroundings, notes),
        misfire=Misfire.SKIP,  # The plugin's grace is 15 minutes too.
    )
    if record.schedule.time and _clocks_skip(translation.time_of(record.schedule.time), zone, surroundings.now):
        notes.append(
            tr("On a day when the clocks skip its time, it runs right after the change instead of not at all.")
        )
    if record.max_concurrent_runs > 1:
        notes.append(tr("Its runs could overlap. Here one is skipped while another is going, until you allow that."))
    return Entry(stable_id(SOURCE, key), _aimed_at(record, definition, notes), notes, record.created_at)


def _aimed_at(target: _Target, definition: Definition, notes: list[str]) -> Definition:
    return replace(
        definition,
        workspace=target.cwd or definition.workspace,
        permission=translation.permission_of(target.permission_preset, notes),
        agent=translation.agent_of(target.agent_preset, target.provider, target.model, target.reasoning_effort),
    )


def _snapshot(run: _Run, current: Definition | None, surroundings: Surroundings) -> Definition:
    if current is None:  # Runs outlive their definition.
        name = translation.name_of("", run.prompt_snapshot or run.automation_id)
        current = Definition(name=name, prompt="", timezone=surroundings.zone.key)
    snapshot = replace(current, prompt=run.prompt_snapshot or current.prompt)
    return _aimed_at(run.target_snapshot, snapshot, []) if run.target_snapshot else snapshot


def _schedule(record: _Schedule, zone: ZoneInfo, now: datetime) -> Schedule:
    match record.kind:
        case "once" if record.at:
            return Once(record.at)
        case "interval" if record.anchor:
            first = record.anchor + timedelta(minutes=record.every_minutes)
            return translation.interval_from(first, record.every_minutes * 60, now)
        case "hourly" if record.minute is not None:
            return Cron(f"{record.minute} * * * *")
        case "daily":
            return Daily(translation.time_of(record.time))
        case "weekly":
            return Weekly(parse_weekdays(",".join(record.weekdays)), translation.time_of(record.time))
        case "monthly":
            at = translation.time_of(record.time)
            # The plugin skips a month that lacks the day, as cron does. Our monthly schedule would take its last day.
            return Monthly(record.day, at) if record.day <= 28 else Cron(f"{at.minute} {at.hour} {record.day} * *")
        case "custom" if record.every_days > 0:
            today = now.astimezone(zone).date()
            start = today - timedelta(days=(today - date(1970, 1, 1)).days % record.every_days)
            line = start_line(datetime.combine(start, translation.time_of(record.time)), zone)
            return Rrule(f"{line}\nRRULE:FREQ=DAILY;INTERVAL={record.every_days}", now)
    raise InputError(tr("Its schedule of the kind {kind!r} is unknown or incomplete.", kind=record.kind))


def _clocks_skip(at: time, zone: ZoneInfo, now: datetime) -> bool:
    moments = (datetime.combine(now.date() + timedelta(days=days), at, zone) for days in range(366))
    return any(moment.astimezone(UTC).astimezone(zone).time() != at for moment in moments)
