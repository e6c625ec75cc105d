"""First run: three steps to a first result."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QLayout, QStackedWidget, QWidget

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.errors import AppError, InputError
from dsh_automations_gui.domain.templates import templates
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.views import permission_label
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Label, Note, line_edit, restyle
from dsh_automations_gui.ui.kit.dialogs import choose_folder
from dsh_automations_gui.ui.kit.layouts import STRETCH, card, column, panel, row
from dsh_automations_gui.ui.kit.panes import Field
from dsh_automations_gui.ui.kit.table import Cell, Table
from dsh_automations_gui.ui.moving.panels import import_offer
from dsh_automations_gui.ui.settings.cautions import login_note, sandbox_warning
from dsh_automations_gui.ui.settings.key_field import KeyField
from dsh_automations_gui.ui.settings.spending import caps_at_a_glance

_KEY, _FOLDER, _TEMPLATE = range(3)


class Welcome(QWidget):
    def __init__(self, context: Context, on_done: Callable[[], object]) -> None:
        super().__init__()
        self._context = context
        self._templates = templates()
        self._titles = [tr("API key"), tr("Project folder"), tr("First automation")]
        self._crumbs = [Label(role="strong") for _ in self._titles]
        self._steps = QStackedWidget()
        for layout in (self._key_step(), self._folder_step(), self._template_step()):
            self._steps.addWidget(panel(layout))
        self.error = Note("bad")
        self._back = Button(tr("Back"), lambda: self._go_to(self.step - 1))
        self._next = Button("", self._go_on, "primary")
        buttons = row(Button(tr("Set up later"), on_done, "quiet"), STRETCH, self._back, self._next)
        box = card(
            column(
                row(*self._crumbs, STRETCH, spacing=22), self._steps, self.error, buttons, spacing=14, grow=self._steps
            )
        )
        pitch = Label(
            tr("Coding agents that work while you are away. Three steps to a first result."), "muted", wraps=True
        )
        self._offer = import_offer(context, self)
        self._body = panel(
            column(Label(tr("Welcome to DSH Automations"), "title"), pitch, *self._offer, box, grow=box),
            margins=(20, 20),
        )
        self._body.setMaximumWidth(760)
        middle = row(STRETCH, self._body, STRETCH, spacing=0)
        middle.setStretch(1, 100)
        outer = column(STRETCH, middle, STRETCH, spacing=0)
        outer.setStretch(1, 100)
        self.setLayout(outer)
        self._go_to(_KEY)

    @property
    def step(self) -> int:
        return self._steps.currentIndex()

    def _key_step(self) -> QLayout:
        self.key = KeyField(self._context)
        self.key.accepted.connect(lambda: self._go_to(max(self.step, _FOLDER)))
        why = tr(
            "Agents use DeepSeek's models, billed to your account. "
            "Make a key at platform.deepseek.com, and paste it here."
        )
        return column(Label(why, wraps=True), self.key, caps_at_a_glance(self._context), STRETCH, spacing=12)

    def _folder_step(self) -> QLayout:
        self.folder = line_edit(
            tr("The folder that the agent works in"), tr("Such as {example}", example="~/code/my-project")
        )
        self.folder.returnPressed.connect(self._go_on)
        browse = Button(tr("Choose…"), lambda: choose_folder(self, self.folder.text(), self.folder.setText))
        warning = panel(
            column(Label(tr("What an agent can read"), "strong"), Label(sandbox_warning(), wraps=True), spacing=4),
            "well",
            (14, 12),
        )
        return column(Field(self.folder, browse), warning, STRETCH, spacing=12)

    def _template_step(self) -> QLayout:
        columns = {tr("Template"): 0, tr("Schedule"): 25}
        self.table: Table[int] = Table(tr("Templates"), columns, self._cells, lambda: self._context.theme)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.horizontalHeader().hide()
        self.table.show_keys(list(range(len(self._templates))))
        self.table.select([0])
        self.at_login = QCheckBox(tr("Start at login"))
        return column(self.table, self.at_login, Label(login_note(), "muted", wraps=True), grow=self.table)

    def _cells(self, number: int) -> list[Cell]:
        template = self._templates[number]
        when = self._context.describe(self._definition(number))
        return [Cell(template.name, template.purpose, bold=True), Cell(when, permission_label(template.permission))]

    def _definition(self, number: int) -> Definition:
        return replace(self._context.draft_from(self._templates[number]), workspace=self.folder.text().strip())

    def _go_to(self, step: int) -> None:
        self._steps.setCurrentIndex(step)
        self.error.show_text("")
        for number, (crumb, title) in enumerate(zip(self._crumbs, self._titles, strict=True)):
            crumb.setText(f"{'✓' if number < step else number + 1}  {title}")
            restyle(crumb, "tone", "accent" if number == step else "muted")
        self._back.setVisible(step != _KEY)
        self._next.setText(tr("Create it and run it now") if step == _TEMPLATE else tr("Next step"))
        self._body.setMaximumHeight((660 if step == _TEMPLATE else 420) + 70 * len(self._offer))
        (self.key.edit, self.folder, self.table)[step].setFocus()

    def _go_on(self) -> None:
        service = self._context.service
        try:
            if self.step == _KEY:
                self.key.save_and_test()  # It moves on once the key works.
            elif self.step == _FOLDER:
                if not self.folder.text().strip():
                    raise InputError(tr("Choose the folder of one of your projects."))
                service.automations.check(self._definition(0))
                self._go_to(_TEMPLATE)
            else:
                if self.at_login.isChecked():
                    service.autostart.set_enabled(True)
                automation = service.automations.add(self._definition(next(iter(self.table.selected()), 0)), "window")
                self._context.run_now(automation.id)
        except AppError as error:
            self.error.show_text(str(error))
