"""Lasting states that hold runs back, shown above every page, and passing messages, shown below."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QWidget

from dsh_automations_gui.domain.problem import Code, Problem
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.scheduling import Overview
from dsh_automations_gui.ui.context import Context, Offer
from dsh_automations_gui.ui.kit.controls import Button, Label
from dsh_automations_gui.ui.kit.layouts import column, frame_around, panel, replace_widgets, row
from dsh_automations_gui.ui.runs.remedies import open_settings, raise_cap
from dsh_automations_gui.ui.wording import format_date

_TOAST_MS = 15_000


def holdups(context: Context, overview: Overview) -> dict[str, Offer | None]:
    """What keeps runs from starting against the user's will, each with its way out."""
    to_settings = open_settings(context)
    found: dict[str, Offer | None] = {}
    if overview.trouble:
        found[overview.trouble] = None
    if overview.account_hold and overview.account_hold is not Code.NO_KEY:
        found[tr("{cause}, so scheduled runs wait", cause=Problem(overview.account_hold).headline)] = to_settings
    elif overview.account_hold or not (context.service.account.key_source() or context.service.my_dsh.is_chosen):
        found[tr("Runs need a DeepSeek API key.")] = to_settings
    if cap := overview.cap:
        day = format_date(cap.lifts_on, tr("ddd d MMM"))
        found[tr("{cause}, so runs wait until {day}.", cause=cap.headline, day=day)] = raise_cap(context)
    return found


class Banners(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._layout = column(spacing=6)
        self.texts: list[str] = []
        self.setLayout(self._layout)

    def refresh(self, overview: Overview) -> None:
        context, service = self._context, self._context.service
        banners: dict[str, Offer | None] = {}
        if context.demo:
            banners[tr("Demo: real DSH agents, but a scripted model. Nothing here is billed or kept.")] = None
        banners |= holdups(context, overview)
        if overview.all_paused:
            resume = partial(context.act, service.automations.resume_all)
            banners[tr("All automations are paused.")] = (tr("Resume all"), resume)
        if overview.catch_ups:
            skip = partial(context.act, service.runs.skip_catch_ups)
            banners[tr("Late runs are catching up: {count}", count=overview.catch_ups)] = (tr("Skip them all"), skip)
        self.show_banners(banners)

    def show_banners(self, banners: dict[str, Offer | None]) -> None:
        if list(banners) != self.texts:
            self.texts = list(banners)
            replace_widgets(self._layout, [_banner(text, offer) for text, offer in banners.items()])
        self.setVisible(bool(banners))


def _banner(text: str, offer: Offer | None) -> QWidget:
    label = Label(text, wraps=True)
    return panel(row(label, *([Button(*offer)] if offer else []), grow=label), "banner", (12, 6))


class Toast(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.label = Label(wraps=True)
        self._offer: Offer | None = None
        self._take = Button("", self._take_offer)
        self._fading = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self._fading.timeout.connect(self.hide)
        layout = row(self.label, self._take, Button(tr("Close"), self.hide, "quiet"), grow=self.label)
        frame_around(self, layout, "toast", (12, 6))
        self.hide()

    def say(self, text: str, offer: Offer | None) -> None:
        self._offer = offer
        self.label.setText(text)
        self._take.setText(offer[0] if offer else "")
        self._take.setVisible(offer is not None)
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        if offer:  # An offer to undo stays until it is closed or replaced.
            self._fading.stop()
        else:
            self._fading.start()

    def _take_offer(self) -> None:
        self.hide()
        if self._offer:
            self._offer[1]()
