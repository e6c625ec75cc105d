from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.describe import describe
from dsh_automations_gui.domain.schedules.kinds import Rrule, require_future
from dsh_automations_gui.domain.schedules.rrule import WEEKDAY_CODES
from tests.domain.timetables import BERLIN, NEW_YORK, NOW, upcoming, wall_times


def part(name, values, most=3):
    chosen = st.lists(st.sampled_from(list(values)), min_size=1, max_size=most, unique=True)
    return st.just("") | chosen.map(lambda items: f";{name}=" + ",".join(map(str, items)))


def rule_of(frequencies, *parts):
    return st.tuples(st.sampled_from(frequencies).map("FREQ={}".format), *parts).map("".join)


interval, weekdays = part("INTERVAL", [2, 3, 4], 1), part("BYDAY", WEEKDAY_CODES, 5)
months, days = part("BYMONTH", range(1, 13)), part("BYMONTHDAY", [1, 2, 13, 28, 29, 30, 31, -1, -3])
hours, minutes = part("BYHOUR", range(24)), part("BYMINUTE", range(0, 60, 5))
end = st.sampled_from(["", "", ";COUNT=7", ";UNTIL=20290301T120000Z"])
rules = st.one_of(
    rule_of(["DAILY", "WEEKLY"], interval, weekdays, months, hours, minutes, part("WKST", ["SU", "TH"], 1), end),
    rule_of(["DAILY", "MONTHLY", "YEARLY"], interval, weekdays, months, days, hours, end),
    rule_of(["MONTHLY", "YEARLY"], interval, part("BYDAY", ["1MO", "2TU", "-1FR", "5SU"]), months, end),
    rule_of(["MONTHLY", "YEARLY"], interval, weekdays, months, days, part("BYSETPOS", [1, 2, -1, -2]), end),
    rule_of(["HOURLY", "MINUTELY"], interval, weekdays, hours, minutes, part("BYSECOND", [0, 30]), end),
)


@settings(max_examples=400)
@given(rules, st.integers(0, 366 * 1440), st.integers(0, 1500))
def test_a_rule_agrees_with_dateutil_where_clocks_never_change(rule, start_minutes, days_on):
    zone = ZoneInfo("Asia/Shanghai")
    start = datetime(2027, 1, 1, tzinfo=zone) + timedelta(minutes=start_minutes)
    after = start + timedelta(minutes=days_on if "HOURLY" in rule or "MINUTELY" in rule else days_on * 1440, seconds=-1)
    schedule = Rrule(f"DTSTART:{start:%Y%m%dT%H%M%S}\nRRULE:{rule}", NOW)
    try:
        ours = upcoming(schedule, zone, after, 8)
    except InputError:  # dateutil would search for seconds, and find nothing.
        assume(False)
    assert ours == list(rrulestr(rule, dtstart=start).xafter(after, count=8))
    assert describe(schedule, zone, "en").isascii()
    assert describe(schedule, zone, "zh")


def test_a_skipped_time_runs_at_the_end_of_the_gap():
    rule = Rrule("FREQ=DAILY;BYHOUR=2;BYMINUTE=30", NOW)
    assert wall_times(rule, NEW_YORK, "2027-03-13T12:00Z", 2) == ["2027-03-14T03:00-04:00", "2027-03-15T02:30-04:00"]


@pytest.mark.parametrize("day", [datetime(2027, 3, 14, tzinfo=UTC), datetime(2027, 11, 7, tzinfo=UTC)])
def test_hourly_neither_repeats_nor_skips_an_hour(day):
    assert upcoming(Rrule("FREQ=HOURLY", NOW), NEW_YORK, day, 12) == [day + timedelta(hours=n) for n in range(1, 13)]


def test_an_hour_alone_means_on_the_hour():
    rule = Rrule("FREQ=DAILY;BYHOUR=9", NOW + timedelta(minutes=17, seconds=42))
    assert upcoming(rule, BERLIN, NOW, 1) == [datetime(2027, 1, 5, 9, tzinfo=BERLIN)]


@pytest.mark.parametrize("typed_minutes_ago", [0, 7, 73])
@pytest.mark.parametrize(
    ("rule", "times"),
    [
        ("FREQ=MINUTELY;INTERVAL=20;BYHOUR=15", ["15:00", "15:20", "15:40"]),
        ("FREQ=MINUTELY;INTERVAL=30;BYDAY=TU", ["00:00", "00:30", "01:00"]),
        ("FREQ=HOURLY;INTERVAL=2;BYHOUR=15,16,17,18,19", ["15:00", "17:00", "19:00"]),
    ],
)
def test_named_times_do_not_depend_on_when_the_rule_was_typed(rule, times, typed_minutes_ago):
    instants = upcoming(Rrule(rule, NOW - timedelta(minutes=typed_minutes_ago)), BERLIN, NOW, 3)
    assert [f"{instant.astimezone(BERLIN):%H:%M}" for instant in instants] == times


