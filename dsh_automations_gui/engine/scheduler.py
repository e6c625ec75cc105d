"""The one loop that decides when. Timers only wake it; the wall clock and the store decide."""

import asyncio
import logging
from datetime import datetime, timedelta

from dsh_automations_gui.desktop.power import Power
from dsh_automations_gui.domain.errors import StoreError
from dsh_automations_gui.domain.notice import Notice
from dsh_automations_gui.domain.policies import MissCause
from dsh_automations_gui.domain.problem import Code, Problem
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.settings import AccountHold
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.engine.admission import Admission
from dsh_automations_gui.engine.agent_news import take_agent_news
from dsh_automations_gui.engine.anticipation import Anticipation
from dsh_automations_gui.engine.attempt import Attempt
from dsh_automations_gui.engine.budget import Budget
from dsh_automations_gui.engine.digest import take_digest
from dsh_automations_gui.engine.dispatch import Dispatcher
from dsh_automations_gui.engine.events import Events
from dsh_automations_gui.engine.occurrences import Occurrences
from dsh_automations_gui.engine.procedure import Equipment
from dsh_automations_gui.engine.pruning import Pruner
from dsh_automations_gui.engine.recovery import recover
from dsh_automations_gui.engine.settlement import Settlement
from dsh_automations_gui.engine.sweeping import Sweeper
from dsh_automations_gui.engine.timekeeper import Timekeeper
from dsh_automations_gui.store.store import Store
from dsh_automations_gui.threads import in_thread

