import os

import pytest

from dsh_automations_gui.domain.catalog import Catalog, Model
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.kinds import After
from dsh_automations_gui.importers.files import MAX_STORE_BYTES
from tests.importers import stores


def only_definition(rig):
    (automation,) = rig.automations.all()
    return automation.definition


def notes(plan):
    return " ".join([*plan.notes, *(note for item in plan.items for note in item.notes)])


async def test_all_five_stores_are_found_only_read_and_imported_once(rig, home, workspace, bring):
    stores.one_of_each(home, workspace)
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    await rig.service.moving.preview()
    assert rig.automations.all() == []
    plan = await bring()
    imported = rig.automations.all()
    assert [automation.paused for automation in imported] == ["user"] * 5
    assert [fault.partition(":")[0] for fault in plan.faults] == ["bad"]
    assert "It had a webhook" in notes(plan)
    assert not (await bring(home)).changes_anything
    assert (rig.automations.all(), len(rig.history())) == (imported, 2)
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


async def test_a_second_import_keeps_edits_and_brings_only_new_runs(rig, home, bring):
    rig.service.preferences.change(history=1)
    runs = {"r1": stores.run(day=1), "r2": stores.run(day=2), "r3": stores.run(day=3, status="running")}
    plan = await bring(stores.dsh_automation(home, {"a": stores.definition()}, runs))
    assert "History keeps 1 runs" in notes(plan)
    await rig.tick()
    rig.edit(rig.automations.all()[0], prompt="Mine")
    await bring(stores.dsh_automation(home, {"a": stores.definition()}, runs | {"r3": stores.run(day=3)}))
    assert [run.scheduled_for.day for run in rig.history()] == [2, 3]
    assert only_definition(rig).prompt == "Mine"


async def test_copies_in_the_automation_center_arrive_once(rig, home, bring):
    for name in ("dsh_automation", "dsh_automation_center"):
        stores.dsh_automation(home, {"a": stores.definition()}, {"r": stores.run()}, name)
    plan = await bring()
    assert (len(plan.items), len(plan.runs), plan.faults) == (1, 1, [])


async def test_history_keeps_its_outcomes_and_sets_nothing_off(rig, home, bring):
    await bring(stores.dsh_automation(home, {"a": stores.definition()}))
    follower = rig.add("follower", After(rig.automations.all()[0].id, "either"))
    own = await rig.run_now(rig.add("own"))
    rig.runs.mark_read([own.id])
    runs = {
        "r5": stores.run("deleted", day=5, promptSnapshot="An old job", summary="Half a pair: \ud83d"),
        "r1": stores.run(day=1, promptSnapshot="An earlier prompt"),
        "r2": stores.run(day=2, status="failed", error={"code": "boom", "message": "It broke"}),
        "r3": stores.run(day=3, status="failed", error={"code": "timeout", "message": ""}),
        "r4": stores.run(day=4, status="skipped", startedAt=None, error={"code": "overlap", "message": ""}),
        "r6": stores.run(day=6, status="queued"),
        "r7": stores.run(day=7, status="running"),
    }
    plan = await bring(stores.dsh_automation(home, {"a": stores.definition()}, runs))
    await rig.tick()
    assert rig.states() == ["succeeded", "failed-before-import", "timeout", "overlap", "succeeded", "succeeded"]
    first, failed, *_, orphan, newest = rig.history()
    assert (rig.runs.snapshot(first).prompt, first.duration_s) == ("An earlier prompt", 120)
    assert ("It broke" in failed.message, orphan.name, newest.id) == (True, "An old job", own.id)
    overview = rig.service.scheduling.overview()
    assert (overview.unread, overview.needing_user, overview.queued, overview.running) == (0, 0, 0, 0)
    assert (rig.history(follower), rig.notices, rig.started()) == ([], [], ["own"])
    assert [run.id for run in rig.history() if not run.archived] == [own.id]
    assert "later import: 2" in notes(plan)


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("read-only", "read-only"),
        ("workspace-write", "workspace-write"),
        ("full-access", "workspace-write"),
        ("danger-full-access", "workspace-write"),
        ("something-new", "read-only"),
    ],
)
async def test_no_permission_is_wider_than_before(rig, home, bring, preset, expected):
    plan = await bring(stores.dsh_automation(home, {"a": stores.definition(permissionPreset=preset)}))
    writes = expected == "workspace-write"
    assert (only_definition(rig).permission, only_definition(rig).in_place) == (expected, writes)
    assert ("edits its folder directly" in notes(plan)) is writes


