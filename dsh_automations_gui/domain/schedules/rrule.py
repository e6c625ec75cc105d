"""A checked subset of RFC 5545 recurrence rules. dateutil finds the days; `wall_clock` places the times."""

import calendar
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from itertools import islice, takewhile
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from msgspec import Struct
from msgspec.structs import replace

from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.timetable import (
    END_OF_TIME,
    INTERVALS_S,
    Timetable,
    at_intervals,
    at_wall_times,
    require_interval,
    times_of_day_s,
)
from dsh_automations_gui.domain.schedules.wall_clock import instant_of
from dsh_automations_gui.domain.times import YEARS, parse_zone
from dsh_automations_gui.domain.wording import tr

MAX_LENGTH = 1000
MAX_COUNT = 1000
MAX_POSITIONS = 12
MAX_COUNTED_YEARS = 100
WEEKDAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")

_WEEKS_IN_27_YEARS = 27 * 52
_STEP_S = {"SECONDLY": 1, "MINUTELY": 60, "HOURLY": 3600}
_STEP_DAYS = {"DAILY": 1, "WEEKLY": 7}
_STEP_MONTHS = {"MONTHLY": 1, "YEARLY": 12}
_FREQUENCIES = (*_STEP_S, *_STEP_DAYS, *_STEP_MONTHS)
_NUMBERS: dict[str, Sequence[int]] = {
    "INTERVAL": range(1, 10_001),
    "COUNT": range(1, MAX_COUNT + 1),
    "BYSECOND": range(60),
    "BYMINUTE": range(60),
    "BYHOUR": range(24),
    "BYMONTH": range(1, 13),
    "BYMONTHDAY": [*range(-31, 0), *range(1, 32)],
    "BYSETPOS": [*range(-366, 0), *range(1, 367)],
}
_PARTS = ("FREQ", "UNTIL", "BYDAY", "WKST", *_NUMBERS)


class Recurrence(Struct, frozen=True):
    """A rule with every unstated part filled in."""

    frequency: str
    interval: int
    zone: ZoneInfo
    start: datetime
    step_s: int | None
    """Set when the rule is a plain interval, which keeps elapsed time."""
    hours: Sequence[int]
    minutes: Sequence[int]
    seconds: Sequence[int]
    weekdays: Sequence[tuple[int, int | None]]
    days: Sequence[int]
    months: Sequence[int]
    positions: Sequence[int]
    week_start: int
    count: int | None
    until: datetime | None
    wall_start: datetime
    parts: Mapping[str, str]

    def spelled_out(self) -> str:
        """As DTSTART and RRULE lines that mean the same in any program and at any time."""
        parts = {name: self.parts[name] for name in _PARTS if name in self.parts and name not in ("COUNT", "UNTIL")}
        if self.until:
            parts["UNTIL"] = _in_utc(self.until)
        start = start_line(self.start if self.step_s else self.wall_start, None if self.step_s else self.zone)
        return f"{start}\nRRULE:" + ";".join(f"{name}={value}" for name, value in parts.items())

    def timetable(self) -> Timetable:
        if self.step_s:
            stretches = at_intervals(self.start, self.step_s)
        else:
            times_s = times_of_day_s(self.hours, self.minutes, self.seconds)
            stretches = at_wall_times(self._days_from, times_s, self.zone, fixed=self.frequency not in _STEP_S)
        last = int(self.until.timestamp()) if self.until else END_OF_TIME
        return Timetable(stretches, int(self.start.timestamp()), last)

    def has_days(self) -> bool:
        has_whole_weeks = self.frequency == "WEEKLY" and self.interval <= _WEEKS_IN_27_YEARS
        if not (self.days or self.months) and (has_whole_weeks or not self.weekdays):
            return True  # Its first day matches, or one of its second week does.
        # dateutil searches until the year 9999, for seconds on end, when no day matches. Moving the start
        # to a year with the same calendar near that end bounds the search to between 28 and 56 years.
        start = self.wall_start.date()
        twin = next(year for year in range(9971, 9943, -1) if _calendar_of(year) == _calendar_of(start.year))
        return next(self._days(start.replace(year=twin)), None) is not None

    def _days_from(self, day: date) -> Iterator[date]:
        # dateutil walks from the start, so leap over the whole periods that have passed.
        start = self.wall_start.date()
        if day > start and self.frequency in _STEP_MONTHS:
            months = self.interval * _STEP_MONTHS[self.frequency]
            passed = ((day.year - start.year) * 12 + day.month - start.month) // months * months
            if passed:
                start = start.replace(day=1) + relativedelta(months=passed)
        elif day > start:
            period = timedelta(days=self._day_interval * _STEP_DAYS.get(self.frequency, 1))
            start += (day - start) // period * period
        return (found for found in self._days(start) if found >= day)

    def _days(self, start: date) -> Iterator[date]:
        from dateutil import rrule

        rule = rrule.rrule(
            getattr(rrule, "DAILY" if self.frequency in _STEP_S else self.frequency),
            dtstart=datetime.combine(start, time.min),
            interval=self._day_interval,
            wkst=self.week_start,
            byweekday=[rrule.weekday(day, place) for day, place in self.weekdays] or None,
            bymonthday=self.days or None,
            bymonth=self.months or None,
            bysetpos=self.positions or None,
        )
        return (moment.date() for moment in rule)

    @property
    def _day_interval(self) -> int:
        return 1 if self.frequency in _STEP_S else self.interval


