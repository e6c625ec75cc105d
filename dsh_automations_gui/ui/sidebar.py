from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from PySide6.QtWidgets import QFrame

from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.runs import MAX_COUNT
from dsh_automations_gui.service.scheduling import Overview
from dsh_automations_gui.ui.banners import holdups
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Elided, Label, Note
from dsh_automations_gui.ui.kit.layouts import STRETCH, column, frame_around, panel, row


class Sidebar(QFrame):
    def __init__(self, context: Context, show_page: Callable[[str], object]) -> None:
        super().__init__()
        self._context = context
        titles = {
            "today": tr("Today"),
            "automations": tr("Automations"),
            "queue": tr("Queue"),
            "runs": tr("Runs"),
            "settings": tr("Settings"),
        }
        self.buttons = {name: Button(title, partial(show_page, name), "nav") for name, title in titles.items()}
        self._badges = {"today": Label(role="strong", tone="warning"), "runs": Label(role="strong", tone="accent")}
        for name, button in self.buttons.items():
            button.setCheckable(True)
            if name in self._badges:
                button.setLayout(layout := row(STRETCH, self._badges[name]))
                layout.setContentsMargins(0, 0, 10, 0)
        self._prices, self._host = Note("muted"), Note("muted")
        self._stop_viewer = Button(tr("Stop DSH viewer"), lambda: context.spawn(context.service.viewer.stop()), "quiet")
        brand = panel(row(Elided("DSH Automations", "strong")), margins=(10, 8))
        state = panel(column(self._prices, self._host, spacing=5), margins=(10, 4))
        layout = column(brand, *self.buttons.values(), STRETCH, self._stop_viewer, state, spacing=2)
        frame_around(self, layout, "sidebar", (10, 12))

    def highlight(self, page_name: str) -> None:
        for name, button in self.buttons.items():
            button.setChecked(name == page_name)

    def refresh(self, overview: Overview) -> None:
        context, service = self._context, self._context.service
        for name, count, meaning in (
            ("today", overview.needing_user + overview.to_review + len(holdups(context, overview)), tr("Needs you")),
            ("runs", overview.unread, tr("Unread")),
        ):
            self._badges[name].setText(f"{MAX_COUNT - 1}+" if count >= MAX_COUNT else str(count or ""))
            self.buttons[name].setAccessibleDescription(f"{meaning}: {count}")
        if peak_hours := context.peak_hours:
            now = service.clock.now()
            start, end = next(peak_hours.peaks(now, now + timedelta(days=14)), (None, None))
            if start and end and start <= now:
                self._prices.show_text(tr("● Peak price until {time}", time=self._unbroken(end)), "warning")
            elif start:
                self._prices.show_text(tr("○ Off-peak until {time}", time=self._unbroken(start)), "muted")
        if service.scheduling.stands_by:
            self._host.show_text(tr("● Another process is scheduling"))
        elif service.my_dsh.is_chosen:
            self._host.show_text(tr("● Runs go to my DSH"))
        else:
            self._host.show_text(tr("● Host awake") if service.host.is_up else tr("○ Host asleep"))
        self._stop_viewer.setVisible(service.viewer.is_up)

    def _unbroken(self, instant: datetime) -> str:
        return self._context.when(instant).replace(" ", "\u00a0")
