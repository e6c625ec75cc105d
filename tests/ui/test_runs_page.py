import asyncio
import csv
from datetime import timedelta

import pytest
from PySide6.QtCore import QDate, QPoint, Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage, QTextCursor
from PySide6.QtTest import QTest

from dsh_automations_gui.domain.evidence import Report
from dsh_automations_gui.domain.execution import Step
from dsh_automations_gui.domain.money import Cost
from dsh_automations_gui.domain.problem import Code, Status
from dsh_automations_gui.domain.run import RunFilter, Trigger, Wait
from dsh_automations_gui.domain.wording import use_translator
from dsh_automations_gui.store.transcripts import append_step
from dsh_automations_gui.ui.runs.remedies import remedy
from tests.support.sample_history import add_automation, add_run
from tests.support.sample_results import FAILED, PASSED, SETUP, spend
from tests.support.surroundings import until
from tests.support.tabbing import tab_stops
from tests.support.user import rows


@pytest.fixture
async def page(week, user):
    await user.click("Runs")
    return user.window.page("runs")


@pytest.fixture
def arrive(store, service, week, clock):
    def add(*args, **fields):
        clock.advance(seconds=1)
        run = add_run(store, week["health"], clock.now(), *args, **fields)
        service.events.changed()
        return run

    return add


async def test_opening_a_run_marks_it_read_without_taking_it_from_the_unread_list(user, page, service, week):
    await user.click("Unread")
    assert len(rows(page.table)) == 4
    await user.click_row(page.table, "No urgent problems")
    assert not service.runs.get(week["answer"].id).unread
    await until(lambda: user.window.sidebar.buttons["runs"].accessibleDescription() == "Unread: 3")
    assert len(rows(page.table)) == 4
    await user.pick("List", "Mark all as read")
    await until(lambda: service.runs.count(RunFilter(unread=True)) == 0)


async def test_filters_by_status_automation_and_date(user, page):
    await user.click("Failed")
    assert len(rows(page.table)) == 3
    await user.choose("Date", "Today")
    assert len(rows(page.table)) == 1
    await user.click("Results")
    await user.choose("Date", "Any time")
    await user.choose("Automation", "Triage new issues")
    assert len(rows(page.table)) == 11
    await user.choose("Status", "Skipped")
    assert len(rows(page.table)) == 2
    await user.choose("Date", "On a day…")
    page.filters.day.setDate(QDate(2027, 1, 11))
    (only,) = rows(page.table)
    assert "the computer was asleep (2 occurrences)" in only


@pytest.mark.parametrize("words", ["依赖", "安全 依赖", "foo-bar", 'VULNER "quoted'])
async def test_search_finds_words_of_any_script(user, page, arrive, words):
    arrive('发现三个依赖安全问题: foo-bar is vulnerable, "quoted"')
    await user.type("Search results", words)
    await until(lambda: len(rows(page.table)) == 1)
    assert "发现三个" in rows(page.table)[0]


async def test_a_run_opened_from_elsewhere_stays_open_when_that_clears_the_search(user, page, week):
    await user.type("Search results", "zebra")
    await user.sees("No runs match")
    user.window.show_run(week["answer"].id)
    await asyncio.sleep(0.2)  # Longer than the pause after typing.
    assert page.detail.isVisible()


async def test_an_empty_list_says_what_to_do(user, page):
    await user.type("Search results", "zebra")
    await user.click("Clear the filters")
    assert len(rows(page.table)) > 40


async def test_the_detail_says_why_a_run_waited_and_failed_and_what_it_used(user, page):
    await user.click_row(page.table, "Stopped at its timeout")
    await user.sees("waited for off-peak prices")
    await user.sees("Raise the timeout")
    await user.click("Settings used")
    assert "Edit the workspace" in page.detail.settings_used.toPlainText()
    await user.click("Edit automation")
    assert (await user.control("Name")).text() == "Fix flaky tests"


async def test_an_answer_loads_no_image_and_its_html_stays_text(user, page, arrive, scratch):
    picture = QImage(80, 80, QImage.Format.Format_RGB32)
    picture.fill(QColor("magenta"))
    picture.save(str(path := scratch / "private.png"))
    arrive(f'Look: **bold** List<String> ![a]({path}) ![b](file://{path}) <img src="{path}"> end')
    await user.click_row(page.table, "Look:")
    text = page.detail.answer.toPlainText()
    assert "**" not in text
    assert "List<String>" in text
    assert text.endswith('"> end')
    shown = page.detail.answer.grab().toImage()
    colors = {shown.pixelColor(x, y).name() for x in range(0, shown.width(), 8) for y in range(0, shown.height(), 8)}
    assert "#ff00ff" not in colors


