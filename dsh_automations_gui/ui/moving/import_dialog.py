"""Shows what an import would do, and then does it."""

from collections import Counter
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.domain.run import cut
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.import_plan import Action, Item, Plan
from dsh_automations_gui.service.views import permission_label
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Label, Note
from dsh_automations_gui.ui.kit.dialogs import choose_folder
from dsh_automations_gui.ui.kit.layouts import STRETCH, column, row
from dsh_automations_gui.ui.kit.table import Cell, Table

_PROMPT_SHOWN_BYTES = 4000


class ImportDialog(QDialog):
    def __init__(self, context: Context, window: QWidget, path: Path | None) -> None:
        """With no `path`, it shows the stores that are found."""
        super().__init__(window)
        self._context, self._path = context, path
        self._plan = Plan([])
        self._rows: list[Item | str] = []
        self._run_counts: Counter[str] = Counter()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Import automations"))
        self._summary, self._notes, self.error = Label(role="heading", wraps=True), Note("muted"), Note("bad")
        columns = {tr("Automation"): 0, tr("Schedule"): 28, tr("Import"): 13}
        self.table: Table[int] = Table(tr("What will be imported"), columns, self._cells, lambda: context.theme)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.table.picked.connect(self._show_details)
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setProperty("role", "transcript")
        self.details.setAccessibleName(tr("Details"))
        self._folder = Button(tr("Choose a folder for those without one…"), lambda: choose_folder(self, "", self._read))
        self._go = Button(tr("Import"), lambda: context.spawn(self._import(), self), "primary")
        self._cancel = Button(tr("Cancel"), self.reject)
        buttons = row(self._folder, STRETCH, self._cancel, self._go)
        layout = column(self._summary, self._notes, self.error, self.table, self.details, buttons, spacing=10)
        layout.setStretchFactor(self.table, 2)
        layout.setStretchFactor(self.details, 1)
        layout.setContentsMargins(20, 18, 20, 18)
        self.setLayout(layout)
        self.resize(min(900, window.width() - 20), min(700, window.height() - 20))
        self._folder.hide()
        self._read(None)

    def _read(self, workspace: str | None) -> None:
        self._set_busy(tr("Reading…"))
        self._context.spawn(self._preview(workspace), self)

    async def _preview(self, workspace: str | None) -> None:
        try:
            plan = self._plan = await self._context.service.moving.preview(self._path, workspace)
        except AppError as error:
            self._fail(error)
            return
        self._run_counts = plan.run_counts()
        self._rows = [*plan.faults, *sorted(plan.items, key=lambda item: item.action is Action.KEEP)]
        self._summary.setText(_counts(plan) if plan.changes_anything else tr("There is nothing new to import."))
        self._notes.show_text(" ".join(plan.notes))
        self.table.show_keys(list(range(len(self._rows))))
        self.table.select([0])
        self.table.setFocus()
        self._show_details()
        self._folder.setVisible(plan.takes_workspace)
        self._folder.setEnabled(True)
        self._go.setEnabled(plan.changes_anything)

    async def _import(self) -> None:
        plan, known_faults = self._plan, len(self._plan.faults)
        self._set_busy(tr("Importing…"))
        self._cancel.setText(tr("Stop"))
        try:
            await self._context.service.moving.apply(plan)
        except AppError as error:
            self._fail(error)
            self._go.setEnabled(True)
            return
        self.accept()
        self._context.page_wanted.emit("automations")
        self._context.say(" ".join([tr("Imported. {counts}.", counts=_counts(plan)), *plan.faults[known_faults:][:3]]))

    def _set_busy(self, text: str) -> None:
        self._summary.setText(text)
        self.error.show_text("")
        self._go.setEnabled(False)
        self._folder.setEnabled(False)

    def _fail(self, error: AppError) -> None:
        self._summary.setText(tr("The import cannot go on"))
        self.error.show_text(str(error))
        self._folder.setEnabled(True)

    def _cells(self, number: int) -> list[Cell]:
        item = self._rows[number]
        if isinstance(item, str):
            name, _, cause = " ".join(item.splitlines()).partition(tr("{subject}: {detail}", subject="", detail=""))
            return [Cell(name, cause, bold=True, below_tone="bad"), Cell(), Cell(tr("Left out"), tone="bad")]
        context, definition, runs = self._context, item.definition, self._run_counts[item.id]
        action = {Action.ADD: tr("New"), Action.UPDATE: tr("Changed"), Action.KEEP: tr("Already here")}[item.action]
        notes = cut(" ".join(" ".join(item.notes).split()), 500)
        when = self._plan.describe(item, context.language, context.service.local_zone)
        return [
            Cell(definition.name, notes or item.source, bold=True, below_tone="warning" if notes else "muted"),
            Cell(when, permission_label(definition.permission)),
            Cell(action, tr("Runs: {count:,}", count=runs) if runs else ""),
        ]

    def _show_details(self) -> None:
        item = next((self._rows[number] for number in self.table.selected()), "")
        if isinstance(item, str):
            self.details.setPlainText(item)
            return
        workspace = item.definition.workspace or tr("a fresh folder")
        place = tr("From {source}. It works in {workspace}.", source=item.source, workspace=workspace)
        prompt = cut(item.definition.prompt, _PROMPT_SHOWN_BYTES)
        self.details.setPlainText("\n".join([place, *(f"• {note}" for note in item.notes), "", prompt]))


def _counts(plan: Plan) -> str:
    return tr(
        "New: {added:,} · Changed: {updated:,} · Runs: {runs:,} · Left out: {faults:,}",
        added=plan.count(Action.ADD),
        updated=plan.count(Action.UPDATE),
        runs=len(plan.runs),
        faults=len(plan.faults),
    )
