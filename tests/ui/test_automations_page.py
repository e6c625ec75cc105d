import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from dsh_automations_gui.domain.automation import Permission
from dsh_automations_gui.domain.catalog import Catalog, Model
from dsh_automations_gui.domain.schedules.kinds import After
from tests.support.sample_history import add_automation
from tests.support.surroundings import until
from tests.support.user import rows


@pytest.fixture
async def page(week, user):
    await user.click("Automations")
    return user.window.page("automations")


def names(page):
    return [row.partition(",")[0] for row in rows(page.table)]


async def select(user, page, *wanted):
    for name in wanted:
        await user.click_row(page.table, name, Qt.KeyboardModifier.ControlModifier)


async def test_a_row_has_the_schedule_the_next_run_and_the_last_ten_outcomes(page):
    name, upcoming, outcomes = rows(page.table)[1].split(" | ")
    assert (name, upcoming) == ("Fix flaky tests, project · Every day at 05:00", "Wed 05:00")
    assert outcomes.split(", ")[-5:] == ["Succeeded", "Timed out", "Succeeded", "Succeeded", "Timed out"]
    assert len(outcomes.split(", ")) == 10


async def test_search_sort_and_filter(user, page):
    await user.choose("Order", "By next run")
    assert names(page)[:2] == ["Triage new issues", "Dependency audit"]
    await user.click("Paused")
    assert names(page) == ["Refresh the changelog"]
    await user.click("All")
    await user.type("Search automations", "URGENT audit")
    assert names(page) == ["Dependency audit"]
    await user.type("Search automations", "nothing like it")
    await user.click("Clear the filters")
    assert len(names(page)) == 5


async def test_many_are_paused_and_resumed_at_once(user, page, service, week):
    chosen = [week["audit"].id, week["health"].id]
    await select(user, page, "Dependency audit", "Health report")
    await user.click("Pause", page.many)
    await until(lambda: all(service.automations.get(key).paused for key in chosen))
    assert not service.automations.get(week["flaky"].id).paused
    await user.click("Resume", page.many)
    await until(lambda: not any(service.automations.get(key).paused for key in chosen))


async def test_many_get_another_model_timing_and_permission(user, page, service, store, week):
    pro = Model("deepseek-official", "deepseek-v4-pro", "Pro", ())
    store.state.update(catalog=Catalog((pro,), pro.provider, pro.id, ("unattended",), tuple(Permission)))
    await select(user, page, "Dependency audit", "Health report")
    for menu, item in (("Model", "Pro"), ("Timing", "Off-peak"), ("Permission", "Edit the workspace")):
        user.window.toast.hide()
        await user.pick(menu, item, page.many)
        await user.sees("Changed 2 automations.")
    for name in ("audit", "health"):
        definition = service.automations.get(week[name].id).definition
        assert (definition.agent.model, definition.off_peak) == ("deepseek-v4-pro", True)
        assert definition.permission is Permission.WORKSPACE_WRITE


async def test_one_that_cannot_be_changed_does_not_stop_the_others(user, page, service, scratch, week):
    add_automation(service, "Above the data", workspace=str(scratch))
    await select(user, page, "Above the data", "Health report")
    await user.pick("Permission", "Edit the workspace", page.many)
    await user.sees("1 of 2 could not be changed. Above the data: The workspace is not allowed")
    assert service.automations.get(week["health"].id).definition.permission is Permission.WORKSPACE_WRITE


async def test_full_access_for_many_needs_a_confirmation(user, page, service, week):
    await select(user, page, "Dependency audit", "Health report")
    await user.pick("Permission", "Full access, no sandbox", page.many)
    await user.click("Cancel")
    assert service.automations.get(week["audit"].id).revision == 1


async def test_a_delete_is_undone_with_the_history(user, page):
    before = rows(page.table)
    await select(user, page, "Dependency audit", "Health report")
    await user.press("Del")
    await until(lambda: len(names(page)) == 3)
    await user.click("Undo")
    await until(lambda: rows(page.table) == before)


