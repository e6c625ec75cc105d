from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QEvent, QSize, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDropEvent,
    QGuiApplication,
    QHideEvent,
    QKeySequence,
    QPaintEvent,
    QResizeEvent,
    QShortcut,
    QShowEvent,
)
from PySide6.QtWidgets import QStackedWidget, QSystemTrayIcon, QWidget

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.errors import StoreError
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.banners import Banners, Toast
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import show_only
from dsh_automations_gui.ui.kit.dialogs import ask
from dsh_automations_gui.ui.kit.layouts import column, panel, row
from dsh_automations_gui.ui.kit.panes import Page
from dsh_automations_gui.ui.kit.theme import style_sheet
from dsh_automations_gui.ui.queue.drops import Drops
from dsh_automations_gui.ui.sidebar import Sidebar

if TYPE_CHECKING:
    from dsh_automations_gui.ui.automations.page import AutomationsPage
    from dsh_automations_gui.ui.queue.page import QueuePage
    from dsh_automations_gui.ui.runs.page import RunsPage
    from dsh_automations_gui.ui.welcome import Welcome

# Each is imported when it is first built, so that only one delays the first paint.
_PAGES = ("today", "automations", "queue", "runs", "settings")
_CLOCK_TICK_MS = 30_000
_BREATH_MS = 20
_QUIET_AFTER_MS = 400
_LEAST_SIZE = QSize(720, 520)
_FIRST_SIZE = QSize(1240, 760)
_ROOM_FOR_FRAME = QSize(16, 48)


