"""The caps, and what costs are counted in."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from dsh_automations_gui.domain.money import parse_dollars, spell_dollars
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Label
from dsh_automations_gui.ui.kit.layouts import column, equal_row, panel
from dsh_automations_gui.ui.settings.typed_setting import TypedSetting
from dsh_automations_gui.ui.wording import whole_dollars


def cap_fields(context: Context) -> list[TypedSetting]:
    field = partial(TypedSetting, context, parse=parse_dollars, spell=spell_dollars)
    return [
        field("daily_cap_usd", tr("Daily cap, in US dollars")),
        field("monthly_cap_usd", tr("Monthly cap, in US dollars")),
    ]


def edit_prices(context: Context) -> None:
    if path := context.act(context.service.costs.own_prices):
        if QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            context.say(tr("Your prices are in {path}. They apply once you save it.", path=path))
        else:
            context.say(tr("No editor could be opened. Your prices are in {path}.", path=path))


def caps_at_a_glance(context: Context) -> QWidget:
    service = context.service
    settings, draft = service.preferences.get(), service.automations.draft("", "", service.local_zone.key)
    caps = [
        tr("{amount} a run", amount=whole_dollars(draft.max_cost_usd)),
        tr("{amount} a day", amount=whole_dollars(settings.daily_cap_usd)),
        tr("{amount} a month", amount=whole_dollars(settings.monthly_cap_usd)),
    ]
    where = tr("Agents stop at these caps. Change the first in each automation, and the others in Settings.")
    figures = equal_row(*(Label(cap) for cap in caps))
    return panel(
        column(Label(tr("Your spending caps"), "strong"), figures, Label(where, "muted", wraps=True), spacing=4),
        "well",
        (14, 12),
    )
