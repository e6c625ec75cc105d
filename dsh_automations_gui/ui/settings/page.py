from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from dsh_automations_gui.domain.settings import LIMITS
from dsh_automations_gui.domain.webhook import GLOBAL
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.automations.form import model_options
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Choice, Elided, Label, Number, line_edit
from dsh_automations_gui.ui.kit.dialogs import ask, choose_folder
from dsh_automations_gui.ui.kit.layouts import (
    STRETCH,
    Flow,
    card,
    column,
    equal_row,
    panel,
    replace_widgets,
    row,
    scrolling,
)
from dsh_automations_gui.ui.kit.panes import Field, Page
from dsh_automations_gui.ui.kit.tab_order import tab_to_buttons
from dsh_automations_gui.ui.moving.panels import moving_section
from dsh_automations_gui.ui.settings.api_section import ApiSection
from dsh_automations_gui.ui.settings.cautions import login_note, sandbox_warning
from dsh_automations_gui.ui.settings.inbox_field import InboxField
from dsh_automations_gui.ui.settings.key_field import KeyField
from dsh_automations_gui.ui.settings.my_dsh import MyDshSection
from dsh_automations_gui.ui.settings.spending import cap_fields, edit_prices
from dsh_automations_gui.ui.settings.typed_setting import TypedSetting
from dsh_automations_gui.ui.webhooks.summary import WebhookSummary

_CARDS_AT_ONCE = 3


