"""Commands on automations and schedules."""

from argparse import Namespace

from dsh_automations_gui.cli.options import definition_from, schedule_from
from dsh_automations_gui.cli.output import Reply, local_time, remark, table
from dsh_automations_gui.cli.status import ALL_PAUSED, status
from dsh_automations_gui.domain.automation import Automation
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.policies import LONG_STREAKS, streak_warning
from dsh_automations_gui.domain.schedules.describe import describe
from dsh_automations_gui.domain.schedules.kinds import Once, as_rrule, require_future, timetable_of
from dsh_automations_gui.domain.times import parse_instant, parse_zone
from dsh_automations_gui.service.automations import readable_definition
from dsh_automations_gui.service.service import Service
from dsh_automations_gui.service.views import automation_json, definition_facts

_MAX_PREVIEW = 10_000


def add(service: Service, args: Namespace) -> Reply:
    base = service.automations.draft(args.name, args.prompt, args.timezone or service.local_zone.key)
    automation = service.automations.add(definition_from(service, args, base), created_by="command line")
    if automation.next_run_at and not args.json and not service.presence.is_up():
        remark("No scheduler is up. Open the app, or run `dsh-automations serve`.")
    return _brief(service, automation, "Added")


def edit(service: Service, args: Namespace) -> Reply:
    automation = service.automations.find(args.name)
    definition = definition_from(service, args, readable_definition(automation))
    revision = automation.revision if args.revision is None else args.revision
    return _brief(service, service.automations.edit(automation.id, revision, definition), "Saved")


def list_all(service: Service, args: Namespace) -> Reply:
    automations = service.automations.all()

    def text() -> str:
        language = service.preferences.language()
        rows = [
            (
                automation.id,
                automation.name,
                _next(service, automation),
                service.describe(automation.definition, language) if automation.definition else "-",
            )
            for automation in automations
        ]
        listed = table([("ID", "NAME", "NEXT", "SCHEDULE"), *rows]) if rows else "No automations yet. See `add --help`."
        return listed + _pause_warning(service)

    return Reply([automation_json(automation) for automation in automations] if args.json else None, text)


def show(service: Service, args: Namespace) -> Reply:
    automation = service.automations.find(args.name)
    definition = readable_definition(automation)
    rule = as_rrule(definition.schedule, definition.zone, service.clock.now())
    if args.as_rrule:
        if rule is None:
            raise InputError(f"{automation.name} has no RRULE form: it is on demand, cron, or has no run to come.")
        return Reply({"rrule": rule}, lambda: rule)
    description = service.describe(definition, service.preferences.language(), names_any_zone=True)
    projected = service.costs.monthly_projection(automation.id, definition, service.local_now())
    facts = [
        ("Name", automation.name),
        ("Id", f"{automation.id}, revision {automation.revision}"),
        ("Next run", _next(service, automation)),
        *definition_facts(definition, description),
        ("Monthly cost", f"about {projected.text(service.preferences.get().currency)}" if projected else "-"),
        ("RRULE", rule.replace("\n", " ") if rule else "-"),
    ]
    if automation.idle_in_a_row >= LONG_STREAKS[0]:
        facts.append(("Warning", streak_warning(automation.idle_in_a_row)))
    extra = {"description": description, "rrule": rule, "monthlyCostUsd": projected and projected.known_usd}
    return Reply(automation_json(automation) | extra, lambda: f"{table(facts)}\n\n{definition.prompt}")


def pause(service: Service, args: Namespace) -> Reply:
    if _means_all(args):
        service.automations.pause_all()
        return status(service, args)
    return _brief(service, service.automations.pause(service.automations.find(args.name).id), "Paused")


def resume(service: Service, args: Namespace) -> Reply:
    if _means_all(args):
        service.automations.resume_all()
        return status(service, args)
    return _brief(service, service.automations.resume(service.automations.find(args.name).id), "Resumed")


def remove(service: Service, args: Namespace) -> Reply:
    automation = service.automations.find(args.name)
    service.automations.remove(automation.id)
    if downstream := service.automations.downstream_of(automation.id):
        remark(f"These were chained to it, and now run only by hand: {', '.join(each.name for each in downstream)}")
    return Reply(
        {"id": automation.id, "name": automation.name},
        lambda: f"Removed {automation.name}. Its runs are kept.",
    )


def preview(service: Service, args: Namespace) -> Reply:
    if args.count > _MAX_PREVIEW:
        raise InputError(f"--count is at most {_MAX_PREVIEW}.")
    zone = service.local_zone if args.timezone is None else parse_zone(args.timezone)
    after = service.clock.now() if args.after is None else parse_instant(args.after, zone)
    schedule = schedule_from(args, zone, after)
    if not isinstance(schedule, Once):
        require_future(schedule, zone, after)
    runs = service.previews.next_runs(timetable_of(schedule, zone), after, args.count, off_peak=bool(args.off_peak))

    def text() -> str:
        lines = [
            local_time(run.due_at, zone) + (f", starts {local_time(run.start_at, zone)}" * (run.start_at != run.due_at))
            for run in runs
        ]
        return "\n".join([describe(schedule, zone, service.preferences.language()), *(lines or ["No run to come."])])

    return Reply(runs, text)


def _means_all(args: Namespace) -> bool:
    if args.all == (args.name is not None):
        raise InputError("Give either a NAME or --all.")
    return bool(args.all)


def _brief(service: Service, automation: Automation, done: str) -> Reply:
    return Reply(
        automation_json(automation),
        lambda: (
            f"{done} {automation.name} ({automation.id}). Next run: {_next(service, automation)}"
            + _pause_warning(service)
        ),
    )


def _pause_warning(service: Service) -> str:
    return f"\n{ALL_PAUSED}" if service.preferences.state().all_paused else ""


def _next(service: Service, automation: Automation) -> str:
    due_at = automation.next_run_at
    return local_time(due_at, service.local_zone) if due_at else service.automations.standstill(automation)
