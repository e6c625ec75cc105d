"""The hours in which the provider charges more."""

from collections.abc import Container, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

from dsh_automations_gui.domain.schedules.wall_clock import instant_of

_SEARCH_DAYS = 15


class PeakHours(Struct, frozen=True):
    zone: ZoneInfo
    weekdays: Container[int]
    hours: Sequence[tuple[timedelta, timedelta]]
    """Sorted starts and ends, as wall time after midnight."""
    holidays: Container[date]

    def is_peak(self, instant: datetime) -> bool:
        return any(self.peaks(instant, instant + timedelta(microseconds=1)))

    def off_peak_start(self, earliest: datetime, duration: timedelta = timedelta()) -> datetime:
        """The first instant from which a run of this length stays out of the peaks."""
        start = earliest
        for peak_start, peak_end in self.peaks(earliest, earliest + timedelta(days=_SEARCH_DAYS)):
            if start < peak_start and start + duration <= peak_start:
                return start
            start = max(start, peak_end)
        if start - earliest < timedelta(days=_SEARCH_DAYS - 7):
            return start
        # No gap is long enough, and a run must not wait for ever: settle for starting off-peak, or at once.
        return self.off_peak_start(earliest) if duration else earliest

    def peaks(self, since: datetime, until: datetime) -> Iterator[tuple[datetime, datetime]]:
        """The start and end of each peak that falls, even partly, between two instants."""
        first_day, last_day = since.astimezone(self.zone).date(), until.astimezone(self.zone).date()
        for day in map(date.fromordinal, range(first_day.toordinal(), last_day.toordinal() + 1)):
            if day.weekday() in self.weekdays and day not in self.holidays:
                midnight = datetime.combine(day, time.min)
                for hours in self.hours:
                    start, end = (instant_of(midnight + bound, self.zone) for bound in hours)
                    if end > since and start < until:
                        yield start, end
