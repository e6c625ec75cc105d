import json
import re
from datetime import date

import pytest

from dsh_automations_gui.domain.execution import Step
from dsh_automations_gui.domain.money import Cost
from dsh_automations_gui.domain.problem import Code, Problem
from dsh_automations_gui.domain.run import Wait
from dsh_automations_gui.store.transcripts import append_step
from tests.support.records import CREATED, a_run, add_automation, add_ended_run

CONTROLS = "\x1b]0;title\x07 \x1b[2J \x9b31m \r \x08 \u202e end"


def test_a_run_has_the_fixed_fields(cli):
    automation = cli.add()
    run = cli.json("run", "Audit")
    expected = {"automationId": automation["id"], "name": "Audit", "status": "queued", "trigger": "manual"}
    expected["costUsd"] = 0
    unknown_yet = dict.fromkeys(["startedAt", "finishedAt", "summary", "error", "sessionId"])
    assert run.items() >= (expected | unknown_yet | {"scheduledFor": "2027-01-04T12:00:00Z"}).items()
    assert cli.json("runs") == [run] == [cli.json("result", run["id"])]


def test_a_run_without_a_scheduler_says_that_it_waits(cli):
    cli.add()
    status, out, err = cli.call("run", "Audit")
    assert (status, "Audit: queued" in out, "--wait" in err) == (0, True, True)
    assert cli.json("status").items() >= {"schedulerUp": False, "queued": 1}.items()


def test_a_queued_run_is_cancelled_once(cli):
    cli.add()
    run_id = cli.json("run", "Audit")["id"]
    assert cli.json("cancel", run_id)["error"] == {"code": "cancelled", "message": "Cancelled."}
    assert "already ended" in cli.refusal("cancel", run_id)
    assert "not waiting" in cli.refusal("start", run_id)


def test_runs_are_newest_first_and_can_be_narrowed(cli, store):
    def ids(*options):
        return [run["id"] for run in cli.json("runs", *options)]

    assert cli.text("runs") == "No runs.\n"
    add_ended_run(store, "r1", "依赖都是最新的")
    add_ended_run(store, "r2", problem=Problem(Code.NETWORK), automation_id="a2", name="Docs")
    assert ids() == ["r2", "r1"]
    assert ids("--limit", 1) == ids("--needs-you") == ids("Docs") == ["r2"]
    assert ids("--search", "依赖") == ["r1"]
    assert re.search(r"r2 +Docs +Mon 2027-01-04 12:00 +failed +- +The model could not be reached", cli.text("runs"))
    assert not cli.json("dismiss", "r2")["needsUser"]
    assert ids("--needs-you") == []


def test_history_outlives_its_automation(cli):
    cli.add()
    cli.json("run", "Audit")
    cli.json("remove", "Audit")
    assert [(run["status"], run["error"]["code"]) for run in cli.json("runs", "audit")] == [("skipped", "deleted")]
    cli.add("audit")
    cli.json("run", "audit")
    cli.json("remove", "audit")
    assert [run["name"] for run in cli.json("runs", "Audit")] == ["Audit"]


def test_a_run_that_waits_for_off_peak_can_be_started(cli, store):
    add_automation(store, "a1", off_peak=True)
    store.runs.add(a_run(wait=Wait.OFF_PEAK, wait_until=CREATED))
    assert "Waiting for off-peak prices. Starts: Mon 2027-01-04 12:00." in cli.text("result", "r1")
    assert cli.json("start", "r1")["waitingUntil"] is None


def test_catch_ups_can_be_skipped(cli, store):
    add_automation(store, "a1")
    store.runs.add(a_run(catch_up=True))
    assert "1 catching up" in cli.text("status")
    assert cli.json("skip-catch-ups") == {"skipped": 1}
    assert cli.text("skip-catch-ups") == "Catch-ups skipped: 0\n"


def test_a_transcript_is_printed_whole(cli, store):
    add_ended_run(store, "r1")
    steps = [{"kind": "tool", "text": f"{number} " * 3000} for number in range(20)]
    for step in steps:
        append_step(store.folder.transcript("r1"), Step(**step))
    assert cli.json("result", "r1", "--transcript") == steps
    assert cli.text("result", "r1", "--transcript").count("[tool]") == 20


@pytest.mark.parametrize("command", [["runs"], ["result", "r1"], ["result", "r1", "--transcript"]])
def test_an_agents_text_cannot_control_the_terminal(cli, store, command):
    add_ended_run(store, "r1", CONTROLS)
    append_step(store.folder.transcript("r1"), Step("agent", CONTROLS))
    text, as_json = cli.text(*command), cli.text(*command, "--json")
    assert "end" in text
    assert (text + as_json).replace("\n", "").isprintable()
    assert json.dumps(CONTROLS) in json.dumps(json.loads(as_json))


def test_columns_line_up_around_chinese_names(cli, store):
    add_ended_run(store, "r1", name="依赖检查")
    add_ended_run(store, "r2", name="12345678")
    _, latin, chinese = cli.text("runs").splitlines()
    assert latin.index("Mon") == chinese.index("Mon") + 4


def test_spend_lists_every_automation(cli, store):
    for number in range(7):
        store.spending.add(date(2027, 1, 4), a_run(automation_id=f"a{number}", name=f"Job {number}"), Cost(usd=number))
    assert [each["name"] for each in cli.json("spend")["byAutomation"]] == [f"Job {6 - n}" for n in range(7)]
