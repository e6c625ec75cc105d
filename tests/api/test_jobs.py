from pathlib import Path

from dsh_automations_gui.domain.automation import Permission
from dsh_automations_gui.domain.catalog import Catalog, Model
from dsh_automations_gui.domain.problem import Code
from dsh_automations_gui.domain.schedules.kinds import Cron
from tests.support.api_client import JOBS, spec
from tests.support.repositories import commit, write
from tests.support.rig import SUCCESS, failure
from tests.support.surroundings import until

RUNS = "/api/automations/runs"
GROUPS = ("name", "enabled", "schedule", "task", "execution", "policies")


async def test_a_job_in_the_plugins_shape_is_read_only_and_in_utc_unless_it_says_otherwise(api, workspace):
    execution = {"cwd": str(workspace), "provider": "", "model": None, "timeoutMs": 1500}
    job = await api.ok("POST", JOBS, {"id": " Docs-Check", "spec": spec(execution=execution)}, 201)
    assert (job["id"], job["version"], job["nextRunAt"]) == ("docs-check", 1, "2027-01-05T09:00:00Z")
    assert (job["schedule"]["timezone"], job["task"]["kind"]) == ("UTC", "agent")
    assert (job["execution"]["permissionPreset"], job["execution"]["timeoutMs"]) == ("read-only", 2000)
    assert (await api.get("/api/automations"))["jobs"] == [job] == [await api.get(f"{JOBS}/docs-check")]
    assert await api.refusal("POST", JOBS, {"id": "docs-check", "spec": spec()}) == (409, "ALREADY_EXISTS")
    assert await api.refusal("POST", JOBS, {"id": "../a", "spec": spec()}) == (400, "INVALID_JOB_ID")


async def test_the_snapshot_follows_a_pause_and_a_deletion(rig, api):
    kept, removed = rig.add("A"), rig.add("B")
    assert [job["enabled"] for job in (await api.get("/api/automations"))["jobs"]] == [True, True]
    rig.automations.pause(kept.id)
    rig.automations.remove(removed.id)
    assert [job["enabled"] for job in (await api.get("/api/automations"))["jobs"]] == [False]


async def test_every_field_is_stored_and_a_job_can_be_sent_back_unchanged(rig, api, workspace):
    weekly = {"kind": "weekly", "weekdays": [0, 4], "at": "09:30:00"}
    groups = {
        "enabled": False,
        "schedule": {"cron": None, "when": weekly, "timezone": "Asia/Tokyo", "offPeak": True, "deadline": "0 6 * * *"},
        "task": {"kind": "agent", "prompt": "P", "title": "{{name}}", "goal": True, "maxRounds": 7, "maxNudges": 1},
        "execution": {"cwd": str(workspace), "provider": "p", "model": "m", "reasoningEffort": "high"}
        | {"agentPreset": "standard", "permissionPreset": "workspace-write", "timeoutMs": 5000, "webTools": True}
        | {"inPlace": True, "copyIn": [".env"], "setup": "a", "precheck": "b", "check": "c", "repairs": 2}
        | {"commandTimeoutS": 9, "maxCostUsd": 0.5},
        "policies": {"overlap": "queue", "misfire": "skip", "catchUpS": 600, "priority": 9, "attempts": 2}
        | {"newCommitsOnly": False},
    }
    job = await api.add(**groups)
    assert {group: job[group] for group in groups} == groups
    assert await api.ok("PUT", f"{JOBS}/{job['id']}", {"spec": {group: job[group] for group in GROUPS}}) == job
    assert rig.automations.get(job["id"]).definition.permission is Permission.WORKSPACE_WRITE


async def test_a_new_job_gets_the_users_default_model(rig, api):
    rig.service.preferences.change(default_model="acme/small")
    assert (await api.add())["execution"]["model"] == "small"


async def test_bad_specs_are_refused_and_store_nothing(rig, api, scratch):
    for groups in [
        {"name": " "},
        {"schedule": {"cron": "0 0 30 2 *"}},
        {"schedule": {"cron": "0 9 * * *", "timezone": "Mars/Base"}},
        {"schedule": {"cron": "0 9 * * *", "when": {"kind": "daily", "at": "09:00:00"}}},
        {"schedule": {"when": {"kind": "daily", "at": "09:00:00+02:00"}}},
        {"schedule": {"when": {"kind": "every", "intervalS": 1, "anchor": "2027-01-01T00:00:00Z"}}},
        {"schedule": {"when": {"kind": "rrule", "rule": "FREQ=DAILY", "anchor": "0001-01-01T00:00:00+05:00"}}},
        {"execution": {"cwd": "."}},
        {"execution": {"model": "alone"}},
        {"execution": {"cwd": str(scratch), "permissionPreset": "workspace-write"}},
        {"policies": {"webhook": "x"}},
    ]:
        assert await api.refusal("POST", JOBS, {"spec": spec(**groups)}) == (400, "INVALID_INPUT"), groups
    assert rig.automations.all() == []


async def test_a_stale_version_is_a_conflict(api):
    path = f"{JOBS}/{(await api.add())['id']}"
    assert (await api.ok("PUT", path, {"expectedVersion": 1, "spec": spec("Two")}))["version"] == 2
    assert await api.refusal("PUT", path, {"expectedVersion": 1, "spec": spec()}) == (409, "VERSION_CONFLICT")
    stale = {"enabled": False, "expectedVersion": 1}
    assert await api.refusal("POST", f"{path}/enabled", stale) == (409, "VERSION_CONFLICT")
    paused = await api.ok("POST", f"{path}/enabled", {"enabled": False, "expectedVersion": 2})
    assert (paused["name"], paused["enabled"], paused["nextRunAt"]) == ("Two", False, None)
    assert (await api.ok("PUT", path, {"spec": spec()}))["enabled"] is True


