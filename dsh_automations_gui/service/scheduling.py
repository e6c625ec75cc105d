"""Runs the scheduler in this process, when no other process does."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress

from dsh_automations_gui.desktop.clock import local_zone
from dsh_automations_gui.desktop.power import Power
from dsh_automations_gui.domain.errors import StoreError
from dsh_automations_gui.domain.money import Cap
from dsh_automations_gui.domain.notice import Notice
from dsh_automations_gui.domain.problem import Code, Status
from dsh_automations_gui.domain.run import Run, RunFilter
from dsh_automations_gui.domain.value import Value
from dsh_automations_gui.engine.courier import Courier
from dsh_automations_gui.engine.events import Events
from dsh_automations_gui.engine.procedure import Equipment
from dsh_automations_gui.engine.scheduler import Scheduler
from dsh_automations_gui.service.inbox import Inbox
from dsh_automations_gui.service.payload import body_of
from dsh_automations_gui.service.presence import Presence
from dsh_automations_gui.service.runs import LIVE_CATCH_UPS, Runs
from dsh_automations_gui.store.store import Store

# While SQLite waits for a lock the whole loop waits, so the scheduler gives up early and tries again later.
_LOCK_PATIENCE_S = 0.03
_STANDBY_POLL_S = 0.5
_RUN_POLL_S = 0.05
_NOTICES_KEPT = 10


class Overview(Value, frozen=True):
    running: int
    queued: int
    needing_user: int
    """Automations, not runs."""
    to_review: int
    unread: int
    catch_ups: int
    all_paused: bool
    account_hold: Code | None
    cap: Cap | None
    trouble: str | None


class Scheduling:
    def __init__(
        self,
        store: Store,
        equipment: Equipment,
        power: Power,
        events: Events,
        presence: Presence,
        runs: Runs,
        inbox: Inbox,
        serve_api: Callable[[], Coroutine[None, None, None]],
    ) -> None:
        self._store = store
        self._equipment = equipment
        self._power = power
        self._events = events
        self._role, self._sole_run = presence.scheduler, presence.sole_run
        self._runs = runs
        self._inbox = inbox
        self._scheduler: Scheduler | None = None
        self._courier = Courier(store, equipment.clock, events, body_of)
        self.stands_by = False
        self._companions = inbox.run, serve_api
        """What runs beside the scheduler, in its process alone, until cancelled."""
        # The bell may be out of order, and SQLite reports only other connections' changes.
        events.edit_listeners.append(self._wake)

    @property
    def is_here(self) -> bool:
        return self._scheduler is not None

    def overview(self) -> Overview:
        today = self._equipment.clock.now().astimezone(local_zone()).date()
        state = self._store.state.get()
        return Overview(
            running=self._runs.count(RunFilter(statuses=(Status.RUNNING,))),
            queued=self._runs.count(RunFilter(statuses=(Status.QUEUED,))),
            needing_user=len(self._store.history.needing_user()),
            to_review=self._runs.count(RunFilter(to_review=True)),
            unread=self._runs.count(RunFilter(unread=True)),
            catch_ups=self._runs.count(LIVE_CATCH_UPS),
            all_paused=state.all_paused,
            account_hold=state.account_hold.cause if state.account_hold else None,
            cap=self._store.spending.reached_cap(self._store.settings.get(), today),
            trouble=(self._scheduler.trouble or self._inbox.trouble) if self._scheduler else None,
        )

    async def run(self, on_start: Callable[[], None] = lambda: None) -> None:
        """Schedules until cancelled. While another process does, it stands by and reports that one's changes."""
        told: set[int] | None = None
        while not self._role.take():
            self.stands_by = True
            with suppress(StoreError):
                notices = self._store.state.get().notices
                for number in sorted(notices.keys() - told) if told is not None else ():
                    self._events.notify(notices[number])
                told = set(notices)
            await asyncio.sleep(_STANDBY_POLL_S)
            with suppress(StoreError):
                if self._store.database.changed_elsewhere():
                    self._events.changed()
        self.stands_by = False
        async with self._scheduling(None) as task, self._courier.working():
            companions = [asyncio.create_task(run()) for run in self._companions]
            try:
                on_start()
                await asyncio.shield(task)
            finally:
                for companion in companions:
                    companion.cancel()
                await asyncio.wait(companions)

    async def wait_for(self, run_id: str, on_progress: Callable[[Run], None]) -> Run:
        """Returns the run once it has ended. If no scheduler is up, carries out that one run here."""
        while (run := self._runs.get(run_id)).is_live:
            on_progress(run)
            if not self.is_here and self._role.take():
                async with self._scheduling(run_id):
                    with self._sole_run.answering(lambda: None):
                        run = await self.wait_for(run_id, on_progress)
                        await self._courier.try_once(run_id)
                        return run
            await asyncio.sleep(_RUN_POLL_S)
        return run

    def _wake(self) -> None:
        if self._scheduler:
            self._scheduler.wake()

    def _pass_on(self, notice: Notice) -> None:
        with suppress(StoreError):
            latest = dict(sorted(self._store.state.get().notices.items())[-_NOTICES_KEPT:])
            self._store.state.update(notices=latest | {max(latest, default=0) + 1: notice})

    @asynccontextmanager
    async def _scheduling(self, only_run_id: str | None) -> AsyncIterator[asyncio.Task[None]]:
        self._scheduler = Scheduler(self._store, self._equipment, self._power, self._events, only_run_id)
        task = asyncio.create_task(self._scheduler.run())
        self._events.notice_listeners.append(self._pass_on)
        try:
            with (
                self._store.database.waiting_for_locks(_LOCK_PATIENCE_S),
                self._role.answering(self._scheduler.wake),
            ):
                yield task
        finally:
            task.cancel()
            await asyncio.wait([task])
            self._events.notice_listeners.remove(self._pass_on)
            self._scheduler = None
            self._role.give_up()
