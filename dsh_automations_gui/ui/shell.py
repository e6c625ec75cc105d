"""The life of the desktop app: the scheduler, the tray, and a window that is built only when it is wanted."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox, QSystemTrayIcon

from dsh_automations_gui.domain.errors import StoreError
from dsh_automations_gui.domain.notice import Notice
from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.domain.run import Run, RunFilter
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.runs import MAX_COUNT
from dsh_automations_gui.service.service import Service
from dsh_automations_gui.ui.context import Context, Offer
from dsh_automations_gui.ui.kit.dialogs import ask
from dsh_automations_gui.ui.kit.theme import Theme, apply_palette, choose_theme, style_sheet
from dsh_automations_gui.ui.language import apply_language
from dsh_automations_gui.ui.tray import Tray

if TYPE_CHECKING:
    from dsh_automations_gui.ui.window import Window

# At login the app can start before the desktop's tray does.
_TRAY_PATIENCE_S = 5.0
_AFTER_THE_WINDOW_MS = 150


class Shell:
    def __init__(self, app: QApplication, service: Service, *, demo: bool = False) -> None:
        self._app = app
        self._service = service
        self._stopping = asyncio.Event()
        self._scheduling: asyncio.Task[None] | None = None
        self._quit_question: QMessageBox | None = None
        self.window: Window | None = None
        self.context = context = Context(service, demo=demo)
        context.language = service.preferences.language()
        apply_language(context.language)
        self.tray = Tray(context, self.show_window)
        self._apply_theme(choose_theme(service.preferences.get().theme))
        context.changed.connect(self._refresh)
        context.said.connect(self._say)
        context.quit_wanted.connect(self._ask_to_quit)
        context.page_wanted.connect(lambda name: self.show_window().show_page(name))
        context.run_wanted.connect(lambda run_id: self.show_window().show_run(run_id))
        context.view_wanted.connect(lambda view, automation_id: self.show_window().show_view(view, automation_id))
        context.automation_wanted.connect(lambda automation_id: self.show_window().show_automation(automation_id))
        context.draft_wanted.connect(lambda definition: self.show_window().show_draft(definition))
        context.quick_add_wanted.connect(lambda: self.show_window().show_quick_add())
        app.styleHints().colorSchemeChanged.connect(context.changed)
        service.events.notice_listeners.append(self._on_notice)

    async def run(self, *, minimized: bool = False) -> None:
        """Until `stop`. Then it ends the runs under way, and records them."""
        if minimized:
            self._refresh()
            self.context.spawn(self._stay_reachable())
        else:
            self.show_window()
            QTimer.singleShot(_AFTER_THE_WINDOW_MS, self.context, self._refresh_tray)
        self._scheduling = asyncio.create_task(self._service.scheduling.run())
        try:
            await self._stopping.wait()
        finally:
            await self.close()

    async def close(self) -> None:
        self.stop()
        self._service.events.notice_listeners.remove(self._on_notice)
        self._discard_window()
        self.tray.hide()
        if self._scheduling:
            self._scheduling.cancel()
            await asyncio.wait([self._scheduling])
        await self.context.close()
        self._service.notifier.close()
        await self._service.viewer.stop()
        await self._service.my_dsh.close()
        await self._service.host.close()

    def stop(self) -> None:
        self._stopping.set()

    def raise_window(self) -> None:
        if not self._stopping.is_set():
            self.show_window()

    def show_window(self) -> "Window":
        window = self._built_window()
        if window.isMinimized():
            window.showNormal()
        window.show()
        window.raise_()
        window.activateWindow()
        return window

    def _built_window(self) -> "Window":
        if self.window is None:
            from dsh_automations_gui.ui.window import Window

            self.window = Window(self.context)
        return self.window

    def _discard_window(self) -> None:
        if self.window:
            self.window.remember()
            self.window.hide()
            self.window.deleteLater()
            self.window = None

    async def _stay_reachable(self) -> None:
        for _ in range(int(_TRAY_PATIENCE_S * 4)):
            if QSystemTrayIcon.isSystemTrayAvailable() or self.window:
                return
            await asyncio.sleep(0.25)
        self._built_window().showMinimized()

    def _refresh(self) -> None:
        if self._stopping.is_set():
            return
        with suppress(StoreError):  # The scheduler reports it, and a later change brings another try.
            self._follow_preferences()
        self._refresh_tray()
        if self.window:
            self.window.refresh()

    def _refresh_tray(self) -> None:
        if not self._stopping.is_set():
            with suppress(StoreError):
                self.tray.refresh()

    def _follow_preferences(self) -> None:
        context = self.context
        if (theme := choose_theme(self._service.preferences.get().theme)) is not context.theme:
            self._apply_theme(theme)
        if (language := self._service.preferences.language()) != context.language:
            was_shown = self.window is not None and self.window.isVisible()
            self._discard_window()  # It remembers its page, its layout and any unsaved text.
            context.language = language
            apply_language(language)
            if was_shown:
                self.show_window()

    def _apply_theme(self, theme: Theme) -> None:
        self.context.theme = theme
        apply_palette(self._app, theme)
        for top in filter(None, (self.tray.menu, self.window)):
            top.setStyleSheet(style_sheet(theme))

    def _say(self, text: str, offer: Offer | None) -> None:
        if self.window and self.window.isVisible():
            self.window.toast.say(text, offer)
        else:
            self.tray.showMessage(text, "")

    def _on_notice(self, notice: Notice) -> None:
        self.context.spawn(self._notify(notice))

    async def _notify(self, notice: Notice) -> None:
        context = self.context
        if self._service.preferences.get().notify == "none":
            return

        def open_() -> None:
            if notice.run_id:
                context.run_wanted.emit(notice.run_id)
            else:
                context.page_wanted.emit(notice.page)

        skip = {tr("Skip them all"): lambda: context.act(self._service.runs.skip_catch_ups)}
        buttons = skip if notice.offers_to_skip_catch_ups else {}
        if not await self._service.notifier.send(notice.title, notice.advice, open_, buttons):
            self.tray.show_balloon(notice, open_)

    def _ask_to_quit(self) -> None:
        running: list[Run] = []
        with suppress(StoreError):
            if self._service.scheduling.is_here:
                running = self._service.runs.newest(RunFilter(statuses=(Status.RUNNING,)), MAX_COUNT)
        if not running:
            self.stop()
            return
        self._quit_question = ask(
            self.window if self.window and self.window.isVisible() else None,
            tr("Quit while agents are at work? Runs under way: {count}", count=len(running)),
            _what_quitting_does(running),
            {tr("Stop them and quit"): self.stop},
        )
        self._quit_question.setStyleSheet(style_sheet(self.context.theme))  # It may have no window to take it from.


def _what_quitting_does(running: list[Run]) -> str:
    goals = sum(run.progress is not None for run in running)
    if goals == len(running):
        return tr("Tasks stop for now, and go on where they left off at the next start. So do queued runs.")
    if goals:
        return tr(
            "Tasks ({count}) and queued runs go on at the next start. The others will be marked as interrupted.",
            count=goals,
        )
    return tr("They will be stopped and marked as interrupted. Queued runs go on at the next start.")
