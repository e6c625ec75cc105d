"""Limits on time, retries, pausing after failures, notices and the account hold."""

from datetime import timedelta

import pytest

from dsh_automations_gui.domain.automation import PauseReason
from dsh_automations_gui.domain.problem import Code
from tests.support.rig import SUCCESS, failure

ERROR = failure(Code.AGENT_ERROR, tool_called=True)


async def minutes_between_attempts(rig):
    delays = []
    while (run := rig.history()[0]).is_live:
        assert rig.notices == []
        delay = run.wait_until - rig.clock.now()
        delays.append(delay / timedelta(minutes=1))
        await rig.advance(seconds=delay.total_seconds() - 1)
        assert len(rig.started()) == run.attempt
        await rig.advance(seconds=1)
    return delays


async def test_a_timeout_counts_neither_sleep_nor_clock_jumps(rig):
    rig.executor.outcome = None
    await rig.run_now(rig.add(timeout_s=600))
    await rig.advance(seconds=599)
    await rig.sleep(hours=8)
    await rig.jump(days=1)
    await rig.jump(days=-2)
    assert rig.states() == ["running"]
    await rig.advance(seconds=1)
    (run,) = rig.history()
    assert (run.status, run.problem.code, run.duration_s) == ("timed-out", "timeout", 600)


async def test_a_deadline_stops_a_run_by_the_wall_clock_of_its_zone_and_for_good(rig):
    rig.executor.outcome = None
    await rig.run_now(rig.add(timezone="America/New_York", deadline="30 7 * * *", attempts=3))
    await rig.sleep(minutes=29)
    assert rig.states() == ["running"]
    await rig.sleep(minutes=1)
    assert rig.states() == ["deadline"]


async def test_no_retry_is_planned_past_the_deadline(rig):
    rig.executor.outcome = failure(Code.NETWORK)
    await rig.run_now(rig.add(deadline="10 12 * * *"))
    assert await minutes_between_attempts(rig) == [1, 5]
    assert rig.states() == ["network"]


async def test_a_retry_that_sleeps_through_the_deadline_does_not_start(rig):
    rig.executor.outcome = failure(Code.NETWORK)
    await rig.run_now(rig.add(deadline="10 12 * * *"))
    await rig.sleep(hours=1)
    assert (rig.states(), rig.started()) == (["deadline"], ["job"])


@pytest.mark.parametrize("code", [Code.NETWORK, Code.RATE_LIMITED, Code.PROVIDER_ERROR])
async def test_a_passing_cause_is_retried_four_times_with_no_notice_until_the_last(rig, code):
    rig.executor.outcome = failure(code)
    await rig.run_now(rig.add())
    assert await minutes_between_attempts(rig) == [1, 5, 15, 30]
    assert (rig.states(), len(rig.notices)) == ([code], 1)
    assert len({assignment.session_id for assignment in rig.executor.started}) == 5


async def test_a_retry_that_succeeds_leaves_no_problem_and_no_notice(rig):
    rig.executor.outcome = failure(Code.NETWORK)
    await rig.run_now(rig.add())
    rig.executor.outcome = SUCCESS
    await rig.advance(minutes=1)
    assert (rig.states(), rig.notices) == (["succeeded"], [])


@pytest.mark.parametrize("outcome", [failure(Code.NETWORK, tool_called=True), failure(Code.UNKNOWN_MODEL)])
async def test_a_failure_after_a_tool_call_or_with_a_lasting_cause_is_not_retried(rig, outcome):
    rig.executor.outcome = outcome
    await rig.run_now(rig.add())
    assert rig.states() == [outcome.problem.code]


async def test_attempts_back_off_until_they_are_spent(rig):
    rig.executor.outcome = ERROR
    await rig.run_now(rig.add(attempts=6))
    assert await minutes_between_attempts(rig) == [1, 5, 15, 30, 30]
    assert (rig.states(), len(rig.notices)) == (["agent-error"], 1)


async def test_a_blocked_run_gets_no_more_attempts(rig):
    rig.executor.outcome = failure(Code.WRITE_REFUSED, tool_called=True)
    run = await rig.run_now(rig.add(attempts=3))
    assert (run.status, run.needs_user) == ("blocked", True)


async def test_a_bug_in_the_executor_fails_the_run_and_the_next_one_works(rig):
    job = rig.add()
    rig.executor.outcome = "not an outcome"
    await rig.run_now(job)
    rig.executor.outcome = SUCCESS
    await rig.run_now(job)
    assert rig.states() == ["internal", "succeeded"]


