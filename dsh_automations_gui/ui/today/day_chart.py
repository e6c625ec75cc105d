"""A bar for each day's spend, with what off-peak prices saved drawn in outline above it."""

from datetime import date
from functools import cached_property
from math import log10

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QWidget

from dsh_automations_gui.domain.money import Cost, Currency, format_money
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.wording import format_date

_LEAST_SCALE = 0.02  # Its half is the least amount that has a short form.
_LINE_HEIGHT = 22
_DAYS_BETWEEN_DATES = 7


class DayChart(QWidget):
    """The pointer, or the arrow keys, pick a day to read out above the bars."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._days: list[tuple[date, Cost]] = []
        self._currency: Currency = "usd"
        self._picked: int | None = None
        self.setAccessibleName(tr("Spend by day"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setMinimumHeight(170)

    @property
    def caption(self) -> str:
        if self._picked is not None:
            return self._words(*self._days[self._picked])
        total = sum((cost for _, cost in self._days), Cost())
        return tr("By day: {amount} in all", amount=total.text(self._currency))

    def plot(self, by_day: dict[date, Cost], currency: Currency) -> None:
        self._days, self._currency = list(by_day.items()), currency
        self.setAccessibleDescription("; ".join(self._words(day, cost) for day, cost in self._days if cost != Cost()))
        self.update()

    def paintEvent(self, event: QPaintEvent, /) -> None:
        if not self._days:
            return
        theme, middle = self._context.theme, Qt.AlignmentFlag.AlignVCenter
        top, floor = 1.5 * _LINE_HEIGHT, self.height() - _LINE_HEIGHT
        highest = self._highest
        scale = (floor - top) / highest if highest else 0
        with QPainter(self) as painter:
            painter.setPen(theme.color("muted" if self._picked is None else "text"))
            painter.drawText(QRectF(0, 0, self.width(), _LINE_HEIGHT), middle, self.caption)
            painter.setPen(theme.color("muted"))
            for amount in (0, highest / 2, highest) if highest else (0,):
                y = round(floor - amount * scale)
                painter.fillRect(QRectF(self._left, y, self.width(), 1), theme.color("line"))
                painter.drawText(QRectF(0, y - 10, self._left, 20), middle, format_money(amount, self._currency))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, (day, cost) in enumerate(self._days):
                x, width = self._left + (number + 0.15) * self._step, 0.7 * self._step
                spent, saved = (max(2, each * scale) if each else 0 for each in map(self._amount, (cost, cost.saved)))
                if saved:
                    painter.setPen(QPen(theme.color("good"), 1))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(QRectF(x + 0.5, floor - spent - saved, width - 1, saved + 2), 2, 2)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.color("text" if number == self._picked else "accent"))
                painter.drawRoundedRect(QRectF(x, floor - spent, width, spent), 2, 2)
                painter.setPen(theme.color("muted"))
                if cost.unpriced_tokens:
                    mark = QRectF(x - 4, floor - spent - saved - 16, width + 8, 16)
                    painter.drawText(mark, Qt.AlignmentFlag.AlignCenter, "?")
                if (len(self._days) - 1 - number) % _DAYS_BETWEEN_DATES == 0:
                    text = _date_text(day)
                    length = self.fontMetrics().horizontalAdvance(text) + 2
                    start = min(x + (width - length) / 2, self.width() - length)
                    painter.drawText(QRectF(start, floor + 2, length, _LINE_HEIGHT - 2), middle, text)

    def mouseMoveEvent(self, event: QMouseEvent, /) -> None:
        if self._days:
            self._pick(int((event.position().x() - self._left) // self._step))

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if event.key() in steps and self._days:
            self._pick((len(self._days) if self._picked is None else self._picked) + steps[event.key()])
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.caption))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent, /) -> bool:
        if event.type() is QEvent.Type.FocusIn and self._days:
            self._pick(len(self._days) - 1)
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut) and not self.hasFocus():
            self._picked = None
            self.update()
        return super().event(event)

    def _pick(self, number: int) -> None:
        self._picked = min(max(number, 0), len(self._days) - 1)
        self.update()

    def _words(self, day: date, cost: Cost) -> str:
        spent = tr("{subject}: {detail}", subject=_date_text(day), detail=cost.text(self._currency))
        saved = tr("saved {amount} off-peak", amount=cost.saved.text(self._currency))
        return f"{spent} · {saved}" if cost.saved_usd else spent

    def _amount(self, cost: Cost) -> float:
        return cost.usd if self._currency == "usd" else cost.cny

    @property
    def _highest(self) -> float:
        """A round amount that the tallest bar does not pass."""
        tallest = max(self._amount(cost) + self._amount(cost.saved) for _, cost in self._days)
        if tallest <= _LEAST_SCALE:
            return _LEAST_SCALE if tallest else 0
        unit: float = 10.0 ** (log10(tallest) // 1)
        return next((times * unit for times in (1, 2, 3, 4, 6, 8) if times * unit >= tallest), 10 * unit)

    @cached_property
    def _left(self) -> int:
        return self.fontMetrics().horizontalAdvance("$000.00") + 8

    @property
    def _step(self) -> float:
        return (self.width() - self._left) / len(self._days)


def _date_text(day: date) -> str:
    return format_date(day, tr("d MMM"))
