"""Commands that sum up many runs."""

from argparse import Namespace

import msgspec

from dsh_automations_gui.cli.output import Reply, table
from dsh_automations_gui.cli.runs import runs_table
from dsh_automations_gui.domain.money import Cost, format_money
from dsh_automations_gui.domain.problem import NEEDING_USER, Status
from dsh_automations_gui.domain.run import RunFilter
from dsh_automations_gui.service.service import Service
from dsh_automations_gui.service.views import run_json

_LISTED = 50


def spend(service: Service, args: Namespace) -> Reply:
    statement, settings = service.costs.statement(service.local_now(), automations=None), service.preferences.get()

    def text() -> str:
        currency = settings.currency
        totals = [
            ("Today", statement.today.text(currency), f"cap {format_money(settings.daily_cap_usd, 'usd')}"),
            ("This month", statement.this_month.text(currency), f"cap {format_money(settings.monthly_cap_usd, 'usd')}"),
            ("Saved off-peak this month", statement.this_month.saved.text(currency), ""),
        ]
        days = [(str(day), cost.text(currency)) for day, cost in statement.by_day.items() if cost != Cost()]
        dearest = [(each.name, each.cost.text(currency)) for each in statement.by_automation]
        return "\n\n".join(table(rows) for rows in (totals, days, dearest) if rows)

    return Reply(statement, text)


def digest(service: Service, args: Namespace) -> Reply:
    service.presence.is_up()
    summary = service.costs.digest(service.local_now())
    news = RunFilter(statuses=(Status.SUCCEEDED, *NEEDING_USER), archived=False, ended_since=summary.since)
    results, changes = service.runs.newest(news, _LISTED), service.runs.newest(RunFilter(to_review=True), _LISTED)

    def text() -> str:
        sections = {"Results of the last 24 hours": results, "Changes to review": changes}
        lists = [f"{title}\n{runs_table(service, runs)}" for title, runs in sections.items() if runs]
        return "\n\n".join([f"{summary.headline}. {summary.details(service.preferences.get().currency)}", *lists])

    listed = {"results": list(map(run_json, results)), "changes": list(map(run_json, changes))}
    return Reply(msgspec.to_builtins(summary) | listed, text)
