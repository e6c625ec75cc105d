"""The ways in: a section of Settings, and an offer at first run."""

from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QLayout, QWidget

from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.threads import in_thread
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Label
from dsh_automations_gui.ui.kit.dialogs import ask, choose_file
from dsh_automations_gui.ui.kit.layouts import Flow, column, panel, row


def import_offer(context: Context, owner: QWidget) -> list[QWidget]:
    """Nothing, unless another scheduler's store is found."""
    if context.demo or not context.service.moving.found():
        return []
    text = Label(tr("You already have automations in DSH or one of its plugins. They can move here."), wraps=True)
    button = Button(tr("Preview the import…"), partial(_preview, context, owner, None))
    return [panel(row(text, button, grow=text), "toast", (14, 10))]


def moving_section(context: Context, owner: QWidget) -> QLayout:
    moving, home = context.service.moving, Path.home()
    any_file = ";;" + tr("All files") + " (*)"
    any_store = tr("Exports and stores") + " (*.toml *.json *.md)" + any_file
    backups = tr("Backups") + " (*.db)" + any_file

    async def export(path: Path) -> None:
        exported = await moving.export_to(path)
        text = tr("Exported {count:,} to {path}.", count=exported.count, path=path)
        context.say(f"{text} {exported.warning}".rstrip())

    async def back_up(path: Path) -> None:
        context.say(tr("Backed up to {path}.", path=await moving.back_up(path)))

    def pick_import() -> None:
        choose_file(owner, tr("Import automations"), home, any_store, partial(_preview, context, owner))

    def pick_export() -> None:
        name = home / "automations.toml"
        choose_file(owner, tr("Export automations"), name, "TOML (*.toml)", lambda path: context.spawn(export(path)))

    def pick_backup() -> None:
        name = moving.backup_name()
        choose_file(owner, tr("Back up"), name, backups, lambda path: context.spawn(back_up(path)))

    def pick_restore() -> None:
        choose_file(owner, tr("Restore"), moving.backup_folder, backups, partial(_confirm_restore, context, owner))

    about_files = tr("Import from another scheduler, or export automations to a file that you can edit and import.")
    about_backups = tr("A backup holds automations, history and settings, but not the key, transcripts or run folders.")
    files = Flow(
        Button(tr("Import from DSH and its plugins…"), partial(_preview, context, owner, None)),
        Button(tr("Import a file…"), pick_import),
        Button(tr("Export automations…"), pick_export),
    )
    return column(
        Label(about_files, "muted", wraps=True),
        panel(files),
        Label(about_backups, "muted", wraps=True),
        panel(Flow(Button(tr("Back up…"), pick_backup), Button(tr("Restore a backup…"), pick_restore))),
        spacing=10,
    )


def _preview(context: Context, owner: QWidget, path: Path | None) -> None:
    async def open_() -> None:
        await in_thread(import_module, "dsh_automations_gui.service.importing")  # Too slow for the loop.
        from dsh_automations_gui.ui.moving.import_dialog import ImportDialog

        # It belongs to the window, because the first import ends the welcome.
        ImportDialog(context, owner.window(), path).open()

    context.spawn(open_(), owner)


def _confirm_restore(context: Context, owner: QWidget, path: Path) -> None:
    async def restore() -> None:
        context.say(tr("Restoring…"))
        restored = await context.service.moving.restore(path)
        text = tr("Restored. What it replaced is in {path}.", path=restored.previous)
        if names := ", ".join(restored.lost_full_access):
            text += " " + tr("Paused, and without full access until you give it again: {names}.", names=names)
        context.say(" ".join([text, *restored.notes]))

    ask(
        owner,
        tr("Replace all automations, history and settings with {name}?", name=path.name),
        tr("What is here now is backed up first. Nothing that came due since the backup runs again."),
        {tr("Replace them"): lambda: context.spawn(restore())},
    )