async def test_duplicate_opens_a_copy_to_save(user, page, service, week):
    await user.click_row(page.table, "Dependency audit")
    await user.pick("More", "Duplicate")
    await user.click("Save")
    copy = service.automations.find("Copy of Dependency audit")
    assert copy.definition == replace(week["audit"].definition, name=copy.name)


async def test_a_schedule_is_copied_as_an_rrule(user, page):
    await user.click_row(page.table, "Health report")
    await user.pick("More", "Copy schedule as RRULE")
    assert QGuiApplication.clipboard().text().endswith("RRULE:FREQ=WEEKLY;BYDAY=MO")


async def test_an_unreadable_automation_is_listed_and_can_be_deleted(user, page, store, service, week):
    store.database._sqlite.execute_sql(
        "UPDATE revision SET definition = '{' WHERE automation_id = ?", [week["health"].id]
    )
    service.events.changed()
    await user.click_row(page.table, "Unreadable")
    await user.sees("The stored record cannot be read")
    await user.click("Delete")
    await until(lambda: len(names(page)) == 4)


async def test_the_editor_follows_the_one_selected_row_that_a_filter_leaves(user, page, service, week):
    await select(user, page, "Dependency audit", "Health report")
    await user.type("Search automations", "health")
    assert (await user.control("Name")).text() == "Health report"
    await user.click("Pause", page.editor)
    await until(lambda: service.automations.get(week["health"].id).paused)
    assert not service.automations.get(week["audit"].id).paused


async def test_the_editors_buttons_act_on_the_one_it_shows_while_a_filter_hides_its_row(user, page, service, week):
    await user.click_row(page.table, "Dependency audit")
    await user.type("Search automations", "health")
    await user.click("Pause", page.editor)
    await until(lambda: service.automations.get(week["audit"].id).paused)
    await user.type("Search automations", "")
    assert page.table.selected() == [week["audit"].id]
    await user.type("Search automations", "health")
    await user.pick("More", "Delete")
    await user.sees("Deleted Dependency audit.")


async def test_tab_reaches_the_header_and_the_filters_before_the_list(user, page):
    (await user.button("Settings")).setFocus()
    visited = []
    while len(visited) < 20 and not page.table.hasFocus():
        await user.press("Tab")
        widget = user.window.focusWidget()
        visited.append(widget.accessibleName() or widget.text())
    filters = ["All", "Active", "Paused", "Failing", "Order", "Search automations"]
    assert visited == ["Templates", "New automation", *filters, "Automations"]


async def test_enter_opens_the_current_row_though_it_is_not_selected(user, page):
    await user.press("Ctrl+2")
    await user.press("Return")
    assert (await user.control("Name")).text() == "Dependency audit"


async def test_ctrl_f_leaves_the_editor_of_a_narrow_window(user, page):
    user.window.resize(720, 640)
    await user.click_row(page.table, "Health report")
    await until(lambda: not page.search.isVisible())
    await user.press("Ctrl+F")
    assert page.search.hasFocus()


async def test_deleting_what_others_run_after_names_them_and_leaves_them_marked(user, page, service, week):
    add_automation(service, "Publish", schedule=After(week["health"].id))
    await select(user, page, "Health report")
    await user.press("Delete")
    await user.sees("would no longer start by themselves:\n• Publish")
    await user.click("Cancel")
    assert "Chained" in rows(page.table)[names(page).index("Publish")]
    await user.pick("More", "Delete")
    await user.click("Delete anyway")
    await until(lambda: "Chain broken" in rows(page.table)[names(page).index("Publish")])
    await user.click("Undo")
    await until(lambda: "Chained" in rows(page.table)[names(page).index("Publish")])


async def test_deleting_a_whole_chain_asks_nothing(user, page, service, week):
    add_automation(service, "Publish", schedule=After(week["health"].id))
    await select(user, page, "Health report", "Publish")
    await user.click("Delete")
    await user.sees("Deleted 2 automations.")
