"""The dsh-plugin-autoqueue plugin: its ledger, and the task files that it has not yet taken in."""

from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import Any

from msgspec import field

from dsh_automations_gui.domain.automation import Definition, Permission
from dsh_automations_gui.domain.autoqueue_file import split_timing
from dsh_automations_gui.domain.run import MAX_TEXT_BYTES
from dsh_automations_gui.domain.schedules import autoqueue_cron
from dsh_automations_gui.domain.schedules.kinds import Once, Schedule
from dsh_automations_gui.domain.times import parse_instant
from dsh_automations_gui.domain.value import Instant
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.importers import translation
from dsh_automations_gui.importers.files import read_task_file
from dsh_automations_gui.importers.records import Entry, Reading, Record, Surroundings, convert, stable_id

SOURCE = "dsh-plugin-autoqueue"

_REPORT = "执行报告.md"


class _Limits(Record):
    """The plugin's defaults. The ledger's `config` overrides them, and a task overrides that."""

    priority: int = 5
    timeout_ms: int = 3 * 3_600_000
    max_attempts: int = 3
    max_goal_rounds: int = 40
    max_blocked_resumes: int = 3
    webhook: str = ""


class _Task(_Limits, kw_only=True):
    key: str
    body: str = ""
    raw: str = ""
    status: str = "pending"
    title: str = ""
    schedule: str = ""
    cron: str = ""
    deadline: str = ""
    cwd: str = ""
    workspace: str = ""
    agent_preset: str = ""
    provider: str = ""
    model: str = ""
    phase: Any = None
    work_dir: str = ""
    created_at: Instant | None = None
    archived_at: Any = None
    executions: list[Any] = field(default_factory=list)

    @property
    def prompt(self) -> str:
        return self.body.strip() or split_timing(self.raw)[1]

    @property
    def file_id(self) -> str:
        """A key is a file's name, which comes back with other work in it."""
        return stable_id(SOURCE, self.key, *self.prompt.split())

    @property
    def is_of_later_build(self) -> bool:
        return bool(self.title or self.cwd or self.provider or self.phase)


class _Execution(Record):
    started_at: Instant
    id: str = ""
    ended_at: Instant | None = None
    result: str = ""
    error: str = ""
    work_dir: str = ""


class _Ledger(Record):
    tasks: list[Any]
    config: dict[str, Any] = field(default_factory=dict)


def read(document: dict[str, Any], files: list[Path], surroundings: Surroundings) -> Reading:
    reading, ledger = Reading(SOURCE), convert(document, _Ledger)
    defaults = {name: ledger.config[name] for name in ledger.config.keys() & _Limits.__struct_encode_fields__}
    tasks = []
    for number, fields in enumerate(ledger.tasks, 1):
        with reading.record(fields.get("key", number) if isinstance(fields, dict) else number):
            tasks.append(convert(defaults | convert(fields, dict[str, Any]), _Task))
    in_ledger = {task.file_id for task in tasks}
    for path in files:
        with reading.record(path.name):
            timing, prompt = split_timing(read_task_file(path))
            task = convert(defaults | timing | {"key": path.stem, "body": prompt}, _Task)
            if (prompt or timing) and task.file_id not in in_ledger:
                tasks.append(task)
    later_build = any(task.is_of_later_build for task in tasks)
    entries: dict[str, Entry] = {}
    for task in tasks:
        with reading.record(task.key):
            entry = _entry(task, surroundings, later_build=later_build)
            _add_runs(reading, task, entries.setdefault(entry.id, entry))
    reading.entries += entries.values()
    return reading


def _entry(task: _Task, surroundings: Surroundings, *, later_build: bool) -> Entry:
    notes = [translation.was_paused()] if task.status == "stopped" else []
    # An early build's `workspace` may be an id, which says nothing of the folder.
    folder = task.cwd or (task.workspace if Path(task.workspace).is_absolute() else None)
    if not folder and (surroundings.workspace or task.workspace):
        notes.append(tr("Each run gets a fresh folder. Choose a workspace in its editor if it needs one."))
    if task.webhook:
        notes.append(tr("It had a webhook, which is not imported. Set it again if you still want it."))
    definition = Definition(
        name=translation.name_of(task.key, task.prompt),  # Scripts ask for a task by its key.
        prompt=task.prompt,
        timezone=surroundings.zone.key,
        schedule=_schedule(task, surroundings, notes, later_build=later_build),
        deadline=autoqueue_cron.standard_cron(task.deadline) or None,
        workspace=folder,
        permission=Permission.WORKSPACE_WRITE,
        agent=translation.agent_of(task.agent_preset, task.provider, task.model),
        timeout_s=ceil(task.timeout_ms / 1000),
        priority=task.priority,
        attempts=task.max_attempts,
        goal=True,
        max_rounds=task.max_goal_rounds,
        max_nudges=task.max_blocked_resumes,
    )
    return Entry(_id_of(task, surroundings), definition, notes, task.created_at)


def _id_of(task: _Task, surroundings: Surroundings) -> str:
    """The body of a ledger's task can be edited. It may also have been imported while it was still a file."""
    if task.created_at is None or task.file_id in surroundings.existing:
        return task.file_id
    return stable_id(SOURCE, task.key, task.created_at.timestamp())


def _schedule(task: _Task, surroundings: Surroundings, notes: list[str], *, later_build: bool) -> Schedule | None:
    if task.cron:
        if task.schedule:
            notes.append(tr("It has both a time and a cron expression. The cron expression counts."))
        return autoqueue_cron.schedule_of(task.cron, surroundings.now, notes, later_build=later_build)
    if task.schedule:
        return Once(parse_instant(task.schedule, surroundings.zone))
    if task.status != "pending" and task.created_at:
        return Once(task.created_at)
    notes.append(tr("It was waiting for its turn. Here it runs when you start it."))
    return None


def _add_runs(reading: Reading, task: _Task, entry: Entry) -> None:
    for number, fields in enumerate(task.executions, 1):
        with reading.record(f"{task.key} #{number}"):
            execution = convert(fields, _Execution)
            if not execution.result:
                reading.live_runs += 1
                continue
            is_latest = number == len(task.executions)
            reading.add_run(
                f"{task.key}/{execution.id}@{execution.started_at.timestamp()}",
                entry.id,
                entry.definition,
                translation.problem_of(execution.result, execution.error),
                due_at=execution.started_at,
                started_at=execution.started_at,
                finished_at=execution.ended_at,
                summary=_report_in(execution.work_dir or (task.work_dir if is_latest else "")),
                archived=bool(task.archived_at) or not is_latest,  # A task is archived with its latest run.
            )


def _report_in(folder: str) -> str:
    path = Path(folder, _REPORT)
    with suppress(OSError):
        # An agent wrote this folder, and a link in it could lead to any file.
        if path.is_absolute() and path.is_file() and not path.is_symlink():
            with path.open(encoding="utf-8", errors="replace") as file:
                return file.read(MAX_TEXT_BYTES + 1)
    return ""
