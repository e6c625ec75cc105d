"""History that came from another scheduler."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import msgspec
from peewee import SQL, Model, TextField, fn

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.store.database import Database
from dsh_automations_gui.store.history import search_text
from dsh_automations_gui.store.models import RevisionRow, RunRow, RunTextRow

# Imported runs count up from here, so that they lie below all of the app's own, as the older ones that they are.
_FIRST_POSITION = -(2**30)


class ImportedRunRow(Model):
    """Outlives pruning, or a second import would bring the pruned runs back."""

    id = TextField(primary_key=True)

    class Meta:
        table_name = "imported_run"


class ImportedHistory:
    def __init__(self, database: Database) -> None:
        self._database = database

    def known(self, run_ids: Sequence[str]) -> set[str]:
        wanted = SQL("id IN (SELECT value FROM json_each(?))", [msgspec.json.encode(run_ids).decode()])
        return set(self._database.column(ImportedRunRow.select(ImportedRunRow.id).where(wanted)))

    def add(self, runs: Sequence[tuple[Run, Definition]]) -> None:
        """Ended runs with their snapshots, oldest first. They take no occurrence, and set nothing off."""
        last = self._database.column(RunRow.select(fn.MAX(RunRow.position)).where(RunRow.position < 0))[0]
        revisions: dict[tuple[str, Definition], int] = {}
        known = self.known([run.id for run, _ in runs])  # Another process may be importing too.
        rows, texts = [], []
        for position, (run, snapshot) in enumerate(runs, (last or _FIRST_POSITION) + 1):
            if run.id not in known:
                if (pin := (run.automation_id, snapshot)) not in revisions:
                    revisions[pin] = self._revision_of(*pin)
                rows.append(msgspec.structs.asdict(run) | {"position": position, "revision": revisions[pin]})
                texts.append({"rowid": position, "text": search_text(run.name, run.summary, run.problem)})
        # Table by table: the text index writes itself out whenever another table's statement comes between.
        self._database.insert_many(ImportedRunRow, [{"id": row["id"]} for row in rows])
        self._database.insert_many(RunRow, rows)
        self._database.insert_many(RunTextRow, texts)

    def _revision_of(self, automation_id: str, snapshot: Definition) -> int:
        # Revisions from before the import count down from 0, and leave the numbers above to edits.
        sql = (
            "SELECT MAX(number) FILTER (WHERE definition = ?) AS same, MIN(number) AS least "
            "FROM revision WHERE automation_id = ?"
        )
        (row,) = self._database.select(SQL(sql, [RevisionRow.definition.db_value(snapshot), automation_id]))
        if row["same"] is not None:
            return int(row["same"])
        number = 0 if row["least"] is None else min(int(row["least"]) - 1, 0)
        self._database.insert(RevisionRow, {"automation_id": automation_id, "number": number, "definition": snapshot})
        return number


def add_history(path: Path, runs: Sequence[tuple[Run, Definition]]) -> None:
    """On a connection of its own, so that a thread may call it."""
    with closing(Database(path)) as database, database.transaction():
        ImportedHistory(database).add(runs)
