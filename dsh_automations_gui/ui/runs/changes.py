"""What a run changed in its worktree, and what the user does with that."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from shiboken6 import isValid

from dsh_automations_gui.domain.changes import Changes, Review
from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Choice, Elided, Note, line_edit
from dsh_automations_gui.ui.kit.layouts import column, panel, row
from dsh_automations_gui.ui.kit.panes import Field
from dsh_automations_gui.ui.kit.theme import Tone
from dsh_automations_gui.ui.runs.diff import DiffView
from dsh_automations_gui.ui.runs.parts import Part
from dsh_automations_gui.ui.wording import shortened

_MAX_FILES_LISTED = 500
_MAX_ERROR_LENGTH = 500


class ChangesPart(Part):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._run: Run | None = None
        self._busy_with: set[str] = set()
        reviews = context.service.reviews
        self.base, self.state, self.error = Elided(role="muted"), Note(), Note("bad")
        self.diff = DiffView(lambda: context.theme)
        self.files = Choice(tr("Go to file"), {"": ""})
        self.files.setMinimumContentsLength(18)
        self.files.activated.connect(self.diff.go_to_file)
        self.apply = Button(tr("Apply to project"), partial(self._conclude, reviews.apply), "primary")
        self.keep = Button(tr("Keep as branch"), self._ask_for_branch)
        self.discard = Button(tr("Discard"), partial(self._conclude, reviews.discard))
        self._branch = line_edit(tr("Name of the branch"))
        self._branch.returnPressed.connect(self._create_branch)
        self.create_branch = Button(tr("Create the branch"), self._create_branch)
        self._naming = Field(
            self._branch, self.create_branch, Button(tr("Cancel"), lambda: self._naming.hide(), "quiet")
        )
        self.actions_of_its_own = panel(row(self.apply, self.keep, self.discard))
        heading = row(self.base, self.files, grow=self.base)
        self.setLayout(column(heading, self.diff, self.state, self.error, self._naming, spacing=6, grow=self.diff))
        self._naming.hide()

    def title(self, run: Run) -> str | None:
        return tr("Changes ({count:,})", count=run.changes.files) if run.changes else None

    def show_run(self, run: Run) -> None:
        previous, self._run = self._run, run
        assert run.changes
        changes, project = run.changes, Path(run.changes.repository).name
        self.base.setText(
            tr("{size} on commit {base} of {project}", size=changes.size, base=changes.base[:8], project=project)
        )
        self.state.show_text(*_state(run, changes))
        for button, offered_while in (
            (self.apply, (Review.PENDING, Review.BRANCHED, Review.DISCARDED)),
            (self.keep, (Review.PENDING, Review.DISCARDED)),
            (self.discard, (Review.PENDING,)),
        ):
            button.setVisible(run.review in offered_while)
        if previous is None or (previous.id, previous.review) != (run.id, run.review):
            self._naming.hide()
            self.error.show_text("")
        if previous is None or previous.id != run.id:
            self.files.hide()
            self.diff.show_files([])
            self.diff.setPlaceholderText(tr("Reading the changes…"))
            self._context.spawn(self._load(run), self)

    def _is_showing(self, run: Run) -> bool:
        return self._run is not None and self._run.id == run.id

    async def _load(self, run: Run) -> None:
        try:
            files = await self._context.service.reviews.diff(run)
        except AppError as error:
            if self._is_showing(run):
                self.diff.setPlaceholderText("")
                self._show_error(error)
            return
        if self._is_showing(run):
            self.diff.show_files(files)
            self.files.clear()
            self.files.addItems([" ".join(file.path.splitlines()) for file in files[:_MAX_FILES_LISTED]])
            self.files.setVisible(len(files) > 1)

    def _ask_for_branch(self) -> None:
        assert self._run
        self._branch.setText(self._context.service.reviews.usual_branch_name(self._run))
        self._branch.selectAll()
        self._naming.show()
        self._branch.setFocus()

    def _create_branch(self) -> None:
        self._conclude(partial(self._context.service.reviews.keep_as_branch, name=self._branch.text().strip()))

    def _conclude(self, action: Callable[[Run], Awaitable[object]]) -> None:
        if (run := self._run) is None or run.id in self._busy_with:
            return
        self._busy_with.add(run.id)
        self.error.show_text("")
        # It has no owner: once git has acted, the verdict must be recorded even if the window is gone.
        self._context.spawn(self._carry_out(action, run))

    async def _carry_out(self, action: Callable[[Run], Awaitable[object]], run: Run) -> None:
        try:
            await action(run)
            if self._is_in_view(run):
                self.show_run(self._context.service.runs.get(run.id))
        except AppError as error:
            if not self._is_in_view(run):
                raise
            self._show_error(error)
        finally:
            self._busy_with.discard(run.id)

    def _show_error(self, error: AppError) -> None:
        self.error.show_text(f"✕ {shortened(str(error), _MAX_ERROR_LENGTH)}")

    def _is_in_view(self, run: Run) -> bool:
        return isValid(self) and self.isVisible() and self._is_showing(run)


def _state(run: Run, changes: Changes) -> tuple[str, Tone]:
    match run.review:
        case Review.APPLIED:
            return tr("✓ Applied to the project's files. Nothing is staged or committed."), "good"
        case Review.BRANCHED:
            return tr("✓ Kept as the branch {name}. Your files are untouched.", name=changes.branch), "good"
        case Review.DISCARDED:
            return tr("Discarded. You can still apply or keep them, until git clears them away."), "muted"
    if run.status is not Status.SUCCEEDED:
        return tr("▲ This run did not succeed, so its changes may be unfinished."), "warning"
    return tr("Your project is untouched until you apply these."), "muted"
