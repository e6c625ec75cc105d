"""From the service through the scheduler to the real DSH host."""

import asyncio
from datetime import timedelta

from dsh_automations_gui.domain.automation import Agent, Permission
from dsh_automations_gui.domain.money import Usage
from dsh_automations_gui.domain.problem import Code, Status
from dsh_automations_gui.domain.run import RunFilter, Wait
from dsh_automations_gui.domain.schedules.kinds import Once
from dsh_automations_gui.dsh import keeper, link
from tests.support.real_host import (
    BROKEN_SANDBOX,
    QUICK_RETRIES,
    Browser,
    Sleepers,
    add,
    carry_out,
    ended,
    host_process,
    is_gone,
    patch_dsh,
    start,
    stored_sessions,
)
from tests.support.surroundings import bash, scheduling, until


async def assert_next_run_works(service):
    run = await carry_out(service, bash("true"))
    assert run.status is Status.SUCCEEDED, run.message


async def test_dsh_stores_the_session_with_its_title_source_preset_and_permission(service, model, workspace):
    run = await carry_out(
        service,
        title="{{name}} by night",
        workspace=str(workspace),
        permission=Permission.WORKSPACE_WRITE,
        agent=Agent(preset="standard"),
    )
    assert [request.session_id for request in model.requests] == [f"automation-{run.id}-1"]

    browser = await Browser(await service.viewer.open(run)).sign_in()
    projections = await browser.call("session/projections", request={"sessionId": run.session_id})
    address = {"kind": "session", "sessionId": run.session_id}
    page = await browser.call("session/page", request={"address": address, "throughSeq": projections["asOfSeq"]})
    (listed,) = (await browser.call("session/list", _request={}))["items"]
    await service.viewer.stop()

    def data_of(kind):
        return [record["event"]["data"] for record in page["records"] if record["event"]["type"] == kind]

    assert listed["cwd"] == str(workspace)
    assert projections["values"]["title"] == "Audit by night"
    assert projections["values"]["agentPreset"] == "standard"
    assert data_of("sandbox/mode")[-1]["mode"] == "workspace-write"
    assert data_of("approval/policy")[-1]["policy"] == "never"
    (source,) = [data["source"] for data in data_of("user/message") if data["source"]["kind"] == "automation"]
    assert (source["automationId"], source["runId"]) == (run.automation_id, run.id)
    assert source["scheduledFor"].startswith(f"{run.scheduled_for:%Y-%m-%dT%H:%M:%S}")


async def test_the_tokens_of_a_compaction_are_counted(service, store, model):
    small = {"id": "deepseek-flash", "contextWindow": 85_000, "maxTokens": 1000}
    patch_dsh(service.host.home, {"id": "llm-deepseek", "config": {"models": [small]}})
    run = await carry_out(service, bash(": " + "word " * 12_000))
    assert run.status is Status.SUCCEEDED
    assert "The conversation was summarised" in store.folder.transcript(run.id).read_text()
    assert len(model.requests) == 3
    assert run.usage == Usage(360, 6000, 90)


async def test_an_agent_sees_only_the_allowed_environment(service, monkeypatch):
    for name in ("SSH_AUTH_SOCK", "DATABASE_URL", "GH_PAT", "GOPATH"):
        monkeypatch.setenv(name, "/nowhere")

    async def names_seen():
        run = await carry_out(service, bash("compgen -e"))
        steps, _ = service.runs.transcript(run.id, 0)
        return set(steps[2].text.split())

    names = await names_seen()
    assert {"PATH", "HOME", "GOPATH"} <= names
    assert not names & {"SSH_AUTH_SOCK", "DATABASE_URL", "GH_PAT", "DBUS_SESSION_BUS_ADDRESS", "DEEPSEEK_API_KEY"}
    service.preferences.change(host_environment=("DATABASE_URL",))
    assert await names_seen() - names == {"DATABASE_URL"}


async def test_the_host_starts_before_a_due_run_and_stops_after_it(service, monkeypatch):
    monkeypatch.setattr(keeper, "LINGER_S", 0.05)
    add(service, schedule=Once(service.clock.now() + timedelta(days=1)))
    async with scheduling(service):
        await asyncio.sleep(0)
        assert not service.host.is_up
        add(service, schedule=Once(service.clock.now() + timedelta(seconds=3)))
        await until(lambda: service.host.is_up)
        assert service.runs.count(RunFilter()) == 0
        host = await host_process(service)
        (run,) = await until(lambda: service.runs.newest(RunFilter(statuses=(Status.SUCCEEDED,)), 1))
        await until(lambda: is_gone(host))
        assert not service.host.is_up
    await service.host.close()
    assert stored_sessions(service.host.home) == {run.session_id}
    assert list((service.host.home / "sessions").iterdir()) == []  # Or each run would slow the next.