async def test_a_lost_folder_a_past_time_and_an_unknown_model_keep_the_record(rig, home, bring):
    rig.store.state.update(catalog=Catalog((Model("p", "m", "M", ()),), "p", "m", ("standard",), ()))
    past = {"kind": "once", "at": "2026-01-01T00:00:00Z"}
    plan = await bring(stores.dsh_automation(home, {"a": stores.definition(schedule=past, provider="x", model="y")}))
    assert [word for word in ("is gone", "has passed", "x/y is not one of") if word not in notes(plan)] == []
    assert (await rig.run_now(rig.automations.all()[0])).problem.code == "workspace-missing"


@pytest.mark.parametrize("protected", [True, False])
async def test_a_forbidden_folder_is_refused_at_dispatch(rig, home, workspace, scratch, bring, protected):
    if not protected:
        rig.service.preferences.change(allowed_roots=(str(scratch / "home"),))
    folder = rig.store.folder.root if protected else workspace
    plan = await bring(stores.syncended(home, {"j": stores.job(cwd=str(folder), permissionPreset="workspace-write")}))
    assert "not allowed" in notes(plan)
    assert (await rig.run_now(rig.automations.all()[0])).problem.code == "workspace-forbidden"


async def test_a_finished_scheduled_task_brings_one_run_and_takes_the_given_folder(rig, home, workspace, bring):
    task = stores.scheduled_task(state="completed", mode="when_idle", sessionTitleTemplate="{{id}} {{scheduledAt:MM}}")
    await bring(stores.scheduled_tasks(home, {"t": task}), str(workspace))
    found = only_definition(rig)
    assert (found.name, found.workspace, found.permission) == ("Sum up the news.", str(workspace), "read-only")
    assert (found.off_peak, found.timeout_s, found.title) == (True, 1800, "{{runId}} {{scheduledAt:MM}}")
    assert rig.states() == ["succeeded"]


async def test_syncended_keeps_its_policies_and_runs(rig, home, bring):
    run = {"jobId": "j", "scheduledFor": "2026-12-01T00:00:00Z", "snapshot": stores.job()}
    runs = {
        "1": run | {"status": "timed-out", "trigger": "manual", "output": "Half done"},
        "2": run | {"status": "skipped", "skipReason": "job-disabled"},
        "3": run | {"status": "interrupted", "error": "The host stopped"},
    }
    await bring(stores.syncended(home, {"j": stores.job()}, runs))
    found = only_definition(rig)
    assert (found.overlap, found.misfire, found.timeout_s) == ("queue", "skip", 91)
    assert rig.states() == ["timeout", "paused", "app-crashed"]
    assert (rig.history()[0].trigger, rig.history()[0].summary) == ("manual", "Half done")


async def test_autoqueue_brings_its_ledger_inbox_and_reports(rig, home, workspace, bring):
    (workspace / "执行报告.md").write_text("全部完成", encoding="utf-8")
    executions = [
        {"startedAt": "2026-12-01T00:00:00Z", "result": "failed", "error": "gave up"},
        {"startedAt": "2026-12-02T00:00:00Z", "result": "done", "workDir": str(workspace)},
        {"startedAt": "2026-12-03T00:00:00Z"},
    ]
    stores.autoqueue(home, stores.queued_task(maxGoalRounds=7, executions=executions), maxBlockedResumes=1)
    (inbox := home / "queue" / "tasks").mkdir()
    (inbox / "notes.md").write_text("Draft the release notes.\n")
    (inbox / "empty.md").touch()
    (inbox / "tidy.md").write_text("Tidy up.\n<!-- deadline: 0 6 */2 * * -->\n<!-- cron: 0 1 * * * -->")
    plan = await bring(workspace=str(workspace))
    first, tidy = (automation.definition for automation in rig.automations.all())
    assert (first.goal, first.max_rounds, first.max_nudges, first.attempts, first.timeout_s) == (True, 7, 1, 3, 10_800)
    assert (first.workspace, first.permission, first.schedule) == (None, "workspace-write", None)
    assert (tidy.prompt, tidy.deadline_after(rig.clock.now()).day) == ("Tidy up.", 6)
    assert (rig.states(), rig.history()[1].summary) == (["failed-before-import", "succeeded"], "全部完成")
    assert plan.faults == []