def start_line(moment: datetime, zone: ZoneInfo | None) -> str:
    """Of a wall time in `zone`, or of an instant."""
    return f"DTSTART;TZID={zone.key}:{moment:%Y%m%dT%H%M%S}" if zone else f"DTSTART:{_in_utc(moment)}"


@lru_cache(maxsize=256)
def parse_rrule(text: str, anchor: datetime, zone: ZoneInfo) -> Recurrence:
    """`anchor` and `zone` stand in where the rule has no DTSTART, or one without a zone."""
    if len(text) > MAX_LENGTH:
        raise InputError(tr("An RRULE has at most {limit} characters.", limit=MAX_LENGTH))
    lines = re.sub(r"\s*([;,=])\s*|(:)\s+", r"\1\2", text.replace("\\n", "\n")).split()
    starts = [line for line in lines if line.upper().startswith("DTSTART")]
    rules = [line.upper().removeprefix("RRULE:") for line in lines if line not in starts]
    if len(rules) != 1 or len(starts) > 1:
        raise InputError(tr("Give one RRULE, and at most one DTSTART. RDATE, EXDATE and EXRULE are not supported."))
    parts = _split(rules[0])
    if starts:
        start, zone = _read_start(starts[0], zone)
    else:
        start = _implied_start(parts, anchor.astimezone(zone).replace(second=0, microsecond=0, tzinfo=None))
    recurrence = _fill_in(parts, start, zone)
    if not recurrence.has_days():
        raise InputError(tr("No day matches this RRULE in the 28 years from its start."))
    if recurrence.count:
        # Without a DTSTART, the count is of runs to come.
        origin = recurrence.start - timedelta(seconds=1) if starts else anchor
        return replace(recurrence, until=_last_counted(recurrence.timetable(), origin, recurrence.count))
    return recurrence


def _implied_start(parts: Mapping[str, str], typed_at: datetime) -> datetime:
    """A rule that names its times must not depend on the moment at which it was typed."""
    hour, minute = (_read_numbers(name, parts.get(name, "0"), _NUMBERS[name])[0] for name in ("BYHOUR", "BYMINUTE"))
    if parts["FREQ"] in _STEP_S and _has_by_parts(parts):
        return typed_at.replace(hour=hour, minute=minute) - timedelta(days=1)
    return typed_at.replace(minute=0) if "BYHOUR" in parts else typed_at


def _has_by_parts(parts: Mapping[str, str]) -> bool:
    return any(name.startswith("BY") for name in parts)


def _last_counted(timetable: Timetable, origin: datetime, count: int) -> datetime:
    horizon = origin + relativedelta(years=MAX_COUNTED_YEARS)
    counted = list(takewhile(lambda instant: instant <= horizon, islice(timetable.occurrences_after(origin), count)))
    if len(counted) < count:
        raise InputError(
            tr("This RRULE takes over {years} years to reach its COUNT. Lower or drop it.", years=MAX_COUNTED_YEARS)
        )
    return counted[-1]


