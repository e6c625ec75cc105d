"""DSH's own Automation tasks."""

import re
from datetime import datetime
from typing import Any

from msgspec import field

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.kinds import Cron, Daily, Once, Rrule, Schedule, Weekly
from dsh_automations_gui.domain.value import Instant
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.importers import translation
from dsh_automations_gui.importers.records import Entry, Reading, Record, Surroundings, convert, stable_id

SOURCE = "DSH"


class _Reminder(Record):
    kind: str
    prompt: str
    title: str = ""
    scheduled_at: Instant | None = None
    every_seconds: int = 0
    time: str = ""
    time_zone: str = ""
    weekdays: tuple[int, ...] = ()
    expression: str = ""
    rrule: str = ""


class _NewChat(Record):
    cwd: str = ""
    agent_preset: str = ""


class _Target(Record):
    kind: str = "session"
    create: _NewChat = field(default_factory=_NewChat)


class _Task(Record):
    record: _Reminder
    target: _Target = field(default_factory=_Target)
    status: str = "active"
    delivery_history: Any = None


def read(tables: dict[str, dict[str, Any]], surroundings: Surroundings) -> Reading:
    reading = Reading(SOURCE)
    for key, fields in tables.get("tasks", {}).items():
        with reading.record(key):
            task = convert(fields, _Task)
            reading.entries.append(_entry(key, task, surroundings))
            reading.takes_workspace |= not task.target.create.cwd
    return reading


def _entry(key: str, task: _Task, surroundings: Surroundings) -> Entry:
    record, notes = task.record, [translation.unknown_permission()]
    if task.target.kind != "new":
        notes.append(tr("It went on in one chat. Here each run starts afresh, so its prompt must stand alone."))
    if task.delivery_history:
        notes.append(tr("DSH recorded when it delivered the prompt, but not how runs ended. That history is left out."))
    if task.status == "paused":
        notes.append(translation.was_paused())
    if task.status in ("ended", "inactive"):
        notes.append(tr("It had ended."))
    rule_zone = re.search(r"TZID=([\w/+-]+)", record.rrule)
    definition = Definition(
        name=translation.name_of(record.title, record.prompt),
        prompt=record.prompt,
        timezone=rule_zone[1] if rule_zone else record.time_zone or surroundings.zone.key,
        schedule=_schedule(record, surroundings.now),
        workspace=translation.workspace_of(task.target.create.cwd, surroundings, notes),
        agent=translation.agent_of(task.target.create.agent_preset),
    )
    return Entry(stable_id(SOURCE, key), definition, notes)


def _schedule(record: _Reminder, now: datetime) -> Schedule:
    match record.kind:
        case "after" | "at" if record.scheduled_at:
            return Once(record.scheduled_at)
        case "every" if record.scheduled_at:
            return translation.interval_from(record.scheduled_at, record.every_seconds, now)
        case "daily":
            return Daily(translation.time_of(record.time))
        case "weekly":
            return Weekly(tuple(sorted({day - 1 for day in record.weekdays})), translation.time_of(record.time))
        case "cron":
            return Cron(record.expression)
        case "rrule":
            return Rrule(record.rrule, record.scheduled_at or now)
    raise InputError(tr("Its schedule of the kind {kind!r} is unknown or incomplete.", kind=record.kind))
