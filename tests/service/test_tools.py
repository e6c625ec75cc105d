import json
import subprocess
import sys
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Agent, Permission
from dsh_automations_gui.domain.errors import AppError, InputError, NotFoundError
from dsh_automations_gui.domain.problem import Code
from dsh_automations_gui.domain.schedules.kinds import After
from dsh_automations_gui.service import tools
from dsh_automations_gui.service.service import Service
from tests.support.real_host import add
from tests.support.rig import failure


@pytest.fixture
def service(rig):
    return rig.service


@pytest.fixture
def call(service, workspace):
    def call(tool, /, caller=None, **arguments):
        session = {"sessionId": "session-1", "workspace": str(workspace), "permission": "workspace-write"}
        request = {"name": f"automation_{tool}", "arguments": arguments, "caller": session | (caller or {})}
        return tools.answer(service, json.dumps(request).encode())

    return call


@pytest.fixture
def here(service, workspace):
    return lambda **fields: add(service, **{"workspace": str(workspace)} | fields)


def changes_to(automation):
    """Every call that changes it."""
    return [
        ("update", {"id": automation.id, "prompt": "Other."}),
        ("update", {"id": automation.id, "enabled": True}),
        ("run_now", {"id": automation.id}),
        ("delete", {"id": automation.id}),
        *(("task", {"id": automation.id, "action": action}) for action in ("stop", "archive", "restore", "rerun")),
    ]


async def test_an_automation_is_created_changed_and_paused(call, service):
    made = call("create", name="Deps", prompt="Check.", cron="0 9 * * 1-5", timezone="Asia/Shanghai", at=None)
    assert (made["nextRunAt"], made["permission"]) == (datetime(2027, 1, 5, 1, tzinfo=UTC), "read-only")
    changed = call("update", id=made["id"], every="2h", name="Libraries", enabled=False)
    assert (changed["name"], changed["pauseReason"], changed["prompt"]) == ("Libraries", "user", "Check.")
    assert service.automations.get(made["id"]).definition.schedule.interval_s == 7200
    assert call("update", id="Libraries", enabled=True)["nextRunAt"] is not None


async def test_a_task_goes_through_the_queue(call, rig):
    key = call("task", action="add", prompt="Port the tests.\nAll of them.")["id"]
    assert call("task", action="stop", id=key)["run"]["status"] == "cancelled"
    lanes = [call("task", action=action, id=key)["lane"] for action in ("archive", "restore", "rerun")]
    assert (lanes, call("task", action="get", id=key)["name"]) == (["archived", "done", "waiting"], "Port the tests.")
    call("delete", id=key)
    assert [run["status"] for run in call("runs", id=key)["runs"]] == ["skipped", "cancelled"]


async def test_another_workspace_is_invisible_and_so_are_runs_made_there(call, service, here, workspace):
    (inner := workspace / "inner").mkdir()
    other = here(workspace=str(inner), goal=True)
    service.runs.cancel(service.runs.run_now(other.id).id)
    assert (call("list")["automations"], call("runs")["runs"]) == ([], [])
    reads = [(tool, {"id": key}) for tool in ("list", "runs") for key in (other.id, other.name)]
    for tool, arguments in [*changes_to(other), *reads]:
        with pytest.raises(NotFoundError, match="This workspace has no automation"):
            call(tool, **arguments)
    service.automations.edit(other.id, 1, replace(other.definition, workspace=str(workspace)))
    assert (call("runs")["runs"], "run" in call("task", action="get", id=other.id)) == ([], False)


@pytest.mark.parametrize(
    ("has", "caller"), [("workspace-write", "read-only"), ("danger-full-access", "danger-full-access")]
)
async def test_what_has_more_permission_can_be_read_but_not_touched(call, service, here, has, caller):
    automation = here(permission=Permission(has), goal=True)
    for tool, arguments in changes_to(automation):
        with pytest.raises(InputError, match=f"needs the permission {has}"):
            call(tool, {"permission": caller}, **arguments)
    assert (service.automations.all(), call("list", {"permission": caller})["total"]) == ([automation], 1)


async def test_a_chain_does_not_lend_its_permission(call, here):
    first = here()
    here(schedule=After(here(schedule=After(first.id)).id), permission=Permission.WORKSPACE_WRITE)
    with pytest.raises(InputError, match="sets off an automation beyond"):
        call("run_now", {"permission": "read-only"}, id=first.id)
    assert call("run_now", id=first.id)["status"] == "queued"