def test_a_date_as_until_includes_that_day():
    assert len(upcoming(Rrule("FREQ=DAILY;BYHOUR=23;UNTIL=20270106", NOW), BERLIN, NOW, 9)) == 3


def test_without_a_start_the_count_is_of_runs_to_come():
    assert len(upcoming(Rrule("FREQ=DAILY;COUNT=3", NOW), BERLIN, NOW, 9)) == 3


@pytest.mark.parametrize(
    "text",
    [
        "DTSTART;TZID=America/New_York:20270105T090000\r\nRRULE:FREQ=DAILY\r\n",
        'DTSTART;TZID="America/New_York":20270105T090000\\nRRULE:FREQ=DAILY',
        "rrule: freq = daily dtstart:20270105t140000z",
    ],
)
def test_a_start_brings_its_own_zone(text):
    assert upcoming(Rrule(text, NOW), BERLIN, NOW, 1) == [datetime(2027, 1, 5, 14, tzinfo=UTC)]


@pytest.mark.parametrize("rule", ["MINUTELY", "MINUTELY;BYSECOND=0", "DAILY", "MONTHLY;BYMONTHDAY=1", "YEARLY"])
def test_a_rule_is_not_walked_from_its_start(rule, monkeypatch):
    from dateutil import rrule

    schedule = Rrule(f"DTSTART:19700101T000000Z RRULE:FREQ={rule}", NOW)
    starts, real = [], rrule.rrule
    monkeypatch.setattr(rrule, "rrule", lambda *args, **parts: starts.append(parts["dtstart"]) or real(*args, **parts))
    new_year = datetime(2900, 1, 1, tzinfo=UTC)
    assert upcoming(schedule, BERLIN, new_year - timedelta(seconds=1), 1) == [new_year]
    if rule == "MINUTELY":  # A plain interval needs no search for days.
        assert starts == []
    else:
        assert min(start.year for start in starts) >= 2899


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "No day matches"),
        ("FREQ=MINUTELY;BYMONTH=2;BYMONTHDAY=30", "No day matches"),
        ("FREQ=DAILY;INTERVAL=7;BYDAY=TU", "No day matches"),
        ("DTSTART:20270105T090000 FREQ=WEEKLY;INTERVAL=3000;BYDAY=MO", "No day matches"),
        ("FREQ=MONTHLY;BYDAY=MO;BYSETPOS=6", "No day matches"),
        ("DTSTART:20270105T090000 FREQ=HOURLY;INTERVAL=2;BYHOUR=2", "No time of day matches"),
        ("FREQ=DAILY;UNTIL=20200101", "would never run"),
        ("FREQ=YEARLY;INTERVAL=10000", "would never run"),
        ("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=29;COUNT=1000", "over 100 years"),
        ("FREQ=MINUTELY;BYSETPOS=2", "need FREQ=MONTHLY"),
        ("FREQ=MONTHLY;BYDAY=MO;BYSETPOS=1,2,3,4,5,6,7,8,9,10,11,12,13", "at most 12"),
        ("FREQ=MONTHLY;BYDAY=MO;BYSETPOS=1;BYHOUR=9,10", "one time of day"),
        ("FREQ=DAILY;INTERVAL=0", "INTERVAL cannot be 0"),
        ("FREQ=WEEKLY;INTERVAL=99999999999", "INTERVAL cannot be"),
        ("FREQ=HOURLY;INTERVAL=999999", "to 10 years"),
        ("FREQ=HOURLY;INTERVAL=5;BYDAY=MO", "must divide 24"),
        ("FREQ=SECONDLY", "from 1 minute"),
        ("FREQ=SECONDLY;INTERVAL=60;BYDAY=MO", "no BY parts"),
        ("FREQ=DAILY;COUNT=99999", "COUNT cannot be"),
        ("FREQ=DAILY;COUNT=2;UNTIL=20300101", "not both"),
        ("FREQ=YEARLY;BYWEEKNO=2", "BYWEEKNO.* not supported"),
        ("FREQ=MONTHLY;BYDAY=MO,2TU", "cannot mix"),
        ("FREQ=WEEKLY;BYDAY=MON", "not an RRULE weekday"),
        ("FREQ=DAILY;FREQ=WEEKLY", "exactly one value"),
        ("BYHOUR=9", "needs a FREQ"),
        ("FREQ=DAILY\nEXDATE:20270301", "EXDATE"),
        ("FREQ=DAILY;UNTIL=20270230", "RRULE date"),
        ("DTSTART:00010101 FREQ=DAILY", "RRULE date"),
        ("DTSTART;TZID=Mars:20270101 FREQ=DAILY", "Unknown time zone"),
        ("", "Give one RRULE"),
        pytest.param("FREQ=DAILY;BYHOUR=" + "1," * 5000, "at most 1000", id="huge"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(rule, cause):
    with pytest.raises(InputError, match=cause):
        require_future(Rrule(rule, NOW), BERLIN, NOW)