@pytest.mark.parametrize(("address", "opens"), [("https://example.org/a", True), ("file:///etc/passwd", False)])
async def test_only_a_click_on_a_web_link_opens_anything(user, page, arrive, opened_urls, address, opens):
    arrive(f"[follow this link]({address})")
    await user.click_row(page.table, "follow")
    assert opened_urls == []
    answer = page.detail.answer
    spot = answer.cursorRect(QTextCursor(answer.document())).center() + QPoint(20, 0)
    assert answer.anchorAt(spot) == address
    QTest.mouseClick(answer.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert opened_urls == [address] * opens


async def test_the_transcript_grows_while_a_run_is_live_and_needs_no_host(user, page, store, service, week):
    await user.click_row(page.table, "Running")
    await until(lambda: "bash uv tree --outdated" in page.detail.transcript.toPlainText())
    append_step(store.folder.transcript(week["running"].id), Step("result", "<b>a new line</b>"))
    await until(lambda: page.detail.transcript.toPlainText().endswith("<b>a new line</b>"))
    assert not service.host.is_up


async def test_a_waiting_run_is_started_now_or_cancelled(user, page, service, arrive, clock):
    run = arrive(ended=False, wait=Wait.OFF_PEAK, wait_until=clock.now() + timedelta(hours=2))
    await user.click_row(page.table, "Waiting for off-peak prices")
    await user.sees("It starts at 10:00.")
    await user.click("Start now")
    assert service.runs.get(run.id).start_now
    await until(lambda: "Start now" not in user.texts())
    await user.click("Cancel run")
    assert service.runs.get(run.id).status is Status.CANCELLED


async def test_run_again_opens_the_new_run(user, page, week):
    await user.click_row(page.table, "No urgent problems")
    await user.click("Run again")
    assert (page.detail.run.status, page.detail.run.automation_id) == (Status.QUEUED, week["audit"].id)


async def test_archive_and_restore(user, page):
    await user.click_row(page.table, "No urgent problems")
    await user.click("Archive")
    await until(lambda: not any("No urgent" in row for row in rows(page.table)))
    await user.click("Archived")
    await user.click_row(page.table, "No urgent problems")
    await user.click("Restore")
    await user.sees("No runs match")


async def test_copy_and_export(user, page, week, scratch):
    await user.click_row(page.table, "No urgent problems")
    await user.pick("More", "Copy result")
    assert QGuiApplication.clipboard().text() == week["answer"].summary
    await user.click("Failed")
    await user.pick("List", "Export this list to CSV…")
    await user.give_path(scratch / "failures.csv")
    await user.sees("failures.csv: 3")
    with (scratch / "failures.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["status"] for row in csv.DictReader(file)] == ["timed-out", "timed-out", "failed"]


async def test_scrolling_reaches_the_oldest_run_and_a_new_one_keeps_the_place(user, page, arrive, store):
    with store.transaction():
        for _ in range(450):
            arrive("More")
    await until(lambda: len(page.table.keys) == 200)
    bar = page.table.verticalScrollBar()
    await until(lambda: bar.setValue(bar.maximum()) or page.table.keys[-1] == 1)
    bar.setValue(bar.maximum() // 2)
    top = page.table.keys[page.table.rowAt(0)]
    newest = arrive("Newest")
    await until(lambda: page.table.keys[0] == newest.position)
    assert page.table.keys[page.table.rowAt(0)] == top


async def test_a_status_narrows_a_view_that_has_statuses_of_its_own(user, page):
    await user.click("Failed")
    await user.choose("Status", "Timed out")
    assert len(rows(page.table)) == 2
    await user.choose("Status", "Succeeded")
    await user.sees("No runs match")


async def test_tab_reaches_the_search_and_the_filters_before_the_list(user, page):
    assert user.window.focusWidget() is page.table
    wanted = ["Search results", "List", "Results", "All", "Status", "Automation", "Date", "Runs"]
    stops = await tab_stops(user, user.window.sidebar.buttons["settings"], 14)
    assert [name for name in stops if name in wanted] == wanted


async def test_in_a_narrow_window_a_search_brings_the_list_back_and_keeps_the_keyboard(user, page):
    user.window.resize(720, 640)
    await user.click_row(page.table, "No urgent problems")
    await user.press("Ctrl+F")
    await user.type("Search results", "healthy")
    await until(page.table.isVisible, 5)
    assert len(rows(page.table)) == 1
    assert user.window.focusWidget() is page.filters.search


async def test_quiet_runs_are_in_all_but_not_among_the_results(user, page, arrive, service):
    quiet = arrive("Nothing changed overnight")
    service.runs.archive([quiet.id])
    await user.click("All")
    assert "Nothing changed overnight" in rows(page.table)[0]
    await user.click("Results")
    assert "Nothing changed overnight" not in rows(page.table)[0]


async def test_an_empty_list_leads_to_the_archived_runs(user, service, store, clock):
    run = add_run(store, add_automation(service, "Quiet"), clock.now())
    service.runs.archive([run.id])
    await user.click("Runs")
    await user.click("Show all runs")
    assert len(rows(user.window.page("runs").table)) == 1


async def test_costs_are_in_the_users_currency_and_an_unknown_one_is_not_zero(user, page, arrive, service):
    service.preferences.change(currency="cny")
    arrive("Priced", cost=Cost(0.5, 3.5, 0.5, 3.5))
    arrive("Unpriced", cost=Cost(unpriced_tokens=900))
    await user.click_row(page.table, "Unpriced")
    assert [row.rpartition(" | ")[2] for row in rows(page.table)[:3]] == ["unknown", "¥3.50", ""]
    await user.sees("tokens · cost unknown")
    await user.click_row(page.table, "Priced")
    await user.sees("cost ¥3.50 · saved ¥3.50 off-peak")


async def test_a_failed_check_opens_on_its_output_beside_what_the_agent_claimed(user, page, arrive):
    arrive("Fine", Code.CHECK_FAILED, report=Report("done", "All tests pass"), commands=(SETUP, FAILED))
    await user.click_row(page.table, "The check failed")
    await user.sees("The agent reports: All tests pass")
    assert page.detail.commands.view.isVisible()
    assert page.detail.commands.view.toPlainText().splitlines() == [
        "✕ Check failed: it exited with status 1",
        "$ pytest -q",
        "FAILED tests/test_cart.py::test_total - assert 90 == 81",
        "1 failed, 411 passed in 40.77s",
        "",
        "✓ Setup passed",
        "$ uv sync",
        "Installed 38 packages in 212ms",
    ]
    await user.click("Result")
    await user.click("Read its output")
    assert page.detail.commands.view.isVisible()
    await user.click_row(page.table, "No urgent problems")
    assert page.detail.answer.isVisible()
    assert "Commands" not in user.texts()


async def test_a_transcript_shows_commands_and_no_terminal_codes(user, page, arrive):
    output = "\x1b]0;title\x07\x1b[1;32mok\x1b[0m\r\n10%\r100%\x1b[K\n"
    arrive("Checked", commands=(PASSED,), steps=[Step("command", "Check: pytest -q"), Step("result", output)])
    await user.click_row(page.table, "Checked")
    await user.sees("✓ Check passed")
    await user.click("Transcript")
    assert await until(page.detail.transcript.toPlainText) == "Check\n$ pytest -q\nok\n100%"


async def test_a_chained_run_leads_to_the_run_that_set_it_off(user, page, arrive, week):
    arrive("Orphan", trigger=Trigger.CHAIN, upstream_id="pruned")
    arrive("Second", trigger=Trigger.CHAIN, upstream_id=week["answer"].id)
    await user.click_row(page.table, "Orphan")
    await user.sees("by another run")
    assert "Open the run before" not in user.texts()
    await user.click_row(page.table, "Second")
    await user.sees("by Dependency audit")
    await user.click("Open the run before")
    assert page.detail.run.id == week["answer"].id


async def test_a_run_that_waits_for_budget_offers_the_cap_and_not_a_start(user, page, arrive, clock):
    arrive(ended=False, wait=Wait.BUDGET, wait_until=clock.now() + timedelta(hours=16))
    await user.click_row(page.table, "Waiting for budget")
    await user.sees("It starts when the cap lifts (Wed 00:00) or is raised.")
    assert "Start now" not in user.texts()
    await user.click("Raise the cap")
    assert user.window.page_name == "settings"


async def test_each_problem_of_checks_and_caps_has_its_remedy(user, arrive, store, week, clock):
    def offered(code):
        return remedy(user.shell.context, arrive(code=code))[0][0]

    wanted = {
        Code.COST_CAP: "Edit automation",
        Code.TOKEN_CAP: "Open Settings",
        Code.BUDGET: "Run again",
        Code.CHECK_FAILED: "Read its output",
        Code.SETUP_FAILED: "Read its output",
        Code.PRECHECK_FAILED: "Read its output",
        Code.GIT_FAILED: "Edit automation",
        Code.AGENT_BLOCKED: "Run again",
    }
    assert {code: offered(code) for code in wanted} == wanted
    spend(store, week["health"], clock.now().date(), 10)
    assert offered(Code.BUDGET) == "Raise the cap"


async def test_durations_are_translated(user, page, week):
    use_translator(lambda english: {"{count}m": "{count} 分", "{count}s": "{count} 秒"}.get(english, english))
    await user.click_row(page.table, "No urgent problems")
    await user.sees("took 4 分 20 秒")


async def test_a_run_that_was_stopped_before_it_answered_opens_at_its_transcript(user, page):
    await user.click_row(page.table, "Stopped at its timeout")
    assert page.detail.tabs.value() == "transcript"
    await user.click_row(page.table, "No urgent problems")
    assert page.detail.tabs.value() == "result"


async def test_the_search_is_cleared_by_its_button(user, page):
    everything = rows(page.table)
    await user.type("Search results", "zebra")
    await user.sees("No runs match")
    await user.click("Clear the search")
    await until(lambda: rows(page.table) == everything)


async def test_a_long_list_of_automations_has_a_scroll_bar(user, service):
    for number in range(20):
        add_automation(service, f"Job {number}")
    await user.click("Runs")
    choice = await user.control("Automation")
    QTest.mouseClick(choice, Qt.MouseButton.LeftButton)
    await until(choice.view().verticalScrollBar().isVisible, 5)
    choice.hidePopup()