async def test_five_failures_in_a_row_pause_the_automation_and_say_why(rig):
    job = rig.add(schedule=rig.every(hours=1))
    for outcome in [ERROR] * 4 + [SUCCESS] + [ERROR] * 4:
        rig.executor.outcome = outcome
        await rig.advance(hours=1)
    assert rig.automations.get(job.id).paused is None
    await rig.advance(3, hours=1)
    paused = rig.automations.get(job.id)
    assert (paused.paused, rig.automations.standstill(paused), len(rig.started())) == (
        PauseReason.FAILURES,
        "Paused: 5 failures",
        10,
    )
    assert rig.notices[-1].title == "job is paused after 5 failures in a row"
    rig.automations.resume(job.id)
    await rig.advance(hours=1)
    assert rig.automations.get(job.id).paused is None


@pytest.mark.parametrize(
    ("outcome", "titles"),
    [
        (failure(Code.WRITE_REFUSED), ["job: The agent was refused a write"]),
        (ERROR, ["job: DSH reported an error", "job is paused after 5 failures in a row"]),
    ],
)
async def test_ten_identical_problems_are_told_once_and_so_is_the_recovery(rig, outcome, titles):
    job = rig.add()
    for rig.executor.outcome in [outcome] * 10 + [SUCCESS] * 2:
        await rig.run_now(job)
    assert [notice.title for notice in rig.notices] == [*titles, "job works again"]


async def test_a_different_failure_is_told_too_and_a_success_clears_both(rig):
    job = rig.add()
    for rig.executor.outcome in (ERROR, failure(Code.EMPTY_ANSWER)):
        await rig.run_now(job)
    assert [notice.run_id for notice in rig.notices] == [run.id for run in rig.history() if run.needs_user]
    assert len(rig.notices) == 2
    rig.executor.outcome = SUCCESS
    await rig.run_now(job)
    assert rig.runs.needing_user(9) == []


@pytest.fixture
async def held(rig):
    """The first of three runs has found that there is no balance."""
    rig.service.preferences.change(concurrency=1)
    rig.executor.outcome = failure(Code.NO_BALANCE)
    for _ in range(3):
        rig.add(schedule=rig.once_in(minutes=1))
    await rig.advance(minutes=1)
    assert rig.states() == ["no-balance", "waits:account", "waits:account"]
    return rig


async def test_an_account_hold_tries_one_run_an_hour_gives_one_notice_and_pauses_nothing(held):
    await held.advance(20, minutes=30)
    assert len(held.started()) == 1 + 10
    assert held.states() == ["no-balance", "waits:account", "waits:account"]
    assert [notice.title for notice in held.notices] == ["The account has no balance, so scheduled runs wait"]
    assert [(job.paused, job.failures_in_a_row) for job in held.automations.all()] == [(None, 0)] * 3
    assert held.service.scheduling.overview().account_hold is Code.NO_BALANCE


async def test_an_hourly_try_that_works_ends_the_hold(held):
    held.executor.outcome = SUCCESS
    await held.advance(minutes=59)
    assert len(held.started()) == 1
    await held.advance(minutes=1)
    assert held.states() == ["no-balance", "succeeded", "succeeded"]


async def test_a_manual_run_ends_the_hold_only_if_it_works(held):
    by_hand = held.add()
    await held.run_now(by_hand)
    assert held.states() == ["no-balance", "waits:account", "waits:account", "no-balance"]
    held.executor.outcome = SUCCESS
    await held.run_now(by_hand)
    assert held.states() == ["no-balance", "succeeded", "succeeded", "no-balance", "succeeded"]
    assert len(held.notices) == 1


async def test_a_new_key_ends_the_hold(held, monkeypatch):
    monkeypatch.setattr("dsh_automations_gui.desktop.os_keyring.store_secret", lambda *_: True)
    held.executor.outcome = SUCCESS
    await held.service.account.save_key("sk-new")
    await held.tick()
    assert held.states() == ["no-balance", "succeeded", "succeeded"]


async def test_a_restart_tries_the_account_at_once_because_its_environment_may_hold_a_new_key(held):
    await held.quit()
    held.executor.outcome = SUCCESS
    held.open()
    await held.tick()
    assert held.states() == ["no-balance", "succeeded", "succeeded"]


async def test_setting_the_clock_back_does_not_prolong_a_hold_or_a_retry(held):
    held.executor.outcome = failure(Code.NETWORK)
    await held.run_now(held.add())
    held.executor.outcome = SUCCESS
    await held.jump(days=-30)
    assert held.states() == ["no-balance"] + ["succeeded"] * 3
