"""Goes through the schedules that have come due, a batch at a time, so that the loop is never held up for long."""

from collections.abc import Awaitable, Callable
from datetime import datetime

from dsh_automations_gui.domain import policies
from dsh_automations_gui.domain.automation import Automation, Definition
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.notice import Notice, some_names
from dsh_automations_gui.domain.problem import Code, Problem
from dsh_automations_gui.domain.schedules.kinds import Once
from dsh_automations_gui.domain.settings import State
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.engine.admission import Admission
from dsh_automations_gui.engine.events import Events
from dsh_automations_gui.engine.timekeeper import Timekeeper
from dsh_automations_gui.store.store import Store

_BATCH = 20


class Occurrences:
    def __init__(
        self,
        store: Store,
        admission: Admission,
        clock: Clock,
        timekeeper: Timekeeper,
        events: Events,
        breathe: Callable[[], Awaitable[None]],
    ) -> None:
        self._store = store
        self._clock = clock
        self._timekeeper = timekeeper
        self._events = events
        self._breathe = breathe
        self._admission = admission

    async def admit(self, state: State) -> None:
        now = await self._replan()
        if state.all_resumed_at:
            await self._write_off_pause(min(state.all_resumed_at, now))
            self._forget_pause(state.all_resumed_at)
        catch_ups, missed = 0, []
        while due_ids := self._store.automations.due_ids(now, _BATCH):
            with self._store.transaction():
                live = self._store.runs.live(due_ids)
                # Read again under the write lock: the command line may just have changed them.
                due = self._store.automations.some(due_ids, due_by=now)
                for automation in due:
                    own = [run for run in live if run.automation_id == automation.id]
                    why_late = self._timekeeper.why_missed(automation.due_at or now)
                    if run := self._admission.admit_due(automation, own, now, why_late):
                        catch_ups += run.catch_up
            self._tell_of_unreadable(due)
            missed += [automation.name for automation in due if _is_missed_for_good(automation, now)]
            if len(due_ids) < _BATCH:
                break
            await self._breathe()
        if missed:
            title = tr("Missed, and too late to catch up: {names}", names=some_names(missed))
            self._events.notify(Notice(title, tr("A one-off has no later occurrence. You can still run it by hand.")))
        if catch_ups:
            title = tr("Late runs are catching up: {count}", count=catch_ups)
            advice = tr("They came due while the computer was asleep or the app was closed. You can skip them all.")
            self._events.notify(Notice(title, advice, offers_to_skip_catch_ups=True))

    async def _replan(self) -> datetime:
        """For schedules that were planned before the clock was set back. Returns the time that all are good for."""
        now = self._clock.now()
        while set_back := self._store.automations.planned_ids_after(now, _BATCH):
            with self._store.transaction():
                for automation in self._store.automations.some(set_back):
                    self._admission.replan(automation, now)
            await self._breathe()
            now = self._clock.now()
        return now

    def _tell_of_unreadable(self, automations: list[Automation]) -> None:
        problem = Problem(Code.UNREADABLE)
        for automation in automations:
            if automation.definition is None:
                title = tr("{subject}: {detail}", subject=automation.name, detail=problem.headline)
                self._events.notify(Notice(title, problem.advice))

    async def _write_off_pause(self, resumed_at: datetime) -> None:
        while due_ids := self._store.automations.due_ids(resumed_at, _BATCH):
            with self._store.transaction():
                for automation in self._store.automations.some(due_ids, due_by=resumed_at):
                    self._admission.write_off(automation, resumed_at, Problem(Code.PAUSED))
            await self._breathe()

    def _forget_pause(self, resumed_at: datetime) -> None:
        with self._store.transaction():
            if self._store.state.get().all_resumed_at == resumed_at:  # Or another pause has ended meanwhile.
                self._store.state.update(all_resumed_at=None)


def _is_missed_for_good(automation: Automation, now: datetime) -> bool:
    """Any other schedule gets another chance, so its misses are only counted."""
    match automation.definition:
        case Definition(schedule=Once(at)) as definition:
            return not policies.may_still_run(definition, now - at)
    return False
