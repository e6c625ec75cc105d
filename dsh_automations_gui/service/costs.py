"""What was spent, and what will be."""

from datetime import date, datetime, timedelta
from pathlib import Path

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.domain.money import Cost, Spender
from dsh_automations_gui.domain.problem import Code, Status
from dsh_automations_gui.domain.run import RunFilter
from dsh_automations_gui.domain.value import Value
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.engine.digest import Digest, build_digest
from dsh_automations_gui.store.prices import STARTER
from dsh_automations_gui.store.store import Store

MONTH = timedelta(days=30)

_DEAREST = 5
_RUNS_FOR_PROJECTION = 30


class Statement(Value, frozen=True, kw_only=True):
    by_day: dict[date, Cost]
    """The last 30 days, oldest first."""
    by_automation: list[Spender]
    """Of those days, the dearest first."""
    today: Cost
    this_month: Cost


class Costs:
    """Each `now` is in the user's zone."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def statement(self, now: datetime, automations: int | None = _DEAREST) -> Statement:
        spending, today = self._store.spending, now.date()
        days = [today - timedelta(days=ago) for ago in reversed(range(MONTH.days))]
        spent = spending.by_day(today - MONTH, today)
        return Statement(
            by_day={day: spent.get(day, Cost()) for day in days},
            by_automation=spending.by_automation(days[0], today, automations),
            today=spent.get(today, Cost()),
            this_month=sum((cost for day, cost in spent.items() if day >= today.replace(day=1)), Cost()),
        )

    def spent_today(self, now: datetime) -> Cost:
        """Far cheaper than a statement, which changes only when this or the date does."""
        return self._store.spending.total(now.date(), now.date())

    def monthly_projection(self, automation_id: str, definition: Definition, now: datetime) -> Cost | None:
        """The mean of its recent runs for each occurrence of the next 30 days. With no timetable, the last 30 days."""
        first = definition.timetable.next_after(now)
        if first is None:
            spent = self._store.spending.total(now.date() - MONTH + timedelta(days=1), now.date(), automation_id)
            return spent if spent != Cost() else None
        recent = self._store.history.positions(RunFilter(automation_id=automation_id), _RUNS_FOR_PROJECTION)
        costs = [
            run.cost
            for run in self._store.runs.at(recent)
            # A failure that came before any request says nothing about the cost.
            if (run.usage.total_tokens and run.status is not Status.RUNNING)
            or (run.problem and run.problem.code is Code.NOTHING_TO_DO)
        ]
        total = sum(costs, Cost())
        if total == Cost() or first > now + MONTH:
            return None
        return total * (definition.timetable.count(first, now + MONTH)[0] / len(costs))

    def digest(self, now: datetime) -> Digest:
        return build_digest(self._store, now - timedelta(days=1), now)

    def own_prices(self) -> Path:
        """The user's file, which is started for them if they have none."""
        path = self._store.folder.prices
        try:
            if not path.exists():
                path.write_text(STARTER, encoding="utf-8")
        except OSError as error:
            raise AppError(tr("Cannot write {path}: {cause}.", path=path, cause=error.strerror)) from error
        return path
