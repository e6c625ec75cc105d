import pytest
from msgspec.structs import replace

from tests.support.sample_history import add_automation, add_run


@pytest.mark.parametrize("deleted", [False, True])
async def test_an_old_run_shows_the_revision_and_prompt_that_it_ran_with(user, service, store, clock, deleted):
    job = add_automation(service, "Audit", prompt="List old packages.")
    add_run(store, job, clock.now(), "Two are old.")
    service.automations.edit(job.id, job.revision, replace(job.definition, prompt="Upgrade them."))
    if deleted:
        service.automations.remove(job.id)
    await user.click("Runs")
    page = user.window.page("runs")
    await user.click_row(page.table, "Two are old.")
    await user.click("Settings used")
    shown = " ".join(page.detail.settings_used.toPlainText().split())
    assert ("Revision 1 " in shown, "Prompt List old packages." in shown, "Upgrade" in shown) == (True, True, False)
