"""What the last 30 days cost: against the monthly cap, by day and by automation."""

from contextlib import suppress

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from dsh_automations_gui.domain.errors import StoreError
from dsh_automations_gui.domain.money import Cost
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.costs import Statement
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Elided, Label, Note
from dsh_automations_gui.ui.kit.layouts import STRETCH, column, frame_around, panel, replace_widgets, row
from dsh_automations_gui.ui.kit.meter import Meter
from dsh_automations_gui.ui.today.day_chart import DayChart
from dsh_automations_gui.ui.today.tile import CapTile, Tile
from dsh_automations_gui.ui.wording import dotted, project_of

_SIDE_BY_SIDE_WIDTH = 720
_AFTER_THE_PAINT_MS = 100
_BREATH_MS = 5


class SpendCard(QFrame):
    """It also keeps its `tiles` current, which the page shows at the top."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown: object = None
        self._statement: Statement | None = None
        self._stated_for: object = None
        # With a thousand automations a statement takes as long as all the rest of the page, so it has its own turn,
        # and drawing it another.
        self._adding_up = QTimer(self, singleShot=True, interval=_AFTER_THE_PAINT_MS)
        self._adding_up.timeout.connect(self._add_up)
        self.tiles = self._today, self._month, self._saved = CapTile(context), CapTile(context), Tile()
        self._month.say(tr("This month"), "…", "")
        self._saved.say(tr("Saved off-peak"), "…", "")
        self.chart, self._note = DayChart(context), Note("muted")
        self._dearest = column(spacing=8)
        self._sides = row(spacing=24)
        self._sides.addWidget(self.chart, 5)
        self._sides.addLayout(column(Label(tr("By automation"), "muted"), self._dearest, STRETCH), 2)
        self._charts = panel(self._sides)
        self._legend = Elided(role="muted")
        heading = row(Label(tr("Spend, last 30 days"), "strong"), self._legend, grow=self._legend)
        frame_around(self, column(heading, self._charts, self._note), "card", (16, 14))
        self._charts.hide()

    def refresh(self) -> None:
        service = self._context.service
        now = service.local_now()
        spent = service.costs.spent_today(now)
        self._today.compare(tr("Spent today"), spent, service.preferences.get().daily_cap_usd)
        if (now.date(), spent) != self._stated_for and not self._adding_up.isActive():
            self._adding_up.start()
        if self._statement:
            self.show_statement(self._statement)

    def _add_up(self) -> None:
        costs, now = self._context.service.costs, self._context.service.local_now()
        with suppress(StoreError):  # The window's next refresh reports it, and tries again.
            stated_for = (now.date(), costs.spent_today(now))
            self._statement, self._stated_for = costs.statement(now), stated_for
            QTimer.singleShot(_BREATH_MS, self, self._draw)

    def _draw(self) -> None:
        with suppress(StoreError):
            self.refresh()

    def show_statement(self, statement: Statement) -> None:
        theme, settings = self._context.theme, self._context.service.preferences.get()
        if (shown := (statement, theme, settings)) == self._shown:
            return
        currency, saved = settings.currency, statement.this_month.saved
        self._month.compare(tr("This month"), statement.this_month, settings.monthly_cap_usd)
        self._saved.say(tr("Saved off-peak"), saved.text(currency), tr("This month"), "good" if saved.usd else "text")
        total = sum(statement.by_day.values(), Cost())
        self._charts.setVisible(total != Cost())
        self._legend.setText(tr("Outlines show what off-peak prices saved") if total.saved_usd else "")
        if total.unpriced_tokens:
            self._note.show_text(tr("? marks a day with tokens of unknown price. Give the model a price in Settings."))
        else:
            self._note.show_text("" if total.usd else tr("Nothing has been spent. Costs appear here as agents run."))
        self.chart.plot(statement.by_day, currency)
        most = max((each.cost.usd for each in statement.by_automation), default=0)
        rows: list[QWidget] = []
        dearest = self._context.service.automations.some([each.automation_id for each in statement.by_automation])
        projects = {each.id: project_of(each.definition) for each in dearest}
        for each in statement.by_automation:
            label, meter, cost = Elided(dotted(each.name, projects.get(each.automation_id, ""))), Meter(), each.cost
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            meter.show_share(cost.usd / most if most else 0, theme)
            rows.append(panel(column(row(label, Label(cost.text(currency), "strong"), grow=label), meter, spacing=3)))
        replace_widgets(self._dearest, rows)
        self._shown = shown

    def resizeEvent(self, event: QResizeEvent, /) -> None:
        direction = QBoxLayout.Direction
        self._sides.setDirection(
            direction.LeftToRight if self.width() >= _SIDE_BY_SIDE_WIDTH else direction.TopToBottom
        )
