"""The real loop and the scheduler's role. Two connections stand for two processes."""

import asyncio
import sqlite3
import threading
from contextlib import AsyncExitStack, closing

import pytest

from dsh_automations_gui.domain.problem import Code
from dsh_automations_gui.store.data_folder import DataFolder
from dsh_automations_gui.store.store import Store
from tests.support.rig import Rig, failure
from tests.support.surroundings import scheduling, until


@pytest.fixture
async def second(rig):
    store = Store(rig.store.folder)
    with closing(store.database):
        yield Rig(store, rig.clock, rig.power)


async def test_a_second_copy_stands_by_and_takes_over_without_repeating_a_run(rig, second):
    job = rig.add(schedule=rig.every(hours=1))
    async with AsyncExitStack() as stack:
        async with scheduling(rig.service):
            standing_by = asyncio.create_task(second.service.scheduling.run())
            stack.push_async_callback(asyncio.wait, [standing_by])
            stack.callback(standing_by.cancel)
            rig.clock.advance(hours=1)
            await until(lambda: second.states() == ["succeeded"])
            assert not second.service.scheduling.is_here
        second.runs.run_now(job.id)
        await until(lambda: second.states() == ["succeeded"] * 2)
    assert (len(rig.started()), len(second.started())) == (1, 1)


async def test_another_process_can_start_and_cancel_a_run(rig, second):
    rig.executor.outcome = None
    async with scheduling(rig.service):
        run = second.runs.run_now(second.add().id)
        await until(rig.started)
        assert second.service.presence.is_up()
        second.runs.cancel(run.id)
        ended = await second.service.scheduling.wait_for(run.id, lambda _: None)
    assert (ended.status, second.started()) == ("cancelled", [])


async def test_waiting_with_no_scheduler_carries_out_that_run_alone(rig):
    rig.add("due", rig.every(hours=1))
    rig.clock.advance(hours=1)
    rig.runs.run_now(rig.add("queued").id)
    await rig.service.scheduling.wait_for(rig.runs.run_now(rig.add("wanted").id).id, lambda _: None)
    assert (rig.started(), rig.states()) == (["wanted"], ["waits:slot", "succeeded"])


async def test_with_no_scheduler_up_a_run_left_running_is_shown_as_interrupted(rig):
    rig.executor.outcome = None
    await rig.run_now(rig.add())
    await rig.kill()
    assert not rig.service.presence.is_up()
    assert rig.states() == ["app-crashed"]


async def test_the_windows_edits_are_noticed_when_the_data_folders_path_is_too_long_for_a_socket(rig, scratch):
    store = Store(DataFolder(scratch / ("long" * 30)))
    with closing(store.database):
        deep = Rig(store, rig.clock, rig.power)
        async with scheduling(deep.service):
            await until(lambda: deep.changes)
            deep.runs.run_now(deep.add().id)
            await until(deep.started, timeout_s=10)


async def test_an_edit_in_the_schedulers_process_outwaits_another_writer(rig):
    async with scheduling(rig.service):
        with closing(sqlite3.connect(rig.store.folder.database, check_same_thread=False)) as other:
            other.execute("BEGIN IMMEDIATE")
            release = threading.Timer(0.2, other.commit)
            release.start()
            job = rig.add()
            release.join()
    assert rig.automations.all() == [job]


async def test_a_process_that_carries_out_one_run_is_no_scheduler(rig, second):
    rig.executor.outcome = None
    waiting = asyncio.create_task(rig.service.scheduling.wait_for(rig.runs.run_now(rig.add().id).id, lambda _: None))
    await until(rig.started)
    assert not second.service.presence.is_up()
    assert second.states() == ["running"]
    second.runs.cancel(rig.history()[0].id)
    await waiting


async def test_a_copy_that_stands_by_gets_new_notices_and_no_old_ones(rig, second):
    rig.executor.outcome = failure(Code.EMPTY_ANSWER)
    async with scheduling(rig.service):
        rig.runs.run_now(rig.add("old").id)
        await until(lambda: rig.notices)
        standing_by = asyncio.create_task(second.service.scheduling.run())
        await until(lambda: second.service.scheduling.stands_by)
        rig.runs.run_now(rig.add("new").id)
        await until(lambda: second.notices)
        standing_by.cancel()
        await asyncio.wait([standing_by])
    assert second.notices == rig.notices[1:]
