"""What occurrences make of the real DSH host, on a scripted clock."""

import asyncio
from contextlib import closing
from datetime import time

import pytest
from msgspec.structs import replace

from dsh_automations_gui.app import build_service
from dsh_automations_gui.domain.automation import Agent, Permission
from dsh_automations_gui.domain.problem import Code, Status
from dsh_automations_gui.domain.run import RunFilter, Wait, session_id_of
from dsh_automations_gui.domain.schedules.kinds import Cron, Daily
from dsh_automations_gui.dsh import head_start
from dsh_automations_gui.dsh.host_process import HostProcess
from dsh_automations_gui.dsh.sessions import throwaway
from dsh_automations_gui.store.store import Store
from tests.support.api_client import free_port, settled
from tests.support.real_host import Browser, add, ended, host_process, is_gone, start, stored_sessions
from tests.support.surroundings import bash, scheduling, until


@pytest.fixture
async def service(store, clock, power, loop_errors):
    built = build_service(store, clock, power)
    yield built
    await built.host.close()


async def run_due_in(service, **amount):
    """Once it has started, or waits for off-peak."""

    def due_now():
        return [run for run in service.runs.newest(RunFilter(), 1) if run.scheduled_for == service.clock.now()]

    service.clock.advance(**amount)
    service.editing.announce()
    await until(lambda: any(run.attempt or run.wait is Wait.OFF_PEAK for run in due_now()))
    return due_now()[0]


async def test_an_occurrence_gets_a_root_session_when_its_wait_ends_which_outlives_the_app(
    service, store, clock, power, model
):
    automation = add(service, schedule=Daily(time(2)), off_peak=True)
    clock.advance(hours=14)
    async with scheduling(service):
        run = await run_due_in(service, hours=0)
        assert (run.wait, service.host.is_up, list(model.requests)) == (Wait.OFF_PEAK, False, [])
        clock.advance(hours=2)
        service.editing.announce()
        run = await ended(service, run)
    await service.host.close()
    assert (run.status, stored_sessions(service.host.home)) == (Status.SUCCEEDED, {run.session_id})

    reopened = Store(store.folder)
    with closing(reopened.database):
        again = build_service(reopened, clock, power)
        assert (again.automations.get(automation.id).definition, again.runs.get(run.id)) == (automation.definition, run)
        try:
            browser = await Browser(await again.viewer.open(run)).sign_in()
            (listed,) = (await browser.call("session/list", _request={}))["items"]
            last = (await browser.call("session/projections", request={"sessionId": run.session_id}))["asOfSeq"]
            address = {"kind": "session", "sessionId": run.session_id}
            page = await browser.call("session/page", request={"address": address, "throughSeq": last})
        finally:
            await again.viewer.stop()
    assert (listed["sessionId"], listed.get("parentSessionId")) == (run.session_id, None)
    events = [record["event"] for record in page["records"]]
    kinds = [event["data"]["source"]["kind"] for event in events if event["type"] == "user/message"]
    assert (kinds.count("automation"), kinds.count("user")) == (1, 0)


async def test_the_next_occurrence_cannot_write_once_the_permission_is_taken_away(service, workspace):
    writes = {"workspace": str(workspace), "permission": Permission.WORKSPACE_WRITE}
    job = add(service, bash("echo ran >> log"), schedule=Cron("0 * * * *"), **writes)
    async with scheduling(service):
        first = await ended(service, await run_due_in(service, hours=1))
        service.automations.edit(job.id, job.revision, replace(job.definition, permission=Permission.READ_ONLY))
        second = await ended(service, await run_due_in(service, hours=1))
    assert (first.status, second.problem.code) == (Status.SUCCEEDED, Code.WRITE_REFUSED)
    assert (workspace / "log").read_text() == "ran\n"


async def test_a_session_made_ahead_serves_its_run_only_if_nothing_has_changed(
    service, scratch, workspace, model, monkeypatch
):
    async def session_ahead_in(**amount):
        known = stored_sessions(service.host.home)
        service.clock.advance(**amount)
        service.editing.announce()
        await until(lambda: service.host.is_ready)
        service.clock.advance(seconds=4.75)
        service.editing.announce()
        (session_id,) = await until(lambda: stored_sessions(service.host.home) - known)
        return session_id

    async def open_session(host, assignment, *arguments):
        opened.append(assignment.session_id)
        await really_open(host, assignment, *arguments)

    opened, really_open = [], HostProcess.open_session
    monkeypatch.setattr(HostProcess, "open_session", open_session)
    monkeypatch.setattr(head_start, "KEPT_S", 60)
    writes = {"workspace": str(workspace), "permission": Permission.WORKSPACE_WRITE}
    job = add(service, bash("echo ran >> log"), schedule=Cron("* * * * *"), **writes)
    async with scheduling(service):
        ahead = await session_ahead_in(seconds=55)
        assert not model.requests
        run = await ended(service, await run_due_in(service, seconds=0.25))
        assert (run.status, run.session_id, opened.count(ahead)) == (Status.SUCCEEDED, ahead, 1)

        ahead = await session_ahead_in(seconds=55)
        service.automations.edit(job.id, job.revision, replace(job.definition, permission=Permission.READ_ONLY))
        run = await ended(service, await run_due_in(service, seconds=0.25))
        assert (run.problem.code, run.session_id, opened.count(ahead)) == (Code.WRITE_REFUSED, ahead, 2)

        monkeypatch.setattr(head_start, "KEPT_S", 0.3)
        model.requests.clear()
        service.automations.remove(job.id)
        in_fresh_folder = add(service, schedule=Cron("* * * * *"))
        ahead = await session_ahead_in(seconds=55)
        service.automations.pause(in_fresh_folder.id)
    assert (ahead in stored_sessions(service.host.home), list(model.requests)) == (False, [])
    assert [list(month.iterdir()) for month in (scratch / "data" / "runs").iterdir()] == [[]]
    assert (workspace / "log").read_text() == "ran\n"


async def test_a_session_that_a_crash_left_unused_is_no_obstacle_to_its_run(service):
    run = start(service)
    async with service.host.borrow() as starting:
        host, assignment = await starting, throwaway("Ahead", "", str(service.host.home), Agent())
        await host.open_session(replace(assignment, session_id=session_id_of(run.id, 1)), host.catalog.models[0])
        await host.call("release", sessionId=session_id_of(run.id, 1))
        assert (await ended(service, run)).status is Status.SUCCEEDED


async def test_a_scheduler_that_stops_in_mid_run_leaves_no_task_listener_port_or_process(service, model):
    def held():
        events = service.events
        return asyncio.all_tasks(), [*events.change_listeners, *events.notice_listeners, *events.edit_listeners]

    service.preferences.change(api=True, api_port=free_port())
    assert not service.scheduling.is_here
    before = held()
    async with scheduling(service):
        assert (await settled(service)).listening
        run = start(service, "@hang")
        await until(lambda: model.requests)
        host = await host_process(service)
    await service.host.close()
    assert (held(), is_gone(host), service.presence.is_up()) == (before, True, False)
    assert service.runs.get(run.id).problem.code is Code.APP_QUIT
    with pytest.raises(ConnectionRefusedError):
        await asyncio.open_connection("127.0.0.1", service.preferences.get().api_port)