async def test_a_rate_limit_queues_a_retry_that_works(service, model):
    patch_dsh(service.host.home, QUICK_RETRIES)
    model.refuse_with = 429
    async with scheduling(service):
        run = start(service)
        await until(lambda: service.runs.get(run.id).wait is Wait.RETRY)
        assert "rate limit" in service.runs.get(run.id).message
        model.refuse_with = None
        service.runs.start_now(run.id)
        run = await ended(service, run)
    assert (run.status, run.attempt) == (Status.SUCCEEDED, 2)


async def test_a_model_that_hangs_is_stopped_at_the_timeout(service):
    run = await carry_out(service, "@hang", timeout_s=1)
    assert run.status is Status.TIMED_OUT
    assert "Raise the timeout" in run.message
    await assert_next_run_works(service)


async def test_a_workspace_that_is_gone_or_retargeted_starts_no_agent(service, model, scratch, workspace):
    link = scratch / "link"
    link.symlink_to(workspace)
    automation = add(service, workspace=str(link))

    async def run_again():
        return await ended(service, service.runs.run_now(automation.id))

    link.unlink()
    link.symlink_to(scratch / "home")
    assert (await run_again()).problem.code is Code.WORKSPACE_MOVED
    link.unlink()
    link.symlink_to(workspace)
    workspace.rmdir()
    gone = await run_again()
    assert gone.problem.code is Code.WORKSPACE_MISSING
    assert "Restore the folder" in gone.message
    assert not model.requests
    assert not workspace.exists()
    workspace.mkdir()
    assert (await run_again()).status is Status.SUCCEEDED


async def test_without_a_sandbox_nothing_is_spent(service, model):
    patch_dsh(service.host.home, BROKEN_SANDBOX)
    run = await carry_out(service)
    assert run.problem.code is Code.NO_SANDBOX
    assert "broken runner" in run.message
    assert "install bubblewrap" in run.message
    assert not model.requests
    patch_dsh(service.host.home)
    await assert_next_run_works(service)


async def test_a_host_that_will_not_start_says_why(service):
    patch_dsh(service.host.home)
    (service.host.home / "cordis.patch.yml").write_text("- {not: [yaml")
    run = await carry_out(service)
    assert run.problem.code is Code.HOST_NOT_STARTED
    assert "cordis.patch.yml" in run.message
    patch_dsh(service.host.home)
    await assert_next_run_works(service)


async def test_no_run_starts_if_the_bridge_did_not_load(service, model):
    patch_dsh(service.host.home, {"id": "session-title", "disabled": True})
    run = await carry_out(service)
    assert run.problem.code is Code.BRIDGE_NOT_LOADED
    assert "waiting for service: sessionTitle" in run.message
    assert "doctor" in run.message
    assert not model.requests
    patch_dsh(service.host.home)
    await assert_next_run_works(service)


async def test_a_killed_host_fails_its_runs_and_leaves_no_process(service):
    service.preferences.change(concurrency=4)
    cases = [*((permission, Agent()) for permission in Permission), (Permission.FULL_ACCESS, Agent(preset="minimal"))]
    with Sleepers() as a, Sleepers() as b, Sleepers() as c, Sleepers() as d:
        async with scheduling(service):
            runs = []
            for sleepers, (permission, agent) in zip((a, b, c, d), cases, strict=True):
                runs.append(start(service, bash(f"{sleepers.command}; sleep 60"), permission=permission, agent=agent))
                await sleepers.started()
            (await host_process(service)).kill()
            for run, sleepers in zip(runs, (a, b, c, d), strict=True):
                run = await ended(service, run)
                assert run.problem.code is Code.HOST_DIED
                assert "Check the workspace" in run.message
                await sleepers.gone()
    await assert_next_run_works(service)


async def test_a_frozen_host_is_replaced(service, model, monkeypatch):
    async with scheduling(service):
        run = start(service, "@hang")
        await until(lambda: model.requests)
        host = await host_process(service)
        host.suspend()
        with monkeypatch.context() as patch:
            patch.setattr(link, "CALL_TIMEOUT_S", 0.2)
            service.runs.cancel(run.id)
            assert (await ended(service, run)).status is Status.CANCELLED
        assert is_gone(host)
        await assert_next_run_works(service)


async def test_a_refusal_is_recognised_whatever_the_users_language(service, monkeypatch, workspace):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    run = await carry_out(service, bash("locale; echo x > note"), workspace=str(workspace))
    assert run.problem.code is Code.WRITE_REFUSED
    assert 'LC_CTYPE="C.UTF-8"\n' in (output := service.runs.transcript(run.id, 0)[0][2].text)
    assert "LC_MESSAGES=C\n" in output


async def test_a_logout_that_reaches_the_host_first_is_an_interruption(service, model):
    async with scheduling(service):
        run = start(service, bash("true"), "@hang", attempts=2)
        await until(lambda: len(model.requests) == 2)
        host = await host_process(service)
        host.kill()
        await until(lambda: is_gone(host))
    assert service.runs.get(run.id).problem.code is Code.APP_QUIT