async def test_a_deleted_job_keeps_its_runs_and_its_id_can_be_used_again(rig, api):
    await api.ok("POST", JOBS, {"id": "a", "spec": spec()}, 201)
    run = await api.ok("POST", f"{JOBS}/a/run", {}, 202)
    await until(lambda: rig.states() == ["succeeded"])
    await api.ok("DELETE", f"{JOBS}/a", {}, 204)
    assert await api.refusal("DELETE", f"{JOBS}/a") == (404, "NOT_FOUND")
    run = await api.get(f"{RUNS}/{run['id']}")
    assert (run["jobId"], run["trigger"], run["output"], "error" in run) == ("a", "manual", "Done.", False)
    assert (await api.ok("POST", JOBS, {"id": "a", "spec": spec()}, 201))["version"] == 2


async def test_a_run_is_steered_and_cancelled(rig, api):
    rig.executor.outcome = None
    start = f"{JOBS}/{(await api.add())['id']}/run"
    path = f"{RUNS}/{(await api.ok('POST', start, status=202))['id']}"
    await until(lambda: rig.executor.working)
    assert (await api.ok("POST", start, status=202))["skipReason"] == "overlap"
    await api.ok("POST", f"{path}/steer", {"message": "Be brief."}, 202)
    await api.ok("POST", f"{path}/cancel", {"reason": "enough"}, 202)
    await until(lambda: rig.states()[0] == "cancelled")
    assert (await api.get(path))["error"]["code"] == "cancelled"
    assert await api.refusal("POST", f"{path}/cancel") == (409, "CONFLICT")
    assert await api.refusal("POST", f"{path}/steer", {"message": "x"}) == (409, "CONFLICT")


async def test_pages_cover_everything_once(rig, api):
    for name in "edcba":
        rig.runs.run_now(rig.add(name).id)
    await until(lambda: rig.states() == ["succeeded"] * 5)
    for path, items, field in [(JOBS, "jobs", "name"), (RUNS, "runs", "jobName")]:
        pages = [await api.get(path, limit=2)]
        while cursor := pages[-1]["nextCursor"]:
            pages.append(await api.get(path, limit=2, cursor=cursor))
        assert ["".join(item[field] for item in page[items]) for page in pages] == ["ab", "cd", "e"]
    assert len((await api.get(RUNS, jobId=rig.automations.find("c").id, status="succeeded"))["runs"]) == 1
    assert (await api.get(RUNS, status="failed"))["runs"] == []


async def test_an_unreadable_job_is_listed_and_can_be_deleted(rig, api):
    job = await api.add()
    rig.sql("UPDATE revision SET definition = '{'")
    assert [each["pauseReason"] for each in (await api.get(JOBS))["jobs"]] == ["unreadable"]
    await api.ok("DELETE", f"{JOBS}/{job['id']}", status=204)


async def test_meta_offers_the_hosts_models_and_no_full_access(rig, api):
    rig.store.state.update(catalog=Catalog((Model("p", "m", "M", ()),), "p", "m", ("standard",), tuple(Permission)))
    meta = await api.get("/api/automations/meta")
    assert (meta["defaultModel"], meta["providers"][0]["models"][0]["id"]) == ({"provider": "p", "model": "m"}, "m")
    assert meta["permissionPresets"] == ["read-only", "workspace-write"]


async def test_cron_is_the_plugins_dialect_and_our_own_survives_being_sent_back(rig, api):
    job = await api.ok("POST", JOBS, {"spec": spec() | {"schedule": {"cron": "0 9 */2 * 3"}}}, 201)
    assert job["nextRunAt"] == "2027-01-05T09:00:00Z"
    path = f"{JOBS}/{rig.add('ours', Cron('0 9 */2 * 3')).id}"
    sent_back = spec() | {"schedule": (await api.get(path))["schedule"]}
    assert (await api.ok("PUT", path, {"spec": sent_back}))["nextRunAt"] == "2027-01-13T09:00:00Z"


async def test_every_job_is_listed_in_order(rig, api):
    for name in "ecabd":
        rig.add(name)
    assert [job["name"] for job in (await api.get("/api/automations"))["jobs"]] == list("abcde")


async def test_runs_are_narrowed_to_those_that_need_the_user_or_a_review(rig, api, workspace):
    commit(workspace, {"notes": "old"})
    rig.executor.outcome = None
    rig.runs.run_now(rig.add("edits", workspace=str(workspace), permission=Permission.WORKSPACE_WRITE).id)
    (ending,) = (await until(lambda: rig.executor.working)).values()
    write(Path(rig.executor.started[0].folder), {"notes": "new"})
    ending.set_result(SUCCESS)
    rig.executor.outcome = failure(Code.WRITE_REFUSED, tool_called=True)
    rig.runs.run_now(rig.add("refused").id)
    await until(lambda: rig.states() == ["succeeded", "write-refused"])
    assert [run["jobName"] for run in (await api.get(RUNS, needsUser="true"))["runs"]] == ["refused"]
    assert [run["jobName"] for run in (await api.get(RUNS, toReview="true"))["runs"]] == ["edits"]
