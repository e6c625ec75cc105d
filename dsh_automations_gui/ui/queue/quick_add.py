"""A task from a prompt, without the editor."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.domain.policies import permission_for
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Note, TextBox, line_edit
from dsh_automations_gui.ui.kit.dialogs import browse_button
from dsh_automations_gui.ui.kit.layouts import column, frame_around, row


class QuickAdd(QFrame):
    added = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.prompt = TextBox(tr("New task"), tr("What should the agent get done? Ctrl+Enter adds it."), most=4)
        self._folder = folder = line_edit(tr("Folder for the task"), tr("A fresh folder, or choose one to read"))
        browse = browse_button(folder)
        self._note = Note()
        place = row(folder, browse, Button(tr("Add task"), self._add, "primary"), grow=folder)
        frame_around(self, column(self.prompt, place, self._note, spacing=6), "card", (12, 10))
        self.prompt.setPlainText(context.recall("task-prompt"))
        folder.setText(context.recall("task-folder"))
        for edited in (self.prompt.textChanged, folder.textChanged):
            edited.connect(lambda *_: self._say_reach())
        folder.returnPressed.connect(self._add)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            shortcut = QShortcut(QKeySequence(keys), self, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(self._add)
        self._say_reach()

    def remember(self) -> None:
        texts = {"task-prompt": self.prompt.toPlainText(), "task-folder": self._folder.text()}
        self._context.remember(**{name: text for name, text in texts.items() if text != self._context.recall(name)})

    def _say_reach(self) -> None:
        reach = tr("The agent can only read this folder. Edit the task to let it make changes.")
        self._note.show_text(reach if self._folder.text().strip() else "", "muted")

    def _add(self) -> None:
        tasks = self._context.service.tasks
        try:
            definition = tasks.draft(self.prompt.toPlainText())
            if folder := self._folder.text().strip():
                definition = replace(definition, workspace=folder, permission=permission_for(folder))
            automation = tasks.add(definition, "window")
        except AppError as error:
            self._note.show_text(str(error), "bad")
            return
        self.prompt.clear()
        self.remember()
        self.added.emit(automation.id)
