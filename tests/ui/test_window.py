"""What holds on every page."""

import asyncio
from datetime import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QLabel, QMenu, QScrollArea, QWidget

from dsh_automations_gui.domain.problem import Code, Status
from dsh_automations_gui.domain.schedules.kinds import Daily
from dsh_automations_gui.ui.kit.theme import DARK, LIGHT
from dsh_automations_gui.ui.window import Window
from tests.screens import screens
from tests.support.app_open import app_open
from tests.support.sample_history import add_automation, add_run
from tests.support.surroundings import until
from tests.support.user import pick_from, rows


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_at_720_pixels_every_control_fits_has_a_name_and_takes_the_keyboard(
    qapp, qtbot, service, store, scratch, language
):
    service.preferences.remember(welcomed=False)
    service.preferences.change(language=language)
    async with app_open(qapp, service) as user:
        user.window.resize(720, 640)
        async for screen in screens(user.shell, store, scratch):
            await asyncio.sleep(0.03)  # Qt lays widgets out when it is next idle.
            assert user.window.width() == 720
            for control in controls(user):
                name = control.accessibleName() or (control.text() if isinstance(control, QAbstractButton) else "")
                assert name, (screen, control)
                assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, (screen, name)
                assert control.mapTo(control.window(), control.rect().topRight()).x() < 720, (screen, name)
                if isinstance(control, QAbstractButton):
                    assert control.width() >= control.minimumSizeHint().width(), (screen, name)
            for area in user.visible(QScrollArea):
                assert area.widget().width() <= area.viewport().width(), screen


def controls(user):
    kinds = (
        "QPushButton",
        "QCheckBox",
        "QLineEdit",
        "QComboBox",
        "QAbstractSpinBox",
        "QTableView",
        "QTextEdit",
        "QPlainTextEdit",
    )
    found = [widget for widget in user.visible(QWidget) if any(map(widget.inherits, kinds))]
    assert found
    return [widget for widget in found if not isinstance(widget.parent(), QAbstractSpinBox)]


async def test_an_automation_is_made_with_the_keyboard_alone(user, service):
    await user.press("Ctrl+N")
    for keys in ("A", "Tab", "B", "Ctrl+S"):
        await user.press(keys)
    (automation,) = service.automations.all()
    assert (automation.name.upper(), automation.definition.prompt.upper()) == ("A", "B")
    await user.press("Ctrl+4")
    await user.sees("No runs yet")
    await user.press("Ctrl+F")
    assert user.window.focusWidget().accessibleName() == "Search results"


async def test_tab_goes_through_the_editor_in_reading_order(user):
    await user.press("Ctrl+N")
    visited = []
    for _ in range(34):
        widget = user.window.focusWidget()
        visited.append(widget.accessibleName() or widget.text())
        await user.press("Tab")
    wanted = ["Name", "What should the agent do?", "Workspace", "Permission", "Daily", "Time", "Time zone", "Save"]
    assert [name for name in dict.fromkeys(visited) if name in wanted] == wanted


async def test_a_narrow_window_shows_the_list_or_the_detail(week, user):
    user.window.resize(720, 640)
    await user.click("Runs")
    page = user.window.page("runs")
    await user.click_row(page.table, "No urgent problems")
    assert (page.table.isVisible(), page.detail.isVisible()) == (False, True)
    await user.click("‹ Back to the list")
    assert (page.table.isVisible(), page.detail.isVisible()) == (True, False)


async def test_the_layout_is_remembered(qapp, qtbot, service):
    async with app_open(qapp, service) as user:
        user.window.resize(760, 600)
        await user.click("Automations")
        await user.choose("Order", "Newest first")
    async with app_open(qapp, service) as user:
        assert (user.window.width(), user.window.height(), user.window.page_name) == (760, 600, "automations")
        assert (await user.control("Order")).currentText() == "Newest first"


async def test_the_first_window_fits_a_small_screen(user):
    window = Window(user.shell.context)
    room, size = window.screen().availableSize(), window.size()
    window.deleteLater()
    assert size.width() < room.width() < 1240
    assert size.height() < room.height()


