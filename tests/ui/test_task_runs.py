"""What a run's detail shows of a task."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from dsh_automations_gui.domain.execution import Step
from dsh_automations_gui.domain.problem import Code
from dsh_automations_gui.store.transcripts import append_step
from tests.support.repositories import write
from tests.support.sample_tasks import REPORT, end_task, start_task
from tests.support.surroundings import until


async def test_gaps_stand_above_the_report_and_above_every_other_tab(user, service, store, opened_urls):
    run = end_task(
        service, store, "Move", "Moved.", files={"REPORT.md": REPORT, "GAP.md": "No <b>token</b>, **sorry**"}
    )
    user.window.show_run(run.id)
    await user.sees("Round 6 of 40 · nudges: 0 of 3")
    assert (await user.control("Gaps")).toPlainText() == "No <b>token</b>, sorry"
    assert "Moved 14 of the 16 pages" in (await user.control("Report")).toPlainText()
    await user.click("Transcript")
    await user.click("Read them")
    await user.click("Open the task's folder")
    assert opened_urls == [service.runs.fresh_folder(run).as_uri()]
    user.window.show_run(end_task(service, store, "Other", "Done.", files={"REPORT.md": "All of it."}).id)
    assert "Gaps" not in user.texts()


async def test_a_steering_message_stays_with_its_run_until_it_is_sent(user, service, store):
    first, second = start_task(service, store, "First"), start_task(service, store, "Second")
    user.window.show_run(first.id)
    await user.type("Message to the agent", "Use staging")
    user.window.show_run(second.id)
    await user.type("Message to the agent", "Too late")
    with store.transaction():
        store.runs.finish(second, None, service.clock.now())
    await user.click("Send")
    await user.sees("is not running")
    assert (await user.control("Message to the agent")).text() == "Too late"
    user.window.show_run(first.id)
    await user.click("Send")
    assert service.runs.get(first.id).steering == ("Use staging",)


@pytest.mark.parametrize(
    ("code", "remedy", "place"),
    [(Code.ROUND_LIMIT, "Edit automation", "Name"), (Code.STALLED, "Read its transcript", "Transcript")],
)
async def test_a_goal_that_did_not_end_well_has_its_remedy_on_today(user, service, store, code, remedy, place):
    end_task(service, store, "Hard", code=code)
    await user.click(remedy)
    assert (await user.control(place)).isVisible()


async def test_a_lost_session_leads_to_the_work_that_was_done(user, service, store, opened_urls):
    run = end_task(service, store, "Lost", code=Code.SESSION_LOST)
    await user.click("Open its folder")
    assert await until(lambda: opened_urls) == [service.runs.fresh_folder(run).as_uri()]


@pytest.mark.parametrize(
    ("meanwhile", "tab"),
    [
        ("nothing", "report"),
        ("resizes", "report"),
        ("scrolls up and back", "report"),
        ("scrolls up", "transcript"),
        ("selects", "transcript"),
        ("chooses a tab", "settings"),
    ],
)
async def test_the_report_opens_at_the_end_unless_the_user_has_taken_over(user, service, store, meanwhile, tab):
    run = start_task(service, store, "Long")
    append_step(store.folder.transcript(run.id), Step("agent", "A line of work.\n" * 200))
    user.window.show_run(run.id)
    detail = user.window.page("runs").detail
    view, bar = detail.transcript, detail.transcript.verticalScrollBar()
    await until(lambda: bar.value() == bar.maximum() > 0)
    if meanwhile == "resizes":
        user.window.resize(1240, 560)
        assert bar.value() < bar.maximum()
    elif meanwhile == "selects":
        view.selectAll()
    elif meanwhile == "chooses a tab":
        await user.click("Settings used")
    elif meanwhile.startswith("scrolls up"):
        QTest.keyClick(view, Qt.Key.Key_PageUp)
        if meanwhile.endswith("back"):
            QTest.keyClick(view, Qt.Key.Key_End)
    write(service.runs.fresh_folder(run), {"REPORT.md": REPORT})
    with store.transaction():
        store.runs.finish(run, None, service.clock.now(), summary="Done.")
    user.window.refresh()
    assert (detail.run.is_live, detail.tabs.value()) == (False, tab)
