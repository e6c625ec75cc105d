import asyncio

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from dsh_automations_gui.domain.automation import Permission
from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.domain.schedules.kinds import After
from dsh_automations_gui.domain.task import Lane
from tests.support.app_open import app_open
from tests.support.dropping import drop_files
from tests.support.sample_history import add_automation
from tests.support.sample_tasks import add_task, add_tasks, set_aside
from tests.support.surroundings import until
from tests.support.user import pick_from, rows


@pytest.fixture
def tasks(service, store):
    return add_tasks(service, store)


def cards(user, lane):
    return user.window.page("queue").board.lanes[lane].cards


def names(user, lane):
    return [card.split(",")[0] for card in rows(cards(user, lane))]


async def choose(user, lane, name):
    await user.click("Queue")
    await user.click_row(cards(user, lane), name)


async def test_each_card_says_why_it_waits_or_how_far_it_is(tasks, user):
    await user.click("Queue")
    assert rows(cards(user, Lane.WAITING)) == [
        "Draft the release notes, Queued, Waiting for a free slot, Priority 8",
        "Summarise last month's issues, Queued, Waiting for off-peak prices · 10:00, Priority 5",
        "Weekly link check, Queued, Due Mon 08:00, Priority 5 · Mondays at 08:00",
    ]
    assert "Round 12 of 40, Since 08:00 · nudges: 1" in rows(cards(user, Lane.RUNNING))[1]
    assert "The goal stalled" in rows(cards(user, Lane.NEEDS_YOU))[0]
    assert ["Left gaps" in card for card in rows(cards(user, Lane.DONE))] == [True, False]


async def test_an_empty_queue_teaches_the_inbox(user, service, opened_urls):
    await user.click("Queue")
    await user.sees("Save a .md file in the inbox")
    await user.click("Open the inbox")
    assert opened_urls == [service.inbox.path.as_uri()]


async def test_quick_add_keeps_what_was_typed_until_it_is_a_task(user, service, workspace):
    await user.click("Queue")
    await user.type("New task", "List the TODOs")
    await user.type("Folder for the task", str(workspace / "missing"))
    await user.click("Add task")
    await user.sees("There is no folder at")
    await user.type("Folder for the task", str(workspace), enter=True)
    (task,) = service.automations.all()
    assert (task.definition.workspace, task.definition.permission) == (str(workspace), Permission.READ_ONLY)
    assert (names(user, Lane.WAITING), (await user.control("New task")).toPlainText()) == (["List the TODOs"], "")


async def test_an_unsent_prompt_outlasts_the_window(qapp, qtbot, service):
    async with app_open(qapp, service) as user:
        await user.click("Queue")
        await user.type("New task", "Half a thought")
    async with app_open(qapp, service) as user:
        assert (await user.control("New task")).toPlainText() == "Half a thought"


async def test_the_tray_leads_to_quick_add(tasks, user):
    user.window.hide()
    user.shell.tray.menu.popup(user.window.pos())
    await pick_from(user.shell.tray.menu, "New task")
    assert (user.window.isVisible(), user.window.focusWidget().accessibleName()) == (True, "New task")


async def test_the_queue_works_by_keyboard_alone(tasks, user, service):
    for keys in ("Ctrl+T", "Z", "Ctrl+Return", "Ctrl+3"):
        await user.press(keys)
    assert names(user, Lane.WAITING).index("z") == 2
    await user.press("Alt+Up")
    await until(lambda: names(user, Lane.WAITING).index("z") == 1)
    await user.press("Del")
    await user.sees("Deleted z.")
    for keys in ("Right", "Right", "Return"):
        await user.press(keys)
    assert (user.window.page_name, user.window.page("runs").detail.run.id) == ("runs", tasks["stalled"].id)


async def test_priority_moves_a_task_up_and_concurrency_is_stored(tasks, user, service):
    await choose(user, Lane.WAITING, "Summarise")
    await user.pick("Priority", "10, first")
    await until(lambda: names(user, Lane.WAITING)[0] == "Summarise last month's issues")
    await user.type("Runs at once", "4", enter=True)
    assert service.preferences.get().concurrency == 4


async def test_a_task_is_stopped_archived_restored_and_run_again(tasks, user):
    name = "Draft the release notes"
    await choose(user, Lane.WAITING, name)
    await user.click("Stop")
    await user.click("Archive")  # It stayed selected on its way to Done.
    await user.click("Show archived (2)")
    await user.click_row(cards(user, Lane.ARCHIVED), name)
    await user.click("Restore")
    await user.click("Show done")
    await user.click_row(cards(user, Lane.DONE), name)
    await user.click("Run again")
    await until(lambda: name in names(user, Lane.WAITING))


async def test_the_menu_of_a_card_stops_its_run(tasks, user, service):
    await choose(user, Lane.RUNNING, "Translate")
    view = cards(user, Lane.RUNNING).viewport()
    place = view.rect().topLeft()
    QApplication.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, view.mapToGlobal(place)))
    await pick_from(user.visible(QMenu)[0], "Stop")
    await until(lambda: "Stopping" in rows(cards(user, Lane.RUNNING))[0])
    assert service.runs.get(tasks["starting"].id).cancel_requested


async def test_deleted_tasks_wait_again_after_an_undo(tasks, user, service):
    await choose(user, Lane.WAITING, "Draft")
    before = names(user, Lane.WAITING)
    await user.press("Ctrl+A")
    await user.click("Delete")
    await user.sees("Nothing is waiting.")
    await user.click("Undo")
    await until(lambda: names(user, Lane.WAITING) == before)
    run = service.tasks.get(tasks["off-peak"].automation_id).run
    assert (run.status, run.start_now) == (Status.QUEUED, False)


