"""The Queue page, the inbox and a real DSH goal together."""

import json

from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.domain.task import Lane
from tests.support.app_open import app_open
from tests.support.sample_history import add_automation
from tests.support.sample_tasks import add_task
from tests.support.surroundings import bash, until


async def test_a_file_in_the_inbox_is_worked_on_steered_and_reported(qapp, qtbot, service, model):
    wait = bash("until [ -e go ]; do sleep 0.1; done; echo 'All **sorted**' > REPORT.md; echo 'No CI' > GAP.md")
    script = "@say More.", wait, "@goal", "@complete", "@say Finished."
    service.preferences.remember(welcomed=True)
    async with app_open(qapp, service, scheduling=True) as user:
        await user.click("Queue")
        await until(service.inbox.path.is_dir)
        (service.inbox.path / "Sort it.md").write_text("\n".join(script))
        await until(lambda: len(model.requests) == 2, 60)
        lanes = user.window.page("queue").board.lanes
        await user.click_row(lanes[Lane.RUNNING].cards, "Round 2 of 40")
        await user.click("Open its run")
        await user.type("Message to the agent", "Use the staging branch", enter=True)
        run = service.tasks.find("Sort it").run
        (service.runs.fresh_folder(run) / "go").touch()
        await user.sees("✓ Succeeded", 40)
        assert [(await user.control(name)).toPlainText() for name in ("Gaps", "Report")] == ["No CI", "All sorted"]
        await user.click("Queue")
        await user.click_row(lanes[Lane.DONE].cards, "Left gaps")
    assert "Use the staging branch" in json.dumps(model.requests[-1].body)


async def test_the_question_on_quitting_is_true_for_tasks(qapp, qtbot, service, model):
    task = add_task(service, "Long", prompt="@hang")
    async with app_open(qapp, service, scheduling=True) as user:
        await until(lambda: model.requests, 60)
        await user.press("Ctrl+Q")
        await user.sees("go on where they left off")
        await user.click("Cancel")
        plain = service.runs.run_now(add_automation(service, "Slow", prompt="@hang").id)
        await until(lambda: len(model.requests) == 2)
        user.shell.show_window()
        await user.press("Ctrl+Q")
        await user.sees("Tasks (1) and queued runs go on")
        await user.click("Stop them and quit")
    assert [service.runs.get(run.id).status for run in (task, plain)] == [Status.RUNNING, Status.INTERRUPTED]
