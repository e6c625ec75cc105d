"""The main API's routes for runs, and for the state as a whole."""

import asyncio

from dsh_automations_gui.api.feed import Feed
from dsh_automations_gui.api.job_shapes import Job, job_of
from dsh_automations_gui.api.jobs import PREFIX, Limit, Paging
from dsh_automations_gui.api.refusals import Reason, RefusalError
from dsh_automations_gui.api.routes import Nothing, Route, Stream
from dsh_automations_gui.api.run_shapes import JobRun, job_run_of
from dsh_automations_gui.domain.automation import Automation
from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.domain.run import RunFilter
from dsh_automations_gui.domain.value import Value
from dsh_automations_gui.service.service import Service


class RunQuery(Paging, frozen=True):
    job_id: str | None = None
    status: Status | None = None
    needs_user: bool = False
    to_review: bool = False
    search: str = ""


class EventQuery(RunQuery, frozen=True):
    limit: Limit = 20


class RunPage(Value, frozen=True):
    revision: int
    runs: list[JobRun]
    next_cursor: int | None


class Snapshot(RunPage, frozen=True):
    jobs: list[Job]


class Cancellation(Value, frozen=True):
    """The reason is not kept."""

    reason: str = ""


class Steering(Value, frozen=True):
    message: str


class Runs:
    def __init__(self, service: Service, feed: Feed) -> None:
        self._service, self._feed = service, feed
        self._runs = service.runs
        self._jobs: dict[str, tuple[Automation, Job]] = {}

    def routes(self) -> list[Route]:
        return [
            Route("GET", PREFIX, self.snapshot),
            Route("GET", f"{PREFIX}/events", self.events),
            Route("POST", f"{PREFIX}/jobs/{{job_id}}/run", self.run_now, (202,)),
            Route("GET", f"{PREFIX}/runs", self.page),
            Route("GET", f"{PREFIX}/runs/{{run_id}}", self.get),
            Route("POST", f"{PREFIX}/runs/{{run_id}}/cancel", self.cancel, (202,)),
            Route("POST", f"{PREFIX}/runs/{{run_id}}/steer", self.steer, (202,)),
        ]

    async def snapshot(self, query: RunQuery) -> Snapshot:
        """Every job, and a page of runs."""
        page = self.page(query)
        await asyncio.sleep(0)  # The window and the scheduler share this loop.
        automations = self._service.automations.all()
        await asyncio.sleep(0)
        return Snapshot(page.revision, page.runs, page.next_cursor, self._jobs_of(automations))

    def events(self, query: EventQuery) -> Stream[RunPage]:
        """A page of runs, now and after any change to a job or a run."""
        return Stream(lambda: self.page(query))

    def page(self, query: RunQuery) -> RunPage:
        """Runs, newest first."""
        wanted = RunFilter(
            automation_id=query.job_id,
            statuses=(query.status,) if query.status else (),
            needing_user=query.needs_user,
            to_review=query.to_review,
            text=query.search,
        )
        positions = self._runs.positions(wanted, query.limit + 1, query.cursor)
        shown = positions[: query.limit]
        runs = list(map(job_run_of, self._runs.at(shown)))
        return RunPage(self._feed.revision, runs, shown[-1] if shown != positions else None)

    def get(self, run_id: str) -> JobRun:
        """One run."""
        return job_run_of(self._runs.get(run_id))

    def run_now(self, job_id: str, body: Nothing) -> JobRun:
        """Run a job now."""
        with self._service.editing():
            self._service.authority.require_confined(job_id)
            return job_run_of(self._runs.run_now(job_id))

    def cancel(self, run_id: str, body: Cancellation) -> JobRun:
        """Cancel a queued or running run."""
        with self._service.editing():
            if not self._runs.get(run_id).is_live:
                raise RefusalError(Reason.CONFLICT, "The run has already ended.")
            return job_run_of(self._runs.cancel(run_id))

    def steer(self, run_id: str, body: Steering) -> JobRun:
        """Send a message to a running agent."""
        with self._service.editing():
            run = self._runs.get(run_id)
            self._service.authority.require_confined_run(run)
            if run.status is not Status.RUNNING:
                raise RefusalError(Reason.CONFLICT, "The run is not running.")
            return job_run_of(self._runs.steer(run_id, body.message))

    def _jobs_of(self, automations: list[Automation]) -> list[Job]:
        """Programs poll the snapshot, so a job is made again only when its automation has changed."""
        known, self._jobs = self._jobs, {}
        for automation in automations:
            pair = known.get(automation.id)
            self._jobs[automation.id] = pair if pair and pair[0] == automation else (automation, job_of(automation))
        return [job for _, job in self._jobs.values()]
