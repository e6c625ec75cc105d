from collections.abc import Callable, Container

from PySide6.QtCore import QEvent, QLocale, QObject, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from dsh_automations_gui.domain.times import zone_names
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.automations.fields import OFF_PEAK, TIMEZONE
from dsh_automations_gui.ui.automations.schedule_values import PARTS_OF_KIND
from dsh_automations_gui.ui.kit.controls import Choice, DatePicker, Note, Number, Segments, line_edit, show_only
from dsh_automations_gui.ui.kit.layouts import STRETCH, column, equal_row, row
from dsh_automations_gui.ui.kit.panes import Field


class SchedulePane(QWidget):
    """The kinds of schedule, and the controls of the chosen one."""

    def __init__(self, upstreams: Callable[[], dict[str, str]]) -> None:
        """`upstreams` gives the names, by id, of the automations that this one could come after."""
        super().__init__()
        self._upstreams = upstreams
        titles = (tr("Once"), tr("Every"), tr("Daily"), tr("Weekly"), tr("Monthly"), "Cron", "RRULE")
        kinds = zip(PARTS_OF_KIND, (*titles, tr("After another automation"), tr("On demand")), strict=True)
        self._kind = Segments(tr("Schedule"), dict(kinds))
        days = {str(day): QLocale().dayName(day + 1, QLocale.FormatType.ShortFormat) for day in range(7)}
        weekdays = Segments(tr("Days of the week"), days, many=True)
        self._upstream = Choice(tr("Which automation"), {"": tr("Choose one")})
        endings = {"success": tr("Succeeds"), "failure": tr("Fails"), "either": tr("Succeeds or fails")}
        details = {
            "date": DatePicker(tr("Date")),
            "interval": line_edit(tr("Interval, such as 30m, 6h or 2d")),
            "day": Number(tr("Day of the month"), 1, 31),
            "cron": line_edit(tr("Minute, hour, day, month, weekday")),
            "rrule": line_edit(tr("Recurrence rule")),
            "upstream": self._upstream,
            "on": Choice(tr("When it"), endings),
            "time": line_edit(tr("Time"), "09:00"),
            "timezone": TIMEZONE.control(),
        }
        self._off_peak, self.error = OFF_PEAK.control(), Note("bad")
        self.controls = {"kind": self._kind, "weekdays": weekdays, **details, "off_peak": self._off_peak}
        self.fields = {name: Field(control) for name, control in details.items()}
        self._parts: dict[str, QWidget] = {"weekdays": weekdays, **self.fields}
        details_row = equal_row(*self.fields.values())
        for name in self.fields:
            details_row.setStretchFactor(self.fields[name], {"cron": 4, "rrule": 4, "upstream": 3}.get(name, 2))
        details["timezone"].installEventFilter(self)
        self.setLayout(column(self._kind, weekdays, details_row, self.error, row(self._off_peak, STRETCH)))

    @property
    def main_control(self) -> QWidget:
        return self.controls[next(iter(PARTS_OF_KIND[self._kind.value()]), "kind")]

    def arrange(self, faulted: Container[str]) -> None:
        """A `faulted` part stays in view whatever the kind, or its error would stop a save unseen."""
        kind = self._kind.value()
        shown = [part for name, part in self._parts.items() if name in PARTS_OF_KIND[kind] or name in faulted]
        show_only(self._parts.values(), shown)
        self._off_peak.setVisible(kind != "none")
        if kind == "after":
            self._offer_upstreams()

    def eventFilter(self, watched: QObject, event: QEvent, /) -> bool:
        # Listing the zones is slow, and most people never change theirs.
        if event.type() is QEvent.Type.FocusIn and isinstance(watched, QLineEdit):
            watched.removeEventFilter(self)
            completer = QCompleter(list(zone_names().values()), watched)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            watched.setCompleter(completer)
        return False

    def _offer_upstreams(self) -> None:
        options = {"": tr("Choose one")} | self._upstreams()
        options.setdefault(self._upstream.value(), tr("A deleted automation"))
        self._upstream.offer(options)
