"""The @syncended/dsh-automations plugin."""

import re
from math import ceil
from typing import Any

from msgspec import field

from dsh_automations_gui.domain.automation import ID_PATTERN, Definition, Misfire, Overlap
from dsh_automations_gui.domain.schedules.javascript_cron import javascript_cron
from dsh_automations_gui.domain.schedules.wall_clock import DAY_S
from dsh_automations_gui.domain.value import Instant
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.importers import export_file, translation
from dsh_automations_gui.importers.records import (
    Entry,
    Reading,
    Record,
    Surroundings,
    convert,
    imported_from,
    stable_id,
)

SOURCE = "@syncended/dsh-automations"


class _Schedule(Record):
    cron: str
    timezone: str = "UTC"


class _Task(Record):
    prompt: str


class _Execution(Record):
    cwd: str = ""
    permission_preset: str = "read-only"
    timeout_ms: int = 3_600_000
    provider: str = ""
    model: str = ""
    reasoning_effort: str = ""
    agent_preset: str = ""


class _Policies(Record):
    overlap: Overlap = Overlap.SKIP
    misfire: Misfire = Misfire.RUN_ONCE


class _Job(Record):
    task: _Task
    schedule: _Schedule | None = None
    name: str = ""
    enabled: bool = True
    execution: _Execution = field(default_factory=_Execution)
    policies: _Policies = field(default_factory=_Policies)
    created_at: Instant | None = None


class _Run(Record):
    job_id: str
    status: str
    scheduled_for: Instant
    job_name: str = ""
    trigger: str = ""
    snapshot: _Job | None = None
    started_at: Instant | None = None
    finished_at: Instant | None = None
    output: str = ""
    error: translation.Failure | str = ""
    skip_reason: str = ""


class _State(Record):
    jobs: dict[str, Any]
    runs: dict[str, Any] = field(default_factory=dict)


def read(document: dict[str, Any], surroundings: Surroundings) -> Reading:
    reading, state = Reading(SOURCE), convert(document, _State)
    entries = {}
    for key, fields in state.jobs.items():
        with reading.record(key):
            job, notes = convert(fields, _Job), list[str]()
            if not job.enabled:
                notes.append(translation.was_paused())
            definition = _definition(job, key, surroundings, notes)
            entries[key] = Entry(_id_of(key, job, surroundings), definition, notes, job.created_at)
    reading.entries += entries.values()
    for key, fields in state.runs.items():
        with reading.record(key):
            run = convert(fields, _Run)
            if run.status in translation.LIVE_STATUSES:
                reading.live_runs += 1
                continue
            entry = entries.get(run.job_id)
            if entry is None and run.job_id in state.jobs:
                continue  # Its job was rejected, and the run comes with it once that is mended.
            if entry and not run.snapshot:
                snapshot = entry.definition
            else:
                job = run.snapshot or _Job(task=_Task(prompt=""))
                snapshot = _definition(job, run.job_name or run.job_id, surroundings, [])
            reading.add_run(
                f"{key}@{run.scheduled_for.timestamp()}",
                entry.id if entry else stable_id(SOURCE, run.job_id),
                snapshot,
                translation.problem_of(run.status, run.error, run.skip_reason),
                due_at=run.scheduled_for,
                started_at=run.started_at,
                finished_at=run.finished_at,
                summary=run.output,
                manual=run.trigger == "manual",
            )
    return reading


def _id_of(key: str, job: _Job, surroundings: Surroundings) -> str:
    """Scripts know a job by its id. People choose these, so another job may have the same one."""
    fallback = stable_id(SOURCE, key, job.created_at and job.created_at.timestamp())
    if fallback in surroundings.existing or not re.fullmatch(ID_PATTERN, key):
        return fallback
    if (holder := surroundings.existing.get(key)) is None:
        return key
    if holder.created_by == imported_from(export_file.SOURCE) and (moved := holder.definition):
        # An export holds no creation time, so what the job says must do.
        return key if moved.name == job.name or moved.prompt == job.task.prompt else fallback
    is_this_job = holder.created_by == imported_from(SOURCE) and job.created_at in (None, holder.created_at)
    return key if is_this_job else fallback


def _definition(job: _Job, other_name: str, surroundings: Surroundings, notes: list[str]) -> Definition:
    execution = job.execution
    if execution.timeout_ms > DAY_S * 1000:
        notes.append(tr("Its timeout is lowered to 24 hours."))
    return Definition(
        name=translation.name_of(job.name or other_name, job.task.prompt),
        prompt=job.task.prompt,
        timezone=job.schedule.timezone if job.schedule else "UTC",
        schedule=javascript_cron(job.schedule.cron) if job.schedule else None,
        workspace=translation.workspace_of(execution.cwd, surroundings, notes),
        permission=translation.permission_of(execution.permission_preset, notes),
        agent=translation.agent_of(
            execution.agent_preset, execution.provider, execution.model, execution.reasoning_effort
        ),
        timeout_s=min(ceil(execution.timeout_ms / 1000), DAY_S),
        overlap=job.policies.overlap,
        misfire=job.policies.misfire,
    )
