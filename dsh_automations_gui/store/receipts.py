"""Proof that a request was carried out, written in its transaction, so that a repeat of it does nothing."""

from datetime import datetime, timedelta

from peewee import SQL

from dsh_automations_gui.store.database import Database
from dsh_automations_gui.store.models import ReceiptRow

KEPT_FOR = timedelta(days=90)


class Receipts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str) -> str | None:
        return next(iter(self._database.column(SQL("SELECT reply FROM receipt WHERE key = ?", [key]))), None)

    def add(self, key: str, reply: str, now: datetime) -> None:
        expired_at = ReceiptRow.created_at.db_value(now - KEPT_FOR)
        self._database.write(SQL("DELETE FROM receipt WHERE created_at < ?", [expired_at]))
        self._database.insert(ReceiptRow, {"key": key, "reply": reply, "created_at": now})
