from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from dsh_automations_gui.domain.notice import Notice
from dsh_automations_gui.domain.problem import LIVE
from dsh_automations_gui.domain.run import RunFilter
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.scheduling import Overview
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import add_action
from dsh_automations_gui.ui.kit.theme import LIGHT, icon
from dsh_automations_gui.ui.wording import dotted

TrayState = Literal["idle", "running", "to-review", "capped", "needs-you", "paused"]

_NEXT_RUNS = 3
_MAX_CHOICES = 25
_BADGE_COLORS = {"running": "good", "to-review": "accent", "capped": "warning", "needs-you": "bad", "paused": "text"}


class Tray(QSystemTrayIcon):
    def __init__(self, context: Context, show_window: Callable[[], object]) -> None:
        super().__init__(context)
        self._context = context
        self._show_window = show_window
        self._on_balloon_click: Callable[[], object] = show_window
        self.state: TrayState | None = None
        self.menu = QMenu()
        self.menu.aboutToShow.connect(self._fill_menu)
        self.setContextMenu(self.menu)
        self.activated.connect(self._on_activated)
        self.messageClicked.connect(lambda: self._on_balloon_click())

    def refresh(self) -> None:
        overview = self._context.overview()
        state = _state_of(overview)
        if state != self.state:
            self.state = state
            self.setIcon(state_icon(state))
            if self.menu.isEmpty():  # Some trays show no menu for one that was empty when they first saw it.
                self._fill_menu()
            self.show()
        words = {
            "idle": tr("Idle"),
            "running": tr("Running"),
            "to-review": tr("Changes to review"),
            "capped": overview.cap.headline if overview.cap else "",
            "needs-you": tr("Needs you"),
            "paused": tr("Paused"),
        }
        self.setToolTip(f"DSH Automations · {words[state]}")

    def show_balloon(self, notice: Notice, on_click: Callable[[], object]) -> None:
        self._on_balloon_click = on_click
        self.showMessage(notice.title, notice.advice)

    def _on_activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason is QSystemTrayIcon.ActivationReason.Trigger:
            self._show_window()

    def _fill_menu(self) -> None:
        context, service, menu = self._context, self._context.service, self.menu
        menu.clear()
        for submenu in menu.findChildren(QMenu):
            submenu.deleteLater()
        add_action(menu, tr("Open DSH Automations"), self._show_window)
        overview = context.overview()
        if overview.cap:
            add_action(menu, overview.cap.headline, partial(context.page_wanted.emit, "settings"))
        if overview.to_review:
            review = partial(context.view_wanted.emit, "to-review", "")
            add_action(menu, tr("Changes to review: {count:,}", count=overview.to_review), review)
        menu.addSeparator()
        all_paused = overview.all_paused
        labels = context.labels()
        upcoming = [] if all_paused else service.automations.upcoming(_NEXT_RUNS)
        for automation in upcoming:
            assert automation.next_run_at
            text = f"{context.when(automation.next_run_at)}   {_short(labels.get(automation.id, automation.name))}"
            add_action(menu, text, partial(context.automation_wanted.emit, automation.id))
        if not upcoming:
            add_action(menu, tr("All automations are paused.") if all_paused else tr("Nothing is scheduled"))
        menu.addSeparator()
        spent = service.tasks.spent_ids()
        names = {key: name for key, name in labels.items() if key not in spent}
        self._add_choices(tr("Run now"), names, service.runs.run_now, "automations")
        live = service.runs.newest(RunFilter(statuses=LIVE), _MAX_CHOICES + 1)
        self._add_choices(
            tr("Cancel a run"),
            {run.id: dotted(labels.get(run.automation_id, run.name), run.status.label) for run in live},
            service.runs.cancel,
            "runs",
        )
        if all_paused:
            add_action(menu, tr("Resume all"), partial(context.act, service.automations.resume_all))
        else:
            add_action(menu, tr("Pause all"), partial(context.act, service.automations.pause_all))
        add_action(menu, tr("New task"), context.quick_add_wanted.emit)
        add_action(menu, tr("New automation"), partial(context.draft_wanted.emit, None))
        menu.addSeparator()
        add_action(menu, tr("Quit"), context.quit_wanted.emit)

    def _add_choices(self, title: str, names: dict[str, str], action: Callable[[str], object], page: str) -> None:
        submenu = self.menu.addMenu(title)
        submenu.setEnabled(bool(names))
        for key, name in list(names.items())[:_MAX_CHOICES]:
            add_action(submenu, _short(name), partial(self._context.act, action, key))
        if len(names) > _MAX_CHOICES:
            add_action(submenu, tr("More…"), partial(self._context.page_wanted.emit, page))


def state_icon(state: TrayState) -> QIcon:
    """The app's icon, with a badge whose shape tells the state."""
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        icon("app").paint(painter, 0, 0, 64, 64, mode=QIcon.Mode.Disabled if state == "paused" else QIcon.Mode.Normal)
        if state != "idle":
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(LIGHT.color(_BADGE_COLORS[state]))
            painter.drawEllipse(QRectF(26, 26, 38, 38))
            painter.setBrush(Qt.GlobalColor.white)
        if state == "running":
            painter.drawPolygon([QPointF(39, 34), QPointF(39, 56), QPointF(57, 45)])
        elif state == "to-review":
            painter.drawRects([QRectF(36, 39, 18, 5), QRectF(42.5, 32, 5, 19), QRectF(36, 53, 18, 5)])
        elif state == "capped":
            painter.drawRects([QRectF(33, 41, 24, 8)])
        elif state == "needs-you":
            painter.drawRects([QRectF(42, 32, 6, 16), QRectF(42, 52, 6, 6)])
        elif state == "paused":
            painter.drawRects([QRectF(36, 35, 6, 20), QRectF(48, 35, 6, 20)])
    return QIcon(pixmap)


def _state_of(overview: Overview) -> TrayState:
    if overview.all_paused:
        return "paused"
    if overview.cap:
        return "capped"
    if overview.needing_user or overview.account_hold or overview.trouble:
        return "needs-you"
    if overview.running:
        return "running"
    return "to-review" if overview.to_review else "idle"


def _short(name: str) -> str:
    return name if len(name) <= 50 else f"{name[:49]}…"