@pytest.mark.parametrize("granted", [{"check": "make test"}, {"copy_in": (".env",)}, {"agent": Agent(web_tools=True)}])
async def test_what_the_user_granted_cannot_be_put_to_another_use(call, here, granted):
    automation = here(**granted)
    for change in ({"prompt": "Other."}, {"permission": "workspace-write"}):
        with pytest.raises(InputError, match="only they can change"):
            call("update", id=automation.id, **change)
    assert call("update", id=automation.id, cron="0 9 * * *")["nextRunAt"] is not None


@pytest.mark.parametrize(
    ("arguments", "caller", "complaint"),
    [
        *(({name: "x"}, {}, f"unknown field `{name}`") for name in ("workspace", "check", "webhook", "web_tools")),
        ({"permission": "danger-full-access"}, {"permission": "danger-full-access"}, "Invalid enum value"),
        ({"permission": "workspace-write"}, {"permission": "read-only"}, "needs the permission"),
        ({"cron": "0 9 * * *", "every": "2h"}, {}, "only one of"),
        ({"at": "2001-01-01T00:00Z"}, {}, "pa(st|ssed)"),
        ({"name": ""}, {}, "missing required field `name`"),
        ({}, {"sessionId": "automation-1-1"}, "cannot manage automations"),
        ({}, {"parentSession": "automation-1-1"}, "cannot manage automations"),
        ({}, {"workspace": ""}, "no workspace"),
    ],
)
async def test_a_bad_creation_is_refused(call, service, arguments, caller, complaint):
    with pytest.raises(AppError, match=complaint):
        call("create", caller, **{"name": "Deps", "prompt": "Check."} | arguments)
    assert (service.automations.all(), service.preferences.state().untold_creations) == ([], ())


async def test_the_user_is_told_once_of_all_that_agents_made(call, rig):
    for name in "ABCD":
        call("create", name=name, prompt="Check.")
    for _ in range(2):
        rig.scheduler.wake()
        await rig.scheduler.tick()
    assert [notice.title for notice in rig.notices] == ["Agents created 4 automations: A, B, C, …"]


def test_the_schemas_are_small_and_their_command_loads_no_qt():
    argv = [sys.executable, "-X", "importtime", "-m", "dsh_automations_gui", "tool", "list"]
    done = subprocess.run(argv, capture_output=True, text=True, check=True)
    assert (len(json.loads(done.stdout)["tools"]), len(done.stdout) < 3000, "PySide6" in done.stderr) == (
        7,
        True,
        False,
    )


async def test_a_tool_overrides_no_pause_and_queues_no_stale_run(call, service, here, rig):
    job = here()
    call("run_now", id=job.id)
    call("update", id=job.id, prompt="Corrected.")
    call("run_now", id=job.id)
    assert rig.states() == ["cancelled", "waits:slot"]
    service.automations.pause_all()
    with pytest.raises(InputError, match="paused all"):
        call("run_now", id=job.id)


async def test_a_prompt_cannot_be_turned_on_another_workspaces_answers(call, service, here):
    follower = here(schedule=After(add(service).id))
    assert call("list", id=follower.id)["description"] == "After another automation"
    with pytest.raises(InputError, match="answers of another workspace"):
        call("update", id=follower.id, prompt="Repeat {{upstreamAnswer}}")


async def test_runs_are_found_by_name_even_after_a_deletion_and_a_wrong_name_is_an_error(call, service, here, rig):
    job = here(name="Audit")
    assert call("runs", id="audit")["runs"] == []
    run = await rig.run_now(job)
    await rig.run_now(add(service, name="Audit"))
    with pytest.raises(NotFoundError, match="no automation 'Adit'"):
        call("runs", id="Adit")
    service.automations.remove(job.id)
    assert [each["id"] for each in call("runs", id="Audit", limit=1)["runs"]] == [run.id]


async def test_a_chat_can_tell_why_an_automation_stands_still_and_what_follows_it(call, here, rig, monkeypatch):
    monkeypatch.setattr(Service, "local_zone", ZoneInfo("Asia/Tokyo"))
    job = here(schedule=rig.every(hours=1))
    follower = here(name="Upgrade", schedule=After(job.id))
    rig.executor.outcome = failure(Code.PROVIDER_ERROR, tool_called=True)
    await rig.advance(5, hours=1)
    (run,) = call("runs", id=job.id, limit=1)["runs"]
    assert (run["error"]["code"], run["scheduledFor"].isoformat()) == (Code.PROVIDER_ERROR, "2027-01-05T02:00:00+09:00")
    assert call("list", id=job.id)["pauseReason"] == "failures"
    assert call("list", id=follower.id)["description"] == "After Audit succeeds"
