"""Finding and counting runs, in a history of any length."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from peewee import SQL, NodeList, fn

from dsh_automations_gui.domain.problem import Problem, Status
from dsh_automations_gui.domain.run import RunFilter
from dsh_automations_gui.store.database import Database
from dsh_automations_gui.store.models import RunRow, RunTextRow

# Spelled out, because SQLite uses a partial index only for the same literal condition.
NEEDS_USER = SQL("needs_user = 1")
UNREAD = SQL("unread = 1")

_EARLIEST, _LATEST = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
_MAX_SEARCH_LENGTH = 200
_UNSPACED_SCRIPTS = "[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]"  # Compiled on use: it takes 7 ms.


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def positions(self, wanted: RunFilter, limit: int, before: int | None = None) -> list[int]:
        """Newest first."""
        words = [word for word in wanted.text[:_MAX_SEARCH_LENGTH].split() if re.search(r"[^\W_]", word)]
        position = RunTextRow.rowid if words else RunRow.position
        query: Any
        if words:
            # Each word is quoted, so that none is read as FTS5's own syntax, and may be unfinished.
            match = " ".join('"{}"*'.format(re.sub('["\0]', " ", searchable(word))) for word in words)
            query = (
                RunTextRow.select(position)
                .join(RunRow, "CROSS JOIN")
                .where(NodeList((RunTextRow.text, SQL("MATCH ?", [match]))), RunRow.position == position)
            )
        elif wanted.text.strip():
            return []
        else:
            query = RunRow.select(position)
        for condition in _conditions(wanted, position):
            query = query.where(condition)
        if before is not None:
            query = query.where(position < before)
        return self._database.column(query.order_by(position.desc()).limit(limit))

    def latest_statuses(self, automation_id: str, limit: int) -> list[Status]:
        sql = "SELECT status FROM run WHERE automation_id = ? ORDER BY position DESC LIMIT ?"
        return [_status(text) for text in self._database.column(SQL(sql, [automation_id, limit]))]

    def ends_with_skipped_occurrence(self, automation_id: str) -> bool:
        sql = """SELECT status = 'skipped' AND "trigger" = 'schedule' FROM run
            WHERE automation_id = ? ORDER BY position DESC LIMIT 1"""
        return any(self._database.column(SQL(sql, [automation_id])))

    def ended_since(self, instant: datetime) -> Counter[Status]:
        count = fn.COUNT(SQL("*")).alias("count")
        query = RunRow.select(RunRow.status, count).where(RunRow.finished_at > instant)
        rows = self._database.select(query.group_by(unindexed(RunRow.status)))
        return Counter({_status(row["status"]): row["count"] for row in rows})

    def missed_since(self, instant: datetime) -> int:
        """In occurrences."""
        missed = SQL("""+status = 'skipped' AND problem LIKE '{"code":"misfire"%'""")
        query = RunRow.select(fn.TOTAL(RunRow.occurrences)).where(RunRow.finished_at > instant, missed)
        return int(self._database.column(query)[0])

    def needing_user(self) -> dict[int, int]:
        """For each automation, the position of its newest run that needs the user, and how many do."""
        columns = fn.MAX(RunRow.position).alias("newest"), fn.COUNT(SQL("*")).alias("count")
        rows = self._database.select(RunRow.select(*columns).where(NEEDS_USER).group_by(RunRow.automation_id))
        return {row["newest"]: row["count"] for row in rows}


def search_text(name: str, summary: str, problem: Problem | None) -> str:
    return searchable(f"{name} {summary} {problem.cause if problem else ''}")


def searchable(text: str) -> str:
    """Makes each Chinese character a word, so that a phrase search finds a word of any length."""
    return text if text.isascii() else re.sub(_UNSPACED_SCRIPTS, r" \g<0> ", text)


def unindexed(field: Any) -> Any:
    """Keeps SQLite from choosing this column's index over a narrower one."""
    return NodeList((SQL("+"), field))


def _conditions(wanted: RunFilter, position: Any) -> Sequence[object]:
    status = unindexed(RunRow.status) if wanted.automation_id or wanted.archived else RunRow.status
    conditions: list[object] = []
    if wanted.automation_id:
        conditions.append(RunRow.automation_id == wanted.automation_id)
    if wanted.statuses:
        conditions.append(status.in_(wanted.statuses))
    if wanted.needing_user:
        conditions.append(NEEDS_USER)
    if wanted.to_review:
        conditions.append(SQL("review = 'pending'"))
    if wanted.unread:
        conditions.append(UNREAD)
    if wanted.archived is not None:
        conditions.append(SQL(f"archived = {wanted.archived:d}"))
    if wanted.catch_ups:
        conditions.append(SQL("catch_up = 1 AND start_now = 0"))
    if wanted.ended_since:
        conditions.append(position.in_(RunRow.select(RunRow.position).where(RunRow.finished_at > wanted.ended_since)))
    if wanted.since or wanted.until:
        # The dates also bound the positions, which ends the scan early. A clock set back only widens those bounds.
        since, until = map(RunRow.created_at.db_value, (wanted.since or _EARLIEST, wanted.until or _LATEST))
        dated = RunRow.select().where(SQL("created_at >= ? AND created_at < ?", [since, until]))
        first, last = (dated.select(edge(unindexed(RunRow.position))) for edge in (fn.MIN, fn.MAX))
        conditions += [position >= first, SQL("+created_at >= ? AND +created_at < ?", [since, until])]
        if wanted.until:
            conditions.append(position <= last)
    return conditions


def _status(text: str) -> Status:
    return Status(text) if text in list(Status) else Status.FAILED
