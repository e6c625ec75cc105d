from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec
from peewee import SQL, fn

from dsh_automations_gui.domain.automation import Permission
from dsh_automations_gui.domain.changes import Changes, Review
from dsh_automations_gui.domain.evidence import Report
from dsh_automations_gui.domain.money import Cost, Usage
from dsh_automations_gui.domain.problem import LIVE, NEEDING_USER, Code, Problem, Status
from dsh_automations_gui.domain.run import Run, Trigger
from dsh_automations_gui.store.automations import UNKNOWN_TIME
from dsh_automations_gui.store.database import Database, Row, marks
from dsh_automations_gui.store.history import NEEDS_USER, UNREAD, search_text, searchable, unindexed
from dsh_automations_gui.store.models import DeliveryRow, RunRow, RunTextRow, columns_of, read_value

_RUNS_FOR_USUAL_DURATION = 10
_COLUMNS = columns_of(Run)
_JSON_COLUMNS = ("usage", "cost", "changes", "report", "progress", "steering", "problem", "commands")


class RunStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, run: Run) -> bool:
        """Adds nothing if the run's occurrence already has one."""
        # A counted miss takes no key: if a wrong clock caused it, its occurrences may still come and run.
        counted = run.problem is not None and run.problem.code in (Code.MISFIRE, Code.PAUSED, Code.DELETED)
        keyed = run.trigger is Trigger.SCHEDULE and not counted
        key = _occurrence_key(run.automation_id, run.scheduled_for) if keyed else None
        columns = msgspec.structs.asdict(run) | {"position": None, "occurrence_key": key}
        added = self._database.insert(RunRow, columns, "ON CONFLICT (occurrence_key) DO NOTHING") == 1
        if added and not run.is_live:
            text = search_text(run.name, run.summary, run.problem)
            self._database.write(RunTextRow.insert(rowid=fn.last_insert_rowid(), text=text))
        return added

    def update(self, run: Run, **columns: object) -> bool:
        """Changes a live run, unless its status has changed since it was read. Final states never change."""
        # A record that cannot be read looks failed, whatever its column says, and must still be ended.
        statuses = [run.status] if run.is_live else LIVE
        return (
            self._database.update(RunRow, columns, f"id = ? AND +status IN ({marks(statuses)})", run.id, *statuses) == 1
        )

    def finish(self, run: Run, problem: Problem | None, at: datetime, **columns: object) -> bool:
        status = problem.status if problem else Status.SUCCEEDED
        flags = {"needs_user": status in NEEDING_USER, "unread": status not in (Status.SKIPPED, Status.CANCELLED)}
        if not self.update(run, status=status, problem=problem, finished_at=at, wait_until=None, **flags | columns):
            return False
        report = columns.get("report")
        words = f"{report.headline if isinstance(report, Report) else ''} {columns.get('summary', run.summary)}"
        self._database.insert(RunTextRow, {"rowid": run.position, "text": search_text(run.name, words, problem)})
        return True

    def skip_untried_catch_ups(self, problem: Problem, at: datetime) -> int:
        """Many times faster than finishing each, and a long sleep can leave thousands."""
        untried = SQL("status = 'queued' AND catch_up = 1 AND start_now = 0 AND problem IS NULL")
        cause = searchable(problem.cause)
        for row in self._database.select(RunRow.select(RunRow.position, RunRow.name).where(untried)):
            text = f"{searchable(str(row['name']))} {cause}"
            self._database.insert(RunTextRow, {"rowid": row["position"], "text": text})
        skipped = RunRow.update(status=Status.SKIPPED, problem=problem, finished_at=at, wait_until=None)
        return self._database.write(skipped.where(untried))

    def flag(self, run_ids: Sequence[str], **flags: bool) -> None:
        """Sets what the user has done about ended runs: `unread`, `archived`, `needs_user`."""
        self._database.write(RunRow.update(flags).where(RunRow.id.in_(run_ids), RunRow.finished_at.is_null(False)))

    def set_changes(self, run_id: str, changes: Changes | None, review: Review | None) -> None:
        self._database.write(RunRow.update(changes=changes, review=review).where(RunRow.id == run_id))

    def add_cost(self, run_id: str, usage: Usage, cost: Cost) -> None:
        if run := self.get(run_id):
            self.update(run, usage=run.usage + usage, cost=run.cost + cost)

    def dismiss_all(self, automation_id: str, statuses: Sequence[Status]) -> None:
        own = RunRow.automation_id == automation_id, NEEDS_USER, unindexed(RunRow.status).in_(statuses)
        self._database.write(RunRow.update(needs_user=False).where(*own))

    def mark_read(self, limit: int) -> int:
        some = RunRow.select(RunRow.position).where(UNREAD).limit(limit)
        return self._database.write(RunRow.update(unread=False).where(RunRow.position.in_(some)))

    def delete(self, runs: Sequence[Run]) -> None:
        positions = [run.position for run in runs]
        self._database.write(RunRow.delete().where(RunRow.position.in_(positions)))
        self._database.write(RunTextRow.delete().where(RunTextRow.rowid.in_(positions)))
        self._database.write(DeliveryRow.delete().where(DeliveryRow.run_id.in_([run.id for run in runs])))

    def get(self, run_id: str) -> Run | None:
        return next(iter(self._where("id = ?", run_id)), None)

    def has_occurrence(self, automation_id: str, due_at: datetime) -> bool:
        key = _occurrence_key(automation_id, due_at)
        return bool(self._database.column(RunRow.select(RunRow.id).where(RunRow.occurrence_key == key)))

    def at(self, positions: Sequence[int]) -> list[Run]:
        """Newest first."""
        return self._where(f"position IN ({marks(positions)}) ORDER BY position DESC", *positions)

    def live(self, automation_ids: Sequence[str]) -> list[Run]:
        unfinished = self._where(f"finished_at IS NULL AND automation_id IN ({marks(automation_ids)})", *automation_ids)
        return [run for run in unfinished if run.is_live]

    def begun(self) -> list[Run]:
        """Live runs that have had an attempt."""
        return self._where("finished_at IS NULL AND attempt > 0")

    def running(self) -> list[Run]:
        return self._where("status = ?", Status.RUNNING)

    def queue(self, limit: int, offset: int = 0) -> list[Run]:
        """In the order in which they start."""
        return self._where(
            "status = 'queued' ORDER BY priority DESC, scheduled_for, position LIMIT ? OFFSET ?", limit, offset
        )

    def usual_duration_s(self, automation_id: str) -> float:
        from statistics import median  # Slow to import, and only off-peak runs need it.

        query = RunRow.select(RunRow.duration_s).where(
            RunRow.automation_id == automation_id, unindexed(RunRow.status) == Status.SUCCEEDED
        )
        durations = self._database.column(query.order_by(RunRow.position.desc()).limit(_RUNS_FOR_USUAL_DURATION))
        return median([duration for duration in durations if isinstance(duration, float)] or [0.0])

    def automation_ids_named(self, name_or_id: str) -> list[str]:
        """Also finds automations that have been deleted."""
        named = (RunRow.name.collate("NOCASE") == name_or_id) | (RunRow.automation_id == name_or_id)
        rows = self._database.select(RunRow.select(RunRow.automation_id, RunRow.name).where(named).distinct())
        exact = [row for row in rows if row["name"] == name_or_id]
        return list(dict.fromkeys(row["automation_id"] for row in exact or rows))

    def last_position(self) -> int:
        return self._database.column(RunRow.select(fn.MAX(RunRow.position)))[0] or 0

    def owners_after(self, position: int, limit: int) -> dict[int, str]:
        """The automation ids of the next runs in history, by position."""
        sql = "SELECT position, automation_id FROM run WHERE position > ? ORDER BY position LIMIT ?"
        return dict(self._database.table(SQL(sql, [position, limit]))[1])

    def history_lengths(self, after_id: str, limit: int) -> dict[str, int]:
        """For the next automations in the order of their ids, deleted ones included."""
        query = RunRow.select(RunRow.automation_id, fn.COUNT(SQL("*")).alias("length"))
        query = query.where(RunRow.automation_id > after_id).group_by(RunRow.automation_id)
        rows = self._database.select(query.order_by(RunRow.automation_id).limit(limit))
        return {row["automation_id"]: row["length"] for row in rows}

    def longer_than(self, limit: int, automation_ids: Sequence[str]) -> list[str]:
        sql = f"SELECT automation_id FROM run WHERE automation_id IN ({marks(automation_ids)}) GROUP BY 1"
        return self._database.column(SQL(f"{sql} HAVING count(*) > ?", [*automation_ids, limit]))

    def beyond_history(self, automation_id: str, keep: int, limit: int) -> list[Run]:
        """Skips are counted apart, or a day of them would push out every result."""
        own = RunRow.automation_id == automation_id
        newest_first = RunRow.select(RunRow.position).where(own).order_by(RunRow.position.desc())
        kinds = unindexed(RunRow.status) == Status.SKIPPED, unindexed(RunRow.status) != Status.SKIPPED
        extra_skip, extra_run = (
            kind & (RunRow.position <= newest_first.where(kind).limit(1).offset(keep)) for kind in kinds
        )
        newest_extra = RunRow.position <= newest_first.limit(1).offset(keep)  # Implied, but it ends the scan early.
        prunable = (newest_extra, extra_skip | extra_run, RunRow.status.not_in(LIVE), RunRow.needs_user != 1)
        # A live run has yet to read its upstream's answer.
        awaited = RunRow.select(RunRow.upstream_id).where(SQL("finished_at IS NULL AND upstream_id IS NOT NULL"))
        unwanted = (SQL("review IS NOT 'pending'"), RunRow.id.not_in(awaited))
        return self._read(
            RunRow.select(SQL(_COLUMNS)).where(own, *prunable, *unwanted).order_by(RunRow.position).limit(limit)
        )

    def _where(self, condition: str, *parameters: object) -> list[Run]:
        return self._read(SQL(f"SELECT {_COLUMNS} FROM run WHERE {condition}", parameters))

    def _read(self, query: Any) -> list[Run]:
        return [_read_run(row) for row in self._database.select(query)]


def _occurrence_key(automation_id: str, due_at: datetime) -> str:
    return f"{automation_id}@{RunRow.scheduled_for.db_value(due_at)}"


def _read_run(row: Row) -> Run:
    try:
        nested = {name: msgspec.json.decode(row[name] or "null") for name in _JSON_COLUMNS}
        return read_value(Run, row | nested)
    except msgspec.DecodeError:
        return Run(
            id=row["id"],
            position=row["position"],
            created_at=UNKNOWN_TIME,
            automation_id=row["automationId"],
            revision=0,
            name=str(row["name"]),
            priority=0,
            permission=Permission.READ_ONLY,
            trigger=Trigger.SCHEDULE,
            scheduled_for=UNKNOWN_TIME,
            status=Status.FAILED,
            problem=Problem(Code.UNREADABLE),
        )
