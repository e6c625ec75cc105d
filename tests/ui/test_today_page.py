from datetime import UTC, datetime, time, timedelta
from typing import get_args

import pytest
from msgspec.structs import replace

from dsh_automations_gui.domain.automation import PauseReason
from dsh_automations_gui.domain.problem import Code, Status
from dsh_automations_gui.domain.schedules.kinds import Weekly
from dsh_automations_gui.domain.settings import AccountHold
from dsh_automations_gui.ui.tray import TrayState, state_icon
from tests.support.app_open import app_open
from tests.support.sample_history import add_automation, add_run
from tests.support.sample_results import add_results, spend
from tests.support.surroundings import until
from tests.support.tabbing import tab_stops
from tests.support.user import pick_from


def today(user):
    return user.window.page("today")


async def test_it_sums_up_what_happened_since_the_last_look(qapp, qtbot, service, week, clock):
    async with app_open(qapp, service) as user:
        await user.sees("Since Mon 08:00")
        await user.sees("2 worked · 2 did not work\n1 skipped · cost $0.21")
        assert [line.name for line in today(user).under_way.lines] == ["Triage new issues"]
        clock.advance(minutes=5)
    clock.advance(hours=1)
    async with app_open(qapp, service) as user:
        await user.sees("Since 08:05")
        await user.sees("Nothing new")


async def test_a_window_left_in_the_tray_overnight_starts_a_new_visit(week, user, clock):
    user.window.hide()
    clock.advance(hours=14)
    user.shell.show_window()
    await user.sees("Since 08:00")


async def test_each_problem_comes_with_the_action_that_resolves_it(week, user, store, service, clock):
    add_run(store, week["health"], clock.now(), code=Code.KEY_REJECTED)
    add_run(store, week["audit"], clock.now(), code=Code.NETWORK)
    store.automations.update(week["audit"].id, paused=PauseReason.FAILURES, failures_in_a_row=5)
    service.events.changed()
    await until(lambda: len(today(user).needs_you.lines) == 4)
    assert {line.name: line.offers[0][0] for line in today(user).needs_you.lines} == {
        "Dependency audit": "Resume",
        "Health report": "Open Settings",
        "Fix flaky tests": "Edit automation",
        "Refresh the changelog": "Edit automation",
    }
    await user.click("Resume")
    assert not service.automations.get(week["audit"].id).paused
    await user.click("Dismiss")
    await until(lambda: len(today(user).needs_you.lines) == 3)


async def test_the_timeline_moves_off_peak_runs_out_of_the_shaded_hours(week, user):
    timeline = today(user).timeline
    await until(lambda: timeline.peaks)
    assert (datetime(2027, 1, 13, 1, tzinfo=UTC), datetime(2027, 1, 13, 4, tzinfo=UTC)) in timeline.peaks
    assert [(lane.name, len(lane.starts)) for lane in timeline.lanes] == [
        ("Triage new issues", 4),
        ("Dependency audit", 1),
        ("Fix flaky tests", 1),
    ]
    await user.click("7 days")
    assert [len(lane.starts) for lane in timeline.lanes] == [28, 5, 7, 1]

    await user.click("Automations")
    await user.click_row(user.window.page("automations").table, "Dependency audit")
    await user.click("Wait for off-peak prices")
    await user.click("Save")
    await user.click("Today")
    assert timeline.lanes[1].starts[0] == datetime(2027, 1, 13, 4, tzinfo=UTC)


async def test_pause_all_shows_on_every_page_until_it_is_ended(week, user, service):
    await user.click("Pause all")
    await user.click("Runs")
    await user.sees("All automations are paused.")
    await user.click("Resume all")
    assert not service.scheduling.overview().all_paused


async def test_catch_ups_can_be_skipped_all_at_once(week, user, store, service, clock):
    late = [add_run(store, week[name], clock.now(), ended=False, catch_up=True) for name in ("audit", "health")]
    service.events.changed()
    await user.sees("Late runs are catching up: 2")
    await user.click("Skip them all")
    assert {service.runs.get(run.id).status for run in late} == {Status.SKIPPED}


async def test_an_empty_balance_shows_as_a_banner(user, store, service, clock):
    store.state.update(account_hold=AccountHold(Code.NO_BALANCE, clock.now()))
    service.events.changed()
    await user.sees("The account has no balance, so scheduled runs wait")


@pytest.mark.parametrize("holdup", ["account", "trouble", "cap"])
async def test_all_is_not_well_while_runs_are_held_up(user, store, service, clock, monkeypatch, holdup):
    await user.sees("All is well")
    if holdup == "account":
        store.state.update(account_hold=AccountHold(Code.NO_BALANCE, clock.now()))
    elif holdup == "cap":
        spend(store, add_automation(service, "Dear"), clock.now().date(), 10)
    else:
        troubled = replace(service.scheduling.overview(), trouble="The disk is full.")
        monkeypatch.setattr(service.scheduling, "overview", lambda: troubled)
    service.events.changed()
    await user.sees("Runs are held up")
    assert "All is well" not in user.texts()


