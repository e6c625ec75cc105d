"""The main API's routes for automations, which it calls jobs."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from dsh_automations_gui.api.job_shapes import Job, JobSpec, definition_of, job_of
from dsh_automations_gui.api.refusals import Reason, RefusalError
from dsh_automations_gui.api.routes import Nothing, Route
from dsh_automations_gui.domain.automation import ID_PATTERN, LEAN_PRESET, Automation, Permission
from dsh_automations_gui.domain.catalog import Catalog, Model
from dsh_automations_gui.domain.value import Value
from dsh_automations_gui.service.automations import readable_definition
from dsh_automations_gui.service.service import Service

PREFIX = "/api/automations"
CREATED_BY = "HTTP API"

Limit = Annotated[int, Meta(ge=1, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=2**53 - 1)]

_NO_CATALOG = Catalog((), "", "", (LEAN_PRESET,), ())


class Paging(Value, frozen=True):
    limit: Limit = 100
    cursor: Positive | None = None


class JobPage(Value, frozen=True):
    jobs: list[Job]
    next_cursor: int | None


class NewJob(Value, frozen=True):
    spec: JobSpec
    id: str | None = None


class JobEdit(Value, frozen=True):
    spec: JobSpec
    expected_version: Positive | None = None


class JobSwitch(Value, frozen=True):
    enabled: bool
    expected_version: Positive | None = None


class Named(Value, frozen=True):
    id: str
    name: str


class Provider(Named, frozen=True):
    models: list[Model]


class DefaultModel(Value, frozen=True):
    provider: str
    model: str


class Choices(Value, frozen=True):
    default_model: DefaultModel
    providers: list[Provider]
    permission_presets: list[Permission]
    agent_presets: list[Named]


class Jobs:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._automations = service.automations

    def routes(self) -> list[Route]:
        return [
            Route("GET", f"{PREFIX}/meta", self.meta),
            Route("GET", f"{PREFIX}/jobs", self.page),
            Route("POST", f"{PREFIX}/jobs", self.create, (201,)),
            Route("GET", f"{PREFIX}/jobs/{{job_id}}", self.get),
            Route("PUT", f"{PREFIX}/jobs/{{job_id}}", self.update),
            Route("DELETE", f"{PREFIX}/jobs/{{job_id}}", self.delete, (204,)),
            Route("POST", f"{PREFIX}/jobs/{{job_id}}/enabled", self.switch),
        ]

    def meta(self) -> Choices:
        """The models and presets that the host offered when it last ran."""
        catalog = self._service.account.known_catalog() or _NO_CATALOG
        models: dict[str, list[Model]] = {}
        for model in catalog.models:
            models.setdefault(model.provider, []).append(model)
        return Choices(
            DefaultModel(catalog.default_provider, catalog.default_model),
            [Provider(provider, provider, offered) for provider, offered in models.items()],
            [Permission.READ_ONLY, Permission.WORKSPACE_WRITE],
            [Named(preset, preset) for preset in catalog.presets],
        )

    def page(self, query: Paging) -> JobPage:
        """Jobs, in the order of their names."""
        start = query.cursor or 0
        end = start + query.limit
        ids = list(self._automations.names(end + 1))
        jobs = {automation.id: job_of(automation) for automation in self._automations.some(ids[start:end])}
        return JobPage([jobs[key] for key in ids[start:end] if key in jobs], end if len(ids) > end else None)

    def get(self, job_id: str) -> Job:
        """One job."""
        return job_of(self._automations.get(job_id))

    def create(self, body: NewJob) -> Job:
        """Create a job."""
        draft = self._automations.draft("", "", "")
        definition = definition_of(body.spec, draft)
        if not (definition.agent.provider or definition.agent.model):
            definition = replace(definition, agent=definition.agent.with_model(draft.agent.full_model_name))
        with self._service.editing():
            job_id = "" if body.id is None else self._free_id(body.id)
            added = self._automations.add(definition, CREATED_BY, automation_id=job_id)
            return self._set_enabled(added.id, body.spec.enabled)

    def update(self, job_id: str, body: JobEdit) -> Job:
        """Replace a job's spec. A field that is left out goes back to its default."""
        with self._service.editing():
            automation = self._at_version(job_id, body.expected_version)
            self._service.authority.require_confined(job_id)
            definition = definition_of(body.spec, readable_definition(automation))
            self._automations.edit(job_id, automation.revision, definition)
            return self._set_enabled(job_id, body.spec.enabled)

    def delete(self, job_id: str, body: Nothing) -> None:
        """Delete a job. Its history stays, and a run under way goes on."""
        with self._service.editing():
            self._service.authority.require_confined(job_id)
            self._automations.remove(job_id)

    def switch(self, job_id: str, body: JobSwitch) -> Job:
        """Pause or resume a job."""
        with self._service.editing():
            self._at_version(job_id, body.expected_version)
            if body.enabled:
                self._service.authority.require_confined(job_id)
            return self._set_enabled(job_id, body.enabled)

    def _set_enabled(self, job_id: str, enabled: bool) -> Job:
        return job_of(self._automations.resume(job_id) if enabled else self._automations.pause(job_id))

    def _at_version(self, job_id: str, expected: int | None) -> Automation:
        automation = self._automations.get(job_id)
        if expected not in (None, automation.revision):
            raise RefusalError(Reason.VERSION_CONFLICT, f"The job is at version {automation.revision}, not {expected}.")
        return automation

    def _free_id(self, text: str) -> str:
        job_id = text.strip().lower()
        if not re.fullmatch(ID_PATTERN, job_id):
            raise RefusalError(Reason.INVALID_JOB_ID)
        if self._automations.some([job_id]):
            raise RefusalError(Reason.ALREADY_EXISTS, f"There is already a job {job_id!r}.")
        self._service.authority.require_confined(job_id)  # An automation may still come after a deleted one.
        return job_id
