"""The tables as of the latest migration. They are bound to no database: each query is given one."""

from datetime import UTC, datetime
from typing import TypeVar

import msgspec
from peewee import AutoField, BooleanField, CompositeKey, FloatField, IntegerField, Model, TextField

from dsh_automations_gui.store.database import Row

V = TypeVar("V", bound=msgspec.Struct)


class InstantField(TextField):
    """UTC text of a fixed width, which sorts in time order."""

    def db_value(self, value: datetime | None) -> str | None:
        return value.astimezone(UTC).isoformat(timespec="microseconds") if value else None


class JsonField(TextField):
    def db_value(self, value: object) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()


class AutomationRow(Model):
    id = TextField(primary_key=True)
    revision = IntegerField()
    name = TextField()
    created_at = InstantField()
    created_by = TextField()
    paused = TextField(null=True)
    failures_in_a_row = IntegerField()
    idle_in_a_row = IntegerField()
    noticed = TextField(null=True)
    upstream_id = TextField(null=True)
    goal = BooleanField()
    due_at = InstantField(null=True)
    last_due_at = InstantField(null=True)
    planned_at = InstantField()

    class Meta:
        table_name = "automation"


class RecapRow(Model):
    automation_id = TextField(primary_key=True)
    answer = TextField(null=True)
    success_at = InstantField(null=True)
    success_head = TextField(null=True)

    class Meta:
        table_name = "recap"


class RevisionRow(Model):
    """Never changed, so a run pins its snapshot by naming one."""

    automation_id = TextField()
    number = IntegerField()
    definition = JsonField()

    class Meta:
        table_name = "revision"
        primary_key = CompositeKey("automation_id", "number")


class RunRow(Model):
    position = AutoField()
    id = TextField()
    occurrence_key = TextField(null=True)
    created_at = InstantField()
    automation_id = TextField()
    revision = IntegerField()
    name = TextField()
    priority = IntegerField()
    permission = TextField()
    trigger = TextField()
    scheduled_for = InstantField()
    upstream_id = TextField(null=True)
    occurrences = IntegerField()
    catch_up = BooleanField()
    start_now = BooleanField()
    status = TextField()
    wait = TextField(null=True)
    wait_until = InstantField(null=True)
    cancel_requested = BooleanField()
    attempt = IntegerField()
    safe_retries = IntegerField()
    spent_attempts = IntegerField()
    started_at = InstantField(null=True)
    finished_at = InstantField(null=True)
    duration_s = FloatField(null=True)
    needs_user = BooleanField()
    unread = BooleanField()
    archived = BooleanField()
    model = TextField(null=True)
    usage = JsonField()
    cost = JsonField()
    review = TextField(null=True)
    changes = JsonField(null=True)
    report = JsonField(null=True)
    progress = JsonField(null=True)
    steering = JsonField()
    problem = JsonField(null=True)
    summary = TextField()
    commands = JsonField()

    class Meta:
        table_name = "run"


class RunTextRow(Model):
    """The full-text index of ended runs, by position."""

    rowid = IntegerField(primary_key=True)
    text = TextField()

    class Meta:
        table_name = "run_text"


class SpendRow(Model):
    day = TextField()
    automation_id = TextField()
    name = TextField()
    usd = FloatField()
    cny = FloatField()
    saved_usd = FloatField()
    saved_cny = FloatField()
    unpriced_tokens = IntegerField()

    class Meta:
        table_name = "spend"
        primary_key = CompositeKey("day", "automation_id")


class ReceiptRow(Model):
    key = TextField(primary_key=True)
    reply = TextField()
    created_at = InstantField()

    class Meta:
        table_name = "receipt"


class WebhookRow(Model):
    owner = TextField(primary_key=True)
    url = TextField()
    secret = TextField()
    template = TextField()

    class Meta:
        table_name = "webhook"


class DeliveryRow(Model):
    run_id = TextField(primary_key=True)
    owner = TextField()
    host = TextField()
    tries = IntegerField()
    tries_left = IntegerField()
    next_try_at = InstantField(null=True)
    last_try = JsonField(null=True)

    class Meta:
        table_name = "delivery"


class SettingRow(Model):
    name = TextField(primary_key=True)
    value = TextField()

    class Meta:
        table_name = "setting"


def read_value(value_type: type[V], fields: Row) -> V:
    """Raises `msgspec.ValidationError` for a damaged row."""
    return msgspec.convert(fields, value_type, strict=False)


def json_names(value_type: type[msgspec.Struct]) -> dict[str, str]:
    return dict(zip(value_type.__struct_fields__, value_type.__struct_encode_fields__, strict=True))


def columns_of(value_type: type[msgspec.Struct]) -> str:
    """For a SELECT whose rows have the names that `read_value` expects."""
    return ", ".join(f"[{column}] AS [{name}]" for column, name in json_names(value_type).items())
