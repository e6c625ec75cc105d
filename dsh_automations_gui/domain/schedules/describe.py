"""Schedules in plain words, made from the same parsed fields that the scheduler uses."""

from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import groupby, pairwise
from zoneinfo import ZoneInfo

from dsh_automations_gui.domain.schedules.cron import CronFields, parse_cron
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
from dsh_automations_gui.domain.schedules.phrases import PHRASES, Language
from dsh_automations_gui.domain.schedules.rrule import Recurrence, parse_rrule
from dsh_automations_gui.domain.schedules.timetable import times_of_day_s
from dsh_automations_gui.domain.schedules.wall_clock import DAY_S

_MAX_TIMES_LISTED = 6
_MAX_SPANS = 3
_UNIT_SECONDS = {"day": DAY_S, "hour": 3600, "minute": 60, "second": 1}
_PERIODS = {"WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"}
_WEEKDAY_SETS = {(0, 1, 2, 3, 4, 5, 6): "every day", (0, 1, 2, 3, 4): "weekdays", (5, 6): "weekends"}

Weekdays = Sequence[tuple[int, int | None]]


def describe(
    schedule: Schedule | None,
    zone: ZoneInfo,
    language: Language,
    reader_zone: ZoneInfo | None = None,
    upstream_name: str | None = None,
) -> str:
    """The zone is named unless it is the reader's own, or makes no difference."""
    wording = _WORDINGS[language]
    text = wording.schedule(schedule, zone, upstream_name)
    if isinstance(schedule, Rrule):
        zone = parse_rrule(schedule.rule, schedule.anchor, zone).zone
    if schedule is not None and not isinstance(schedule, Every | After) and zone != reader_zone:
        # "Etc/GMT+5" is five hours behind Greenwich, so only its whole name is true.
        region, _, place = zone.key.rpartition("/")
        if region in ("", "Etc"):
            text = wording.say("in named zone", text, "UTC" if place == "UTC" else zone.key)
        else:
            text = wording.say("in zone", text, place.replace("_", " "))
    return text[0].upper() + text[1:].replace("） ", "）")  # A full-width bracket brings its own space.


