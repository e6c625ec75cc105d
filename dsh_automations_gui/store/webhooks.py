"""Webhooks, and the deliveries to them."""

import msgspec
from peewee import SQL

from dsh_automations_gui.domain.delivery import Delivery
from dsh_automations_gui.domain.webhook import GLOBAL, Webhook
from dsh_automations_gui.store.automations import UNKNOWN_TIME
from dsh_automations_gui.store.database import Database
from dsh_automations_gui.store.models import AutomationRow, DeliveryRow, RunRow, WebhookRow, columns_of, read_value

_COLUMNS = columns_of(Delivery)
# Spelled out, because SQLite uses a partial index only for the same literal condition.
_PENDING = "next_try_at IS NOT NULL"


class WebhookStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, owner: str) -> Webhook | None:
        for row in self._database.select(WebhookRow.select().where(WebhookRow.owner == owner)):
            return Webhook(str(row["url"]), str(row["secret"]), str(row["template"]))
        return None

    def in_force(self, automation_id: str) -> tuple[str, Webhook] | None:
        """With its owner."""
        return next(((owner, found) for owner in (automation_id, GLOBAL) if (found := self.get(owner))), None)

    def owners(self) -> list[str]:
        return self._database.column(WebhookRow.select(WebhookRow.owner))

    def save(self, owner: str, webhook: Webhook) -> None:
        self._database.write(WebhookRow.insert(owner=owner, **msgspec.structs.asdict(webhook)).on_conflict("REPLACE"))

    def delete(self, owner: str) -> None:
        self._database.write(WebhookRow.delete().where(WebhookRow.owner == owner))

    def orphans(self) -> list[str]:
        """The deleted automations that still have a webhook, and nothing left to send to it."""
        query = WebhookRow.select(WebhookRow.owner).where(
            WebhookRow.owner != GLOBAL,
            WebhookRow.owner.not_in(AutomationRow.select(AutomationRow.id)),
            WebhookRow.owner.not_in(RunRow.select(RunRow.automation_id).where(SQL("finished_at IS NULL"))),
            WebhookRow.owner.not_in(DeliveryRow.select(DeliveryRow.owner).where(SQL(_PENDING))),
        )
        return self._database.column(query)


class DeliveryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, delivery: Delivery) -> None:
        self._database.write(DeliveryRow.insert(msgspec.structs.asdict(delivery)).on_conflict("REPLACE"))

    def get(self, run_id: str) -> Delivery | None:
        return next(iter(self._read("delivery WHERE run_id = ?", run_id)), None)

    def next_of_each_webhook(self) -> list[Delivery]:
        # Beside MIN, SQLite takes the other columns from the row that has the minimum.
        earliest = f"SELECT *, min(next_try_at) FROM delivery WHERE {_PENDING} GROUP BY owner"
        return self._read(f"({earliest})")

    def _read(self, source: str, *parameters: object) -> list[Delivery]:
        deliveries = []
        for row in self._database.select(SQL(f"SELECT {_COLUMNS} FROM {source}", parameters)):
            try:
                deliveries.append(
                    read_value(Delivery, row | {"lastTry": msgspec.json.decode(row["lastTry"] or "null")})
                )
            except msgspec.DecodeError:
                # Due at once, and the try writes a sound row. Left out, it would hide those in line behind it.
                run_id, owner, host = (str(row[name]) for name in ("runId", "owner", "host"))
                due_at = UNKNOWN_TIME if row["nextTryAt"] is not None else None
                deliveries.append(Delivery(run_id=run_id, owner=owner, host=host, tries_left=1, next_try_at=due_at))
        return deliveries
