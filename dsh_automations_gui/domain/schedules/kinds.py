"""The kinds of schedule that an automation can have."""

import calendar
from datetime import date, datetime, time, timedelta
from math import ceil
from typing import Literal
from zoneinfo import ZoneInfo

from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.cron import parse_cron
from dsh_automations_gui.domain.schedules.rrule import WEEKDAY_CODES, parse_rrule, start_line
from dsh_automations_gui.domain.schedules.timetable import (
    Timetable,
    at_instants,
    at_intervals,
    at_wall_times,
    days_where,
    require_interval,
)
from dsh_automations_gui.domain.schedules.wall_clock import DAY_S, second_of_day
from dsh_automations_gui.domain.value import Instant, Value
from dsh_automations_gui.domain.wording import tr


class _Kind(Value, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Once(_Kind, frozen=True):
    at: Instant


class Every(_Kind, frozen=True):
    interval_s: int
    anchor: Instant
    """Any one occurrence: the others lie whole intervals from it."""

    def __post_init__(self) -> None:
        require_interval(self.interval_s)


class Daily(_Kind, frozen=True):
    at: time


class Weekly(_Kind, frozen=True):
    weekdays: tuple[int, ...]
    """From Monday 0."""
    at: time

    def __post_init__(self) -> None:
        if not self.weekdays or not set(self.weekdays) <= set(range(7)):
            raise InputError(tr("Choose at least one day of the week."), "schedule")


class Monthly(_Kind, frozen=True):
    day: int
    at: time

    def __post_init__(self) -> None:
        if not 1 <= self.day <= 31:
            raise InputError(tr("The day of the month must be from 1 to 31."), "schedule")

    def falls_on(self, day: date) -> bool:
        return day.day == min(self.day, calendar.monthrange(day.year, day.month)[1])


class Cron(_Kind, frozen=True):
    expression: str


class Rrule(_Kind, frozen=True):
    rule: str
    anchor: Instant
    """The start of a rule that has no DTSTART."""


class After(_Kind, frozen=True):
    """Runs when a run of another automation, its upstream, ends."""

    automation_id: str
    on: Literal["success", "failure", "either"] = "success"


Schedule = Once | Every | Daily | Weekly | Monthly | Cron | Rrule | After


def timetable_of(schedule: Schedule | None, zone: ZoneInfo) -> Timetable:
    match schedule:
        case None | After():
            return Timetable(at_instants([]))
        case Once(at):
            return Timetable(at_instants([ceil(at.timestamp())]))
        case Every(interval_s, anchor):
            return Timetable(at_intervals(anchor, interval_s))
        case Cron(expression):
            return parse_cron(expression).timetable(zone)
        case Rrule(rule, anchor):
            return parse_rrule(rule, anchor, zone).timetable()
        case Daily():
            days = days_where(lambda _: True)
        case Weekly(weekdays):
            days = days_where(lambda day: day.weekday() in weekdays)
        case Monthly():
            days = days_where(schedule.falls_on)
    return Timetable(at_wall_times(days, [second_of_day(schedule.at)], zone))


def require_future(schedule: Schedule | None, zone: ZoneInfo, now: datetime) -> None:
    if schedule and not isinstance(schedule, After) and timetable_of(schedule, zone).next_after(now) is None:
        if isinstance(schedule, Once):
            raise InputError(tr("That time has passed, so it would never run."), "schedule")
        raise InputError(tr("No date to come matches this schedule, so it would never run."), "schedule")


def as_rrule(schedule: Schedule | None, zone: ZoneInfo, after: datetime) -> str | None:
    """The schedule from `after` on, as DTSTART and RRULE lines. Cron has no such form."""
    first = timetable_of(schedule, zone).next_after(after)
    if schedule is None or isinstance(schedule, Cron | After) or first is None:
        return None
    if isinstance(schedule, Rrule):
        return parse_rrule(schedule.rule, schedule.anchor, zone).spelled_out()
    if isinstance(schedule, Once | Every):
        start = start_line(first, None)
    else:
        local = first.astimezone(zone)
        moved_past_midnight = local.time() < schedule.at  # By a gap that ends the day, as in Nuuk.
        start = start_line(datetime.combine(local.date() - timedelta(days=moved_past_midnight), schedule.at), zone)
    match schedule:
        case Once():
            rule = "DAILY;COUNT=1"
        case Every(interval_s):
            units = {"DAILY": DAY_S, "HOURLY": 3600, "MINUTELY": 60, "SECONDLY": 1}
            unit = next(name for name, size in units.items() if interval_s % size == 0)
            rule = f"{unit};INTERVAL={interval_s // units[unit]}"
        case Daily():
            rule = "DAILY"
        case Weekly(weekdays):
            rule = f"WEEKLY;BYDAY={','.join(WEEKDAY_CODES[day] for day in weekdays)}"
        case Monthly(day) if day > 28:
            rule = f"MONTHLY;BYMONTHDAY={','.join(map(str, range(28, day + 1)))};BYSETPOS=-1"
        case Monthly(day):
            rule = f"MONTHLY;BYMONTHDAY={day}"
    return f"{start}\nRRULE:FREQ={rule}"