async def test_markup_in_a_name_or_an_error_stays_text(user, store, service, clock):
    automation = add_automation(service, "<h1>R&D</h1>")
    run = add_run(store, automation, clock.now(), code=Code.AGENT_ERROR, detail="<img src=x>")
    service.events.changed()
    await user.sees("<h1>R&D</h1>")
    user.window.show_run(run.id)
    await user.sees("<img src=x>")
    assert {label.textFormat() for label in user.window.findChildren(QLabel) if "<" in label.text()} == {
        Qt.TextFormat.PlainText
    }


async def test_with_no_tray_closing_asks_and_keeps_the_app_in_reach(user):
    user.window.close()
    await user.click("Minimize")
    assert user.window.isVisible()
    assert user.window.isMinimized()


async def test_the_tray_shows_each_state(user, store, service, clock):
    tray, automation = user.shell.tray, add_automation(service, "Sweep")
    pictures = []

    async def becomes(state):
        service.events.changed()
        await until(lambda: tray.state == state)
        pictures.append(tray.icon().pixmap(22).toImage())

    await becomes("idle")
    add_run(store, automation, clock.now(), ended=False, status=Status.RUNNING)
    await becomes("running")
    clock.advance(minutes=1)
    add_run(store, automation, clock.now(), code=Code.TIMEOUT)
    await becomes("needs-you")
    service.automations.pause_all()
    await becomes("paused")
    assert all(pictures.count(picture) == 1 for picture in pictures)


async def test_the_tray_menu_runs_cancels_pauses_and_opens_the_editor(week, user, service):
    menu = user.shell.tray.menu

    async def pick(*path):
        menu.popup(user.window.pos())
        await pick_from(menu, path[0])
        if path[1:]:
            await pick_from(await until(lambda: user.visible(QMenu, menu)[0]), path[1])

    menu.popup(user.window.pos())
    assert [action.text() for action in menu.actions()][2:4] == [
        "11:00   Triage new issues",
        "Wed 02:30   Dependency audit",
    ]
    menu.hide()
    await pick("Run now", "Health report")
    assert service.scheduling.overview().queued == 1
    await pick("Cancel a run", "Health report · Queued")
    assert service.scheduling.overview().queued == 0
    await pick("Pause all")
    assert service.scheduling.overview().all_paused
    user.window.hide()
    await pick("New automation")
    assert (await user.control("Name")).text() == ""


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_text_has_enough_contrast(theme):
    def luminance(name):
        channels = QColor(getattr(theme, name)).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    inks, grounds = ("text", "muted", "accent", "good", "warning", "bad"), ("window", "card", "accent_soft")
    for pair in [("on_accent", "accent"), *((ink, ground) for ink in inks for ground in grounds)]:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


async def test_the_same_job_on_two_projects_is_told_apart_everywhere(user, store, service, clock, scratch):
    for project in ("web", "api"):
        (scratch / project).mkdir()
        job = add_automation(service, "Audit", workspace=str(scratch / project), schedule=Daily(time(9)))
        add_run(store, job, clock.now(), code=Code.TIMEOUT)
    await user.sees("08:00 · web · Stopped")
    assert "Audit · api · 09:00" in (await user.control("Timeline")).accessibleDescription()
    await user.click("Automations")
    listed = [row.partition(" · ")[0] for row in rows(user.window.page("automations").table)]
    assert listed == ["Audit, api", "Audit, web"]
    await user.click("Runs")
    await user.choose("Automation", "Audit · web")
    await user.click_row(user.window.page("runs").table, "web · Stopped")
    await user.sees("web · Due")
    user.shell.tray.menu.popup(user.window.pos())
    await pick_from(user.shell.tray.menu, "09:00   Audit · api")
    assert (await user.control("Workspace")).text().endswith("api")


async def test_one_refresh_reads_the_overview_once(user, service, monkeypatch):
    readings, read = [], service.scheduling.overview
    service.automations.pause_all()
    monkeypatch.setattr(service.scheduling, "overview", lambda: readings.append(1) or read())
    user.shell.context.changed.emit()
    assert (user.shell.tray.state, "Resume all" in user.texts(), len(readings)) == ("paused", True, 1)


async def test_a_change_of_theme_reaches_the_window_and_the_trays_menu(user, service):
    for name, theme in (("dark", DARK), ("light", LIGHT)):
        service.preferences.change(theme=name)
        user.shell.context.changed.emit()
        for widget in (user.window.sidebar, user.shell.tray.menu):
            assert widget.grab().toImage().pixelColor(3, 3) == theme.color("card")
