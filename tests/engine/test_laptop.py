"""Sleep, a closed app, clock changes, batteries and restarts."""

from datetime import UTC, datetime, timedelta

import pytest

from dsh_automations_gui.domain.automation import Misfire, Permission
from dsh_automations_gui.domain.run import RunFilter
from dsh_automations_gui.domain.schedules.kinds import Cron
from dsh_automations_gui.engine.scheduler import LONGEST_NAP_S
from tests.support.rig import SUCCESS


async def closed_for(rig, **amount):
    await rig.quit()
    rig.clock.advance(**amount)
    rig.open()
    await rig.tick()


def hours_started(rig):
    return [assignment.scheduled_for.hour for assignment in rig.executor.started]


@pytest.mark.parametrize(
    ("absence", "cause"),
    [
        (lambda rig, **amount: rig.sleep(**amount), "the computer was asleep"),
        (lambda rig, **amount: rig.jump(**amount), "the clock jumped forward"),
        (closed_for, "the app was not running"),
    ],
)
async def test_the_latest_missed_occurrence_runs_and_the_others_are_counted_with_their_cause(rig, absence, cause):
    rig.add(schedule=rig.every(hours=1))
    await rig.advance(minutes=1)
    await absence(rig, hours=8, minutes=29)
    missed, caught_up = rig.history()
    assert missed.message == f"Missed: {cause} (7 occurrences)."
    assert (caught_up.status, caught_up.catch_up, caught_up.scheduled_for.hour) == ("succeeded", True, 20)


@pytest.mark.parametrize(
    ("policy", "lateness", "expected"),
    [
        ({"misfire": Misfire.SKIP}, timedelta(minutes=15), "succeeded"),
        ({"misfire": Misfire.SKIP}, timedelta(minutes=15, seconds=1), "misfire"),
        ({}, timedelta(days=7, seconds=-1), "succeeded"),
        ({}, timedelta(days=7), "misfire"),
        ({"catch_up_s": 3600}, timedelta(hours=1), "misfire"),
    ],
)
async def test_the_misfire_policy_limits_how_late_a_run_may_be(rig, policy, lateness, expected):
    job = rig.add(schedule=rig.once_in(seconds=1), **policy)
    await rig.sleep(seconds=1 + lateness.total_seconds())
    assert rig.states() == [expected]
    standstill = rig.automations.standstill(rig.automations.get(job.id))
    assert standstill == ("Skipped" if expected == "misfire" else "Finished")
    assert any("too late to catch up" in notice.title for notice in rig.notices) == (expected == "misfire")


async def test_a_missed_one_off_shows_as_skipped_despite_a_trial_until_it_is_run_by_hand(rig):
    job = rig.add(schedule=rig.once_in(hours=1), misfire=Misfire.SKIP)
    await rig.run_now(job)
    await rig.sleep(hours=2)
    assert rig.automations.standstill(rig.automations.get(job.id)) == "Skipped"
    await rig.run_now(job)
    assert rig.automations.standstill(rig.automations.get(job.id)) == "Finished"


async def test_a_year_of_missed_seconds_is_one_record(rig):
    rig.add(schedule=Cron("* * * * * *"))
    await closed_for(rig, days=365)
    assert [run.occurrences for run in rig.history()] == [365 * 86_400 - 1, 1]


async def test_catch_ups_come_with_one_notice_and_can_all_be_skipped(rig):
    rig.executor.outcome = None
    for _ in range(30):
        rig.add(schedule=rig.once_in(hours=1))
    on_time = rig.add(schedule=rig.once_in(hours=8))
    await rig.sleep(hours=8)
    (notice,) = rig.notices
    assert (notice.title, notice.offers_to_skip_catch_ups) == ("Late runs are catching up: 30", True)
    assert rig.runs.skip_catch_ups() == 30
    await rig.tick()
    assert rig.states() == ["cancelled"] * 2 + ["misfire"] * 28 + ["running"]
    assert (rig.states(on_time), len(rig.notices)) == (["running"], 1)
    assert rig.runs.count(RunFilter(text="job skipped")) == 28


@pytest.mark.parametrize("holds", [True, False])
async def test_a_setting_holds_catch_ups_until_there_is_mains_power(rig, holds):
    rig.service.preferences.change(hold_catch_ups_on_battery=holds)
    rig.power.battery = True
    rig.add("late", rig.once_in(hours=1))
    rig.add("on time", rig.once_in(hours=8))
    await rig.sleep(hours=8)
    assert rig.states() == ["waits:mains-power" if holds else "succeeded", "succeeded"]
    assert not rig.power.awake
    rig.power.battery = False
    await rig.advance(seconds=15)
    assert rig.states() == ["succeeded"] * 2


