from datetime import datetime, time, timedelta

from msgspec.structs import replace
from PySide6.QtCore import QDate, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from dsh_automations_gui.domain.problem import FAILURES, LIVE, Status
from dsh_automations_gui.domain.run import RunFilter
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Choice, DatePicker, Segments, search_box
from dsh_automations_gui.ui.kit.layouts import Flow, panel, row

_TYPING_PAUSE_MS = 100
_LIST_WIDTH = 320  # With room for a project after a name.
_VIEWS = {
    "results": RunFilter(archived=False),
    "unread": RunFilter(unread=True),
    "to-review": RunFilter(to_review=True),
    "needs-you": RunFilter(needing_user=True),
    "live": RunFilter(statuses=LIVE),
    "failed": RunFilter(statuses=FAILURES, archived=False),
    "archived": RunFilter(archived=True),
    "all": RunFilter(),
}


class RunFilters(QWidget):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        titles = (
            *(tr("Results"), tr("Unread"), tr("To review"), tr("Needs you")),
            *(tr("Under way"), tr("Failed"), tr("Archived"), tr("All")),
        )
        self.view = Segments(tr("Which runs"), dict(zip(_VIEWS, titles, strict=True)))
        self.status = Choice(tr("Status"), {"": tr("Any status")} | {status: status.label for status in Status})
        self.automation = _AutomationChoice(context)
        periods = {"": tr("Any time"), "1": tr("Today"), "7": tr("Last 7 days"), "30": tr("Last 30 days")}
        self.period = Choice(tr("Date"), periods | {"day": tr("On a day…")})
        self.day = DatePicker(tr("Day"))
        self.day.setDate(QDate.currentDate())
        self.search = search_box(tr("Search results"))
        self._choices = panel(Flow(self.status, self.automation, self.period, self.day))
        self._layout = row(self.view, self._choices, grow=self._choices)
        self.setLayout(self._layout)
        self.day.hide()
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.period.currentIndexChanged.connect(lambda: self.day.setVisible(self.period.value() == "day"))
        choices = (
            self.status.currentIndexChanged,
            self.automation.currentIndexChanged,
            self.period.currentIndexChanged,
        )
        for signal in (self._typing.timeout, self.view.changed, self.day.dateChanged, *choices):
            signal.connect(lambda *_: self.changed.emit())

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        fits = self.view.sizeHint().width() + self._layout.spacing() + self._choices.sizeHint().width() <= self.width()
        self._layout.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)

    def wanted(self) -> RunFilter | None:
        """None if the view and the status rule each other out."""
        wanted = _VIEWS[self.view.value()]
        if status := self.status.value():
            if wanted.statuses and status not in wanted.statuses:
                return None
            wanted = replace(wanted, statuses=(Status(status),))
        since, until = self._period()
        automation_id = self.automation.value() or None
        return replace(wanted, automation_id=automation_id, since=since, until=until, text=self.search.text())

    def reset(self, view: str = "results", automation_id: str = "") -> None:
        self.blockSignals(True)
        self.search.clear()
        self._typing.stop()
        self.view.set_value(view)
        self.status.set_value("")
        self.period.set_value("")
        if automation_id:
            self.automation.load()
        self.automation.set_value(automation_id)
        self.blockSignals(False)
        self.changed.emit()

    def _period(self) -> tuple[datetime | None, datetime | None]:
        service, period = self._context.service, self.period.value()
        if period == "day":
            chosen = self.day.date()
            start = datetime(chosen.year(), chosen.month(), chosen.day(), tzinfo=service.local_zone)
            return start, start + timedelta(days=1)
        today = datetime.combine(service.local_now(), time.min, service.local_zone)
        return (today - timedelta(days=int(period) - 1) if period else None), None


class _AutomationChoice(Choice):
    """Lists the automations only when the user turns to it, since there can be thousands."""

    def __init__(self, context: Context) -> None:
        super().__init__(tr("Automation"), {"": tr("Any automation")})
        self._context = context
        self.setMinimumContentsLength(12)

    def load(self) -> None:
        self.offer({"": tr("Any automation")} | self._context.labels())

    def showPopup(self) -> None:
        self.load()
        self.view().setMinimumWidth(_LIST_WIDTH)
        super().showPopup()

    def focusInEvent(self, event: QFocusEvent, /) -> None:
        self.load()
        super().focusInEvent(event)
