"""Renders every screen, in both themes and languages, wide and narrow: `./dev screens FOLDER`.

The data is made up and no agent runs. Set QT_SCALE_FACTOR=2 for a 200% display.
"""

import asyncio
import itertools
import os
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import qasync
from PySide6.QtWidgets import QApplication, QDialog, QScrollArea

from dsh_automations_gui.app import build_service
from dsh_automations_gui.demo.scripted_model import ScriptedModel
from dsh_automations_gui.domain.body_template import READY_MADE
from dsh_automations_gui.domain.schedules.kinds import After
from dsh_automations_gui.domain.webhook import GLOBAL, Webhook
from dsh_automations_gui.store.data_folder import DataFolder
from dsh_automations_gui.store.store import Store
from dsh_automations_gui.ui.moving.import_dialog import ImportDialog
from dsh_automations_gui.ui.shell import Shell
from dsh_automations_gui.ui.webhooks.dialog import WebhookDialog
from tests.importers import stores
from tests.support.doubles import FakeClock, FakePower
from tests.support.repositories import write
from tests.support.sample_history import add_automation, add_week
from tests.support.sample_results import add_results, spend
from tests.support.sample_tasks import add_tasks, set_aside
from tests.support.surroundings import isolated_environment, until

SIZES = {"wide": (1240, 760), "narrow": (720, 640)}


async def screens(shell, store, scratch):
    """Brings each screen into view in turn, and yields its name."""
    window, context = shell.window, shell.context
    project = scratch / "home" / "code" / "shop-api"
    project.mkdir(parents=True, exist_ok=True)
    for step in range(3):
        window.welcome._go_to(step)
        yield f"welcome-{step + 1}"
    for name in ("today", "automations", "queue", "runs"):
        window.show_page(name)
        yield f"empty-{name}"
    made = add_week(context.service, store, project)
    made |= add_results(context.service, store, project, made)
    await context.load_peak_hours()
    for name in ("today", "automations", "runs", "settings"):
        page = window.show_page(name)
        yield name
        if name in ("today", "settings"):
            scroll_to_end(page)
            yield f"{name}-end"
    window.show_automation(made["audit"].id)
    yield "editor"
    page = window.page("automations")
    form = page.editor.form
    for name in ("timeout", "attempts"):
        form.reveal(name)
    form.set_values(form.values() | {"kind": "cron", "cron": "0 25 * * *", "timeout": "soon"})
    form.changed.emit()
    await asyncio.sleep(0.2)
    scroll_to_end(page.editor)
    yield "editor-errors"
    page.editor.discard()
    page._panes.show_list()
    page.table.selectAll()
    yield "automations-many"
    window.toast.hide()
    for name, tab in (
        *(("answer", "result"), ("answer", "settings"), ("blocked", "result"), ("running", "transcript")),
        *(("check-failed", "commands"), ("check-failed", "transcript"), ("changes", "changes")),
    ):
        window.show_run(f"{made[name].id}/{tab}")
        if tab == "changes":
            await until(window.page("runs").detail.changes.diff.toPlainText)
        yield f"run-{name}-{tab}"
    changes = window.page("runs").detail.changes
    write(project, {"pyproject.toml": "[project]\n"})
    changes.apply.click()
    await until(changes.error.isVisible)
    yield "run-changes-conflict"
    changes.keep.click()
    yield "run-changes-naming"
    changes.create_branch.click()
    await until(changes.keep.isHidden)
    yield "run-changes-kept"
    tasks = add_tasks(context.service, store)
    board = window.show_page("queue").board
    yield "queue"
    set_aside(context.service, "weekly.md", "There is no header priorty. Did you mean priority?")
    set_aside(context.service, "photo.md", "It is not text. Save it as UTF-8.")
    window.refresh()
    for name in ("off-peak", "gaps"):
        board.reveal(tasks[name].automation_id)
        yield f"queue-{name}"
    for name in ("gaps", "running"):
        window.show_run(tasks[name].id)
        yield f"task-{name}"
    spend(store, made["flaky"], context.service.clock.now().date(), 9.5, unpriced_tokens=80_000)
    context.service.preferences.change(currency="cny")
    page = window.show_page("today")
    page.findChild(QScrollArea).verticalScrollBar().setValue(0)
    yield "today-capped"
    scroll_to_end(page)
    yield "today-capped-end"
    async for name in dialogs(window, context, made, project):
        yield f"dialog-{name}"


async def dialogs(window, context, made, project):
    hook = Webhook("https://hooks.example.invalid/T0/B0", template=READY_MADE["feishu"])
    context.service.webhooks.save(made["audit"].id, hook)
    for name, owner in (("webhook", GLOBAL), ("webhook-template", made["audit"].id)):
        (dialog := WebhookDialog(context, owner, window)).open()
        yield name
        dialog.reject()
    stores.one_of_each(project.parents[1] / ".dsh", project)
    (dialog := ImportDialog(context, window, None)).open()
    await until(lambda: dialog.table.keys)
    yield "import"
    dialog.reject()
    add_automation(context.service, "Update dependencies", schedule=After(made["audit"].id))
    window.show_automation(made["audit"].id)
    window.page("automations")._actions.delete()
    yield "delete"
    front(window).reject()


def front(window):
    return next((dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()), window)


def scroll_to_end(widget):
    bar = widget.findChild(QScrollArea).verticalScrollBar()
    bar.setValue(bar.maximum())


async def render(app, folder, model_url):
    for theme, language, size in itertools.product(("light", "dark"), ("en", "zh"), SIZES):
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            os.environ.update(isolated_environment(scratch, model_url))
            store = Store(DataFolder(scratch / "data"))
            service = build_service(store, FakeClock(datetime(2027, 1, 12, 8, tzinfo=UTC)), FakePower())
            service.preferences.change(theme=theme, language=language)
            shell = Shell(app, service)
            shell.show_window().resize(*SIZES[size])
            async for screen in screens(shell, store, scratch):
                await asyncio.sleep(0.15)
                front(shell.window).grab().save(str(folder / f"{screen}-{theme}-{language}-{size}.png"))
            await shell.close()
            store.database.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    target = Path(sys.argv[1] if len(sys.argv) > 1 else "build/screens")
    target.mkdir(parents=True, exist_ok=True)
    application = QApplication([])
    application.setStyle("Fusion")
    with ScriptedModel() as scripted, qasync.QEventLoop(application) as loop:
        loop.run_until_complete(render(application, target, scripted.url))
    print(f"Pictures are in {target}")
