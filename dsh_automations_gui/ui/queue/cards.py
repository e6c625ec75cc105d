"""What a task's card says, and how it is drawn."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen, QTextLayout, QTextOption
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from dsh_automations_gui.domain.changes import Review
from dsh_automations_gui.domain.money import Currency
from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.task import Lane, Task
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.table import Cell, Index, draw_line
from dsh_automations_gui.ui.kit.theme import STATUS_MARKS, Theme, Tone
from dsh_automations_gui.ui.wording import dotted, project_of, round_text

_GAP = 8
_PADDING = 10
_LINE_GAP = 4


@dataclass(frozen=True)
class Card(Cell):
    facts: str = ""
    facts_tone: Tone = "muted"
    share: float | None = None
    """Of its rounds, while it runs."""

    @property
    def spoken(self) -> str:
        return ", ".join(filter(None, [super().spoken, self.facts]))


def card_of(context: Context, task: Task, currency: Currency) -> Card:
    run = task.run
    if run is None or task.lane is Lane.WAITING:
        return _waiting(context, task)
    cost = [run.cost.text(currency)] if run.usage.total_tokens else []
    return (_running if task.lane is Lane.RUNNING else _ended)(context, task, run, cost)


def _waiting(context: Context, task: Task) -> Card:
    automation, run, definition = task.automation, task.run, task.automation.definition
    if run and run.is_live:
        reason = " · ".join([run.headline, *([context.when(run.wait_until)] if run.wait_until else [])])
    elif automation.next_run_at:
        reason = tr("Due {time}", time=context.when(automation.next_run_at))
    else:
        reason = context.service.automations.standstill(automation)
    facts = [tr("Priority {number}", number=definition.priority)] if definition else []
    facts.append(project_of(definition))
    if definition and definition.schedule and not definition.is_one_off_task:
        facts.append(context.describe(definition))
    return Card(automation.name, reason, status=Status.QUEUED, facts=dotted(*facts))


def _running(context: Context, task: Task, run: Run, cost: list[str]) -> Card:
    is_current = run.revision == task.automation.revision
    snapshot = task.automation.definition if is_current else context.service.runs.snapshot(run)
    limit, progress = snapshot.max_rounds if snapshot else None, run.progress
    facts = [tr("Since {time}", time=context.when(run.started_at))] if run.started_at else []
    if progress and progress.nudges:
        facts.append(tr("nudges: {count}", count=progress.nudges))
    return Card(
        run.name,
        ("" if run.cancel_requested else round_text(run, limit)) or run.headline,
        status=run.status,
        below_tone="accent",
        facts=" · ".join(facts + cost),
        share=progress.round / limit if progress and limit else 0,
    )


def _ended(context: Context, task: Task, run: Run, cost: list[str]) -> Card:
    facts = [context.when(run.finished_at or run.scheduled_for), *cost]
    warnings = [tr("▲ Left gaps")] if context.service.runs.documents(run).gaps else []
    if run.review is Review.PENDING:
        warnings.append(tr("Changes to review"))
    return Card(
        task.automation.name,
        run.headline or run.status.label,
        status=run.status,
        dot=run.unread,
        below_tone="text" if task.lane is Lane.NEEDS_YOU else "muted",
        facts=" · ".join(warnings + facts),
        facts_tone="warning" if warnings else "muted",
    )


def card_height(metrics: QFontMetrics) -> int:
    return 4 * metrics.height() + 2 * _LINE_GAP + 2 * _PADDING + _GAP


class CardPainter(QStyledItemDelegate):
    def __init__(self, cell: Callable[[Index], Cell], theme: Callable[[], Theme], table: QTableView) -> None:
        super().__init__(table)
        self._cell, self._theme, self._table = cell, theme, table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index, /) -> None:
        card, theme = self._cell(index), self._theme()
        if not isinstance(card, Card):
            return
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        focused = self._table.hasFocus() and index == self._table.currentIndex()
        outer = option.rect.adjusted(0, 0, 0, -_GAP)
        painter.save()
        painter.fillRect(option.rect, theme.color("lane"))  # Over the table's own mark of a selection.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(
            QPen(theme.color("accent" if selected else "muted" if focused else "line"), 1 + (focused and selected))
        )
        painter.setBrush(theme.color("accent_soft" if selected else "card"))
        inset = painter.pen().widthF() / 2
        painter.drawRoundedRect(QRectF(outer).adjusted(inset, inset, -inset, -inset), 8, 8)
        _draw_content(painter, outer.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING), card, option.font, theme)
        painter.restore()


def _draw_content(painter: QPainter, inner: QRect, card: Card, font: QFont, theme: Theme) -> None:
    height = QFontMetrics(font).height()
    bold, small = QFont(font), QFont(font)
    bold.setBold(True)
    small.setPointSizeF(font.pointSizeF() * 0.92)

    def write(text: str, top: int, style: QFont, tone: Tone, left: int = 0, right: int = 0) -> None:
        rect = QRect(inner.left() + left, inner.top() + top, inner.width() - left - right, height)
        draw_line(painter, rect, text, style, theme, tone)

    if card.status:
        glyph, tone = STATUS_MARKS[card.status]
        write(glyph, 0, font, tone)
    write(card.text, 0, bold, "text", left=height + 2, right=12 * card.dot)
    for number, line in enumerate(_two_lines(card.below, font, inner.width()), 1):
        write(line, number * height + _LINE_GAP, font, card.below_tone)
    write(card.facts, 3 * height + 2 * _LINE_GAP, small, card.facts_tone)
    painter.setPen(Qt.PenStyle.NoPen)
    if card.dot:
        painter.setBrush(theme.color("accent"))
        painter.drawEllipse(QRectF(inner.right() - 6, inner.top() + height / 2 - 3.5, 7, 7))
    if card.share is not None:
        for color, width in (("line", inner.width()), ("accent", max(5, min(1, card.share) * inner.width()))):
            painter.setBrush(theme.color(color))
            painter.drawRoundedRect(QRectF(inner.left(), inner.top() + 2.5 * height + 2, width, 5), 2.5, 2.5)


def _two_lines(text: str, font: QFont, width: int) -> tuple[str, str]:
    text = " ".join(text[:300].split())
    layout, wrapping = QTextLayout(text, font), QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(wrapping)
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(width)
    units, end = text.encode("utf-16-le"), 2 * line.textLength()  # Qt counts in UTF-16.
    layout.endLayout()
    return units[:end].decode("utf-16-le").rstrip(), units[end:].decode("utf-16-le")
