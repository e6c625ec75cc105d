"""The dsh-plugin-automations plugin. It stores no name, folder, model or history."""

from typing import Any, Literal

from dsh_automations_gui.domain.automation import MAX_LABEL_LENGTH, Definition
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.javascript_cron import javascript_cron
from dsh_automations_gui.domain.schedules.kinds import Daily, Once, Schedule
from dsh_automations_gui.domain.times import parse_zone
from dsh_automations_gui.domain.title import DEFAULT_TITLE, from_plugin_template, render_title
from dsh_automations_gui.domain.value import Instant
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.importers import translation
from dsh_automations_gui.importers.records import Entry, Reading, Record, Surroundings, convert, stable_id

SOURCE = "dsh-plugin-automations"

_TIMEOUT_S = 1800


class _Schedule(Record):
    type: Literal["once", "cron"]
    expression: str = ""
    scheduled_at: Instant | None = None


class _Task(Record):
    prompt: str
    scheduled_at: Instant
    schedule: _Schedule | None = None
    """Version 1 has `repeat` and `time_zone` instead."""
    repeat: Literal["once", "daily"] = "once"
    time_zone: str = ""
    mode: Literal["on_time", "when_idle"] = "on_time"
    session_title_template: str = ""
    state: str = "pending"
    created_at: Instant | None = None
    started_at: Instant | None = None
    finished_at: Instant | None = None
    error: translation.Failure | str = ""


def read(tables: dict[str, dict[str, Any]], surroundings: Surroundings) -> Reading:
    reading = Reading(SOURCE, takes_workspace=bool(tables.get("tasks")))
    for key, fields in tables.get("tasks", {}).items():
        with reading.record(key):
            task = convert(fields, _Task)
            entry = _entry(key, task, surroundings)
            reading.entries.append(entry)
            reading.live_runs += task.state == "running"
            if task.state in ("completed", "failed"):
                reading.add_run(
                    f"{key}@{task.scheduled_at.timestamp()}",
                    entry.id,
                    entry.definition,
                    translation.problem_of(task.state, task.error),
                    due_at=task.scheduled_at,
                    started_at=task.started_at,
                    finished_at=task.finished_at,
                )
    return reading


def _entry(key: str, task: _Task, surroundings: Surroundings) -> Entry:
    notes = [translation.unknown_permission()]
    zone = parse_zone(task.time_zone) if task.time_zone else surroundings.zone
    schedule: Schedule
    if task.schedule and task.schedule.type == "cron":
        schedule = javascript_cron(task.schedule.expression)
    elif task.schedule:
        schedule = Once(task.schedule.scheduled_at or task.scheduled_at)
    elif task.repeat == "daily":
        schedule = Daily(task.scheduled_at.astimezone(zone).time().replace(microsecond=0, fold=0))
    else:
        schedule = Once(task.scheduled_at)
    definition = Definition(
        name=translation.name_of("", task.prompt),
        prompt=task.prompt,
        timezone=zone.key,
        schedule=schedule,
        off_peak=task.mode == "when_idle",
        workspace=translation.workspace_of("", surroundings, notes),
        timeout_s=_TIMEOUT_S,
        title=_title(task, notes),
    )
    return Entry(stable_id(SOURCE, key), definition, notes, task.created_at)


def _title(task: _Task, notes: list[str]) -> str:
    title = from_plugin_template(task.session_title_template, task.mode)
    try:
        render_title(title, name="", run_id="", scheduled_at=task.scheduled_at)
        if len(title) <= MAX_LABEL_LENGTH:
            return title
    except InputError:
        pass
    notes.append(tr("Its session title {title!r} cannot be used here, so it gets the usual one.", title=title[:200]))
    return DEFAULT_TITLE