async def test_deliveries_are_not_successes(rig, home, bring):
    task = stores.dsh_task(kind="at") | {"deliveryHistory": {"records": [{"deliveredAt": stores.CREATED}]}}
    plan = await bring(stores.dsh_tasks(home, {"t": task | {"target": None, "sessionId": "s"}}))
    assert (rig.history(), only_definition(rig).permission) == ([], "read-only")
    assert "history is left out" in notes(plan) and "starts afresh" in notes(plan)


@pytest.mark.parametrize(
    "bad",
    [
        7,
        stores.definition(prompt=" "),
        stores.definition(prompt="x" * 200_000),
        stores.definition(zone="Mars/Olympus"),
        stores.definition(cwd="/a\0b"),
        stores.definition(cwd="/a\ud83d"),
        stores.definition(schedule={"kind": "lunar"}),
        stores.definition(schedule={"kind": "daily", "time": "25:00"}),
        stores.definition(schedule={"kind": "hourly", "minute": 99}),
        stores.definition(schedule={"kind": "custom", "everyDays": 10**30, "time": "01:00"}),
        stores.definition(schedule={"kind": "interval", "everyMinutes": 10**30, "anchor": stores.CREATED}),
        stores.definition(schedule={"kind": "once", "at": "2027-05-01T00:00:00"}),
    ],
    ids=range(12),
)
async def test_a_bad_record_is_reported_and_the_rest_arrives(rig, home, bring, bad):
    runs = {"r": stores.run("good"), "early": stores.run("good", scheduledFor="0001-01-01T00:00:00+05:00")}
    plan = await bring(stores.dsh_automation(home, {"bad": bad, "good": stores.definition(name="Good")}, runs))
    assert (len(plan.faults), only_definition(rig).name, len(rig.history())) == (2, "Good", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_store_that_was_saved_again_reads_the_same(rig, home, bring, encoding):
    path = stores.syncended(home, {"j": stores.job() | {"name": "NAME"}})
    path.write_text(path.read_text().replace("NAME", "Größe 审计 ✅").replace(": 1,", ": 1.0,\r\n"), encoding=encoding)
    await bring(path)
    assert only_definition(rig).name == "Größe 审计 ✅"


async def test_a_damaged_store_does_not_stop_the_others(rig, home, bring):
    stores.syncended(home, {"j": stores.job()})
    stores.dsh_tasks(home, {}).write_text('{"unit": ')
    assert "schedule.json" in (await bring()).faults[0]
    assert only_definition(rig).name == "Licences"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a":' * 100_000, "nested too deeply"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
        ("b = {a" + ".a" * 100_000 + " = 1}", "nested too deeply"),
        ('{"unit": {"name": "schedule", "version": 3}}', "version 3"),
        ('{"unit": {"name": "schedule", "version": 1}, "tables": []}', "Expected `object`"),
        ('format = "dsh-automations"\nversion = 2', "version 2"),
        ('{"name": "a package"}', "neither an export nor"),
        ("plain words", "not valid JSON or TOML"),
        ("", "It is empty"),
    ],
    ids=range(10),
)
async def test_a_file_is_refused_with_its_cause(scratch, bring, text, cause):
    (path := scratch / "file").write_text(text)
    with pytest.raises(InputError, match=cause):
        await bring(path)


async def test_what_is_too_large_or_no_file_is_not_read(scratch, bring):
    with (scratch / "large.json").open("wb") as file:
        file.truncate(MAX_STORE_BYTES + 1)
    os.mkfifo(scratch / "pipe")
    for name, cause in (("large.json", "larger than 128 MB"), ("pipe", "not a file"), ("absent", "No such file")):
        with pytest.raises(InputError, match=cause):
            await bring(scratch / name)


