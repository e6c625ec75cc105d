"""Tells the executor of the next run a moment before it is due. Nothing depends on that coming true."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.problem import ProblemError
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
            definition = automation.definition
            if automation.due_at == start_at and definition and (folder := _ready_folder(definition)):
                with suppress(ProblemError):
                    roots = self._store.settings.get().allowed_roots
                    self._equipment.workspaces.verify(definition, definition.permission, roots)
                    run = replace(self._admission.foresee(automation, definition, start_at), attempt=1)
                    task = asyncio.create_task(
                        self._equipment.executor.anticipate(plain_assignment(run, definition, folder))
                    )
                    self._tasks.add(task)
                    task.add_done_callback(self._tasks.discard)

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)


def _ready_folder(definition: Definition) -> str | None:
    """Where its agent starts at the due time, if nothing has to happen first."""
    waits = definition.off_peak or definition.new_commits_only or definition.setup or definition.precheck
    return (
        None if waits or definition.goal or uses_worktree(definition, definition.permission) else definition.workspace
    )
