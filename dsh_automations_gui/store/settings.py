import logging
from typing import Generic, TypeVar

import msgspec
from peewee import SQL

from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.value import Value
from dsh_automations_gui.store.database import Database
from dsh_automations_gui.store.models import SettingRow, json_names

V = TypeVar("V", bound=Value)

# Spelled out: it is the most frequent query, and peewee takes ten times as long to write it as SQLite to answer.
_ALL = SQL("SELECT name, value FROM setting")

log = logging.getLogger(__name__)


class SettingStore(Generic[V]):
    """A value kept as one row for each field, so that a damaged field costs only itself."""

    def __init__(self, database: Database, value_type: type[V]) -> None:
        self._database = database
        self._type = value_type
        self._decoded: tuple[object, V] = (None, value_type())
        self.unreadable: list[str] = []

    def get(self) -> V:
        rows = self._database.select(_ALL)
        if rows != self._decoded[0]:
            self._decoded = rows, self._decode({row["name"]: row["value"] for row in rows})
        return self._decoded[1]

    def update(self, **fields: object) -> None:
        self._type(**fields)  # Runs the type's own checks.
        rows = [{"name": name, "value": msgspec.json.encode(value).decode()} for name, value in fields.items()]
        self._database.write(SettingRow.insert_many(rows).on_conflict("REPLACE"))

    def _decode(self, texts: dict[str, str]) -> V:
        readable = {}
        self.unreadable = []
        for field, name in json_names(self._type).items():
            if field not in texts:
                continue
            try:
                value = msgspec.json.decode(texts[field])
                msgspec.convert({name: value}, self._type, str_keys=True)
                readable[name] = value
            except (msgspec.DecodeError, UnicodeError, InputError):
                log.warning("setting %s is unreadable", name)
                self.unreadable.append(name)
        return msgspec.convert(readable, self._type, str_keys=True)
