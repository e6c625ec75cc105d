from PySide6.QtWidgets import QDialog, QLineEdit

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.wording import tr
from tests.importers import stores
from tests.support.app_open import app_open
from tests.support.surroundings import until
from tests.support.user import rows


async def import_dialog(user):
    return await until(
        lambda: next((each for each in user.visible(QDialog, user.window) if hasattr(each, "table")), None)
    )


async def pick_file(user, path):
    """Typing needs the keyboard's focus, which the offscreen platform does not give to a dialog."""
    dialog = await until(user.dialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def add(service, name):
    return service.automations.add(Definition(name=name, prompt="Look", timezone="UTC"), "test")


async def test_first_run_offers_the_import_and_shows_it_first(qapp, qtbot, service, scratch, workspace):
    stores.one_of_each(scratch / "home" / ".dsh", workspace)
    service.preferences.remember(welcomed=False)
    async with app_open(qapp, service) as user:
        await user.click("Preview the import…")
        await user.sees("New: 5 · Changed: 0 · Runs: 2 · Left out: 1")
        dialog = await import_dialog(user)
        await user.click_row(dialog.table, "Flaky tests")
        assert "It edits its folder directly" in dialog.details.toPlainText()
        assert service.automations.all() == []
        await user.click("Choose a folder for those without one…")
        await user.give_path(workspace)
        await user.click("Import")
        await user.sees("Imported. New: 5")
        assert (user.window.welcome, user.window.page_name) == (None, "automations")
        assert service.automations.find("Sum up the news.").definition.workspace == str(workspace)
        await user.click("Runs")
        await user.click("Archived")
        table = user.window.page("runs").table
        await user.click_row(table, "Flaky tests")
        assert len(rows(table)) == 2


async def test_with_no_store_the_dialog_says_where_it_looked(user):
    await user.click("Settings")
    await user.click("Import from DSH and its plugins…")
    await user.sees("No other scheduler's store is in")


async def test_an_edited_export_is_previewed_with_its_commands(user, service, scratch):
    automation, file = add(service, "Audit"), scratch / "mine.toml"
    await user.click("Settings")
    await user.click("Export automations…")
    await user.give_path(file)
    await user.sees("Exported 1 to")
    file.write_text(file.read_text() + 'check = "make test"\n')
    await user.click("Import a file…")
    await pick_file(user, file)
    await user.sees("Changed: 1")
    assert "Its check command: make test" in (await import_dialog(user)).details.toPlainText()
    await user.click("Cancel")
    assert service.automations.all() == [automation]


async def test_a_restore_asks_first(user, service, scratch):
    add(service, "Old")
    await user.click("Settings")
    await user.click("Back up…")
    await user.give_path(scratch / "mine.db")
    await user.sees("Backed up to")
    add(service, "New")
    await user.click("Restore a backup…")
    await pick_file(user, scratch / "mine.db")
    await user.sees("Replace all automations")
    assert len(service.automations.all()) == 2
    await user.click("Replace them")
    await user.sees("Restored.")
    assert [automation.name for automation in service.automations.all()] == ["Old"]


async def test_what_is_left_out_has_its_cause_under_its_name_in_chinese_too(qapp, qtbot, service, scratch, workspace):
    stores.one_of_each(scratch / "home" / ".dsh", workspace)
    service.preferences.change(language="zh")
    async with app_open(qapp, service) as user:
        await user.click("设置")
        await user.click(tr("Import from DSH and its plugins…"))
        table = (await import_dialog(user)).table
        assert (await until(lambda: rows(table)))[0].startswith("bad, Object missing")
