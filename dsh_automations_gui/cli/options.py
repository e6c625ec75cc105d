"""Turns command-line options into a schedule and a definition."""

import re
from argparse import Namespace
from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Agent, Definition, Misfire, Overlap, Permission
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.evidence import Stage
from dsh_automations_gui.domain.money import parse_dollars
from dsh_automations_gui.domain.policies import permission_for
from dsh_automations_gui.domain.schedules.kinds import (
    After,
    Cron,
    Daily,
    Every,
    Monthly,
    Once,
    Rrule,
    Schedule,
    Weekly,
)
from dsh_automations_gui.domain.times import (
    parse_duration_s,
    parse_instant,
    parse_time,
    parse_weekdays,
    parse_zone,
)
from dsh_automations_gui.service.service import Service


def schedule_from(args: Namespace, zone: ZoneInfo, now: datetime) -> Schedule | None:
    anchor = now.replace(microsecond=0)
    if args.at is not None:
        return Once(parse_instant(args.at, zone))
    if args.every is not None:
        return Every(parse_duration_s(args.every), anchor)
    if args.daily is not None:
        return Daily(parse_time(args.daily))
    if args.weekly is not None:
        days, at = _split_at(args.weekly, "--weekly mon,fri@09:00")
        return Weekly(parse_weekdays(days), parse_time(at))
    if args.monthly is not None:
        day, at = _split_at(args.monthly, "--monthly 31@09:00")
        day = "31" if day.lower() == "last" else re.sub("(st|nd|rd|th)$", "", day.lower())
        return Monthly(int(day) if day.isdecimal() and len(day) < 3 else 0, parse_time(at))
    if args.cron is not None:
        return Cron(args.cron.strip())
    if args.rrule is not None:
        return Rrule(args.rrule.strip(), anchor)
    return None


def definition_from(service: Service, args: Namespace, base: Definition) -> Definition:
    """`base`, with the options that were given."""
    zone = base.zone if args.timezone is None else parse_zone(args.timezone)
    given = {
        "name": getattr(args, "new_name", None),
        "prompt": args.prompt,
        "timezone": zone.key,
        "schedule": _chain_from(service, args, base)
        or _new_schedule(schedule_from(args, zone, service.clock.now()), base),
        "off_peak": args.off_peak,
        "permission": args.permission and Permission(args.permission),
        "agent": _agent_from(args, base.agent),
        "timeout_s": None if args.timeout is None else parse_duration_s(args.timeout),
        "overlap": args.overlap and Overlap(args.overlap),
        "misfire": args.misfire and Misfire(args.misfire),
        "catch_up_s": None if args.catch_up is None else parse_duration_s(args.catch_up),
        "priority": args.priority,
        "attempts": args.attempts,
        "title": args.title,
        "in_place": args.in_place if args.in_place or args.worktree else None,
        "copy_in": args.copy_in and tuple(filter(None, map(str.strip, args.copy_in))),
        "new_commits_only": args.new_commits,
        "repairs": args.repairs,
        "goal": args.goal,
        "max_rounds": args.max_rounds,
        "max_nudges": args.max_nudges,
        "command_timeout_s": None if args.command_timeout is None else parse_duration_s(args.command_timeout),
        "max_cost_usd": None if args.max_cost is None else parse_dollars(args.max_cost),
    }
    changes: dict[str, object] = {field: value for field, value in given.items() if value is not None}
    if getattr(args, "on_demand", False):
        changes["schedule"] = None
    if args.workspace is not None:
        changes |= {"workspace": args.workspace or None, "workspace_link": None}
        if base.goal and base.workspace is None and args.permission is None:  # It may write only its fresh folder.
            changes["permission"] = base.permission.stricter(permission_for(args.workspace))
    for field in ("deadline", *map(str, Stage)):
        if (text := getattr(args, field)) is not None:
            changes[field] = text.strip() or None
    definition = replace(base, **changes)
    if args.worktree and not service.automations.is_in_repository(definition):
        raise InputError("--worktree needs a --workspace in a git repository.")
    return definition


def _new_schedule(given: Schedule | None, base: Definition) -> Schedule | None:
    """None for the one that it has, which must keep its anchor."""
    if isinstance(given, Every | Rrule) and isinstance(base.schedule, Every | Rrule):
        return None if replace(given, anchor=base.schedule.anchor) == base.schedule else given
    return given


def _chain_from(service: Service, args: Namespace, base: Definition) -> After | None:
    if args.upstream is not None:
        return After(service.automations.find(args.upstream).id, args.on or "success")
    if args.on is None:
        return None
    if base.upstream_id is None:
        raise InputError("--on goes with --after NAME.")
    return After(base.upstream_id, args.on)


def _agent_from(args: Namespace, agent: Agent) -> Agent:
    if args.model is not None:
        agent = agent.with_model(args.model.strip())
    if args.effort is not None:
        agent = replace(agent, effort=args.effort.lower() or None)
    if args.preset is not None:
        agent = replace(agent, preset=args.preset)
    if args.web_tools is not None:
        agent = replace(agent, web_tools=args.web_tools)
    return agent


def _split_at(text: str, example: str) -> tuple[str, str]:
    days, at, time = text.partition("@")
    if not at:
        raise InputError(f"{text!r} needs a day and a time, as in {example}.")
    return days.strip(), time
