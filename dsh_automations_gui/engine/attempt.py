"""One attempt at a run, from the commit of `running` to its outcome."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.execution import Outcome, Request, Step, Supervisor
from dsh_automations_gui.domain.goal import Progress
from dsh_automations_gui.domain.problem import Code, Problem, ProblemError
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.engine.budget import Budget
from dsh_automations_gui.engine.procedure import Briefing, Equipment, Procedure
from dsh_automations_gui.store.transcripts import append_step

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Ending:
    outcome: Outcome
    at: datetime
    duration_s: float | None
    """None if the prompt was never sent."""


class Attempt(Supervisor):
    def __init__(
        self,
        run: Run,
        definition: Definition,
        briefing: Briefing,
        equipment: Equipment,
        budget: Budget,
        *,
        allowed_roots: Sequence[str],
        tries_account: bool,
        wake: Callable[[], None],
    ) -> None:
        self.run = run
        self.definition = definition
        self.tries_account = tries_account
        self.model_answered = False
        self.ending: Ending | None = None
        """Kept here until the store has taken it."""
        self._equipment = equipment
        self._budget = budget
        self._cost = run.cost
        self._asked_at = equipment.clock.now()
        self._wake = wake
        # A retry has the deadline of the first attempt, or failing just before it would buy another day.
        first_started_at = run.started_at if run.safe_retries or run.spent_attempts or run.progress else None
        self.deadline = definition.deadline_after(first_started_at or equipment.clock.now())
        self._prompted_at_s: float | None = None
        self._worked_before_s = run.progress.worked_s if run.progress else 0.0
        self.progress = run.progress
        self._messages: asyncio.Queue[str] = asyncio.Queue()
        self._messages_read = run.progress.messages_read if run.progress else 0
        self._unread: list[str] = []
        self._stop: asyncio.Future[Problem] = asyncio.get_running_loop().create_future()
        self.procedure = Procedure(run, definition, briefing, equipment, self, self._stop)
        self.task = asyncio.create_task(self._carry_out(allowed_roots))

    def stop(self, code: Code) -> None:
        if not self._stop.done():
            self._stop.set_result(Problem(code))

    def steer(self, steering: Sequence[str]) -> None:
        """Takes all the run's messages, and passes on those that are new."""
        for message in steering[self._messages_read + len(self._unread) :]:
            self._unread.append(message)
            self._messages.put_nowait(message)

    def enforce_limits(self) -> float | None:
        """Stops the attempt if its time is up. Otherwise returns the seconds that it has left."""
        if self._stop.done() or self.ending:
            return None
        left_s = {Code.TIMEOUT: self.definition.timeout_s - (self._duration_s() or self._worked_before_s)}
        if self.deadline:
            left_s[Code.DEADLINE] = (self.deadline - self._equipment.clock.now()).total_seconds()
        limit = min(left_s, key=left_s.__getitem__)
        if left_s[limit] > 0:
            return left_s[limit]
        self.stop(limit)
        return None

    def on_step(self, step: Step) -> None:
        # DSH does not say when a request began, but one follows each of these at once.
        if step.kind in ("prompt", "result", "note"):
            self._asked_at = self._equipment.clock.now()
        if step.kind == "prompt" and self._prompted_at_s is None:
            self._prompted_at_s = self._equipment.clock.awake_s()  # A slow start of the host costs no timeout.
        elif step.kind in ("agent", "tool") and not self.model_answered:
            self.model_answered = True
            if self.tries_account:
                self._wake()
        if step.kind == "prompt" and self._unread[:1] == [step.text]:
            del self._unread[0]
            self._messages_read += 1
        append_step(self._equipment.folder.transcript(self.run.id), step)

    def on_request(self, request: Request) -> None:
        self._cost += self._budget.charge(self.run, self.definition, request, self._asked_at)
        if not request.is_last:  # Work that is finished and paid for is not thrown away.
            self._stop_at_cap()
        self._wake()

    def on_progress(self, progress: Progress) -> None:
        assert self.progress, "dispatch gives every goal one"
        if progress.round != self.progress.round:
            self._stop_at_cap()
        if (progress := self._brought_up_to_date(progress)).supersedes(self.progress):
            self.progress = progress
            self._wake()

    async def steering(self) -> str:
        return await self._messages.get()

    async def follow_up(self, outcome: Outcome) -> str | None:
        if failed := await self.procedure.check(outcome):
            self._stop_at_cap()
            if self.progress:
                self.on_progress(self.progress)
        return failed.repair_prompt if failed else None

    def _brought_up_to_date(self, progress: Progress) -> Progress:
        worked_s = self._duration_s() or self._worked_before_s
        return replace(progress, worked_s=worked_s, repairs=self.procedure.repairs, messages_read=self._messages_read)

    def _stop_at_cap(self) -> None:
        if code := self._budget.reason_to_stop(self.definition, self._cost):
            self.stop(code)

    async def _carry_out(self, allowed_roots: Sequence[str]) -> None:
        try:
            self._equipment.workspaces.verify(self.definition, self.run.permission, allowed_roots)
            if self.run.usage.total_tokens:
                self._stop_at_cap()
            self.enforce_limits()
            outcome = await self.procedure.carry_out()
        except ProblemError as error:
            outcome = Outcome(error.problem)
        except Exception as error:
            log.exception("run %s failed in the app", self.run.id)
            # Nobody knows how far it got, so it must not count as safe to repeat.
            outcome = Outcome(Problem(Code.INTERNAL, repr(error)), tool_called=True)
        if self.progress:
            self.progress = self._brought_up_to_date(self.progress)
        self.ending = Ending(outcome, self._equipment.clock.now(), self._duration_s())
        self._wake()

    def _duration_s(self) -> float | None:
        if self._prompted_at_s is None:
            return None
        return self._worked_before_s + self._equipment.clock.awake_s() - self._prompted_at_s