async def test_an_edit_reaches_the_waiting_run_of_a_one_off(user, service, clock, workspace):
    run = add_task(service, "Tidy", workspace=str(workspace), permission=Permission.READ_ONLY)
    clock.advance(minutes=5)
    await choose(user, Lane.WAITING, "Tidy")
    await user.click("Edit")
    await user.choose("Permission", "Edit the workspace")
    await user.click("Goal mode")
    await user.type("Round limit", "7")
    await user.click("Save")
    run = service.runs.get(run.id)
    assert (run.status, run.permission) == (Status.QUEUED, Permission.WORKSPACE_WRITE)
    assert service.runs.snapshot(run).max_rounds == 7
    await user.click("Queue")
    await user.click("Automations")
    assert user.window.page("automations").table.keys == []


async def test_one_off_tasks_stay_out_of_the_other_lists(tasks, user):
    assert {lane.name for lane in user.window.page("today").timeline.lanes} <= {"Weekly link check"}
    await user.click("Automations")
    assert [row.split(",")[0] for row in rows(user.window.page("automations").table)] == ["Weekly link check"]
    menu = user.shell.tray.menu
    menu.popup(user.window.pos())
    (run_now,) = [action for action in menu.actions() if action.text() == "Run now"]
    assert [action.text() for action in run_now.menu().actions()] == ["Weekly link check"]
    menu.hide()


async def test_a_narrow_board_shows_one_lane_at_a_time(tasks, user):
    user.window.resize(720, 520)
    await user.click("Queue")
    await user.click("Archived 1")
    assert [lane for lane in Lane if cards(user, lane).isVisible()] == [Lane.ARCHIVED]
    await user.click_row(cards(user, Lane.ARCHIVED), "Count")
    await user.press("Left")
    assert user.window.focusWidget().accessibleName() == "Done"


async def test_a_long_lane_loads_only_what_is_in_view(user, service, store, monkeypatch):
    with store.transaction():
        for number in range(60):
            add_task(service, f"Task {number}")
    loaded, some = set(), service.tasks.some
    monkeypatch.setattr(service.tasks, "some", lambda ids: loaded.update(ids) or some(ids))
    await user.click("Queue")
    user.window.repaint()
    assert 0 < len(loaded) < 15


@pytest.mark.parametrize("place", ["New task", "Folder for the task"])
async def test_files_dropped_even_on_a_text_box_become_tasks_or_say_why_not(user, workspace, opened_urls, place):
    files = {"good.md": "Do it.", "typo.md": "<!-- priorty: 3 -->\nDo it.", "run.sh": "true"}
    for name, text in files.items():
        (workspace / name).write_text(text)
    await user.click("Queue")
    box = await user.control(place)
    assert drop_files(box, [workspace / name for name in files]) is Qt.DropAction.CopyAction
    await user.sees("Files taken as tasks: 1 of 3")
    assert names(user, Lane.WAITING) == ["good"]
    await user.sees("typo.md: There is no header priorty.")
    await user.click("Dismiss")
    await until(lambda: "typo.md" not in user.texts())
    await user.sees("run.sh: A task is a Markdown file")
    await user.click("Open")
    assert opened_urls == [workspace.as_uri()]


async def test_set_aside_files_can_all_be_read_opened_and_dismissed(user, service, opened_urls):
    for number in range(4):
        set_aside(service, f"{number}.md", "<b>Why</b>")
    last = service.inbox.set_asides()[-1].path
    await user.click("Queue")
    await user.click("Show the next")
    await user.sees(f"{last[-4:]}: <b>Why</b>")
    await user.click("Open")
    assert opened_urls == [f"file://{last}"]
    await user.click("Dismiss all")
    await until(lambda: "did not become tasks" not in user.texts())
    assert service.inbox.set_asides() == []


async def test_the_notice_of_a_set_aside_file_leads_to_the_queue(user, service, monkeypatch):
    clicks = []

    async def send(title, advice, on_click, buttons):
        clicks.append(on_click)
        return True

    monkeypatch.setattr(service.notifier, "send", send)
    service.inbox.path.mkdir(exist_ok=True)
    (service.inbox.path / "bad.md").write_text("<!-- priority: 99 -->\nDo it.")
    inbox = asyncio.create_task(service.inbox.run())
    await until(lambda: clicks)
    inbox.cancel()
    await asyncio.wait([inbox])
    clicks[0]()
    await user.sees("bad.md: The priority must be from 1 to 10.")


async def test_the_inbox_moves_and_comes_back(user, service, workspace, scratch):
    usual = service.inbox.path
    (workspace / "README.md").write_text("Hello")
    (scratch / "tasks").mkdir()
    await user.click("Settings")
    for folder, told in ((workspace, "holds Markdown files"), (scratch / "tasks", str(scratch / "tasks"))):
        await user.click("Move the inbox…")
        await user.give_path(folder)
        await user.sees(told)
    assert service.inbox.path == scratch / "tasks"
    await user.click("Use the default folder")
    assert service.inbox.path == usual


async def test_deleting_a_task_that_another_runs_after_asks_first(user, service):
    first = add_task(service, "First")
    add_automation(service, "Second", schedule=After(first.automation_id), goal=True)
    await user.click("Queue")
    waiting = user.window.page("queue").board.lanes[Lane.WAITING].cards
    await user.click_row(waiting, "First")
    await user.click("Delete")
    await user.sees("• Second")
    await user.click("Delete anyway")
    await user.click_row(waiting, "Chain broken")
    assert list(service.automations.names().values()) == ["Second"]
