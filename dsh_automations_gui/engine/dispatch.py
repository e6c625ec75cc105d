"""Starts the queued runs that may start, and gives each of the others its reason to wait."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from dsh_automations_gui.desktop.power import Power
from dsh_automations_gui.domain import policies
from dsh_automations_gui.domain.automation import Definition, Overlap, Permission
from dsh_automations_gui.domain.goal import Progress
from dsh_automations_gui.domain.money import Cap
from dsh_automations_gui.domain.peak_hours import PeakHours
from dsh_automations_gui.domain.problem import Code, Problem, Status
from dsh_automations_gui.domain.run import Run, Wait
from dsh_automations_gui.domain.settings import Settings, State
from dsh_automations_gui.engine.admission import Admission
from dsh_automations_gui.engine.attempt import Attempt
from dsh_automations_gui.engine.budget import Budget
from dsh_automations_gui.engine.procedure import Briefing, Equipment
from dsh_automations_gui.engine.workspaces import share_files, uses_worktree
from dsh_automations_gui.store.store import Store
from dsh_automations_gui.threads import in_thread

_PAGE = 15

log = logging.getLogger(__name__)


@dataclass
class Round:
    """One walk along the queue: what it goes by, and what it finds."""

    settings: Settings
    state: State
    peak_hours: PeakHours | None = None
    next_start_at: datetime | None = None
    waits_for_mains: bool = False
    waits_for_host: bool = False
    cap: Cap | None = None


class Dispatcher:
    def __init__(
        self, store: Store, equipment: Equipment, budget: Budget, power: Power, wake: Callable[[], None]
    ) -> None:
        self._store = store
        self._equipment = equipment
        self._budget = budget
        self._power = power
        self._wake = wake
        self.attempts: dict[str, Attempt] = {}
        """By run id."""

    async def dispatch(self, breathe: Callable[[], Awaitable[None]], only_run_id: str | None) -> Round:
        this_round = Round(self._store.settings.get(), self._store.state.get())
        offset = 0
        while runs := self._page(offset, only_run_id):
            snapshots = self._store.automations.snapshots(runs)
            if not this_round.peak_hours and any(snapshot and snapshot.off_peak for snapshot in snapshots.values()):
                await in_thread(self._budget.warm_up)
                this_round.peak_hours = self._budget.peak_hours()
                self._refresh(this_round)
                continue  # Read the page again: the user may have acted meanwhile.
            this_round.cap = self._budget.reached_cap()
            waits: list[tuple[Run, Wait, datetime | None]] = []
            for run in runs:
                if wait := self._start_unless_waiting(run, snapshots[run.id], this_round):
                    waits.append((run, *wait))
            changed = self._record(waits, this_round)
            # With every slot taken, the rest of a long queue can keep the reasons that it has.
            if len(runs) < _PAGE or not (changed or self._has_free_slot(this_round)):
                break
            offset += len(waits)
            await breathe()
            self._refresh(this_round)
        return this_round

    def go_on_with(self, run: Run, definition: Definition) -> None:
        """For a goal that an earlier scheduler left running."""
        this_round = Round(self._store.settings.get(), self._store.state.get())
        self._start(run, definition, this_round, self._equipment.clock.now())

    def _page(self, offset: int, only_run_id: str | None) -> list[Run]:
        if only_run_id is None:
            return self._store.runs.queue(_PAGE, offset)
        run = self._store.runs.get(only_run_id)
        return [run] if run and run.status is Status.QUEUED else []

    def _refresh(self, this_round: Round) -> None:
        this_round.settings, this_round.state = self._store.settings.get(), self._store.state.get()

    def _start_unless_waiting(
        self, run: Run, definition: Definition | None, this_round: Round
    ) -> tuple[Wait, datetime | None] | None:
        now = self._equipment.clock.now()
        if definition is None or not run.is_live:  # A queued run that cannot be read looks failed.
            with self._store.transaction():
                Admission(self._store).finish(run, Problem(Code.UNREADABLE), now)
            return None
        if held := self._held_by_policy(run, definition, this_round, now):
            return held
        if this_round.cap:
            return Wait.BUDGET, self._budget.lifts_at(this_round.cap)
        if crowded := self._held_by_other_runs(run, definition, this_round):
            return crowded, None
        if not self._equipment.executor.can_start(run, self._wake):
            this_round.waits_for_host = True
            return Wait.HOST, None
        self._start(run, definition, this_round, now)
        return None

    def _held_by_policy(
        self, run: Run, definition: Definition, this_round: Round, now: datetime
    ) -> tuple[Wait, datetime | None] | None:
        # A retry further off than any delay was planned before the clock was set back.
        if run.wait is Wait.RETRY and run.wait_until and now < run.wait_until <= now + max(policies.RETRY_DELAYS):
            return Wait.RETRY, run.wait_until
        if run.start_now:
            return None
        state = this_round.state
        if state.all_paused:
            return Wait.RESUME, None
        if state.account_hold and (try_at := policies.next_account_try(state.account_hold, now)) > now:
            return Wait.ACCOUNT, try_at
        if run.catch_up and this_round.settings.hold_catch_ups_on_battery and self._power.on_battery():
            return Wait.MAINS_POWER, None
        if definition.off_peak and this_round.peak_hours:
            usual = timedelta(seconds=self._store.runs.usual_duration_s(run.automation_id))
            if (start_at := this_round.peak_hours.off_peak_start(now, usual)) > now:
                return Wait.OFF_PEAK, start_at
        return None

    def _held_by_other_runs(self, run: Run, definition: Definition, this_round: Round) -> Wait | None:
        folder = _edited_folder(run, definition)
        for other in self.attempts.values():
            if other.run.automation_id == run.automation_id:
                if definition.overlap is not Overlap.ALLOW:
                    return Wait.PREVIOUS_RUN
            elif folder and (taken := _edited_folder(other.run, other.definition)) and share_files(folder, taken):
                return Wait.FOLDER
        return None if self._has_free_slot(this_round) else Wait.SLOT

    def _has_free_slot(self, this_round: Round) -> bool:
        return len(self.attempts) < this_round.settings.concurrency

    def _start(self, run: Run, definition: Definition, this_round: Round, now: datetime) -> None:
        hold, briefing = this_round.state.account_hold, self._briefing(run, definition)
        with self._store.transaction():
            automation = self._store.automations.get(run.automation_id)
            current = automation.definition.permission if automation and automation.definition else Permission.READ_ONLY
            changes = {
                "status": Status.RUNNING,
                "attempt": run.attempt if run.progress else run.attempt + 1,
                "progress": run.progress or (Progress() if definition.goal else None),
                "permission": run.permission.stricter(current),
                "started_at": run.started_at or now,
                "problem": None,
                "wait": None if now - run.scheduled_for < timedelta(seconds=2) else run.wait,
                "wait_until": None,
            }
            if not self._store.runs.update(run, **changes):
                return
            if hold and not run.start_now:
                self._store.state.update(account_hold=replace(hold, tried_at=now))
                this_round.state = self._store.state.get()
        log.info("run %s of %s starts attempt %s", run.id, run.automation_id, changes["attempt"])
        self.attempts[run.id] = Attempt(
            replace(run, **changes),
            definition,
            briefing,
            self._equipment,
            self._budget,
            allowed_roots=this_round.settings.allowed_roots,
            tries_account=hold is not None,
            wake=self._wake,
        )

    def _record(self, waits: list[tuple[Run, Wait, datetime | None]], this_round: Round) -> bool:
        instants = [this_round.next_start_at, *(until for _, _, until in waits)]
        this_round.next_start_at = min(filter(None, instants), default=None)
        this_round.waits_for_mains |= any(wait is Wait.MAINS_POWER for _, wait, _ in waits)
        changed = [(run, wait, until) for run, wait, until in waits if (run.wait, run.wait_until) != (wait, until)]
        if changed:
            with self._store.transaction():
                for run, wait, until in changed:
                    self._store.runs.update(run, wait=wait, wait_until=until)
        return bool(changed)

    def _briefing(self, run: Run, definition: Definition) -> Briefing:
        recap = self._store.automations.recap
        answer = None
        if run.upstream_id and (upstream := self._store.runs.get(run.upstream_id)):
            answer = "\n\n".join(filter(None, [upstream.message, upstream.summary]))
        elif definition.upstream_id:  # It was started by hand.
            answer = recap(definition.upstream_id).answer
        return Briefing(recap(run.automation_id), answer)


def _edited_folder(run: Run, definition: Definition) -> Path | None:
    writes = run.permission is not Permission.READ_ONLY and not uses_worktree(definition, run.permission)
    return Path(definition.workspace) if writes and definition.workspace else None
