"""A table whose rows are known by a key, and whose cells have one or two lines."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.ui.kit.controls import ONE_LINE
from dsh_automations_gui.ui.kit.theme import STATUS_MARKS, Theme, Tone

Key = TypeVar("Key", bound=Hashable)
Index = QModelIndex | QPersistentModelIndex

_NO_PARENT = QModelIndex()


@dataclass(frozen=True)
class Cell:
    text: str = ""
    below: str = ""
    tone: Tone = "text"
    bold: bool = False
    status: Status | None = None
    dot: bool = False
    outcomes: Sequence[Status] = ()
    """Drawn as bars, oldest first."""
    below_tone: Tone = "muted"

    @property
    def spoken(self) -> str:
        statuses = [status.label for status in (self.status, *self.outcomes) if status]
        return ", ".join(filter(None, [self.text, *statuses, self.below]))


class Table(QTableView, Generic[Key]):
    picked = Signal()
    """The user changed the selection."""
    opened = Signal()
    """The user clicked a row, or pressed Enter on it."""

    def __init__(
        self, name: str, columns: dict[str, int], cells_of: Callable[[Key], Sequence[Cell]], theme: Callable[[], Theme]
    ) -> None:
        """`columns` maps titles to widths in characters. The first takes what the others leave."""
        super().__init__()
        self.keys: list[Key] = []
        self._cells_of = cells_of
        self._cells: dict[Key, Sequence[Cell]] = {}
        self._restoring = False
        self._model = _Model(list(columns), lambda: len(self.keys), self.cell, self)
        self.setModel(self._model)
        self.setItemDelegate(_CellPainter(self.cell, theme, self))
        self.setAccessibleName(name)
        self.setProperty("role", "list")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * 2 + 20)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for number, characters in list(enumerate(columns.values()))[1:]:
            self.setColumnWidth(number, characters * self.fontMetrics().horizontalAdvance("0") + 16)
        self.selectionModel().selectionChanged.connect(lambda: None if self._restoring else self.picked.emit())
        self.clicked.connect(self.opened)
        self.activated.connect(self.opened)

    def cell(self, index: Index) -> Cell:
        key = self.keys[index.row()]
        if key not in self._cells:
            if len(self._cells) > 500:
                self._cells.clear()
            self._cells[key] = self._cells_of(key)
        return self._cells[key][index.column()]

    def show_keys(self, keys: list[Key]) -> None:
        """Keeps the selection and the place."""
        self._cells.clear()
        if keys != self.keys:
            selected, place = self.selected(), self.verticalScrollBar().value()
            top = self.keys[self.rowAt(0)] if place and self.rowAt(0) >= 0 else None
            if top is not None and top in keys:
                place += (keys.index(top) - self.rowAt(0)) * self.rowHeight(0)
            self._model.beginResetModel()
            self.keys = keys
            self._model.endResetModel()
            self.select(selected)
            self.updateGeometries()
            self.verticalScrollBar().setValue(place)
        self.viewport().update()

    def append_keys(self, keys: list[Key]) -> None:
        if keys:
            self._model.beginInsertRows(_NO_PARENT, len(self.keys), len(self.keys) + len(keys) - 1)
            self.keys = self.keys + keys
            self._model.endInsertRows()

    def selected(self) -> list[Key]:
        spans = sorted((span.top(), span.bottom()) for span in self.selectionModel().selection().toList())
        return list(dict.fromkeys(key for top, bottom in spans for key in self.keys[top : bottom + 1]))

    def select(self, keys: Sequence[Key]) -> None:
        wanted, spans = set(keys), list[list[int]]()
        for number, key in enumerate(self.keys if wanted else []):
            if key in wanted:
                if spans and spans[-1][1] == number - 1:
                    spans[-1][1] = number
                else:
                    spans.append([number, number])
        selection = QItemSelection()
        for top, bottom in spans:
            selection.select(self._model.index(top, 0), self._model.index(bottom, self._model.columnCount() - 1))
        self._restoring = True
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(selection, flag.ClearAndSelect)
        if spans:
            self.selectionModel().setCurrentIndex(self._model.index(spans[0][0], 0), flag.NoUpdate)
        self._restoring = False

    def keyPressEvent(self, event: QKeyEvent, /) -> None:
        # Tab makes the first row current without selecting it.
        current, selection = self.currentIndex(), self.selectionModel()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not selection.isSelected(current):
            flag = QItemSelectionModel.SelectionFlag
            selection.select(current, flag.ClearAndSelect | flag.Rows)
        super().keyPressEvent(event)


class _Model(QAbstractTableModel):
    def __init__(
        self, titles: list[str], count: Callable[[], int], cell: Callable[[Index], Cell], parent: QTableView
    ) -> None:
        super().__init__(parent)
        self._titles, self._count, self._cell = titles, count, cell

    def rowCount(self, /, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else self._count()

    def columnCount(self, /, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._titles)

    def data(self, index: Index, /, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        # No display text: the painter asks the table, and typing must not search through every row.
        return self._cell(index).spoken if role == Qt.ItemDataRole.AccessibleTextRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, /, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
        return self._titles[section] if wanted else None


class _CellPainter(QStyledItemDelegate):
    def __init__(self, cell: Callable[[Index], Cell], theme: Callable[[], Theme], table: QTableView) -> None:
        super().__init__(table)
        self._cell, self._theme, self._table = cell, theme, table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index, /) -> None:
        cell, theme, rect = self._cell(index), self._theme(), option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, theme.color("accent_soft"))
        if index.column() == 0 and self._table.hasFocus() and index.row() == self._table.currentIndex().row():
            painter.fillRect(QRect(rect.left(), rect.top(), 2, rect.height()), theme.color("accent"))
        painter.fillRect(QRect(rect.left(), rect.bottom(), rect.width(), 1), theme.color("line"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        inner = rect.adjusted(8, 8, -8, -8)
        if cell.status:
            glyph, tone = STATUS_MARKS[cell.status]
            painter.setPen(theme.color(tone))
            painter.drawText(inner, ONE_LINE, glyph)
            inner.setLeft(inner.left() + 24)
        if cell.dot:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.color("accent"))
            painter.drawEllipse(QRectF(inner.right() - 6, inner.center().y() - 3, 7, 7))
            inner.setRight(inner.right() - 12)
        _draw_outcomes(painter, inner, cell.outcomes, theme)
        if cell.below:
            lower = inner.adjusted(0, inner.height() // 2, 0, 0)
            inner.setBottom(lower.top())
            draw_line(painter, lower, cell.below, option.font, theme, cell.below_tone)
        font = QFont(option.font)
        font.setBold(cell.bold)
        draw_line(painter, inner, cell.text, font, theme, cell.tone)
        painter.restore()


def draw_line(painter: QPainter, rect: QRect, text: str, font: QFont, theme: Theme, tone: Tone) -> None:
    painter.setFont(font)
    painter.setPen(theme.color(tone))
    painter.drawText(rect, ONE_LINE, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, rect.width()))


def _draw_outcomes(painter: QPainter, rect: QRect, outcomes: Sequence[Status], theme: Theme) -> None:
    """A success rises above the line and a problem hangs below it, so the bars read without their colours."""
    painter.setPen(Qt.PenStyle.NoPen)
    for number, status in enumerate(outcomes):
        tone = STATUS_MARKS[status][1]
        top, height = {"good": (-9, 12), "bad": (-1, 12), "warning": (-1, 8), "accent": (-4, 7)}.get(tone, (-1, 4))
        painter.setBrush(theme.color("border" if tone == "muted" else tone))
        painter.drawRoundedRect(QRectF(rect.left() + number * 7, rect.center().y() + top, 5, height), 1.5, 1.5)
