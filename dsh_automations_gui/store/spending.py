"""What was spent, by local day and automation. Pruning history leaves it alone."""

from datetime import date, timedelta
from typing import Any

from msgspec.structs import asdict
from peewee import SQL, fn

from dsh_automations_gui.domain.money import Cap, Cost, Spender, first_of_next_month
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.settings import Settings
from dsh_automations_gui.store.database import Database, Row
from dsh_automations_gui.store.models import SpendRow

_AMOUNTS = Cost.__struct_fields__
_ADD_UP = "ON CONFLICT DO UPDATE SET name = excluded.name, " + ", ".join(f"{n} = {n} + excluded.{n}" for n in _AMOUNTS)
_THIS_MONTH_AND_DAY = (
    "SELECT total(usd) AS month, total(usd * (day = ?)) AS day FROM spend WHERE spend.day BETWEEN ? AND ?"
)


class Spending:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, day: date, run: Run, cost: Cost) -> None:
        owner = {"day": day.isoformat(), "automation_id": run.automation_id, "name": run.name}
        self._database.insert(SpendRow, owner | asdict(cost), _ADD_UP)

    def total(self, first: date, last: date, automation_id: str | None = None) -> Cost:
        query = _sums(first, last)
        (row,) = self._database.select(query.where(SpendRow.automation_id == automation_id) if automation_id else query)
        return _cost(row)

    def by_day(self, first: date, last: date) -> dict[date, Cost]:
        query = _sums(first, last).select_extend(SpendRow.day).group_by(SpendRow.day)
        return {date.fromisoformat(row["day"]): _cost(row) for row in self._database.select(query)}

    def by_automation(self, first: date, last: date, limit: int | None) -> list[Spender]:
        """The dearest, by their latest names."""
        query = (
            _sums(first, last)
            .select_extend(SpendRow.automation_id, SpendRow.name, fn.MAX(SpendRow.day))
            .group_by(SpendRow.automation_id)
        )
        dearest_first = fn.TOTAL(SpendRow.usd).desc()
        if limit:  # Sorting only the ids and dollars of a month takes a third of the time.
            dearest = query.select(SpendRow.automation_id).order_by(dearest_first).limit(limit)
            days = [str(first + timedelta(days=later)) for later in range((last - first).days + 1)]
            query = query.where(SpendRow.day.in_(days), SpendRow.automation_id.in_(dearest))
        rows = self._database.select(query.order_by(dearest_first))
        return [Spender(row["automation_id"], str(row["name"]), _cost(row)) for row in rows]

    def reached_cap(self, settings: Settings, today: date, unrecorded_usd: float = 0) -> Cap | None:
        (spent,) = self._database.select(SQL(_THIS_MONTH_AND_DAY, [str(today), str(today.replace(day=1)), str(today)]))
        for cap in (
            Cap("month", settings.monthly_cap_usd, first_of_next_month(today)),
            Cap("day", settings.daily_cap_usd, today + timedelta(days=1)),
        ):
            if spent[cap.period] + unrecorded_usd >= cap.usd:
                return cap
        return None


def _sums(first: date, last: date) -> Any:
    totals = (fn.TOTAL(getattr(SpendRow, name)).alias(name) for name in _AMOUNTS)
    return SpendRow.select(*totals).where(SpendRow.day.between(first.isoformat(), last.isoformat()))


def _cost(row: Row) -> Cost:
    return Cost(row["usd"], row["cny"], row["saved_usd"], row["saved_cny"], int(row["unpriced_tokens"]))