async def test_tab_goes_down_the_page(week, user, store, service, clock):
    add_run(store, week["health"], clock.now(), code=Code.NETWORK)
    service.events.changed()
    await until(lambda: len(today(user).needs_you.lines) == 3)
    assert await tab_stops(user, await user.button("New automation"), 17) == [
        *("See all", *("Run again", "Open", "Dismiss"), *("Edit automation", "Open", "Dismiss") * 2),
        *("See all", "Cancel run", "Open"),
        *("See all", "Open", "Open"),
        "24 hours",
    ]


async def test_spend_is_shown_against_the_caps_by_day_and_by_automation(week, user, store, service, clock):
    await user.sees("Nothing has been spent.")
    day = clock.now().date()
    spend(store, week["audit"], day, 2.5)
    spend(store, week["flaky"], day - timedelta(days=1), 4, saved_usd=4, saved_cny=28)
    spend(store, week["flaky"], day - timedelta(days=20), 1)
    service.events.changed()
    await user.sees("Spent today\n$2.50\n25% of $10")
    await user.sees("This month\n$6.50\n6% of $100")
    await user.sees("Saved off-peak\n$4.00")
    await user.sees("Fix flaky tests · project\n$5.00\nDependency audit · project\n$2.50")
    chart = today(user).spend.chart
    assert chart.accessibleDescription() == "23 Dec: $1.00; 11 Jan: $4.00 · saved $4.00 off-peak; 12 Jan: $2.50"
    assert (await tab_stops(user, await user.button("7 days"), 1)) == ["Spend by day"]
    await user.press("Left")
    assert chart.caption == "11 Jan: $4.00 · saved $4.00 off-peak"
    service.preferences.change(currency="cny")
    await user.sees("Spent today\n¥17.50\n25% of $10")


async def test_spend_of_unknown_price_is_not_shown_as_zero(week, user, store, service, clock):
    spend(store, week["audit"], clock.now().date(), 0, unpriced_tokens=5000)
    service.events.changed()
    await user.sees("Spent today\nunknown")
    spend(store, week["audit"], clock.now().date(), 1)
    service.events.changed()
    await user.sees("Spent today\n$1.00\n+ unknown")


async def test_a_reached_cap_shows_in_a_banner_and_the_tray_until_it_is_raised(user, store, service, clock):
    spend(store, add_automation(service, "Dear"), clock.now().date(), 10.2)
    service.events.changed()
    await user.sees("The daily cap of $10.00 is reached, so runs wait until Wed 13 Jan.")
    tray = user.shell.tray
    assert (tray.state, tray.toolTip()) == ("capped", "DSH Automations · The daily cap of $10.00 is reached")
    await user.click("Raise the cap")
    await user.type("Daily cap, in US dollars", "$15", enter=True)
    await until(lambda: not user.window.banners.isVisible())
    assert tray.state == "idle"


async def test_changes_to_review_are_reached_from_the_page_and_the_tray(week, user, store, service, workspace):
    changes = add_results(service, store, workspace, week)["changes"]
    service.events.changed()
    await user.sees("project · 5 files, +4 −3 · ✓ Check passed · tinyparse is now 2.4.3")
    await user.click("Review")
    runs = user.window.page("runs")
    assert (runs.detail.run.id, runs.detail.tabs.value()) == (changes.id, "changes")
    user.shell.tray.menu.popup(user.window.pos())
    await pick_from(user.shell.tray.menu, "Changes to review: 1")
    assert runs.table.keys == [changes.position]


def test_no_two_states_of_the_tray_look_alike(qapp):
    pictures = [state_icon(state).pixmap(22).toImage() for state in get_args(TrayState)]
    assert all(pictures.count(picture) == 1 for picture in pictures)


async def test_a_list_says_when_it_shows_only_some(user, store, service, clock):
    for number in range(6):
        add_run(store, add_automation(service, f"Job {number}"), clock.now(), code=Code.TIMEOUT)
    service.events.changed()
    await user.sees("6 to fix")
    await user.sees("The newest 4 of 6")


async def test_a_schedule_beyond_the_timeline_is_not_taken_for_none(user, service):
    await user.sees("Give an automation a schedule")
    add_automation(service, "Weekly", schedule=Weekly((0,), time(8)))
    await user.sees("Mon 08:00\nWeekly")
    assert "Nothing is due in this time." in user.texts().splitlines()


async def test_a_figure_too_wide_for_its_tile_is_shown_whole(user):
    tile = today(user).next_run

    def picture(figure):
        tile.say("", figure, "")
        return tile.figure.grab().toImage()

    assert picture("Wednesday 02:30") != picture("Wednesday 02:31")


async def test_the_spend_of_namesakes_is_told_apart(week, user, store, service, clock, scratch):
    (scratch / "billing").mkdir()
    namesake = add_automation(service, "Dependency audit", workspace=str(scratch / "billing"))
    spend(store, namesake, clock.now().date(), 2.5)
    service.events.changed()
    await user.sees("Dependency audit · billing\n$2.50")
