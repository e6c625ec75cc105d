"""Tells the executor of the next run a moment before it is due. Nothing depends on that coming true."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.engine.admission import Admission
from dsh_automations_gui.engine.procedure import Equipment, plain_assignment
from dsh_automations_gui.engine.workspaces import uses_worktree
from dsh_automations_gui.store.store import Store

AHEAD = timedelta(seconds=0.5)


class Anticipation:
    def __init__(self, store: Store, equipment: Equipment, admission: Admission) -> None:
        self._store = store
        self._equipment = equipment
        self._admission = admission
        self._looked_for: datetime | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def look(self, start_at: datetime) -> None:
        if start_at == self._looked_for or not timedelta() < start_at - self._equipment.clock.now() <= AHEAD:
            return
        self._looked_for = start_at
        for automation in self._store.automations.upcoming(1):
            if automation.due_at == start_at and automation.definition and _starts_at_once(automation.definition):
                run = self._admission.foresee(automation, automation.definition, start_at)
                task = asyncio.create_task(self._anticipate(replace(run, attempt=1), automation.definition))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)

    async def _anticipate(self, run: Run, definition: Definition) -> None:
        equipment, fresh_folder = self._equipment, self._store.folder.run_folder(run)
        with suppress(AppError, OSError):  # The run meets the same trouble, and reports it.
            equipment.workspaces.verify(definition, run.permission, self._store.settings.get().allowed_roots)
            if definition.workspace is None:
                fresh_folder.mkdir(parents=True)
            folder = definition.workspace or str(fresh_folder)
            await equipment.executor.anticipate(plain_assignment(run, definition, folder))
            if definition.workspace is None and self._store.runs.get(run.id) is None:
                fresh_folder.rmdir()


def _starts_at_once(definition: Definition) -> bool:
    """Whether its agent gets a plain assignment at the due time, with nothing to be done first."""
    waits = definition.off_peak or definition.new_commits_only or definition.setup or definition.precheck
    return not (waits or definition.goal or uses_worktree(definition, definition.permission))
