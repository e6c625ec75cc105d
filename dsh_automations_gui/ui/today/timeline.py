"""When each automation will start, over the hours that cost double."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dsh_automations_gui.domain.automation import Automation
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import ONE_LINE
from dsh_automations_gui.ui.wording import dotted, format_date, project_of

MAX_LANES = 10

_LANE_HEIGHT = 26
_AXIS_HEIGHT = 22
_MAX_MARKS = 100  # In one lane. Closer ones would run together anyway.


@dataclass(frozen=True)
class Lane:
    automation_id: str
    name: str
    project: str
    starts: list[datetime]
    duration: timedelta


class Timeline(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._start, self._span = context.service.clock.now(), timedelta(days=1)
        self.lanes: list[Lane] = []
        self.peaks: list[tuple[datetime, datetime]] = []
        self.setAccessibleName(tr("Timeline"))

    def plot(self, automations: list[Automation], span: timedelta) -> None:
        context = self._context
        self._start, self._span = context.service.clock.now(), span
        self.lanes = [lane for lane in map(self._lane, automations) if lane.starts]
        self.peaks = list(context.peak_hours.peaks(self._start, self._start + span)) if context.peak_hours else []
        self.setFixedHeight(len(self.lanes) * _LANE_HEIGHT + _AXIS_HEIGHT)
        self.setAccessibleDescription(
            "; ".join(dotted(lane.name, lane.project, context.when(lane.starts[0])) for lane in self.lanes)
        )
        self.update()

    def paintEvent(self, event: QPaintEvent, /) -> None:
        theme, height = self._context.theme, len(self.lanes) * _LANE_HEIGHT
        with QPainter(self) as painter:
            for start, end in self.peaks:
                painter.fillRect(
                    QRectF(self._x(start), 0, self._x(end) - self._x(start), height), theme.color("warning_soft")
                )
            for instant, text in self._ticks():
                x = self._x(instant)
                painter.fillRect(QRectF(x, 0, 1, height + 3), theme.color("line"))
                if x + self.fontMetrics().horizontalAdvance(text) + 4 < self.width():
                    painter.setPen(theme.color("muted"))
                    painter.drawText(QRectF(x + 3, height, 100, _AXIS_HEIGHT), Qt.AlignmentFlag.AlignVCenter, text)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(theme.color("accent"))
            for number, lane in enumerate(self.lanes):
                top = number * _LANE_HEIGHT
                self._draw_name(painter, lane, top)
                painter.setPen(Qt.PenStyle.NoPen)
                for start in lane.starts:
                    width = max(5.0, self._x(start + lane.duration) - self._x(start))
                    painter.drawRoundedRect(QRectF(self._x(start), top + 7, width, 12), 2.5, 2.5)

    def mouseReleaseEvent(self, event: QMouseEvent, /) -> None:
        if 0 <= (number := int(event.position().y() // _LANE_HEIGHT)) < len(self.lanes):
            self._context.automation_wanted.emit(self.lanes[number].automation_id)

    def _draw_name(self, painter: QPainter, lane: Lane, top: int) -> None:
        metrics, room, left = self.fontMetrics(), self._names_width - 20, 0
        project = metrics.elidedText(
            lane.project, Qt.TextElideMode.ElideRight, max(room // 3, room - metrics.horizontalAdvance(lane.name) - 1)
        )
        name = metrics.elidedText(lane.name, Qt.TextElideMode.ElideRight, room - metrics.horizontalAdvance(project))
        for text, color in ((name, "text"), (project, "muted")):
            painter.setPen(self._context.theme.color(color))
            painter.drawText(QRectF(left, top, room, _LANE_HEIGHT), ONE_LINE, text)
            left += metrics.horizontalAdvance(text) + 8

    def _lane(self, automation: Automation) -> Lane:
        context, definition, end = self._context, automation.definition, self._start + self._span
        duration = context.service.previews.usual_duration(automation.id)
        starts: list[datetime] = []
        if definition:
            timetable, after = definition.timetable, self._start
            while (start := timetable.next_after(after)) and start < end:
                if definition.off_peak and context.peak_hours:
                    start = context.peak_hours.off_peak_start(start, duration)
                if start < end:
                    starts.append(start)
                after = start + self._span / _MAX_MARKS - timedelta(seconds=1)
        return Lane(automation.id, automation.name, project_of(definition), starts, duration)

    def _ticks(self) -> list[tuple[datetime, str]]:
        zone, by_day = self._context.service.local_zone, self._span > timedelta(days=1)
        midnight = self._start.astimezone(zone).replace(hour=0, minute=0, second=0, microsecond=0)
        step = timedelta(hours=24 if by_day else 3 if self.width() > 700 else 6)
        walls = [midnight + step * count for count in range(1, 17)]
        return [
            (wall, format_date(wall, "ddd") if wall.hour == 0 else f"{wall:%H:%M}")
            for wall in walls
            if self._start < wall < self._start + self._span
        ]

    @property
    def _names_width(self) -> int:
        return min(280, self.width() // 3)

    def _x(self, instant: datetime) -> float:
        share = (instant.timestamp() - self._start.timestamp()) / self._span.total_seconds()
        return self._names_width + min(1.0, max(0.0, share)) * (self.width() - self._names_width - 5)
