"""What the user does with a run's changes."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from dsh_automations_gui.domain.changes import Changes, FileChange, Review
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.git import review
from dsh_automations_gui.git.command import GitError
from dsh_automations_gui.service.editing import Editing
from dsh_automations_gui.store.store import Store


class Reviews:
    def __init__(self, store: Store, editing: Editing) -> None:
        self._store = store
        self._editing = editing
        self._scratch = store.folder.root
        self._one_at_a_time = asyncio.Lock()

    async def diff(self, run: Run) -> list[FileChange]:
        return await asyncio.to_thread(review.read_diff, _changes_of(run), self._scratch)

    async def apply(self, run: Run) -> None:
        changes = _changes_of(run)
        await self._conclude(run, changes, Review.APPLIED, lambda: review.apply(changes, self._scratch))

    def usual_branch_name(self, run: Run) -> str:
        return "automation/" + re.sub(r"\W+", "-", f"{run.name[:40]} {run.id[:6]}".lower()).strip("-")

    async def keep_as_branch(self, run: Run, name: str | None = None) -> str:
        branch = name or self.usual_branch_name(run)
        changes = replace(_changes_of(run), branch=branch)
        await self._conclude(
            run, changes, Review.BRANCHED, lambda: review.keep_as_branch(changes, branch, self._scratch)
        )
        return branch

    async def discard(self, run: Run) -> None:
        """Until git collects the commit, it can still be applied or kept."""
        if run.changes and run.review and run.review is not Review.PENDING:
            raise InputError(tr("These changes have been dealt with: {review}.", review=run.review.label))
        await self._conclude(run, _changes_of(run), Review.DISCARDED, lambda: None)

    async def _conclude(self, run: Run, changes: Changes, verdict: Review, act: Callable[[], None]) -> None:
        async with self._one_at_a_time:
            await asyncio.to_thread(act)
            with self._editing():
                self._store.runs.set_changes(run.id, changes, verdict)
                self._store.runs.flag([run.id], unread=False)
            with suppress(GitError):  # The repository may be gone, and its ref with it.
                await asyncio.to_thread(review.release, changes, run.id)


def _changes_of(run: Run) -> Changes:
    if run.changes is None:
        raise InputError(tr("Run {run_id} left no changes to review.", run_id=run.id))
    return run.changes
