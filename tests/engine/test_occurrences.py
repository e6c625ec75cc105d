"""Which occurrences start an agent, and when."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from dsh_automations_gui.domain.problem import Code
from dsh_automations_gui.domain.schedules.kinds import Cron, Once
from tests.support.rig import SUCCESS, failure

FAILURE = failure(Code.PROVIDER_ERROR, tool_called=True)


def tuesday_in_beijing(text):
    return datetime.fromisoformat(f"2027-01-05T{text}").replace(tzinfo=ZoneInfo("Asia/Shanghai")).astimezone(UTC)


@pytest.mark.parametrize(
    ("due", "start"),
    [
        ("08:00", "08:00"),
        ("09:00", "12:00"),
        ("11:59:59", "12:00"),
        ("12:00", "12:00"),
        ("14:00", "18:00"),
        ("17:59:59", "18:00"),
        ("18:00", "18:00"),
    ],
)
async def test_only_an_off_peak_run_waits_at_the_edges_of_both_peaks(rig, due, start):
    due_at, start_at = tuesday_in_beijing(due), tuesday_in_beijing(start)
    jobs = rig.add("urgent", Once(due_at)), rig.add("cheap", Once(due_at), off_peak=True)
    for instant in sorted({due_at, start_at - timedelta(seconds=1), start_at}):
        await rig.advance(seconds=(instant - rig.clock.now()).total_seconds())
    assert [run.started_at for job in jobs for run in rig.history(job)] == [due_at, start_at]


@pytest.mark.parametrize("outcome", [SUCCESS, FAILURE])
@pytest.mark.parametrize("ending", ["quit", "kill"])
async def test_a_one_off_that_has_ended_does_not_run_again_after_a_restart(rig, outcome, ending):
    rig.executor.outcome = outcome
    job = rig.add(schedule=rig.once_in(minutes=1))
    await rig.advance(minutes=1)
    (run,) = rig.history()
    await getattr(rig, ending)()
    rig.open()
    await rig.advance(3, minutes=5)
    assert (rig.history(), rig.started()) == ([run], ["job"])
    assert rig.automations.standstill(rig.automations.get(job.id)) == "Finished"


async def test_a_failed_occurrence_is_left_behind_and_the_next_one_runs(rig):
    rig.executor.outcome = FAILURE
    job = rig.add(schedule=Cron("30 0 * * * *"))
    await rig.advance(seconds=30)
    rig.executor.outcome = SUCCESS
    await rig.advance(6, minutes=10)
    runs = [(f"{run.started_at:%T}", run.status, run.attempt) for run in rig.history()]
    assert runs == [("12:00:30", "failed", 1), ("13:00:30", "succeeded", 1)]
    assert f"{rig.automations.get(job.id).next_run_at:%T}" == "14:00:30"


async def test_after_a_pause_the_first_run_is_the_next_occurrence(rig):
    job = rig.add(schedule=rig.every(hours=1))
    rig.automations.pause(job.id)
    await rig.advance(7, minutes=30)
    rig.automations.resume(job.id)
    await rig.advance(2, minutes=15)
    assert [f"{run.started_at:%R}" for run in rig.history() if run.attempt] == ["16:00"]