class _Wording:
    def __init__(self, language: Language) -> None:
        self._phrases = PHRASES[language]
        self._cached_days = lru_cache(maxsize=256)(self._word_days)  # Schedules differ in their times far more often.

    def say(self, phrase: str, *values: object) -> str:
        return self._phrases[phrase].format(*values)

    def schedule(self, schedule: Schedule | None, zone: ZoneInfo, upstream_name: str | None) -> str:
        match schedule:
            case After(on=on):
                return self.say(f"after {on}", upstream_name) if upstream_name else self.say("after nothing")
            case None:
                return self.say("on demand")
            case Once(at):
                return self._once(at.astimezone(zone))
            case Every(interval_s):
                return self._interval(interval_s)
            case Daily(at):
                return self.say("days at", self.say("every day"), _clock(at))
            case Weekly(weekdays, at):
                return self.say("days at", self._days([(day, None) for day in weekdays], [], []), _clock(at))
            case Monthly(day, at):
                text = self.say("days at", self._days([], [day if day < 31 else -1], []), _clock(at))
                return self.say("or last day", text) if day in (29, 30) else text
            case Cron(expression):
                return self._cron(parse_cron(expression))
            case Rrule(rule, anchor):
                return self._recurrence(parse_rrule(rule, anchor, zone), anchor)

    def _once(self, local: datetime) -> str:
        return self.say("once", self._date(local.date()), _clock(local.time()))

    def _cron(self, cron: CronFields) -> str:
        if not cron.day_or_weekday:
            days = self._days(cron.weekdays, cron.days, cron.months)
        elif 0 < len(cron.days) < 31 and 0 < len(cron.weekdays) < 7:
            days = self.say(
                "either", self._days([], cron.days, cron.months), self._days(cron.weekdays, [], cron.months)
            )
        else:  # One of the two lists every day, and either is enough.
            days = self._days([], [], cron.months)
        return self._with_times(days, cron.hours, cron.minutes, cron.seconds)

    def _recurrence(self, rule: Recurrence, anchor: datetime) -> str:
        if rule.count == 1 and rule.until:
            return self._once(rule.until.astimezone(rule.zone))
        if rule.step_s:
            text = self._interval(rule.step_s)
        else:
            text = self._with_times(self._days_of_rule(rule), rule.hours, rule.minutes, rule.seconds)
        if rule.start > anchor and (first := rule.timetable().next_after(rule.start - timedelta(seconds=1))):
            text = self.say("from", text, self._date(first.astimezone(rule.zone).date()))
        if rule.count:
            return self.say("counted", text, rule.count)
        if rule.until:
            last = rule.until.astimezone(rule.zone)
            end = self._date(last.date())
            whole_day = last.time() >= time(23, 59, 59)
            return self.say("until", text, end if whole_day else self.say("days at", end, _clock(last.time())))
        return text

    def _days_of_rule(self, rule: Recurrence) -> str:
        period = _PERIODS.get(rule.frequency, "day")
        stated = period if rule.interval > 1 and rule.frequency not in ("HOURLY", "MINUTELY") else None
        if rule.positions:
            days = self._positions(rule, period, stated)
        else:
            days = self._days(rule.weekdays, rule.days, rule.months, period, stated)
        if stated is None:
            return days
        every = self.say(f"every n {period}s", rule.interval)
        if period != "day":
            return self.say("period and days", every, days)
        if rule.weekdays or rule.days:
            return self.say("both", every, days)
        return self.say("in months", every, self._months(rule.months)) if rule.months else every

    def _interval(self, seconds: int) -> str:
        unit = next(name for name, size in _UNIT_SECONDS.items() if seconds % size == 0)
        if seconds == DAY_S:  # "Every day" would suggest a fixed wall time.
            unit = "hour"
        amount = seconds // _UNIT_SECONDS[unit]
        return self.say(f"every {unit}") if amount == 1 else self.say(f"every n {unit}s", amount)

    def _days(
        self,
        weekdays: Weekdays,
        days: Sequence[int],
        months: Sequence[int],
        period: str = "month",
        stated: str | None = None,
    ) -> str:
        """`stated` is the period that the sentence has already named, as "every 2 weeks" does."""
        return self._cached_days(tuple(weekdays), tuple(days), tuple(months), period, stated)

    def _word_days(
        self, weekdays: Weekdays, days: Sequence[int], months: Sequence[int], period: str, stated: str | None
    ) -> str:
        within = "year" if period == "year" and not months else "month"
        if days:
            text = self._within(self._days_of_month(days), "month", months, stated)
            if not weekdays:
                return text
            return self.say("both", text, self._days(weekdays, [], [], within, "month"))
        names = self._phrases["weekday names"].split()
        if placed := [self.say("placed weekday", self._place(place), names[day]) for day, place in weekdays if place]:
            return self._within(self._list(placed), within, months, stated)
        chosen = tuple(sorted({day for day, _ in weekdays} or range(7)))
        if chosen in _WEEKDAY_SETS:
            text = self.say(_WEEKDAY_SETS[chosen])
        else:
            text = self._list([self.say("each weekday", names[day]) for day in chosen])
            text = text if stated or months else self.say("weekly", text)
        return self.say("in months", text, self._months(months)) if months else text

    def _days_of_month(self, days: Sequence[int]) -> str:
        counted = self._ranges([day for day in days if day > 0], self._day_number)
        names = [self.say("numbered days", self._list(counted))] if counted else []
        return self._list(names + [self.say("placed day", self._place(day)) for day in days if day < 0])

    def _day_number(self, day: int) -> str:
        return self.say("day number", day, _ordinal_suffix(day))

    def _positions(self, rule: Recurrence, period: str, stated: str | None) -> str:
        places = self._list([self._place(place) for place in sorted(rule.positions, key=lambda at: (at < 0, at))])
        if rule.days or any(place for _, place in rule.weekdays) or (period == "year" and len(rule.months) > 1):
            among = self._days(rule.weekdays, rule.days, rule.months, period, "month")
            return self._within(self.say("positions", places), period, [], stated) + self.say("among", among)
        chosen = tuple(sorted({day for day, _ in rule.weekdays}))
        if chosen in _WEEKDAY_SETS:
            kind = self.say(f"one of {_WEEKDAY_SETS[chosen]}")
        else:
            kind = self.say("or").join(self._phrases["weekday names"].split()[day] for day in chosen)
        return self._within(self.say("placed weekday", places, kind), period, rule.months, stated)

    def _within(self, days: str, period: str, months: Sequence[int], stated: str | None) -> str:
        if months:
            text = self.say("of one month" if len(months) == 1 else "of months", days, self._months(months))
            return text if stated else self.say("yearly", text)
        if stated == period:
            return days if period == "month" else self.say("of that year", days)
        return self.say(f"of each {period}", days)

    def _months(self, months: Sequence[int]) -> str:
        return self._list([self._phrases["month names"].split()[month - 1] for month in months])

    def _with_times(self, days: str, hours: Sequence[int], minutes: Sequence[int], seconds: Sequence[int]) -> str:
        times_s = times_of_day_s(hours, minutes, seconds)
        text = self._spans(times_s) if len(times_s) > _MAX_TIMES_LISTED else None
        if len(times_s) <= _MAX_TIMES_LISTED or (text is None and len(times_s) == len(hours) < 24):
            return self.say("days at", days, self._list([_clock_at(second) for second in times_s]))
        text = text or self._fields(hours, minutes, seconds)
        if days == self.say("every day"):
            return text
        return self.say("times and days" if days.startswith(self.say("every")) else "times on days", text, days)

    def _spans(self, times_s: Sequence[int]) -> str | None:
        """Evenly spaced times: "every 5 minutes from 09:00 to 17:55"."""
        step_s = min(later - earlier for earlier, later in pairwise(times_s))
        if step_s * len(times_s) == DAY_S:
            if times_s[0] == 0:
                return self._interval(step_s)
            if step_s <= 3600:  # "At minute 30 of every hour" reads better.
                return None
        spans = _runs(times_s, step_s)
        if len(spans) > _MAX_SPANS or min(map(len, spans)) < 3:
            return None
        bounds = [self.say("span", _clock_at(span[0]), _clock_at(span[-1])) for span in spans]
        return self.say("interval in spans", self._interval(step_s), self._list(bounds))

    def _fields(self, hours: Sequence[int], minutes: Sequence[int], seconds: Sequence[int]) -> str:
        """Any times, field by field: "at minutes 0 and 45 of every hour"."""
        fields = [("second", seconds, 60), ("minute", minutes, 60), ("hour", hours, 24)]
        (unit, values, size), *coarser = fields[1:] if list(seconds) == [0] else fields
        repeats = len(values) > 1 and size % values[1] == 0 and list(values) == list(range(0, size, values[1]))
        text = self._interval(values[1] * _UNIT_SECONDS[unit]) if repeats else self.say("at", self._named(unit, values))
        for unit, values, size in coarser:
            if len(values) < size:
                text = self.say("during" if repeats else "of", text, self._named(unit, values))
            elif not repeats:
                text = self.say("of", text, self.say(f"every {unit}"))
            repeats = len(values) == size
        return text

    def _named(self, unit: str, values: Sequence[int]) -> str:
        return self.say(f"{unit}s" if len(values) > 1 else unit, self._list(self._ranges(values, str)))

    def _ranges(self, values: Sequence[int], name: Callable[[int], str]) -> list[str]:
        items: list[str] = []
        for run in _runs(values, 1):
            items += [self.say("range", name(run[0]), name(run[-1]))] if len(run) > 2 else map(name, run)
        return items

    def _place(self, place: int) -> str:
        if place == -1:
            return self.say("last")
        ordinals = self._phrases["ordinals"].split()
        number = abs(place)
        name = ordinals[number - 1] if number <= len(ordinals) else self.say("ordinal", number, _ordinal_suffix(number))
        return name if place > 0 else self.say("from the end", name)

    def _list(self, items: Sequence[str]) -> str:
        return items[0] if len(items) == 1 else self.say("and", self.say("comma").join(items[:-1]), items[-1])

    def _date(self, day: date) -> str:
        return self.say("date", day.year, self._months([day.month]), day.day)


_WORDINGS = {language: _Wording(language) for language in PHRASES}


def _runs(values: Sequence[int], step: int) -> list[list[int]]:
    groups = groupby(enumerate(values), lambda pair: pair[1] - pair[0] * step)
    return [[value for _, value in numbered] for _, numbered in groups]


def _ordinal_suffix(number: int) -> str:
    return "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def _clock_at(second: int) -> str:
    return _clock(time(second // 3600, second // 60 % 60, second % 60))


def _clock(moment: time) -> str:
    return moment.isoformat("seconds" if moment.second else "minutes")
