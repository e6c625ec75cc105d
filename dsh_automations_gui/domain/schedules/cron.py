"""Cron expressions. croniter reads the fields and finds the days; `wall_clock` places the times."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from msgspec import Struct

from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.timetable import Timetable, at_wall_times, times_of_day_s
from dsh_automations_gui.domain.wording import mark, tr

MAX_LENGTH = 500

_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
_FIELD_SIZES = {
    mark("second"): 60,
    mark("minute"): 60,
    mark("hour"): 24,
    mark("day"): 31,
    mark("month"): 12,
    mark("weekday"): 7,
}

_MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED_VALUES = {
    "day": {"l": 31},
    "month": {name: number for number, name in enumerate(_MONTH_NAMES, 1)},
    "weekday": {name: number for number, name in enumerate(("sun", "mon", "tue", "wed", "thu", "fri", "sat"))},
}


class CronFields(Struct, frozen=True):
    seconds: Sequence[int]
    minutes: Sequence[int]
    hours: Sequence[int]
    times_s: Sequence[int]
    fixed: bool
    day_fields: str
    days: Sequence[int]
    """Days of the month, where -1 is the last. Empty for any, as are the months and weekdays."""
    months: Sequence[int]
    weekdays: Sequence[tuple[int, int | None]]
    """Weekdays from Monday 0, each with its place in the month, if it has one."""
    day_or_weekday: bool

    def timetable(self, zone: ZoneInfo) -> Timetable:
        return Timetable(at_wall_times(self._days_from, self.times_s, zone, fixed=self.fixed))

    def _days_from(self, day: date) -> Iterator[date]:
        from croniter import CroniterBadDateError, croniter

        eve = datetime.combine(day - timedelta(days=1), time(12))
        # The "bug" is Debian's rule for combining the day with the weekday.
        days = croniter(f"0 0 {self.day_fields}", eve, implement_cron_bug=True)
        try:
            while True:
                yield days.get_next(datetime).date()
        except CroniterBadDateError:
            return


@lru_cache(maxsize=256)
def parse_cron(expression: str) -> CronFields:
    if len(expression) > MAX_LENGTH:
        raise InputError(tr("A cron expression has at most {limit} characters.", limit=MAX_LENGTH))
    text = expression.strip().lower()
    if text.startswith("@") and text not in _NICKNAMES:
        raise InputError(
            tr(
                "{expression!r} is not a schedule. Use one of {choices}.",
                expression=expression,
                choices=", ".join(_NICKNAMES),
            )
        )
    fields = _NICKNAMES.get(text, text).replace("?", "*").split()
    if len(fields) not in (5, 6):
        raise InputError(
            tr(
                "A cron expression has five fields (minute hour day month weekday), or six with seconds first; "
                "{expression!r} has {count}.",
                expression=expression,
                count=len(fields),
            )
        )
    if len(fields) == 5:
        fields.insert(0, "0")
    fields = list(map(_without_empty_ranges, _FIELD_SIZES, fields))
    seconds, minutes, hours, days, months, weekdays = map(_expand, _FIELD_SIZES, fields)
    seconds, minutes, hours = seconds or range(60), minutes or range(60), hours or range(24)
    _, minute, hour, day, _, weekday = fields
    return CronFields(
        seconds=seconds,
        minutes=minutes,
        hours=hours,
        times_s=times_of_day_s(hours, minutes, seconds),
        fixed=not minute.startswith("*") and not hour.startswith("*"),
        day_fields=" ".join(fields[3:]),
        days=days,
        months=months,
        weekdays=_place_weekdays(weekdays, weekday, day),
        day_or_weekday=not day.startswith("*") and not weekday.startswith("*"),
    )


@lru_cache(maxsize=1024)
def _without_empty_ranges(name: str, field: str) -> str:
    """croniter 8 reads a range that ends where it starts, such as 5-5, jan-1 or 7-0, as "every"."""

    def number(end: str) -> object:
        return int(end) if end.isdecimal() else _NAMED_VALUES.get(name, {}).get(end, end)

    def shortened(item: str) -> str:
        if not (match := re.fullmatch(r"(\w+)(?:-(\w+))?(/\d+)?", item)):
            return item
        first, last = number(match[1]), match[2] and number(match[2])
        from_last_sunday = name == "weekday" and first == 7 and last in (0, None)
        return match[1] if first == last or from_last_sunday else item

    return ",".join(map(shortened, field.split(",")))


@lru_cache(maxsize=1024)
def _expand(name: str, field: str) -> Sequence[int]:
    """A field's values, or none for "any". Fields are read one by one so that an error can name its field."""
    from croniter import croniter

    error = InputError(tr("The cron {name} field cannot be {field!r}.", name=tr(name), field=field))
    # croniter's R and H are random, and W is more than a description can say.
    if re.search(r"(^|,)[rh]|w(?!ed)", field):
        raise error
    if any(int(step) > _FIELD_SIZES[name] for step in re.findall(r"/(\d+)", field)):
        raise InputError(tr("The step in the cron field {field!r} is too large. Use an interval instead.", field=field))
    alone = " ".join(field if other == name else "*" for other in _FIELD_SIZES)
    try:
        expanded, _ = croniter.expand(alone, second_at_beginning=True)
    except ValueError:
        raise error from None
    values = expanded[list(_FIELD_SIZES).index(name) - 1]  # The seconds come back last.
    return [-1 if value == "l" else int(value) for value in values if value != "*"]


def _place_weekdays(values: Sequence[int], field: str, day_field: str) -> Sequence[tuple[int, int | None]]:
    if "#" not in field and "l" not in field:
        return sorted(((value - 1) % 7, None) for value in values)
    placed = re.fullmatch(r"\w+#(\d)|l\d", field)
    if not placed or day_field != "*":
        raise InputError(
            tr("A cron weekday like {field!r} must stand alone, with * as the day of the month.", field=field)
        )
    return [((values[0] - 1) % 7, int(placed[1] or -1))]