async def test_the_machine_stays_awake_and_the_executor_ready_only_around_a_run(rig):
    rig.executor.outcome = None
    rig.add(schedule=rig.every(hours=1))
    seen = []
    for seconds in (3500, 95, 5, 600):
        await rig.advance(seconds=seconds)
        seen.append((rig.power.awake, rig.executor.expecting))
    await rig.end()
    assert seen == [(False, False)] + [(True, True)] * 3
    assert (rig.power.awake, rig.executor.expecting) == (False, False)


async def test_a_setting_keeps_the_machine_awake_when_a_run_is_due_soon(rig):
    rig.service.preferences.change(awake_before_minutes=20)
    rig.add(schedule=rig.every(hours=1))
    await rig.advance(minutes=39)
    assert not rig.power.awake
    await rig.advance(minutes=1)
    assert (rig.power.awake, rig.executor.expecting) == (True, False)


@pytest.mark.parametrize("while_closed", [False, True])
@pytest.mark.parametrize("hours_back", [2, 5])
async def test_a_clock_set_back_repeats_no_occurrence(rig, hours_back, while_closed):
    rig.add(schedule=rig.every(hours=1))
    await rig.advance(6, hours=1)
    if while_closed:
        await rig.quit()
    rig.clock.jump(hours=-hours_back)
    if while_closed:
        rig.open()
    await rig.advance(2 * (hours_back + 1), minutes=30)
    assert hours_started(rig) == list(range(13, 20))
    assert rig.states() == ["succeeded"] * 7


@pytest.mark.parametrize("while_closed", [False, True])
async def test_a_clock_that_was_a_year_ahead_does_not_silence_the_schedule(rig, while_closed):
    rig.add(schedule=rig.every(hours=1))
    await rig.jump(days=365)
    if while_closed:
        await rig.quit()
    rig.clock.jump(days=-365)
    if while_closed:
        rig.open()
    await rig.tick()
    await rig.advance(2, hours=1)
    assert hours_started(rig) == [12, 13, 14]


@pytest.mark.parametrize(
    ("expression", "eve", "expected"),
    [
        ("30 1 * * *", datetime(2026, 11, 1, 3, tzinfo=UTC), "2026-11-01T01:30:00-04:00"),
        ("30 2 * * *", datetime(2027, 3, 14, 3, tzinfo=UTC), "2027-03-14T03:00:00-04:00"),
    ],
)
async def test_a_time_that_new_york_repeats_or_skips_runs_once(rig, expression, eve, expected):
    await rig.jump(seconds=(eve - rig.clock.now()).total_seconds())
    rig.add(schedule=Cron(expression), timezone="America/New_York")
    await rig.advance(16, minutes=30)
    assert [assignment.scheduled_for.isoformat() for assignment in rig.executor.started] == [expected]


async def test_a_once_job_400_days_away_neither_fires_early_nor_spins(rig):
    job = rig.add(schedule=rig.once_in(days=400))
    await rig.tick()
    statements = []
    rig.store.database._sqlite.connection().set_trace_callback(statements.append)
    for _ in range(399):
        rig.clock.advance(days=1)
        assert await rig.scheduler.tick() == LONGEST_NAP_S
    assert [statement.lower() for statement in statements] == ["pragma data_version"] * 399
    await rig.advance(days=1)
    await rig.advance(days=400)
    assert [run.started_at for run in rig.history()] == [job.due_at]
    assert rig.automations.standstill(rig.automations.get(job.id)) == "Finished"


async def test_after_a_crash_running_runs_are_interrupted_and_queued_ones_go_on(rig):
    rig.executor.outcome = None
    unconfined = await rig.run_now(rig.add("a", permission=Permission.FULL_ACCESS, attempts=3))
    for name in "bc":
        await rig.run_now(rig.add(name))
    await rig.kill()
    rig.executor.outcome = SUCCESS
    rig.open()
    await rig.advance(hours=1)
    assert (rig.states(), rig.started()) == (["app-crashed", "app-crashed", "succeeded"], list("abc"))
    assert (rig.executor.reaped, len(rig.notices)) == ([unconfined.session_id], 1)


async def test_quitting_interrupts_a_live_run_and_lets_the_machine_sleep(rig):
    rig.executor.outcome = None
    await rig.run_now(rig.add(attempts=3))
    await rig.quit()
    assert (rig.states(), rig.power.awake, rig.notices) == (["app-quit"], False, [])


async def test_quitting_before_the_prompt_was_sent_leaves_the_run_for_the_next_start(rig):
    rig.executor.host_is_up = False
    await rig.run_now(rig.add())
    await rig.quit()
    assert [run.message for run in rig.history()] == ["Waiting for a free slot."]
    rig.executor.host_is_up = True
    rig.open()
    await rig.tick()
    assert rig.states() == ["succeeded"]
