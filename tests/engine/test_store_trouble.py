"""A store that is locked, full or partly unreadable."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from dsh_automations_gui.domain.execution import Outcome
from dsh_automations_gui.domain.run import RunFilter

LONG_ANSWER = "word " * 12_000


@contextmanager
def locked(rig):
    with closing(sqlite3.connect(rig.store.folder.database)) as other, rig.store.database.waiting_for_locks(0):
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(rig):
    rig.sql("CREATE TABLE IF NOT EXISTS ballast (bytes)")
    rig.sql("PRAGMA max_page_count = 1")  # SQLite raises it to the present size.
    with pytest.raises(Exception, match="full"):
        while True:
            rig.sql("INSERT INTO ballast VALUES (zeroblob(3000))")
    yield
    rig.sql("PRAGMA max_page_count = 1000000")


troubles = pytest.mark.parametrize(("trouble", "words"), [(locked, "is locked"), (full, "disk is full")])


@troubles
async def test_no_occurrence_is_lost_and_none_starts_unrecorded(rig, trouble, words):
    for _ in range(25):
        rig.add(schedule=rig.every(hours=1))
    with trouble(rig):
        await rig.advance(3, hours=1)
        assert (rig.started(), rig.history()) == ([], [])
        assert [words in notice.title for notice in rig.notices] == [True]
    await rig.advance(seconds=1)
    assert rig.scheduler.trouble is None
    assert len(rig.started()) == rig.states().count("succeeded") == 25
    missed = [run.message for run in rig.history() if run.problem]
    assert missed == ["Missed: the store could not be written (2 occurrences)."] * 25


@troubles
async def test_an_outcome_is_kept_until_the_store_takes_it(rig, trouble, words):
    rig.executor.outcome = None
    await rig.run_now(rig.add())
    with trouble(rig):
        ended_at = rig.clock.now()
        await rig.end(Outcome(summary=LONG_ANSWER))
        await rig.advance(hours=2)
        assert rig.states() == ["running"]
        assert words in rig.scheduler.trouble
    await rig.advance(seconds=1)
    assert [(run.status, run.summary, run.finished_at) for run in rig.history()] == [
        ("succeeded", LONG_ANSWER, ended_at)
    ]


async def test_a_queued_run_does_not_start_until_that_can_be_recorded(rig):
    rig.runs.run_now(rig.add().id)
    with locked(rig):
        await rig.advance(minutes=1)
        assert rig.started() == []
    await rig.tick()
    assert rig.states() == ["succeeded"]


async def test_a_timeout_stops_the_agent_while_the_store_is_locked(rig):
    rig.executor.outcome = None
    await rig.run_now(rig.add(schedule=rig.every(minutes=1), timeout_s=120))
    with locked(rig):
        await rig.advance(2, minutes=1)
        assert rig.executor.working == {}
    await rig.tick()
    assert rig.states()[0] == "timeout"


async def test_a_brief_lock_gives_no_notice(rig):
    rig.add(schedule=rig.once_in(minutes=1))
    with locked(rig):
        await rig.advance(minutes=1)
    await rig.advance(seconds=0.1)
    assert (rig.states(), rig.notices) == (["succeeded"], [])


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE revision SET definition = '{' WHERE automation_id = ?",
        "DELETE FROM revision WHERE automation_id = ?",
        "UPDATE automation SET created_at = 'yesterday' WHERE id = ?",
        "UPDATE automation SET due_at = '2027-01-04T12:30:00' WHERE id = ?",
        "UPDATE automation SET due_at = '2027-01-04T12:3x' WHERE id = ?",
        "UPDATE automation SET due_at = '2027-01-04T12:3' || CAST(x'ff' AS TEXT) WHERE id = ?",
    ],
)
async def test_an_unreadable_automation_is_paused_with_a_notice_and_the_others_run(rig, damage):
    broken = rig.add("broken", rig.every(minutes=30))
    rig.add("sound", rig.every(hours=1))
    rig.sql(damage, broken.id)
    await rig.tick()
    await rig.advance(2, hours=1)
    assert rig.started() == ["sound"] * 2
    assert [rig.automations.standstill(job) for job in rig.automations.all() if not job.next_run_at] == ["Unreadable"]
    assert [notice.title for notice in rig.notices] == ["broken: The stored record cannot be read"]
    rig.automations.remove(broken.id)
    assert len(rig.automations.all()) == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE run SET usage = '{' WHERE id = ?",
        "UPDATE run SET scheduled_for = '2027-01-04T12:00:00' WHERE id = ?",
        "UPDATE run SET revision = 9 WHERE id = ?",
    ],
)
async def test_an_unreadable_queued_run_fails_without_starting_and_the_others_run(rig, damage):
    rig.sql(damage, rig.runs.run_now(rig.add("broken").id).id)
    await rig.run_now(rig.add("sound"))
    assert (rig.states(), rig.started()) == (["unreadable", "succeeded"], ["sound"])
    assert rig.runs.count(RunFilter(needing_user=True)) == 1
