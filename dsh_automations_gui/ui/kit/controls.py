"""Plain controls with the app's manners: text is never markup, and the wheel scrolls instead of editing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QLine, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPaintEvent, QPen, QPixmap, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDateEdit,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.kit.layouts import Flow
from dsh_automations_gui.ui.kit.theme import Tone

ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", tone: Tone = "text", *, wraps: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setProperty("tone", tone)
        if wraps:
            self.setWordWrap(True)
            self.setMinimumWidth(1)  # Or one long path would widen the window.

    def show_text(self, text: str, tone: Tone | None = None) -> None:
        """Takes no room while it is empty."""
        self.setText(text)
        if tone:
            restyle(self, "tone", tone)
        if self.parent() or not text:  # A label with no parent would open as a window.
            self.setVisible(bool(text))


class Note(Label):
    """A wrapping line that appears when it has something to say."""

    def __init__(self, tone: Tone = "text", role: str = "") -> None:
        super().__init__(role=role, tone=tone, wraps=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.hide()


class Elided(Label):
    """One line that ends in dots where there is no room for it."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent, /) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), ONE_LINE, text)


class Button(QPushButton):
    def __init__(self, text: str, on_click: Callable[[], object] | None = None, role: str = "") -> None:
        super().__init__(text)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # The focus ring is for the keyboard.
        self.setAutoDefault(True)  # Outside a dialog this only makes Enter press it, like Space.
        if on_click:
            self.clicked.connect(lambda: on_click())


class MenuButton(Button):
    """Its menu is filled as it opens, so that it fits what is selected then."""

    def __init__(self, text: str, fill: Callable[[QMenu], None]) -> None:
        super().__init__(text)
        self.setProperty("menu", True)
        menu = QMenu(self)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(lambda: fill(menu))
        self.setMenu(menu)


class OfferButtons:
    """Buttons that are given new offers instead of being made anew, so that the keyboard's focus stays."""

    def __init__(self, most: int) -> None:
        self._actions: list[Callable[[], object]] = []
        self.all = [Button("", partial(self._take, number)) for number in range(most)]

    def offer(self, offers: Sequence[tuple[str, Callable[[], object]]]) -> None:
        self._actions = [action for _, action in offers]
        for number, button in enumerate(self.all):
            button.setText(offers[number][0] if number < len(offers) else "")
            button.setVisible(number < len(offers))

    def _take(self, number: int) -> None:
        self._actions[number]()


def add_action(menu: QMenu, text: str, on_trigger: Callable[[], object] | None = None) -> None:
    action = menu.addAction(text.replace("&", "&&").replace("\t", " "))
    action.setEnabled(on_trigger is not None)
    if on_trigger:
        action.triggered.connect(lambda: on_trigger())


def line_edit(name: str, placeholder: str = "") -> QLineEdit:
    edit = QLineEdit()
    edit.setAcceptDrops(False)  # A dropped file is for the window, and would be taken for its address here.
    edit.setAccessibleName(name)
    edit.setPlaceholderText(placeholder)
    return edit


def search_box(name: str) -> QLineEdit:
    """Qt's own clear button takes some 40 ms to find its icon."""
    cross = QPixmap(48, 48)
    cross.fill(Qt.GlobalColor.transparent)
    with QPainter(cross) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(Qt.GlobalColor.gray, 5))
        painter.drawLines([QLine(13, 13, 35, 35), QLine(13, 35, 35, 13)])
    edit = line_edit(name, name)
    edit.setMaximumWidth(260)
    clear = edit.addAction(QIcon(cross), QLineEdit.ActionPosition.TrailingPosition)
    clear.setText(tr("Clear the search"))
    clear.setVisible(False)
    clear.triggered.connect(edit.clear)
    edit.textChanged.connect(lambda text: clear.setVisible(bool(text)))
    return edit


class TextBox(QPlainTextEdit):
    """Grows with its text, from the `least` to the `most` lines."""

    _PADDING = 16

    def __init__(self, name: str, placeholder: str = "", least: int = 1, most: int = 5) -> None:
        super().__init__()
        self._least, self._most = least, most
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # As in `line_edit`.
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        lines = round(self.document().size().height())  # A plain-text document measures its height in lines.
        self.setFixedHeight(self.fontMetrics().height() * min(max(lines, self._least), self._most) + self._PADDING + 1)


class Choice(QComboBox):
    def __init__(self, name: str, options: Mapping[str, str] | None = None) -> None:
        """`options` maps values to what is shown for them."""
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(9)
        self.setMaxVisibleItems(16)
        self._options: Mapping[str, str] = {}
        self.offer(options or {})

    def offer(self, options: Mapping[str, str]) -> None:
        """Keeps the present value, even one that is no longer offered."""
        if options == self._options:
            return
        kept = self.value() if self.count() else next(iter(options))
        self._options = options
        self.blockSignals(True)
        self.clear()
        for value, text in options.items():
            self.addItem(text, str(value))
        self.set_value(kept)
        self.blockSignals(False)

    def value(self) -> str:
        return str(self.currentData() or "")

    def set_value(self, value: str) -> None:
        if self.findData(str(value)) < 0:
            self.addItem(value, str(value))
        self.setCurrentIndex(self.findData(str(value)))

    def showPopup(self) -> None:
        # Qt 6 turns the bar off for a list that is made before the window's style sheet reaches it.
        self.view().setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        event.ignore()


class Number(QSpinBox):
    def __init__(self, name: str, least: int, most: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRange(least, most)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        event.ignore()


class DatePicker(QDateEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDisplayFormat("yyyy-MM-dd")
        self.setCalendarPopup(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent, /) -> None:
        event.ignore()


class Segments(QWidget):
    """A row of options of which one, or with `many` any number, is on. Several values are joined by commas."""

    changed = Signal()

    def __init__(self, name: str, options: Mapping[str, str], *, many: bool = False, wraps: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._many, self._value = many, ""
        # No QButtonGroup: it takes its members out of the Tab order.
        self.buttons = {value: Button(text, partial(self._pick, value), "segment") for value, text in options.items()}
        for button in self.buttons.values():
            button.setCheckable(True)
        if not many:
            self.set_value(next(iter(options)))
        self.setLayout(Flow(*self.buttons.values(), spacing=2))
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Preferred if wraps else policy.Fixed, policy.Minimum if wraps else policy.Fixed)

    def value(self) -> str:
        return self._value

    def set_value(self, value: str) -> None:
        previous, self._value = self._value, value
        for own, button in self.buttons.items():
            button.setChecked(own in value.split(","))
        if value != previous:
            self.changed.emit()

    def _pick(self, value: str) -> None:
        checked = [own for own, button in self.buttons.items() if button.isChecked()]
        self.set_value(",".join(checked) if self._many else value)


def restyle(widget: QWidget, name: str, value: object) -> None:
    """A style sheet does not notice a changed property by itself."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def show_only(widgets: Iterable[QWidget], shown: Iterable[QWidget]) -> None:
    shown = list(shown)
    for widget in sorted(widgets, key=lambda widget: widget in shown):  # Hiding first keeps the layout from swelling.
        widget.setVisible(widget in shown)