# Bounds how late a wake from sleep, or a change by another process that could not ring, is noticed.
LONGEST_NAP_S = 2.0
# The executor gets ready this long before a run, and stays ready across a gap up to the second length.
READY_BEFORE = timedelta(seconds=10)
STAY_READY_FOR = timedelta(seconds=70)
BATTERY_POLL = timedelta(seconds=15)
HOST_POLL = timedelta(seconds=5)
# Another process's write holds the lock for a moment, which is not worth a notice.
QUIET_TROUBLE_S = 2.0
# With none, a task that a timer wakes would wait out two more batches.
_BREATH_S = 0.001

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(
        self, store: Store, equipment: Equipment, power: Power, events: Events, only_run_id: str | None = None
    ) -> None:
        """With `only_run_id` it carries out that run, and leaves the schedules and the rest of the queue alone."""
        self._store = store
        self._clock = equipment.clock
        self._executor = equipment.executor
        self._power = power
        self._events = events
        self._only_run_id = only_run_id
        self._settlement = Settlement(store)
        self._budget = Budget(store, equipment.clock)
        self._warming_up: asyncio.Task[None] | None = None
        self._dispatcher = Dispatcher(store, equipment, self._budget, power, self.wake)
        self._attempts = self._dispatcher.attempts
        self.pruner = Pruner(store, equipment.executor, events)
        self.sweeper = Sweeper(store, equipment.worktrees, events)
        self._timekeeper = Timekeeper(equipment.clock)
        admission = Admission(store)
        self._anticipation = Anticipation(store, equipment, admission)
        self._occurrences = Occurrences(store, admission, equipment.clock, self._timekeeper, events, self._breathe)
        self._alarm = asyncio.Event()
        self._must_look = True
        self._first_look = True
        self._next_start_at: datetime | None = None
        self._poll_at: datetime | None = None
        self._awake_before = timedelta()
        self._ready = False
        self._failing_since_s: float | None = None
        self.trouble: str | None = None

    def wake(self) -> None:
        self._must_look = True
        self._alarm.set()

    async def run(self) -> None:
        """Until cancelled. Then it ends the attempts under way, and records them."""
        try:
            while True:
                self._alarm.clear()
                timer = asyncio.get_running_loop().call_later(await self.tick(), self._alarm.set)
                try:
                    await self._alarm.wait()
                finally:
                    timer.cancel()
        finally:
            await self.shut_down()

    async def tick(self) -> float:
        """Does all that is due, and returns how many seconds may pass before the next call."""
        self._watch()
        try:
            now = self._clock.now()
            is_time = any(instant and instant <= now for instant in (self._next_start_at, self._poll_at))
            if self._store.database.changed_elsewhere() or is_time or self._must_look:
                self._must_look = False
                await self._look()
                self._events.changed()
            self._get_ready()
        except StoreError as error:
            return self._after_store_error(error)
        except Exception:
            # A bug must not end all scheduling in silence.
            log.exception("the scheduler failed")
            return self._try_again_later(Problem(Code.INTERNAL).message)
        self._failing_since_s = None
        return self._nap_s()

    async def shut_down(self) -> None:
        for attempt in self._attempts.values():
            attempt.stop(Code.APP_QUIT)
        await asyncio.gather(*(attempt.task for attempt in self._attempts.values()))
        try:
            self._settle()
            self.sweeper.look()
        except StoreError:
            log.error("runs %s could not be recorded before quitting", list(self._attempts))
        if self._warming_up:
            await self._warming_up
        await self._anticipation.finish()
        await self.sweeper.finish()
        await self.pruner.stop()
        self._executor.expect_runs(False)
        self._power.keep_awake(False)

    def _watch(self) -> list[float]:
        """What must go on whatever the state of the store. Returns the seconds that each attempt has left."""
        self._must_look |= self._timekeeper.has_jumped()
        return [left_s for attempt in self._attempts.values() if (left_s := attempt.enforce_limits())]

    async def _breathe(self) -> None:
        await asyncio.sleep(_BREATH_S)
        self._watch()

    async def _look(self) -> None:
        self._mind_running()
        self._settle()
        state = self._store.state.get()
        if self._first_look and state.account_hold:
            # This process may have been given another key, in its environment.
            self._store.state.update(account_hold=AccountHold(state.account_hold.cause, tried_at=None))
        self._first_look = False
        if state.untold_creations and self._only_run_id is None:
            self._tell(take_agent_news(self._store))
        admits = self._only_run_id is None and not state.all_paused
        if admits:
            await self._occurrences.admit(state)
        this_round = await self._dispatcher.dispatch(self._breathe, self._only_run_id)
        await asyncio.sleep(0)  # Attempts that have just started go first.
        due_at = self._store.automations.earliest_due_at() if admits else None
        self._next_start_at = min(filter(None, (due_at, this_round.next_start_at)), default=None)
        battery_poll_at = self._clock.now() + BATTERY_POLL if this_round.waits_for_mains else None
        host_poll_at = self._clock.now() + HOST_POLL if this_round.waits_for_host else None
        digest_at = self._send_digest() if this_round.settings.digest_at and not self._only_run_id else None
        self._poll_at = min(filter(None, (battery_poll_at, host_poll_at, digest_at)), default=None)
        self._awake_before = timedelta(minutes=this_round.settings.awake_before_minutes)
        self.pruner.look()
        self.sweeper.look()
        if this_round.cap:
            self._tell(self._budget.notice())
        self._report(self._budget.recheck())

    def _send_digest(self) -> datetime | None:
        notice, next_at = take_digest(self._store, self._clock.now(), self._budget.zone)
        self._tell(notice)
        return next_at

    def _tell(self, notice: Notice | None) -> None:
        if notice:
            self._events.notify(notice)

    def _mind_running(self) -> None:
        running = self._store.runs.running()
        abandoned = [run for run in running if run.id not in self._attempts]
        goals = recover(abandoned, self._store, self._executor, self._clock.now())
        if crashed := [run for run in abandoned if run not in goals and not run.cancel_requested]:
            problem = Problem(Code.APP_CRASHED)
            self._events.notify(Notice(problem.headline, problem.advice, crashed[0].id))
        for run in goals:
            if self._only_run_id in (None, run.id) and (definition := self._store.automations.snapshot(run)):
                self._dispatcher.go_on_with(run, definition)
        for run in running:
            if attempt := self._attempts.get(run.id):
                self._exchange_news(run, attempt)

    def _exchange_news(self, run: Run, attempt: Attempt) -> None:
        if run.cancel_requested:
            attempt.stop(Code.CANCELLED)
        if attempt.progress != run.progress:
            self._store.runs.update(run, progress=attempt.progress)
        attempt.steer(run.steering)

    def _settle(self) -> None:
        if self._budget.record():
            self._tell(self._budget.notice())
        for attempt in list(self._attempts.values()):
            if attempt.tries_account and attempt.model_answered:
                self._store.state.update(account_hold=None)
                attempt.tries_account = False
            if attempt.ending:
                notice = self._settlement.settle(attempt, attempt.ending)
                problem = attempt.ending.outcome.problem
                log.info("run %s: %s", attempt.run.id, problem.code if problem else "succeeded")
                del self._attempts[attempt.run.id]
                self.pruner.note_ended(attempt.run.automation_id)
                self.sweeper.note_harvest(attempt.run.id, attempt.procedure.harvest)
                self._tell(notice)

    def _get_ready(self) -> None:
        until_start = self._next_start_at - self._clock.now() if self._next_start_at else timedelta.max
        self._ready = bool(self._attempts) or until_start <= (STAY_READY_FOR if self._ready else READY_BEFORE)
        self._executor.expect_runs(self._ready)
        if self._next_start_at:
            self._anticipation.look(self._next_start_at)
        if self._ready and self._warming_up is None:
            self._warming_up = asyncio.create_task(in_thread(self._budget.warm_up))
        self._power.keep_awake(bool(self._attempts) or until_start <= max(READY_BEFORE, self._awake_before))

    def _nap_s(self) -> float:
        waits_s = self._watch()
        if self._next_start_at:
            waits_s.append((self._next_start_at - self._clock.now()).total_seconds())
        wait_s = 0.0 if self._must_look else max(0.0, min(waits_s, default=2 * LONGEST_NAP_S))
        # Qt's timers are off by up to 5%, but exact under 20 ms. So stop short, then close in.
        return min(LONGEST_NAP_S, wait_s if wait_s < 0.02 else wait_s * 0.9)

    def _after_store_error(self, error: StoreError) -> float:
        self._timekeeper.note_absence(MissCause.STORE)
        if self._failing_since_s is None:
            self._failing_since_s = self._clock.awake_s()
        if self._clock.awake_s() - self._failing_since_s >= QUIET_TROUBLE_S:
            return self._try_again_later(str(error))
        self._must_look = True
        return QUIET_TROUBLE_S / 20

    def _try_again_later(self, trouble: str) -> float:
        self._must_look = True
        self._report(trouble)
        return LONGEST_NAP_S / 2

    def _report(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._events.changed()
            if trouble:
                log.warning("trouble: %s", trouble)
                self._events.notify(Notice(trouble, tr("The scheduler keeps trying, and no record is lost.")))
