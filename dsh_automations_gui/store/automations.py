from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

import msgspec
from peewee import SQL, fn

from dsh_automations_gui.domain.automation import Automation, Definition
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.schedules.kinds import Cron, Rrule
from dsh_automations_gui.domain.variables import Recap
from dsh_automations_gui.store.database import Database, Row, marks
from dsh_automations_gui.store.models import AutomationRow, RecapRow, RevisionRow, RunRow, columns_of, read_value

UNKNOWN_TIME = datetime.fromtimestamp(0, UTC)

# SQLite uses a partial index only for the same literal condition.
_ACTIVE = "paused IS NULL"
_PLANNED = f"{_ACTIVE} AND due_at IS NOT NULL"
_BY_NAME = "name COLLATE NOCASE, created_at"
_WITH_DEFINITIONS = f"""SELECT {columns_of(Automation)}
    FROM automation LEFT JOIN revision ON automation_id = id AND number = automation.revision"""

_EXPRESSIONS = Cron | Rrule

_stored = AutomationRow.due_at.db_value


class AutomationStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_row_hash: dict[int, Automation] = {}

    def add(self, automation: Automation) -> None:
        columns = msgspec.structs.asdict(automation)
        definition = columns.pop("definition")
        self._database.insert(AutomationRow, columns | _searched_columns(definition))
        self._add_revision(automation.id, automation.revision, automation.definition)

    def revise(self, automation: Automation, definition: Definition) -> None:
        self._add_revision(automation.id, automation.revision + 1, definition)
        self.update(
            automation.id, revision=automation.revision + 1, name=definition.name, **_searched_columns(definition)
        )

    def update(self, automation_id: str, **columns: object) -> None:
        self._database.update(AutomationRow, columns, "id = ?", automation_id)

    def delete(self, automation_id: str) -> None:
        self._database.write(AutomationRow.delete().where(AutomationRow.id == automation_id))

    def delete_unused_revisions(self, automation_id: str) -> None:
        pinned = RunRow.select(RunRow.revision).where(RunRow.automation_id == automation_id)
        current = AutomationRow.select(AutomationRow.revision).where(AutomationRow.id == automation_id)
        self._database.write(
            RevisionRow.delete().where(
                RevisionRow.automation_id == automation_id,
                RevisionRow.number.not_in(current),
                RevisionRow.number.not_in(pinned),
            )
        )

    def get(self, automation_id: str) -> Automation | None:
        return next(iter(self.some([automation_id])), None)

    def all(self) -> list[Automation]:
        """The window and programs that poll ask again and again, so only rows that have changed are parsed.

        A row is known by its 64-bit hash, which spares keeping every prompt twice.
        """
        columns, rows = self._database.table(SQL(_WITH_DEFINITIONS))
        self._by_row_hash = {
            hash(row): self._by_row_hash.get(hash(row)) or _read_automation(dict(zip(columns, row, strict=True)))
            for row in rows
        }
        # As `_BY_NAME` does, but SQLite would copy every prompt to sort it.
        return sorted(self._by_row_hash.values(), key=lambda each: (each.name.encode().lower(), each.created_at))

    def names(self, limit: int | None = None) -> dict[str, str]:
        query = AutomationRow.select(AutomationRow.id, AutomationRow.name).order_by(SQL(_BY_NAME)).limit(limit)
        return {row["id"]: str(row["name"]) for row in self._database.select(query)}

    def upcoming(self, limit: int) -> list[Automation]:
        planned = self._read(f"WHERE {_PLANNED} ORDER BY due_at LIMIT ?", limit)
        return [automation for automation in planned if automation.next_run_at]

    def in_workspace(self, workspace: str) -> list[Automation]:
        its_workspace = "iif(json_valid(definition), json_extract(definition, '$.workspace'), NULL)"
        found = self._read(f"WHERE {its_workspace} = ? ORDER BY {_BY_NAME}", workspace)
        return [automation for automation in found if automation.definition]

    def downstream_of(self, automation_id: str) -> list[Automation]:
        return self._read("WHERE upstream_id = ?", automation_id)

    def recap(self, automation_id: str) -> Recap:
        query = SQL(f"SELECT {columns_of(Recap)} FROM recap WHERE automation_id = ?", [automation_id])
        for row in self._database.select(query):
            with suppress(msgspec.ValidationError):
                return read_value(Recap, row)
        return Recap()

    def update_recap(self, automation_id: str, **columns: object) -> None:
        replacing = ", ".join(f"{name} = excluded.{name}" for name in columns)
        self._database.insert(
            RecapRow, {"automation_id": automation_id} | columns, f"ON CONFLICT DO UPDATE SET {replacing}"
        )

    def some(self, automation_ids: Sequence[str], due_by: datetime | None = None) -> list[Automation]:
        due, bound = (f"AND {_ACTIVE} AND +due_at <= ?", [_stored(due_by)]) if due_by else ("", [])
        return self._read(f"WHERE id IN ({marks(automation_ids)}) {due} ORDER BY +due_at", *automation_ids, *bound)

    def due_ids(self, now: datetime, limit: int) -> list[str]:
        sql = f"SELECT id FROM automation WHERE {_ACTIVE} AND due_at <= ? ORDER BY due_at LIMIT ?"
        return self._database.column(SQL(sql, [_stored(now), limit]))

    def planned_ids_after(self, now: datetime, limit: int) -> list[str]:
        sql = f"SELECT id FROM automation WHERE {_ACTIVE} AND planned_at > ? LIMIT ?"
        return self._database.column(SQL(sql, [_stored(now), limit]))

    def earliest_due_at(self) -> datetime | None:
        """Looks past a damaged one, which would otherwise hide all that are due after it."""
        sql, damaged = f"SELECT due_at FROM automation WHERE {_PLANNED} ORDER BY due_at LIMIT 1 OFFSET ?", 0
        while texts := self._database.column(SQL(sql, [damaged])):
            with suppress(TypeError, ValueError):
                if _stored(due_at := datetime.fromisoformat(texts[0])) == texts[0]:
                    return due_at
            damaged += 1
        return None

    def last_revision(self, automation_id: str) -> int:
        """Of a deleted automation too, as far as its runs still pin it."""
        query = RevisionRow.select(fn.MAX(RevisionRow.number)).where(RevisionRow.automation_id == automation_id)
        return self._database.column(query)[0] or 0

    def snapshots(self, runs: Sequence[Run]) -> dict[str, Definition | None]:
        """By run id. None for one that cannot be read."""
        if not runs:
            return {}
        sql = f"""SELECT id, definition FROM run
            LEFT JOIN revision ON revision.automation_id = run.automation_id AND number = run.revision
            WHERE id IN ({marks(runs)})"""
        query = SQL(sql, [run.id for run in runs])
        return {row["id"]: _read_definition(row["definition"]) for row in self._database.select(query)}

    def snapshot(self, run: Run) -> Definition | None:
        return self.snapshots([run]).get(run.id)

    def _add_revision(self, automation_id: str, number: int, definition: Definition | None) -> None:
        self._database.insert(RevisionRow, {"automation_id": automation_id, "number": number, "definition": definition})

    def _read(self, clauses: str, *parameters: object) -> list[Automation]:
        query = SQL(f"{_WITH_DEFINITIONS} {clauses}", parameters)
        return [_read_automation(row) for row in self._database.select(query)]


def _searched_columns(definition: Definition | None) -> dict[str, object]:
    return {"upstream_id": definition and definition.upstream_id, "goal": bool(definition and definition.goal)}


def _read_automation(row: Row) -> Automation:
    try:
        return read_value(Automation, row | {"definition": _read_definition(row["definition"])})
    except msgspec.ValidationError:
        return Automation(
            id=row["id"],
            revision=0,
            name=str(row["name"]),
            definition=None,
            created_at=UNKNOWN_TIME,
            created_by="",
            planned_at=UNKNOWN_TIME,
        )


def _read_definition(text: str | None) -> Definition | None:
    try:
        definition = msgspec.json.decode(text or "", type=Definition)
        # A zone or an expression that no longer parses is as bad as broken JSON.
        _ = definition.timetable if isinstance(definition.schedule, _EXPRESSIONS) else definition.zone
    except (msgspec.DecodeError, InputError):
        return None
    return definition
