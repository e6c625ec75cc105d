"""Dialogs that never block: `exec()` inside a coroutine would freeze the scheduler for good."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox, QWidget

from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.kit.controls import Button


def ask(
    parent: QWidget | None,
    question: str,
    explanation: str,
    answers: Mapping[str, Callable[[], object]],
    on_cancel: Callable[[], object] = lambda: None,
) -> QMessageBox:
    """Cancel is the default, so that a stray Enter does nothing."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{explanation}")
    actions = {box.addButton(text, QMessageBox.ButtonRole.AcceptRole): act for text, act in answers.items()}
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.finished.connect(lambda: next((act for b, act in actions.items() if b is box.clickedButton()), on_cancel)())
    box.open()
    return box


def choose_folder(parent: QWidget, start: str, on_chosen: Callable[[str], object]) -> None:
    folder = os.path.expanduser(start or "~")  # noqa: PTH111 (`Path.expanduser` raises for an unknown user)
    dialog = QFileDialog(parent, tr("Choose a folder"), folder)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _open(dialog, on_chosen)


def browse_button(folder: QLineEdit) -> Button:
    button = Button("…", lambda: choose_folder(folder.window(), folder.text(), folder.setText))
    button.setAccessibleName(tr("Choose a folder"))
    return button


def choose_file(parent: QWidget, title: str, start: Path, kinds: str, on_chosen: Callable[[Path], object]) -> None:
    """To open, if `start` is a folder. To save, if it is a name to suggest."""
    dialog = QFileDialog(parent, title, str(start), kinds)
    if start.is_dir():
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    else:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(start.suffix)
    _open(dialog, lambda path: on_chosen(Path(path)))


def _open(dialog: QFileDialog, on_chosen: Callable[[str], object]) -> None:
    dialog.fileSelected.connect(lambda path: on_chosen(path))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