async def test_a_task_is_known_by_its_key_however_its_body_is_edited(rig, home, bring):
    await bring(stores.autoqueue(home, stores.queued_task(title="Release notes")))
    assert not (await bring(stores.autoqueue(home, stores.queued_task(body="Edited")))).changes_anything
    await bring(stores.autoqueue(home, stores.queued_task(createdAt="2026-11-01T00:00:00Z")))
    assert [automation.name for automation in rig.automations.all()] == ["notes", "notes"]


async def test_a_task_file_has_three_headers_and_is_not_imported_again_from_the_ledger(rig, home, scratch, bring):
    prompt = "---\nmodel: any\n---\n<!-- mode: fast -->\n<!-- check: all links -->\n整理一下文档"
    (path := scratch / "notes.md").write_bytes(f"{prompt}\r\n<!-- cron: 0 1 * * * -->".encode("gb18030"))
    await bring(path)
    assert (only_definition(rig).prompt, only_definition(rig).schedule.expression) == (prompt, "0 1 * * *")
    assert not (await bring(stores.autoqueue(home, stores.queued_task(body=prompt)))).changes_anything


async def test_a_job_keeps_its_id_when_that_is_free(rig, home, bring):
    mine = rig.automations.add(rig.automations.draft("Mine", "Go", "UTC"), "HTTP API", automation_id="taken")
    job = stores.job() | {"createdAt": "2026-10-01T08:00:00.123Z"}
    path = stores.syncended(home, {"free": job, "taken": job})
    await bring(path)
    assert (len(rig.automations.all()), rig.automations.get("free").name) == (3, "Licences")
    assert rig.automations.get("taken") == mine
    rig.automations.remove("taken")
    assert not (await bring(path)).changes_anything


@pytest.mark.parametrize("fault", [{"task": {}}, {"task": {"prompt": " "}}])
async def test_the_runs_of_a_rejected_job_wait_for_it(rig, home, bring, fault):
    runs = {"1": {"jobId": "j", "scheduledFor": "2026-12-01T00:00:00Z", "status": "succeeded"}}
    await bring(stores.syncended(home, {"j": stores.job() | fault}, runs))
    assert rig.history() == []
    await bring(stores.syncended(home, {"j": stores.job()}, runs))
    assert [run.automation_id for run in rig.history()] == ["j"]


async def test_the_preview_says_what_was_paused_or_stopped(rig, home):
    stores.dsh_automation(home, {"a": stores.definition(status="paused"), "b": stores.definition(name="Active")})
    stores.syncended(home, {"j": stores.job() | {"enabled": False}})
    stores.autoqueue(home, stores.queued_task(status="stopped"))
    stores.dsh_tasks(home, {"t": stores.dsh_task(kind="at") | {"status": "paused"}})
    items = (await rig.service.moving.preview()).items
    assert len(items) == 5
    assert [item.definition.name for item in items if "paused or stopped" not in str(item.notes)] == ["Active"]


async def test_other_work_under_the_name_of_an_imported_file_is_not_taken_for_it(rig, home, scratch, bring):
    (path := scratch / "notes.md").write_text("Draft the release notes.")
    await bring(path)
    await bring(stores.autoqueue(home, stores.queued_task(body="Other work")))
    assert sorted(each.definition.prompt for each in rig.automations.all()) == [
        "Draft the release notes.",
        "Other work",
    ]


async def test_a_job_that_was_moved_by_an_export_arrives_once(rig, home, scratch, bring):
    await bring(stores.syncended(home, {"same": stores.job(), "other": stores.job()}))
    await rig.service.moving.export_to(export := scratch / "export.toml")
    for automation in rig.automations.all():
        rig.automations.remove(automation.id)
    await bring(export)
    unrelated = stores.job() | {"name": "News", "task": {"prompt": "Sum up the news."}}
    plan = await bring(stores.syncended(home, {"same": stores.job(), "other": unrelated}))
    assert [(item.definition.name, item.action) for item in plan.items] == [("Licences", "keep"), ("News", "add")]