class Window(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._pages: dict[str, Page] = {}
        self._was_painted, self._preparing = False, self._prepare_pages()
        self.page_name = "today"
        self.sidebar = Sidebar(context, self.show_page)
        self.banners, self.toast = Banners(context), Toast()
        self.welcome: Welcome | None = None
        self._stack = QStackedWidget()
        content = panel(column(self.banners, self._stack, self.toast, spacing=12, grow=self._stack), margins=(22, 18))
        self._main = panel(row(self.sidebar, content, spacing=0, grow=content))
        self.setStyleSheet(style_sheet(context.theme))
        self._layout = column(self._main)
        self.setLayout(self._layout)
        self.setWindowTitle(tr("DSH Automations (demo)") if context.demo else "DSH Automations")
        room = self.screen().availableSize() - _ROOM_FOR_FRAME
        self.setMinimumSize(_LEAST_SIZE.boundedTo(room))
        self.resize(_FIRST_SIZE.boundedTo(room))
        self._add_shortcuts()
        self._drops = Drops(self, lambda paths: cast("QueuePage", self.show_page("queue")).take_files(paths))
        self._clock_tick = QTimer(self, interval=_CLOCK_TICK_MS)  # "Today" and "in five minutes" age by themselves.
        self._clock_tick.timeout.connect(self.refresh)

        self.restoreGeometry(QByteArray.fromBase64(context.recall("geometry").encode()))
        service = context.service
        if not service.preferences.state().welcomed and not service.automations.names(1):
            from dsh_automations_gui.ui import welcome

            self.welcome = welcome.Welcome(context, self._end_welcome)
            self._layout.addWidget(self.welcome)
            self._main.hide()
        self._turn_to(context.recall("page") if context.recall("page") in _PAGES else "today")
        if not self.welcome:
            self.page(self.page_name).setFocus()

    def page(self, name: str) -> Page:
        if name not in self._pages:
            module = import_module(f"{__package__}.{name}.page")
            self._pages[name] = getattr(module, f"{name.title()}Page")(self._context)
            self._stack.addWidget(self._pages[name])
        return self._pages[name]

    def show_page(self, name: str) -> Page:
        self._end_welcome()
        self._turn_to(name)
        self.refresh()
        self.page(name).setFocus()
        return self.page(name)

    def show_run(self, run_id: str) -> None:
        cast("RunsPage", self.show_page("runs")).show_run(run_id)

    def show_view(self, view: str, automation_id: str) -> None:
        cast("RunsPage", self.show_page("runs")).show_view(view, automation_id)

    def show_automation(self, automation_id: str) -> None:
        cast("AutomationsPage", self.show_page("automations")).show_automation(automation_id)

    def show_draft(self, definition: Definition | None) -> None:
        cast("AutomationsPage", self.show_page("automations")).show_draft(definition)

    def show_quick_add(self) -> None:
        cast("QueuePage", self.show_page("queue")).quick_add.prompt.setFocus()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        try:
            if self.welcome and self._context.service.automations.names(1):
                self._end_welcome()
            overview = self._context.overview()
            self.sidebar.refresh(overview)
            self.banners.refresh(overview)
            self.page(self.page_name).refresh()
        except StoreError as error:
            self.banners.show_banners({str(error): None})

    def remember(self) -> None:
        self._context.remember(geometry=bytes(self.saveGeometry().toBase64().data()).decode(), page=self.page_name)
        for page in self._pages.values():
            page.remember()

    def showEvent(self, event: QShowEvent, /) -> None:
        self._clock_tick.start()
        self._context.note_looking(True)
        self.refresh()

    def hideEvent(self, event: QHideEvent, /) -> None:
        self._clock_tick.stop()
        self._context.note_looking(False)
        self.remember()

    def changeEvent(self, event: QEvent, /) -> None:
        if event.type() is QEvent.Type.ActivationChange and self.isVisible():
            is_back = self.isActiveWindow() and not self._context.is_looking
            self._context.note_looking(self.isActiveWindow())
            if is_back:
                self._context.changed.emit()

    def paintEvent(self, event: QPaintEvent, /) -> None:
        if not self._was_painted:
            self._was_painted, context = True, self._context
            QTimer.singleShot(_BREATH_MS, self, lambda: context.spawn(context.load_peak_hours()))
            QTimer.singleShot(_QUIET_AFTER_MS, self, self._prepare_some)

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        self.sidebar.setFixedWidth(196 if self.width() >= 900 else 166)

    def dragEnterEvent(self, event: QDropEvent, /) -> None:
        self._drops.hover(event)

    def dragMoveEvent(self, event: QDropEvent, /) -> None:
        self._drops.hover(event)

    def dragLeaveEvent(self, event: QEvent, /) -> None:
        self._drops.hide()

    def dropEvent(self, event: QDropEvent, /) -> None:
        self._drops.drop(event)

    def closeEvent(self, event: QCloseEvent, /) -> None:
        app = QGuiApplication.instance()
        logging_out = isinstance(app, QGuiApplication) and app.isSavingSession()
        if logging_out or QSystemTrayIcon.isSystemTrayAvailable():
            return
        event.ignore()  # Hidden, with no tray, the app would be out of reach.
        ask(
            self,
            tr("Keep the scheduler running?"),
            tr("This desktop has no tray, and nothing runs while the app is closed."),
            {tr("Minimize"): self.showMinimized, tr("Quit"): self._context.quit_wanted.emit},
        )

    def _turn_to(self, name: str) -> None:
        self.page_name = name
        self.sidebar.highlight(name)
        self._stack.setCurrentWidget(self.page(name))

    def _end_welcome(self) -> None:
        if self.welcome:
            self._context.service.preferences.remember(welcomed=True)
            show_only([self.welcome, self._main], [self._main])
            self.welcome.deleteLater()
            self.welcome = None
            self.refresh()

    def _prepare_some(self) -> None:
        if next(self._preparing, False):
            QTimer.singleShot(_BREATH_MS, self, self._prepare_some)

    def _prepare_pages(self) -> Iterator[bool]:
        """Builds the pages in steps short enough not to stall the loop, so that none is slow to open."""
        for name in _PAGES:
            import_module(f"{__package__}.{name}.page")
            yield True
            page = self.page(name)
            yield True
            page.ensurePolished()
            yield True
            while page.build_some():
                yield True

    def _add_shortcuts(self) -> None:
        actions: dict[str, Callable[[], object]] = {
            f"Ctrl+{number}": partial(self.show_page, name) for number, name in enumerate(_PAGES, 1)
        }
        actions["Ctrl+N"] = partial(self.show_draft, None)
        actions["Ctrl+T"] = self.show_quick_add
        actions["Ctrl+F"] = lambda: self.page(self.page_name).focus_search()
        actions["Ctrl+W"] = self.close
        actions["Ctrl+Q"] = self._context.quit_wanted.emit
        for keys, action in actions.items():
            QShortcut(QKeySequence(keys), self).activated.connect(action)
