"""Sorts tasks into the lanes of the queue, however many there are."""

from collections.abc import Sequence

from peewee import SQL

from dsh_automations_gui.store.database import Database, marks
from dsh_automations_gui.store.models import AutomationRow

# A task shows its live run, else the latest that was not skipped, else the latest.
_RUN = """coalesce(
    (SELECT min(position) FROM run WHERE automation_id = task.id AND finished_at IS NULL),
    (SELECT max(position) FROM run WHERE automation_id = task.id AND +status != 'skipped'),
    (SELECT max(position) FROM run WHERE automation_id = task.id)
)"""
_LANE = """CASE
    WHEN run.status = 'running' THEN 'running'
    WHEN run.status = 'queued' THEN 'waiting'
    WHEN (run.needs_user = 1 OR run.review = 'pending') AND run.archived = 0 THEN 'needs-you'
    WHEN run.id IS NULL OR (task.due_at IS NOT NULL AND task.paused IS NULL) THEN 'waiting'
    WHEN run.status = 'skipped' AND task.paused IS NOT NULL THEN 'waiting'
    WHEN run.archived = 1 THEN 'archived'
    ELSE 'done'
END"""
_SPENT = "goal = 1 AND due_at IS NULL AND last_due_at IS NOT NULL"


class TaskStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def lanes(self, automation_ids: Sequence[str] | None = None) -> list[tuple[str, str, int | None]]:
        """Each task's id, lane and run's position. Waiting ones come as they will start, the others newest first."""
        chosen = "" if automation_ids is None else f"AND task.id IN ({marks(automation_ids)})"
        rows = self._database.select(
            SQL(
                f"""SELECT task.id, {_LANE} AS lane, run.position
                FROM automation AS task LEFT JOIN run ON run.position = {_RUN}
                WHERE task.goal = 1 {chosen}
                ORDER BY run.status IS NOT 'queued',
                    CASE WHEN run.status = 'queued' THEN -run.priority END,
                    CASE WHEN run.status = 'queued' THEN run.scheduled_for || printf('%012d', run.position) END,
                    CASE WHEN lane = 'waiting' THEN coalesce(task.due_at, 'never') END,
                    run.position DESC""",
                list(automation_ids or ()),
            )
        )
        return [(row["id"], row["lane"], row["position"]) for row in rows]

    def spent_ids(self) -> list[str]:
        return self._database.column(SQL(f"SELECT id FROM automation WHERE {_SPENT}"))

    def named(self, name: str, created_by: str) -> list[str]:
        same = SQL("goal = 1"), AutomationRow.name.collate("NOCASE") == name, AutomationRow.created_by == created_by
        return self._database.column(AutomationRow.select(AutomationRow.id).where(*same))