def _split(rule: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    for part in filter(None, rule.split(";")):
        name, _, value = part.partition("=")
        if name not in _PARTS:
            raise InputError(
                tr("The RRULE part {name!r} is not supported. Use {choices}.", name=name, choices=", ".join(_PARTS))
            )
        if name in parts or not value:
            raise InputError(tr("The RRULE part {name} needs exactly one value.", name=name))
        parts[name] = value
    if parts.get("FREQ") not in _FREQUENCIES:
        raise InputError(tr("An RRULE needs a FREQ of {choices}.", choices=", ".join(_FREQUENCIES)))
    if "COUNT" in parts and "UNTIL" in parts:
        raise InputError(tr("An RRULE takes COUNT or UNTIL, not both."))
    return parts


def _fill_in(parts: Mapping[str, str], start: datetime, zone: ZoneInfo) -> Recurrence:
    frequency = parts["FREQ"]
    plain_interval = frequency in _STEP_S and not _has_by_parts(parts)
    allowed = _NUMBERS | ({"INTERVAL": range(1, INTERVALS_S.stop)} if plain_interval else {})
    numbers = {name: _read_numbers(name, parts[name], allowed[name]) if name in parts else [] for name in allowed}
    interval = next(iter(numbers["INTERVAL"]), 1)
    weekdays = [_read_weekday(code) for code in parts["BYDAY"].split(",")] if "BYDAY" in parts else []
    days, months = numbers["BYMONTHDAY"], numbers["BYMONTH"]
    hours, minutes = numbers["BYHOUR"] or [start.hour], numbers["BYMINUTE"] or [start.minute]
    seconds = numbers["BYSECOND"] or [start.second]

    if plain_interval:
        require_interval(_STEP_S[frequency] * interval)
    elif frequency == "SECONDLY":
        raise InputError(tr("FREQ=SECONDLY takes no BY parts. Use FREQ=MINUTELY with BYSECOND."))
    elif frequency == "HOURLY":
        hours = _every(interval, start.hour, 24, numbers["BYHOUR"])
    elif frequency == "MINUTELY":
        hours = numbers["BYHOUR"] or list(range(24))
        minutes = _every(interval, start.minute, 60, numbers["BYMINUTE"])

    placed = {place is not None for _, place in weekdays}
    if (numbers["BYSETPOS"] or True in placed) and frequency not in _STEP_MONTHS:
        raise InputError(tr("BYSETPOS, and weekdays like 2MO, need FREQ=MONTHLY or FREQ=YEARLY."))
    if len(placed) > 1:
        raise InputError(tr("BYDAY cannot mix weekdays like 2MO with plain ones."))
    if numbers["BYSETPOS"] and len(hours) * len(minutes) * len(seconds) > 1:
        raise InputError(tr("BYSETPOS is supported with one time of day only."))
    if len(numbers["BYSETPOS"]) > MAX_POSITIONS:
        raise InputError(tr("BYSETPOS takes at most {limit} values.", limit=MAX_POSITIONS))

    if not weekdays and not days:
        if frequency == "WEEKLY":
            weekdays = [(start.weekday(), None)]
        elif frequency in _STEP_MONTHS:
            days = [start.day]
            months = months or ([start.month] if frequency == "YEARLY" else [])
    return Recurrence(
        frequency=frequency,
        interval=interval,
        zone=zone,
        start=instant_of(start, zone),
        step_s=_STEP_S[frequency] * interval if plain_interval else None,
        hours=hours,
        minutes=minutes,
        seconds=seconds,
        weekdays=weekdays,
        days=days,
        months=months,
        positions=numbers["BYSETPOS"],
        week_start=_read_weekday(parts.get("WKST", "MO"))[0],
        count=next(iter(numbers["COUNT"]), None),
        until=_read_until(parts["UNTIL"], zone) if "UNTIL" in parts else None,
        wall_start=start,
        parts=parts,
    )


def _every(interval: int, start: int, size: int, allowed: Sequence[int]) -> list[int]:
    if size % interval:
        raise InputError(tr("With BY parts, this rule's INTERVAL must divide {size}.", size=size))
    values = [value for value in range(start % interval, size, interval) if not allowed or value in allowed]
    if not values:
        raise InputError(tr("No time of day matches this RRULE, so it would never run."))
    return values


def _read_numbers(name: str, text: str, allowed: Sequence[int]) -> list[int]:
    values = text.split(",") if name.startswith("BY") else [text]
    if not all(re.fullmatch(r"[+-]?[0-9]+", value) and int(value) in allowed for value in values):
        raise InputError(
            tr(
                "{name} cannot be {text}: it goes from {least} to {most}.",
                name=name,
                text=text,
                least=allowed[0],
                most=allowed[-1],
            )
        )
    return sorted({int(value) for value in values})


def _read_weekday(code: str) -> tuple[int, int | None]:
    match = re.fullmatch(rf"([+-]?[1-5])?({'|'.join(WEEKDAY_CODES)})", code)
    if not match:
        raise InputError(tr("{code!r} is not an RRULE weekday. Write it like MO, 2TU or -1FR.", code=code))
    return WEEKDAY_CODES.index(match[2]), int(match[1]) if match[1] else None


def _read_start(line: str, zone: ZoneInfo) -> tuple[datetime, ZoneInfo]:
    match = re.fullmatch(r"DTSTART(?:;VALUE=DATE(?:-TIME)?)?(?:;TZID=([^:;]+))?:(.*)", line, re.IGNORECASE)
    if not match:
        raise InputError(
            tr("Cannot read {line!r}. Write it like DTSTART;TZID=Europe/Berlin:20270314T090000.", line=line)
        )
    return _read_moment(match[2], parse_zone(match[1].strip('"')) if match[1] else zone, time.min)


def _read_until(text: str, zone: ZoneInfo) -> datetime:
    return instant_of(*_read_moment(text, zone, time.max))


def _read_moment(text: str, zone: ZoneInfo, time_of_bare_date: time) -> tuple[datetime, ZoneInfo]:
    match = re.fullmatch(r"(\d{8})(?:T(\d{6})(Z)?)?", text.upper())
    try:
        if match and (day := date.fromisoformat(match[1])).year in YEARS:
            wall = datetime.combine(day, time.fromisoformat(match[2]) if match[2] else time_of_bare_date)
            return wall, ZoneInfo("UTC") if match[3] else zone
    except ValueError:
        pass
    raise InputError(tr("Cannot read {text!r} as an RRULE date. Write it like 20270314 or 20270314T090000.", text=text))


def _in_utc(instant: datetime) -> str:
    return f"{instant.astimezone(UTC):%Y%m%dT%H%M%S}Z"


def _calendar_of(year: int) -> tuple[int, int]:
    return year % 4, calendar.weekday(year, 1, 1)
