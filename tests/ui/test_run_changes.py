import shutil

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor

from dsh_automations_gui.domain.changes import Review
from dsh_automations_gui.domain.problem import Code
from tests.support.repositories import commit, files_in, git, write
from tests.support.sample_history import add_automation
from tests.support.sample_results import PROJECT, UPDATE, add_changes
from tests.support.surroundings import until
from tests.support.tabbing import tab_stops
from tests.support.user import rows


@pytest.fixture
def review(user, service, store, clock, workspace):
    """Opens a run that made these edits, and returns its Changes tab."""
    automation = add_automation(service, "Update")
    commit(workspace, PROJECT)

    async def open_(edits=UPDATE, **fields):
        clock.advance(seconds=1)
        run = add_changes(store, automation, clock.now(), workspace, edits, **fields)
        user.window.show_run(run.id)
        part = user.window.page("runs").detail.changes
        await until(lambda: not part.diff.document().isEmpty() and not part.diff.feeder.is_feeding)
        return part

    return open_


def verdict(user):
    return user.shell.context.service.runs.get(user.window.page("runs").detail.run.id).review


async def test_the_diff_names_its_base_and_every_kind_of_change(user, review, workspace):
    part = await review()
    await user.sees(f"5 files, +4 −3 on commit {git(workspace, 'rev-parse', 'HEAD')[:8]} of project")
    lines = part.diff.toPlainText().splitlines()
    assert [line for line in lines if line.startswith("■")] == [
        "■ CHANGELOG.md · new · +3 −0",
        "■ compat.py · deleted · +0 −2",
        "■ docs/badge.png · new · binary",
        "■ notes.txt → docs/releasing.txt · renamed · +0 −0",
        "■ pyproject.toml · +1 −1",
    ]
    assert '+    "tinyparse==2.4.3",' in lines


async def test_added_lines_are_green_and_removed_ones_red(review):
    diff = (await review({"notes.txt": "How we ship\n"})).diff

    def ground(text):
        y = diff.cursorRect(QTextCursor(diff.document().find(text))).center().y()
        return diff.grab().toImage().pixelColor(diff.viewport().mapTo(diff, QPoint(300, y)))

    added, removed = ground("+How"), ground("-How")
    assert added.green() > added.red() + 5
    assert removed.red() > removed.green() + 5


async def test_a_long_diff_is_whole_and_a_file_can_be_jumped_to(user, review):
    part = await review({f"{name}.txt": f"{name}\n" * 7000 for name in "abc"})
    assert part.diff.blockCount() == 3 * 7003 - 1
    assert part.diff.verticalScrollBar().value() == 0
    await user.choose("Go to file", "c.txt")
    assert part.diff.firstVisibleBlock().text().startswith("■ c.txt")


async def test_no_character_hides_or_passes_for_a_line_of_its_own(review):
    part = await review({"new.txt": "a\u2029-b\r\u202ec\r\n" + "x" * 5000 + "\n"})
    odd, long = part.diff.toPlainText().splitlines()[2:]
    assert odd == "+a<U+2029>-b<U+000D><U+202E>c"
    assert long.endswith("x … and 3,001 more characters")


async def test_apply_changes_the_project_and_leaves_the_run_in_view(user, review, workspace):
    await review()
    await user.click("To review")
    page = user.window.page("runs")
    await user.click_row(page.table, "To review")
    await user.click("Apply to project")
    await user.sees("✓ Applied to the project's files.")
    assert "2.4.3" in (workspace / "pyproject.toml").read_text()
    await until(lambda: "To review" not in rows(page.table)[0])
    assert not {"Apply to project", "Keep as branch", "Discard", "Run again"} & set(user.texts().splitlines())


async def test_a_conflict_is_explained_changes_nothing_and_leaves_the_branch_as_a_way_out(user, review, workspace):
    await review()
    write(workspace, {"pyproject.toml": PROJECT["pyproject.toml"].replace("2.4.0", "3.0.0")})
    before = files_in(workspace)
    await user.click("Apply to project")
    await user.sees("other changes in the same places: pyproject.toml")
    assert (files_in(workspace), verdict(user)) == (before, Review.PENDING)
    await user.click("Keep as branch")
    await user.click("Create the branch")
    await user.sees("✓ Kept as the branch automation/update-")
    assert "other changes in the same places" not in user.texts()
    assert git(workspace, "branch", "--list", "automation/*")


async def test_a_branch_gets_the_name_that_is_typed_and_a_refused_name_can_be_put_right(user, review, workspace):
    await review()
    git(workspace, "branch", "taken")
    await user.click("Keep as branch")
    assert user.window.focusWidget().selectedText().startswith("automation/update-")
    for name, refusal in (("no spaces", "git does not allow"), ("taken", "already a branch named taken")):
        await user.type("Name of the branch", name, enter=True)
        await user.sees(refusal)
        assert verdict(user) is Review.PENDING
    await user.type("Name of the branch", "deps/tinyparse", enter=True)
    await user.sees("✓ Kept as the branch deps/tinyparse.")
    assert "2.4.3" in git(workspace, "show", "deps/tinyparse:pyproject.toml")
    assert "Create the branch" not in user.texts()


async def test_discarded_changes_can_still_be_applied(user, review, workspace):
    await review(code=Code.TIMEOUT)
    await user.sees("its changes may be unfinished")
    await user.click("Discard")
    await user.sees("Discarded.")
    assert (verdict(user), git(workspace, "status", "--short")) == (Review.DISCARDED, "")
    await user.click("Apply to project")
    await until(lambda: verdict(user) is Review.APPLIED)


async def test_changes_to_a_project_that_is_gone_say_so_and_can_be_discarded(user, service, store, clock, workspace):
    commit(workspace, PROJECT)
    run = add_changes(store, add_automation(service, "Update"), clock.now(), workspace, UPDATE)
    shutil.rmtree(workspace)
    user.window.show_run(run.id)
    await user.sees(f"{workspace}")
    await user.click("Discard")
    await until(lambda: verdict(user) is Review.DISCARDED)


async def test_tab_goes_from_the_tabs_through_the_diff_to_its_actions(user, review):
    await review()
    stops = await tab_stops(user, await user.button("Settings used"), 6)
    assert stops == ["Go to file", "Diff", "Apply to project", "Keep as branch", "Discard", "More"]


async def test_the_runs_other_actions_move_to_the_menu(user, review):
    await review()
    await user.pick("More", "Run again")
    assert user.window.page("runs").detail.run.is_live
