"""Whether a scheduler is up. Many commands ask, and none should have to load one for the answer."""

from collections.abc import Callable
from contextlib import suppress

from dsh_automations_gui.desktop.role import Role
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.errors import StoreError
from dsh_automations_gui.domain.execution import Executor
from dsh_automations_gui.engine.recovery import recover
from dsh_automations_gui.store.store import Store


class Presence:
    def __init__(self, store: Store, clock: Clock, executor: Callable[[], Executor]) -> None:
        self._store, self._clock, self._executor = store, clock, executor
        self.scheduler = Role(store.folder.root, "scheduler")
        self.sole_run = Role(store.folder.root, "sole-run")
        """Answered by a holder of the scheduler's role that carries out one run, and schedules nothing."""

    def is_up(self) -> bool:
        """Whether any process schedules. If none does, this clears up the runs that a crash left running."""
        if self.scheduler.ring() or self.scheduler.is_held or not self.scheduler.take():
            return not self.sole_run.ring()
        try:
            with suppress(StoreError):
                if abandoned := self._store.runs.running():
                    recover(abandoned, self._store, self._executor(), self._clock.now())
        finally:
            self.scheduler.give_up()
        return False
