"""Gives every occurrence its record. Each method runs inside the caller's transaction, so a record and the
advance of its schedule are written together or not at all."""

import os
from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from dsh_automations_gui.domain import policies
from dsh_automations_gui.domain.automation import Automation, Definition, Overlap, PauseReason
from dsh_automations_gui.domain.delivery import Delivery
from dsh_automations_gui.domain.problem import NEEDING_USER, Code, Problem, Status
from dsh_automations_gui.domain.run import Run, Trigger, Wait
from dsh_automations_gui.domain.schedules.kinds import After
from dsh_automations_gui.domain.schedules.timetable import Timetable
from dsh_automations_gui.store.run_folders import write_result
from dsh_automations_gui.store.store import Store


class Admission:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._foreseen_ids: dict[tuple[str, datetime], str] = {}

    def foresee(self, automation: Automation, definition: Definition, due_at: datetime) -> Run:
        """The run that an occurrence will probably get. Nothing is recorded, but its id is kept for it."""
        run = _new_run(automation, definition, due_at, due_at)
        self._foreseen_ids = {(automation.id, due_at): run.id}
        return run

    def admit_due(self, automation: Automation, live: Sequence[Run], now: datetime, why_late: str) -> Run | None:
        """Returns the run that was queued, if one was."""
        timetable = self._timetable_or_pause(automation)
        definition, first = automation.definition, automation.due_at
        if timetable is None or definition is None or first is None:
            return None
        count, latest = timetable.count(first, now)
        may_run = policies.may_still_run(definition, now - latest)
        if missed := count - may_run:
            problem = Problem(Code.MISFIRE, why_late)
            self._store.runs.add(_skipped(_new_run(automation, definition, first, now), problem, missed))
        self._plan(automation, timetable, latest, now)
        if not may_run:
            return None
        run = replace(_new_run(automation, definition, latest, now), catch_up=now - latest > policies.CATCH_UP_AFTER)
        run = replace(run, id=self._foreseen_ids.pop((automation.id, latest), run.id))
        if policies.overlaps(definition.overlap, live):
            run = _skipped(run, Problem(Code.OVERLAP))
        return run if self._store.runs.add(run) and run.is_live else None

    def admit_manual(self, automation: Automation, definition: Definition, now: datetime) -> str:
        """Returns the id of the run that answers the request."""
        live = self._store.runs.live([automation.id])
        waiting = [run for run in live if run.status is Status.QUEUED and run.revision == automation.revision]
        if waiting and definition.overlap is not Overlap.ALLOW:
            self.hurry(waiting[0])  # The same work is already in line, and should not be paid for twice.
            return waiting[0].id
        run = replace(_new_run(automation, definition, now, now), trigger=Trigger.MANUAL, start_now=True)
        # A run that only waits, with settings since edited, is no reason to refuse the user.
        if policies.overlaps(definition.overlap, waiting + [run for run in live if run.status is Status.RUNNING]):
            run = _skipped(run, Problem(Code.OVERLAP))
        self._store.runs.add(run)
        return run.id

    def follow_edit(self, automation: Automation, definition: Definition, now: datetime, *, retimed: bool) -> None:
        """A one-off task is its run, so an edit reaches that run while it has not begun."""
        for run in self._store.runs.live([automation.id]):
            if run.attempt == 0 and retimed:
                self.withdraw(run, Problem(Code.MISFIRE, policies.MissCause.EDITED), now)
            elif run.attempt == 0:
                pinned = {"name": definition.name, "priority": definition.priority, "permission": definition.permission}
                self._store.runs.update(run, revision=automation.revision, **pinned)

    def hurry(self, run: Run) -> None:
        self._store.runs.update(run, start_now=True, wait=Wait.SLOT, wait_until=None)

    def write_off(self, automation: Automation, through: datetime, problem: Problem) -> None:
        """Records all occurrences up to an instant as one counted skip, and plans the next."""
        timetable = self._timetable_or_pause(automation)
        definition, first = automation.definition, automation.due_at
        if timetable is None or definition is None:
            return
        latest = automation.last_due_at
        if first is not None and first <= through:
            count, latest = timetable.count(first, through)
            self._store.runs.add(_skipped(_new_run(automation, definition, first, through), problem, count))
        self._plan(automation, timetable, latest, through)

    def replan(self, automation: Automation, now: datetime) -> None:
        """For a new schedule, or a clock that was set back."""
        if timetable := self._timetable_or_pause(automation):
            self._plan(automation, timetable, automation.last_due_at, now)

    def pause(self, automation_id: str, reason: PauseReason, now: datetime) -> None:
        self._store.automations.update(automation_id, paused=reason)
        for run in self._store.runs.live([automation_id]):
            if run.status is Status.QUEUED and not run.start_now:
                self.withdraw(run, Problem(Code.PAUSED), now)

    def withdraw(self, run: Run, problem: Problem, now: datetime) -> None:
        """Ends a queued run. One that waits for a retry has run, so it ends with its own failure, not a skip."""
        if run.problem and problem.status is Status.SKIPPED:
            problem = run.problem
        self.finish(run, problem, now)

    def finish(self, run: Run, problem: Problem | None, now: datetime, **columns: object) -> None:
        """Ends a run, with its delivery and the runs chained to it. So a crash can neither lose nor repeat them."""
        ended = self._store.runs.finish(run, problem, now, **columns)
        if ended and run.progress and (result := self._store.runs.get(run.id)):
            write_result(self._store.folder.run_folder(run), result)
        if ended and not (problem and problem.status is Status.SKIPPED):
            self._add_delivery(run, now)
        if not ended or (problem and problem.status not in NEEDING_USER):
            return
        for automation in self._store.automations.downstream_of(run.automation_id):
            match definition := automation.definition:
                case Definition(schedule=After(on=on)) if on in ("either", "failure" if problem else "success"):
                    chained = replace(
                        _new_run(automation, definition, now, now), trigger=Trigger.CHAIN, upstream_id=run.id
                    )
                    if automation.paused:
                        chained = _skipped(chained, Problem(Code.PAUSED))
                    elif policies.overlaps(definition.overlap, self._store.runs.live([automation.id])):
                        chained = _skipped(chained, Problem(Code.OVERLAP))
                    self._store.runs.add(chained)

    def _add_delivery(self, run: Run, now: datetime) -> None:
        if found := self._store.webhooks.in_force(run.automation_id):
            owner, webhook = found
            self._store.deliveries.save(Delivery(run_id=run.id, owner=owner, host=webhook.host, next_try_at=now))

    def _plan(self, automation: Automation, timetable: Timetable, last_due_at: datetime | None, now: datetime) -> None:
        due_at = timetable.next_after(policies.restart_point(last_due_at, now))
        if last_due_at and last_due_at > now:
            while due_at and self._store.runs.has_occurrence(automation.id, due_at):
                due_at = timetable.next_after(due_at)
        self._store.automations.update(automation.id, due_at=due_at, last_due_at=last_due_at, planned_at=now)

    def _timetable_or_pause(self, automation: Automation) -> Timetable | None:
        if automation.definition:
            return automation.definition.timetable
        self._store.automations.update(automation.id, paused=PauseReason.UNREADABLE)
        return None


def new_id() -> str:
    return os.urandom(6).hex()


def _new_run(automation: Automation, definition: Definition, scheduled_for: datetime, now: datetime) -> Run:
    return Run(
        id=new_id(),
        created_at=now,
        automation_id=automation.id,
        revision=automation.revision,
        name=definition.name,
        priority=definition.priority,
        permission=definition.permission,
        trigger=Trigger.SCHEDULE,
        scheduled_for=scheduled_for,
        wait=Wait.SLOT,
    )


def _skipped(run: Run, problem: Problem, occurrences: int = 1) -> Run:
    return replace(
        run, status=Status.SKIPPED, problem=problem, occurrences=occurrences, finished_at=run.created_at, wait=None
    )
