"""The one definition of "next occurrence". Every kind of schedule is compiled to a timetable."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from math import floor
from zoneinfo import ZoneInfo

from msgspec import Struct

from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.wall_clock import DAY_S, instants_on
from dsh_automations_gui.domain.wording import tr

END_OF_TIME = 32_503_680_000  # The year 3000, in Unix time.
INTERVALS_S = range(60, 3660 * DAY_S + 1)

# Occurrences in bulk: a Unix time, and the sorted seconds after it. A month of missed occurrences is
# counted by adding up the lengths of thirty stretches, without visiting each occurrence.
Stretch = tuple[int, Sequence[int]]
StretchesFrom = Callable[[int], Iterable[Stretch]]


class Timetable(Struct, frozen=True):
    stretches_from: StretchesFrom
    first: int = 0
    last: int = END_OF_TIME

    def next_after(self, instant: datetime) -> datetime | None:
        return next(self.occurrences_after(instant), None)

    def occurrences_after(self, instant: datetime) -> Iterator[datetime]:
        for base, seconds, indexes in self._between(instant, END_OF_TIME):
            for index in indexes:
                yield datetime.fromtimestamp(base + seconds[index], UTC)

    def count(self, first: datetime, through: datetime) -> tuple[int, datetime]:
        """How many occurrences there are from the occurrence `first` through an instant, and the latest."""
        count, latest = 1, first.timestamp()
        for base, seconds, indexes in self._between(first, floor(through.timestamp())):
            count += len(indexes)
            latest = base + seconds[indexes[-1]]
        return count, datetime.fromtimestamp(latest, UTC)

    def _between(self, after: datetime, through: int) -> Iterator[tuple[int, Sequence[int], range]]:
        cursor = max(floor(after.timestamp()), self.first - 1)
        through = min(through, self.last)
        if cursor >= through:
            return
        for base, seconds in self.stretches_from(cursor):
            indexes = range(bisect_right(seconds, cursor - base), bisect_right(seconds, through - base))
            if indexes:
                yield base, seconds, indexes
                cursor = base + seconds[indexes[-1]]
            if indexes.stop < len(seconds):
                return


def at_instants(unix_times: Sequence[int]) -> StretchesFrom:
    return lambda _: [(0, unix_times)]


def require_interval(interval_s: int) -> None:
    if interval_s not in INTERVALS_S:
        raise InputError(tr("An interval must be from 1 minute to 10 years."), "schedule")


def at_intervals(anchor: datetime, interval_s: int) -> StretchesFrom:
    return at_instants(range(floor(anchor.timestamp()) % interval_s, END_OF_TIME, interval_s))


def at_wall_times(
    days_from: Callable[[date], Iterable[date]], times_s: Sequence[int], zone: ZoneInfo, *, fixed: bool = True
) -> StretchesFrom:
    def stretches_from(unix_time: int) -> Iterator[Stretch]:
        for day in days_from(datetime.fromtimestamp(unix_time, zone).date()):
            yield instants_on(day, times_s, zone, fixed=fixed)

    return stretches_from


def days_where(matches: Callable[[date], bool]) -> Callable[[date], Iterator[date]]:
    """For a test that some day of every month passes."""

    def days_from(day: date) -> Iterator[date]:
        while True:
            if matches(day):
                yield day
            day += timedelta(days=1)

    return days_from


def times_of_day_s(hours: Iterable[int], minutes: Sequence[int], seconds: Sequence[int]) -> Sequence[int]:
    return sorted({hour * 3600 + minute * 60 + second for hour in hours for minute in minutes for second in seconds})
