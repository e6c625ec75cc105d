"""Opening, migrating and talking to SQLite. A database that cannot be used is reported, never replaced."""

import glob
import sqlite3
from collections.abc import Iterator, Sequence, Sized
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import peewee

from dsh_automations_gui.domain.errors import StoreError
from dsh_automations_gui.domain.wording import tr

MIGRATIONS = Path(__file__).parent / "migrations"
_HISTORY = "schema_migration"

Row = dict[str, Any]


class Database:
    def __init__(self, path: Path, migrations: Path = MIGRATIONS) -> None:
        self.path = path
        self._migrations = migrations
        pragmas = {"synchronous": "full", "cache_size": -512}  # In KiB. The system caches the file anyway.
        self._sqlite = peewee.SqliteDatabase(str(path), timeout=10, pragmas=pragmas)
        try:
            with self._reporting(), self._reporting_at_opening():
                if not path.exists() or self._pending_migrations():
                    self._migrate()
                # One record with broken UTF-8 must not fail every query that meets it.
                self._sqlite.connection().text_factory = lambda raw: raw.decode("utf-8", "replace")
                self._data_version = self._sqlite.data_version
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._sqlite.close()

    @contextmanager
    def waiting_for_locks(self, seconds: float) -> Iterator[None]:
        usual, self._sqlite.timeout = self._sqlite.timeout, seconds
        try:
            yield
        finally:
            self._sqlite.timeout = usual

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Never await inside: all tasks share the connection, and would share the transaction."""
        with self._reporting(), self._sqlite.transaction("IMMEDIATE"):
            yield

    def select(self, query: peewee.Node) -> list[Row]:
        """Raw rows, so that the caller can convert each apart and survive one that is damaged."""
        columns, rows = self.table(query)
        return [dict(zip(columns, values, strict=True)) for values in rows]

    def table(self, query: peewee.Node) -> tuple[list[str], list[tuple[Any, ...]]]:
        """The names of the columns, and the rows."""
        with self._reporting():
            try:
                cursor = self._sqlite.execute(query)
            except UnicodeDecodeError as error:  # In the name of a column.
                raise self._damaged(tr("its tables cannot be read")) from error
            except peewee.OperationalError as error:
                if str(error).startswith("no such column"):
                    raise self._damaged(str(error)) from error
                raise
            return [column[0] for column in cursor.description], cursor.fetchall()

    def column(self, query: peewee.Node) -> list[Any]:
        with self._reporting():
            return [values[0] for values in self._sqlite.execute(query)]

    def write(self, query: peewee.Node) -> int:
        with self._reporting():
            return int(self._sqlite.execute(query).rowcount)

    def insert(self, table: Any, values: Row, conflict: str = "") -> int:
        """Spells the statement itself: peewee takes ten times as long over a wide row as SQLite does."""
        fields = table._meta.fields
        columns = ", ".join(f'"{name}"' for name in values)
        sql = f"INSERT INTO {table._meta.table_name} ({columns}) VALUES ({marks(values)}) {conflict}"
        with self._reporting():
            cursor = self._sqlite.execute_sql(sql, [fields[name].db_value(value) for name, value in values.items()])
        return int(cursor.rowcount)

    def update(self, table: Any, values: Row, condition: str, *parameters: object) -> int:
        """Spelled out, like `insert`."""
        fields = table._meta.fields
        settings = ", ".join(f'"{name}" = ?' for name in values)
        converted = [fields[name].db_value(value) for name, value in values.items()]
        sql = f"UPDATE {table._meta.table_name} SET {settings} WHERE {condition}"
        return self.write(peewee.SQL(sql, [*converted, *parameters]))

    def insert_many(self, table: Any, rows: Sequence[Row]) -> None:
        """For rows with the same columns, inside a transaction. Values repeat, so each is converted once."""
        columns = {}
        for name in rows[0] if rows else ():
            values = [row[name] for row in rows]
            converted = {value: table._meta.fields[name].db_value(value) for value in set(values)}
            if converted != {None: None}:
                columns[f'"{name}"'] = map(converted.get, values)
        sql = f"INSERT INTO {table._meta.table_name} ({', '.join(columns)}) VALUES ({marks(columns)})"
        if columns:
            with self._reporting():
                self._sqlite.connection().executemany(sql, zip(*columns.values(), strict=True))

    def changed_elsewhere(self) -> bool:
        """Whether another process has committed since the last call."""
        with self._reporting():
            previous, self._data_version = self._data_version, self._sqlite.data_version
        return bool(previous != self._data_version)

    def check_integrity(self) -> None:
        """Reads the whole file, on a connection of its own so that a thread may call it."""
        with self._reporting(), closing(sqlite3.connect(self.path)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise self._damaged(" ".join(verdict.split()))

    def _pending_migrations(self) -> list[str]:
        known = sorted(script.stem for script in self._migrations.glob("[0-9]*.py"))
        history = f"SELECT name, id, applied FROM {_HISTORY}"  # An upgrade needs every column to be sound.
        applied = (
            {row[0] for row in self._sqlite.execute_sql(history)} if self._sqlite.table_exists(_HISTORY) else set()
        )
        if any(isinstance(name, str) for name in applied.difference(known)):
            raise StoreError(
                tr(
                    "{path} was written by a newer version of DSH Automations. It has not been changed. Update the "
                    "app to open it.",
                    path=self.path,
                )
            )
        if applied.isdisjoint(known):
            raise self._damaged(tr("it holds none of the app's tables"))
        return [name for name in known if name not in applied]

    def _run_migrations(self, sqlite: peewee.SqliteDatabase, last: str | None = None) -> None:
        from playhouse.migrations import Runner  # Slow to import, and seldom needed.

        # peewee 4 uses the folder's name as a pattern.
        Runner(sqlite, glob.escape(str(self._migrations)), _HISTORY).up(last)

    def _migrate(self) -> None:
        from filelock import FileLock

        with FileLock(self.path.with_suffix(".lock")):
            if not self.path.exists():
                self._create()
            for name in self._pending_migrations():
                self.check_integrity()
                self._back_up(self.path.parent / "backups" / f"before-{name}.db")
                self._apply(name)

    def _apply(self, name: str) -> None:
        try:
            self._run_migrations(self._sqlite, name)
        except Exception as error:  # A script can fail in any way; its transaction has been rolled back.
            raise StoreError(
                tr(
                    "Upgrading {path} failed at {name} ({cause}). No data was lost. Please report it.",
                    path=self.path,
                    name=name,
                    cause=_first_sqlite_error(error),
                )
            ) from error

    def _create(self) -> None:
        # Built aside and moved in whole, so an empty file under the real name always means damage.
        draft = self.path.with_suffix(".draft")
        draft.unlink(missing_ok=True)
        with closing(peewee.SqliteDatabase(str(draft))) as sqlite:
            self._run_migrations(sqlite)
            sqlite.journal_mode = "wal"
        # SQLite would replay the log of a database that was moved away into the new one, and so damage it.
        with suppress(FileNotFoundError):
            Path(f"{self.path}-wal").replace(f"{self.path}-wal.orphaned")
        Path(f"{self.path}-shm").unlink(missing_ok=True)
        draft.replace(self.path)

    def _back_up(self, target: Path) -> None:
        target.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(target)) as copy:
            self._sqlite.connection().backup(copy)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Tells troubles of the environment from bugs, which pass through."""
        try:
            yield
        except (peewee.DatabaseError, sqlite3.DatabaseError) as error:
            cause = _first_sqlite_error(error)
            match getattr(cause, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                    raise StoreError(tr("{path} is locked by another program.", path=self.path)) from error
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                    raise self._unwritable(self.path, cause) from error
                case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                    raise self._damaged(str(cause)) from error
            raise

    @contextmanager
    def _reporting_at_opening(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._unwritable(error.filename or self.path, error.strerror) from error
        except (peewee.OperationalError, sqlite3.OperationalError, UnicodeError, TypeError) as error:
            # Our own statements are right, so it is the file that lacks a column or holds garbled text.
            if getattr(_first_sqlite_error(error), "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR:
                raise self._damaged(tr("its tables cannot be read")) from error
            raise

    def _unwritable(self, path: object, cause: object) -> StoreError:
        return StoreError(
            tr("Cannot write {path}: {cause}. Check its permissions and the disk's free space.", path=path, cause=cause)
        )

    def _damaged(self, detail: str) -> StoreError:
        return StoreError(
            tr(
                "{path} is damaged ({detail}). It has not been changed. Restore a backup in its place, or move it "
                "away to start afresh.",
                path=self.path,
                detail=detail,
            )
        )


def marks(values: Sized) -> str:
    """A placeholder for each. The queries on the way from a due time to its run are spelled out, because peewee takes
    ten times as long to write one as SQLite does to answer it."""
    return ", ".join("?" * len(values))


def _first_sqlite_error(error: BaseException) -> BaseException:
    # SQLite rolls back by itself when the disk is full, and peewee's own rollback then hides that cause.
    first = error
    while isinstance(error.__context__, peewee.DatabaseError | sqlite3.DatabaseError | StoreError):
        error = error.__context__
        first = error if isinstance(error, sqlite3.DatabaseError) else first
    return first
