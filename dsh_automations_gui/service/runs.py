from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain, islice
from pathlib import Path

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.errors import InputError, NotFoundError
from dsh_automations_gui.domain.execution import Step
from dsh_automations_gui.domain.goal import Documents
from dsh_automations_gui.domain.policies import MissCause
from dsh_automations_gui.domain.problem import LIVE, NEEDING_USER, Code, Problem, Status
from dsh_automations_gui.domain.run import Run, RunFilter, Wait, cut
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.engine.admission import Admission
from dsh_automations_gui.service.automations import Automations, only_match, readable_definition
from dsh_automations_gui.service.editing import Editing
from dsh_automations_gui.store.run_folders import read_documents
from dsh_automations_gui.store.store import Store
from dsh_automations_gui.store.transcripts import read_steps

LIVE_CATCH_UPS = RunFilter(statuses=LIVE, catch_ups=True)
MAX_COUNT = 1000
MAX_STEERING_LENGTH = 8000
MAX_MESSAGES = 100

_PAGE = 200


class Runs:
    def __init__(self, store: Store, clock: Clock, automations: Automations, editing: Editing) -> None:
        self._store = store
        self._clock = clock
        self._automations = automations
        self._editing = editing
        self._admission = Admission(store)

    def get(self, run_id: str) -> Run:
        if run := self._store.runs.get(run_id):
            return run
        raise NotFoundError(tr("There is no run {run_id!r}.", run_id=run_id))

    def positions(self, wanted: RunFilter, limit: int, before: int | None = None) -> list[int]:
        """Newest first. A long list keeps these, and asks `at` for the few runs that it shows."""
        return self._store.history.positions(wanted, limit, before)

    def at(self, positions: Sequence[int]) -> list[Run]:
        return self._store.runs.at(positions)

    def pages(self, wanted: RunFilter) -> Iterator[list[Run]]:
        """Every run that matches, newest first."""
        before = None
        while positions := self.positions(wanted, _PAGE, before):
            yield self.at(positions)
            before = positions[-1]

    def newest(self, wanted: RunFilter, limit: int) -> list[Run]:
        if limit <= _PAGE:
            return self.at(self.positions(wanted, limit))
        return list(islice(chain.from_iterable(self.pages(wanted)), limit))

    def live(self, automation_id: str) -> list[Run]:
        return self._store.runs.live([automation_id])

    def count(self, wanted: RunFilter) -> int:
        """Up to `MAX_COUNT`, beyond which nobody cares."""
        return len(self.positions(wanted, MAX_COUNT))

    def latest_statuses(self, automation_id: str, limit: int) -> list[Status]:
        return self._store.history.latest_statuses(automation_id, limit)

    def ended_since(self, instant: datetime) -> Counter[Status]:
        return self._store.history.ended_since(instant)

    def needing_user(self, limit: int) -> list[tuple[Run, int]]:
        """For each automation, its newest run that needs the user, and how many of its runs do."""
        counts = self._store.history.needing_user()
        return [(run, counts[run.position]) for run in self.at(sorted(counts)[-limit:])]

    def history_id(self, name_or_id: str) -> str:
        """The id of an automation, which may since have been deleted."""
        try:
            return self._automations.find(name_or_id).id
        except NotFoundError:
            return only_match(name_or_id, self._store.runs.automation_ids_named(name_or_id))

    def snapshot(self, run: Run) -> Definition | None:
        return self._store.automations.snapshot(run)

    def snapshots(self, runs: Sequence[Run]) -> dict[str, Definition | None]:
        """By run id."""
        return self._store.automations.snapshots(runs)

    def fresh_folder(self, run: Run) -> Path:
        """Where a run without a workspace worked."""
        return self._store.folder.run_folder(run)

    def documents(self, run: Run) -> Documents:
        """A task's report and gaps."""
        return read_documents(self.fresh_folder(run)) if run.progress else Documents()

    def transcript(self, run_id: str, offset: int) -> tuple[list[Step], int]:
        """A page of steps from an offset on, and the offset of the next page."""
        return read_steps(self._store.folder.transcript(run_id), offset)

    def run_now(self, automation_id: str) -> Run:
        with self._editing():
            automation = self._automations.get(automation_id)
            if automation.due_at and readable_definition(automation).is_one_off_task:  # Or it would be done twice.
                automation = self._automations.make_due_now(automation)
            definition = readable_definition(automation)
            return self.get(self._admission.admit_manual(automation, definition, self._clock.now()))

    def start_now(self, run_id: str) -> Run:
        with self._editing():
            run = self.get(run_id)
            if run.status is not Status.QUEUED:
                raise InputError(
                    tr("Run {run_id} is not waiting: its status is {status}.", run_id=run_id, status=run.status)
                )
            if run.wait is Wait.BUDGET:
                raise InputError(
                    tr("Run {run_id} waits for budget. Raise the daily or monthly cap to start it.", run_id=run_id)
                )
            self._admission.hurry(run)
            return self.get(run_id)

    def cancel(self, run_id: str) -> Run:
        with self._editing():
            run = self.get(run_id)
            if not run.is_live:
                raise InputError(
                    tr("Run {run_id} has already ended: its status is {status}.", run_id=run_id, status=run.status)
                )
            self._end(run, Problem(Code.CANCELLED))
            return self.get(run_id)

    def steer(self, run_id: str, text: str) -> Run:
        """The agent reads it before its next request."""
        if not text.strip() or len(text) > MAX_STEERING_LENGTH or text != cut(text):
            raise InputError(
                tr("A message is text of 1 to {limit:,} characters.", limit=MAX_STEERING_LENGTH), "message"
            )
        with self._editing():
            run = self.get(run_id)
            if run.status is not Status.RUNNING:
                raise InputError(
                    tr("Run {run_id} is not running: its status is {status}.", run_id=run_id, status=run.status)
                )
            if len(run.steering) >= MAX_MESSAGES:
                raise InputError(tr("A run takes at most {limit} messages.", limit=MAX_MESSAGES), "message")
            self._store.runs.update(run, steering=(*run.steering, text.strip()))
            return self.get(run_id)

    def skip_catch_ups(self) -> int:
        problem = Problem(Code.MISFIRE, MissCause.SKIPPED)
        with self._editing():
            untried = self._store.runs.skip_untried_catch_ups(problem, self._clock.now())
            begun = list(chain.from_iterable(self.pages(LIVE_CATCH_UPS)))
            for run in begun:
                self._end(run, problem)
        return untried + len(begun)

    def dismiss(self, run_id: str) -> Run:
        """Says that the problems of this run's automation need the user no more. History may then prune them."""
        with self._editing():
            self._store.runs.dismiss_all(self.get(run_id).automation_id, NEEDING_USER)
            return self.get(run_id)

    def mark_read(self, run_ids: Sequence[str], *, read: bool = True) -> None:
        with self._editing():
            self._store.runs.flag(run_ids, unread=not read)

    def mark_some_read(self) -> bool:
        """Marks a batch of the unread runs, and says whether there may be more."""
        with self._editing():
            return self._store.runs.mark_read(MAX_COUNT) == MAX_COUNT

    def archive(self, run_ids: Sequence[str]) -> None:
        with self._editing():
            self._store.runs.flag(run_ids, archived=True, unread=False, needs_user=False)

    def restore(self, run_ids: Sequence[str]) -> None:
        with self._editing():
            self._store.runs.flag(run_ids, archived=False)

    def _end(self, run: Run, problem_if_queued: Problem) -> None:
        if run.status is Status.QUEUED:
            self._admission.withdraw(run, problem_if_queued, self._clock.now())
        else:
            self._store.runs.update(run, cancel_requested=True)
