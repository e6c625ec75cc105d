"""Times, durations and zones as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.wall_clock import instant_of
from dsh_automations_gui.domain.wording import tr

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
YEARS = range(1970, 3000)

_UNIT_SECONDS = {"weeks": 604_800, "days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}
_UNIT_ALIASES = {"hr": "h", "hrs": "h", "mins": "min", "secs": "sec"}
_AMOUNT = r"(\d{1,9}(?:\.\d{1,9})?) ?([a-z]+)(?:,? and |, ?| )?"
_NAMED_TIMES = {"noon": "12:00", "midnight": "00:00"}
_NAMED_DAYS = {"weekdays": "mon-fri", "weekends": "sat-sun", "weekend": "sat-sun", "daily": "mon-sun"}
_CHINESE_DAYS = dict(zip("一二三四五六日天", (*WEEKDAYS, "sunday"), strict=True))
_INSTANT = re.compile(
    r"(?P<date>\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?!\d)(?: ?日)?|\d{8})(?:t|,? at |,? ?)"
    r"(?P<time>.*?)(?: ?(?P<offset>z|utc|gmt|(?:utc|gmt)?[+-]\d\d?(?::?[0-5]\d)?))?"
)
_TIME = re.compile(r"(\d\d?)(?:[:.](\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?)? ?(?:([ap])\.?m\.?)?")


@cache
def zone_names() -> dict[str, str]:
    """Every IANA zone, by its lower-case name."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


@lru_cache(maxsize=1024)
def parse_zone(text: str) -> ZoneInfo:
    name = text.strip().replace(" ", "_")
    # The shape keeps out the other files that live beside the zones, such as "localtime".
    if re.fullmatch(r"[A-Z][\w+-]*(/[\w+-]+){0,2}", name, re.ASCII):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name)
    # Listing the zones takes 20 ms, so only a name in the wrong letter case pays for it.
    if name.lower() in zone_names():
        return ZoneInfo(zone_names()[name.lower()])
    raise InputError(tr("Unknown time zone {text!r}. Use an IANA name such as Europe/Berlin.", text=text), "timezone")


def parse_instant(text: str, zone: ZoneInfo) -> datetime:
    """A date and time, year first. Without an offset it is wall time in `zone`."""
    spelled = _plain(text)
    if re.match(r"\d\d?[-/.]\d\d?[-/.]\d", spelled):
        raise InputError(
            tr("In {text!r} the day and the month can be confused. Put the year first: 2027-03-14 09:30.", text=text)
        )
    match = _INSTANT.fullmatch(spelled)
    if match and not match["time"]:
        raise InputError(tr("{text!r} has no time of day. Write it like 2027-03-14 09:30.", text=text))
    if not match or (moment := _read_time(match["time"])) is None:
        raise InputError(tr("Cannot read {text!r} as a date and time. Write it like 2027-03-14 09:30.", text=text))
    year, month, day = map(int, re.findall(r"^\d{4}|\d\d?", match["date"]))
    if year not in YEARS:
        raise InputError(tr("The year must be from {least} to {most}.", least=YEARS[0], most=YEARS[-1]))
    try:
        wall = datetime.combine(date(year, month, day), moment)
    except ValueError:
        raise InputError(tr("There is no such date as {text!r}. The order is year, month, day.", text=text)) from None
    return wall.replace(tzinfo=UTC) - _read_offset(match["offset"]) if match["offset"] else instant_of(wall, zone)


def parse_time(text: str) -> time:
    moment = _read_time(_plain(text))
    if moment is None or moment.second or moment.microsecond:
        raise InputError(tr("Cannot read {text!r} as a time of day. Write it like 09:00 or 17:30.", text=text))
    return moment


def _read_time(spelled: str) -> time | None:
    if re.fullmatch(r"\d{4}|\d{6}", spelled):
        spelled = ":".join(re.findall("..", spelled))
    if not (match := _TIME.fullmatch(_NAMED_TIMES.get(spelled, spelled))):
        return None
    hour, minute, second = (int(number or 0) for number in match.group(1, 2, 3))
    if half := match[5]:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if half == "p" else 0)
    microsecond = int((match[4] or "").ljust(6, "0")[:6])
    return time(hour, minute, second, microsecond) if hour < 24 and minute < 60 and second < 60 else None


def _read_offset(text: str) -> timedelta:
    if not (match := re.search(r"([+-])(\d\d?):?(\d\d)?$", text)):
        return timedelta()
    offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
    if offset > timedelta(hours=14):
        raise InputError(tr("No time zone has the offset {text}.", text=match[0]))
    return offset if match[1] == "+" else -offset


def parse_weekdays(text: str) -> tuple[int, ...]:
    """Names and ranges such as `mon,wed-fri`, as numbers from Monday 0."""
    days: set[int] = set()
    spelled = re.sub(r" ?[-~至到] ?| to ", "-", _plain(text))
    for part in re.split(r"(?:[,;/、& ]|\band\b)+", spelled.strip(",;")):
        first, dash, last = _NAMED_DAYS.get(part, part).partition("-")
        start, end = _weekday(first), _weekday(last if dash else first)
        days.update((start + step) % 7 for step in range((end - start) % 7 + 1))
    return tuple(sorted(days))


def _weekday(text: str) -> int:
    stem = _CHINESE_DAYS.get(re.sub("^(周|星期)", "", text)) or text.removesuffix(".").removesuffix("s")
    for number, name in enumerate(WEEKDAYS):
        if len(stem) >= 2 and name.startswith(stem):
            return number
    raise InputError(tr("{text!r} is not a day of the week. Write days like mon,fri or mon-fri.", text=text))


def _plain(text: str) -> str:
    """Without what a Chinese keyboard or a word processor adds: wide digits, long dashes and odd spaces."""
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text)).lower().split())


def parse_duration_s(text: str) -> int:
    error = InputError(tr("Cannot read {text!r} as a duration. Write it like 90s, 30m, 1h30m or 7d.", text=text))
    spelled = _plain(text)
    if not re.fullmatch(f"(?:{_AMOUNT})+", spelled):
        raise error
    total = 0.0
    for amount, unit in re.findall(_AMOUNT, spelled):
        sizes = [size for name, size in _UNIT_SECONDS.items() if name.startswith(_UNIT_ALIASES.get(unit, unit))]
        if not sizes:
            raise error
        total += float(amount) * sizes[0]
    return round(total)


def format_duration(seconds: float) -> str:
    """The short form that `parse_duration_s` reads back."""
    left = timedelta(seconds=round(seconds))
    parts = {"d": left.days, "h": left.seconds // 3600, "m": left.seconds // 60 % 60, "s": left.seconds % 60}
    return " ".join(f"{amount}{unit}" for unit, amount in parts.items() if amount) or "0s"