class SettingsPage(Page):
    """Every change applies at once."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._preferences = context.service.preferences
        self._showers: list[Callable[[], object]] = []
        self._roots_shown: tuple[str, ...] | None = None
        self._cards = column(spacing=12)
        body = panel(column(self._cards, STRETCH))
        body.setMaximumWidth(820)
        self._area = scrolling(body)
        self.setLayout(column(Label(tr("Settings"), "title"), self._area, spacing=14))
        self._unbuilt: dict[str, Callable[[], QLayout]] = {
            tr("API key"): lambda: self._showing(KeyField(context)),
            tr("Spending"): self._spending,
            tr("Agents"): self._agents,
            tr("My DSH"): lambda: self._showing(MyDshSection(context)),
            tr("What agents can reach"): self._reach,
            tr("Inbox for tasks"): lambda: self._showing(InboxField(context)),
            tr("This computer"): self._computer,
            tr("History and notifications"): self._history,
            tr("Global webhook"): self._webhook,
            tr("HTTP API"): lambda: self._showing(ApiSection(context, self._number("api_port", tr("Port")))),
            tr("Appearance"): self._appearance,
            tr("Import, export and backup"): partial(moving_section, context, self),
            tr("Health check"): self._health,
        }

    def build_some(self) -> bool:
        for title in list(self._unbuilt)[:_CARDS_AT_ONCE]:
            self._cards.addWidget(card(column(Label(title, "strong"), self._unbuilt.pop(title)(), spacing=10)))
        return bool(self._unbuilt)

    def showEvent(self, event: QShowEvent, /) -> None:
        self._area.verticalScrollBar().setValue(0)  # Remedies lead here for the key and the caps, which are at the top.

    def refresh(self) -> None:
        while self.build_some():
            pass
        self._model.offer(model_options(self._context.service.account.known_catalog()))
        for show in self._showers:
            show()

    def _showing(self, section: KeyField | MyDshSection | InboxField | ApiSection) -> QLayout:
        self._showers.append(section.refresh)
        return column(section)

    def _change(self, name: str, value: object) -> None:
        if value != getattr(self._preferences.get(), name):
            self._context.act(self._preferences.change, **{name: value})

    def _choice(self, name: str, title: str, options: dict[str, str]) -> Choice:
        choice = Choice(title, options)
        choice.activated.connect(lambda: self._change(name, choice.value()))
        self._showers.append(lambda: choice.set_value(getattr(self._preferences.get(), name)))
        return choice

    def _number(self, name: str, title: str, change: Callable[[str, int], None] | None = None) -> Number:
        number = Number(title, *LIMITS[name])
        number.setKeyboardTracking(False)  # "1000" must not pass through 1, 10 and 100.
        number.valueChanged.connect(lambda value: (change or self._change)(name, value))
        self._showers.append(
            lambda: None if number.hasFocus() else number.setValue(getattr(self._preferences.get(), name))
        )
        return number

    def _spending(self) -> QLayout:
        caps = cap_fields(self._context)
        self._showers += [cap.refresh for cap in caps]
        rule = tr("At a cap, agents stop within one request, and later runs wait. Each automation also caps its runs.")
        tokens = self._number("token_cap", tr("Tokens a run, if the price is unknown"))
        tokens.setSingleStep(100_000)
        tokens.setGroupSeparatorShown(True)
        currency = self._choice("currency", tr("Show costs in"), {"usd": tr("US dollars"), "cny": tr("Yuan")})
        return column(
            Label(rule, "muted", wraps=True),
            equal_row(*caps),
            equal_row(Field(tokens), Field(currency)),
            row(Button(tr("Edit prices…"), partial(edit_prices, self._context)), STRETCH),
            spacing=10,
        )

    def _agents(self) -> QLayout:
        context = self._context
        self._model = self._choice("default_model", tr("Model for new automations"), {"": tr("Default")})
        providers = Button(tr("Add other providers in DSH…"), partial(context.open_viewer, None))
        reload_ = Button(tr("Reload the list of models"), lambda: context.spawn(self._reload_models(), self))
        concurrency = self._number("concurrency", tr("Runs at once"))
        return column(equal_row(Field(self._model), Field(concurrency)), panel(Flow(providers, reload_)), spacing=10)

    async def _reload_models(self) -> None:
        self._context.say(tr("Asking DSH for its models…"))
        catalog = await self._context.service.account.fetch_catalog()
        self._context.say(tr("Models on offer: {count}", count=len(catalog.models)))

    def _reach(self) -> QLayout:
        self._roots = column(spacing=0)
        add = self._add = Button(tr("Add an allowed root…"), lambda: choose_folder(self, "", self._add_root))
        names = line_edit(tr("More environment variables for agents"), tr("Such as {example}", example="DATABASE_URL"))
        names.editingFinished.connect(
            lambda: self._change("host_environment", tuple(names.text().replace(",", " ").split()))
        )
        self._showers.append(self._show_roots)
        self._showers.append(
            lambda: None if names.hasFocus() else names.setText(", ".join(self._preferences.get().host_environment))
        )
        return column(
            Label(sandbox_warning(), "muted", wraps=True), self._roots, row(add, STRETCH), Field(names), spacing=10
        )

    def _add_root(self, folder: str) -> None:
        self._change("allowed_roots", tuple(dict.fromkeys([*self._preferences.get().allowed_roots, folder])))

    def _show_roots(self) -> None:
        roots = self._preferences.get().allowed_roots
        if roots == self._roots_shown:
            return
        self._roots_shown = roots
        rule = tr("A workspace must lie inside one of these roots:") if roots else tr("Any folder can be a workspace.")
        rows: list[QWidget] = [Label(rule, wraps=True)]
        for root in roots:
            others = tuple(other for other in roots if other != root)
            path, remove = Elided(root), Button(tr("Remove"), partial(self._change, "allowed_roots", others), "quiet")
            remove.setAccessibleDescription(root)
            rows.append(panel(row(path, remove, grow=path)))
        replace_widgets(self._roots, rows)
        tab_to_buttons(self._add, rows)

    def _computer(self) -> QLayout:
        context, autostart = self._context, self._context.service.autostart
        at_login, on_battery = QCheckBox(tr("Start at login")), QCheckBox(tr("Hold catch-ups while on battery"))
        at_login.setEnabled(not context.demo)
        at_login.clicked.connect(lambda: context.act(autostart.set_enabled, at_login.isChecked()))
        on_battery.clicked.connect(lambda: self._change("hold_catch_ups_on_battery", on_battery.isChecked()))
        self._showers.append(lambda: at_login.setChecked(autostart.is_enabled()))
        self._showers.append(lambda: on_battery.setChecked(self._preferences.get().hold_catch_ups_on_battery))
        awake = self._number("awake_before_minutes", tr("Stay awake when a run is due within"))
        awake.setSuffix(tr(" minutes"))
        awake.setSpecialValueText(tr("Only during runs"))
        awake.setSingleStep(5)
        return column(Label(login_note(), "muted", wraps=True), at_login, on_battery, Field(awake), spacing=10)

    def _history(self) -> QLayout:
        self._kept = self._number("history", tr("Runs kept for each automation"), self._change_history)
        self._kept.setSingleStep(100)
        levels = {"needs-you": tr("What needs me"), "all": tr("Every run"), "none": tr("Nothing")}
        digest = TypedSetting(
            self._context, "digest_at", tr("Morning digest at"), tr("Off. Type a time, such as 08:30")
        )
        self._showers.append(digest.refresh)
        notify = self._choice("notify", tr("Notify me of"), levels)
        about = Label(tr("One notification a day: results, changes to review, misses and spend."), "muted", wraps=True)
        return column(equal_row(Field(self._kept), Field(notify)), column(digest, about, spacing=4), spacing=10)

    def _change_history(self, name: str, count: int) -> None:
        kept = self._preferences.get().history
        if count >= kept:
            self._change(name, count)
            return
        ask(
            self,
            tr("Keep only {count:,} runs for each automation?", count=count),
            tr("Older runs will be deleted, with their transcripts and folders."),
            {tr("Delete older runs"): partial(self._change, name, count)},
            on_cancel=lambda: self._kept.setValue(kept),
        )

    def _webhook(self) -> QLayout:
        summary = WebhookSummary(self._context)
        self._showers.append(partial(summary.show_for, GLOBAL))
        return column(summary)

    def _appearance(self) -> QLayout:
        languages = {"system": tr("As the system"), "en": "English", "zh": "简体中文"}
        themes = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        return equal_row(
            Field(self._choice("language", tr("Language"), languages)),
            Field(self._choice("theme", tr("Theme"), themes)),
        )

    def _health(self) -> QLayout:
        self._findings = column(
            Label(tr("Checks the host, the sandbox, the key and the store. It costs nothing."), "muted", wraps=True)
        )
        self._examine = Button(tr("Check now"), lambda: self._context.spawn(self._check_health(), self))
        return column(self._findings, row(self._examine, STRETCH), spacing=10)

    async def _check_health(self) -> None:
        self._examine.setEnabled(False)
        replace_widgets(self._findings, [Label(tr("Checking…"), "muted")])
        findings = await self._context.service.doctor.examine()
        self._examine.setEnabled(True)
        rows: list[QWidget] = []
        for finding in findings:
            name = Label(
                f"{'✓' if finding.ok else '✕'} {tr(finding.name).capitalize()}", tone="good" if finding.ok else "bad"
            )
            name.setFixedWidth(110)
            message = Label(finding.message, wraps=True)
            rows.append(panel(row(name, message, grow=message)))
        replace_widgets(self._findings, rows)
