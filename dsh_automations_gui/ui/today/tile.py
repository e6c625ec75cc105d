from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame

from dsh_automations_gui.domain.money import Cost
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import ONE_LINE, Elided, Label, restyle
from dsh_automations_gui.ui.kit.layouts import STRETCH, column, frame_around
from dsh_automations_gui.ui.kit.meter import Meter
from dsh_automations_gui.ui.kit.theme import Tone
from dsh_automations_gui.ui.wording import whole_dollars

_NEAR_THE_CAP = 0.8
_MAX_DETAIL_LENGTH = 80


class _Figure(Elided):
    """Shrinks to fit, since half of a time or an amount says nothing."""

    def paintEvent(self, event: QPaintEvent, /) -> None:
        scale = min(1.0, self.width() / (self.fontMetrics().horizontalAdvance(self.text()) + 1))
        with QPainter(self) as painter:
            painter.scale(scale, scale)
            painter.drawText(QRectF(0, 0, self.width() / scale, self.height() / scale), ONE_LINE, self.text())


class Tile(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.figure = Elided(role="muted"), _Figure(role="figure")
        self.detail = Label(role="muted", wraps=True)
        self._lines = column(self.title, self.figure, self.detail, STRETCH, spacing=2)
        frame_around(self, self._lines, "card", (16, 12))

    def say(self, title: str, figure: str, detail: str, tone: Tone = "text") -> None:
        self.title.setText(title)
        self.figure.setText(figure)
        self.detail.setText(detail if len(detail) <= _MAX_DETAIL_LENGTH else f"{detail[:_MAX_DETAIL_LENGTH]}…")
        restyle(self.figure, "tone", tone)


class CapTile(Tile):
    """What was spent, against a cap."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._meter = context, Meter()
        self._lines.addWidget(self._meter)

    def compare(self, title: str, spent: Cost, cap_usd: float) -> None:
        currency, share = self._context.service.preferences.get().currency, spent.usd / cap_usd
        cap = whole_dollars(cap_usd)
        # A share reads the same in yuan, though the caps are in dollars.
        detail = tr("{share}% of {cap}", share=int(100 * share), cap=cap)
        if share >= 1:
            detail = tr("{cap} cap reached", cap=cap)
        if spent.unpriced_tokens and spent.usd:  # The figure has no room for both.
            spent, detail = Cost(spent.usd, spent.cny), tr("+ unknown") + "\n" + detail
        self.say(title, spent.text(currency), detail, "bad" if share >= 1 else "text")
        tone: Tone = "bad" if share >= 1 else "warning" if share >= _NEAR_THE_CAP else "accent"
        self._meter.show_share(share, self._context.theme, tone)
