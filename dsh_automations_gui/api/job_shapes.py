"""An automation as a job: the shape of @syncended/dsh-automations, with our other fields in its four groups."""

from datetime import UTC, datetime, time
from pathlib import Path
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import asdict, replace

from dsh_automations_gui.domain.automation import (
    LEAN_PRESET,
    Automation,
    Definition,
    Misfire,
    Overlap,
    PauseReason,
    Permission,
)
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.schedules.javascript_cron import javascript_cron
from dsh_automations_gui.domain.schedules.kinds import Cron, Schedule
from dsh_automations_gui.domain.times import parse_instant, parse_time
from dsh_automations_gui.domain.value import Value

Milliseconds = Annotated[int, msgspec.Meta(ge=1000, le=86_400_000)]

DEFAULTS = Definition(name="", prompt="", timezone=str(UTC))


class JobSchedule(Value, frozen=True):
    """Either `cron` or `when`. With neither, the job runs on demand."""

    cron: str | None = None
    when: Schedule | None = None
    timezone: str | None = DEFAULTS.timezone
    off_peak: bool = DEFAULTS.off_peak
    deadline: str | None = None


class JobTask(Value, frozen=True):
    prompt: str
    kind: Literal["agent"] = "agent"
    title: str = DEFAULTS.title
    goal: bool = DEFAULTS.goal
    max_rounds: int = DEFAULTS.max_rounds
    max_nudges: int = DEFAULTS.max_nudges


class JobExecution(Value, frozen=True):
    """Without `cwd`, each run gets a fresh folder."""

    cwd: str | None = None
    provider: str | None = None
    model: str | None = None
    reasoning_effort: str | None = None
    agent_preset: str | None = None
    permission_preset: Permission | None = DEFAULTS.permission
    timeout_ms: Milliseconds = DEFAULTS.timeout_s * 1000
    web_tools: bool = DEFAULTS.agent.web_tools
    in_place: bool = DEFAULTS.in_place
    copy_in: tuple[str, ...] = ()
    setup: str | None = None
    precheck: str | None = None
    check: str | None = None
    repairs: int = DEFAULTS.repairs
    command_timeout_s: int = DEFAULTS.command_timeout_s
    max_cost_usd: float = DEFAULTS.max_cost_usd


class JobPolicies(Value, frozen=True):
    overlap: Overlap = DEFAULTS.overlap
    misfire: Misfire = DEFAULTS.misfire
    catch_up_s: int = DEFAULTS.catch_up_s
    priority: int = DEFAULTS.priority
    attempts: int = DEFAULTS.attempts
    new_commits_only: bool = DEFAULTS.new_commits_only


class JobSpec(Value, frozen=True, kw_only=True):
    name: str
    enabled: bool = True
    schedule: JobSchedule
    task: JobTask
    execution: JobExecution = JobExecution()
    policies: JobPolicies = JobPolicies()


class Job(JobSpec, frozen=True, kw_only=True):
    id: str
    version: int
    created_at: datetime
    created_by: str
    next_run_at: datetime | None
    pause_reason: PauseReason | None


# The fields of each group that a definition has under the same name and with the same meaning.
_SHARED: dict[type[Value], list[str]] = {
    group: [name for name in group.__struct_fields__ if name in Definition.__struct_fields__]
    for group in (JobSchedule, JobTask, JobExecution, JobPolicies)
}


def job_of(automation: Automation) -> Job:
    """Field by field, because going through `_SHARED` is slow over a thousand jobs."""
    definition = automation.definition or DEFAULTS
    schedule, agent = definition.schedule, definition.agent

    # One that the plugin's dialect reads differently is shown as `when`, or sending the job back would change it.
    cron = (
        schedule.expression if isinstance(schedule, Cron) and javascript_cron(schedule.expression) == schedule else None
    )
    return Job(
        id=automation.id,
        version=automation.revision,
        name=automation.name,
        enabled=automation.definition is not None and not automation.paused,
        schedule=JobSchedule(
            cron=cron,
            when=None if cron else schedule,
            timezone=definition.timezone,
            off_peak=definition.off_peak,
            deadline=definition.deadline,
        ),
        task=JobTask(
            prompt=definition.prompt,
            title=definition.title,
            goal=definition.goal,
            max_rounds=definition.max_rounds,
            max_nudges=definition.max_nudges,
        ),
        execution=JobExecution(
            cwd=definition.workspace,
            provider=agent.provider,
            model=agent.model,
            reasoning_effort=agent.effort,
            agent_preset=agent.preset,
            permission_preset=definition.permission,
            timeout_ms=definition.timeout_s * 1000,
            web_tools=agent.web_tools,
            in_place=definition.in_place,
            copy_in=definition.copy_in,
            setup=definition.setup,
            precheck=definition.precheck,
            check=definition.check,
            repairs=definition.repairs,
            command_timeout_s=definition.command_timeout_s,
            max_cost_usd=definition.max_cost_usd,
        ),
        policies=JobPolicies(
            overlap=definition.overlap,
            misfire=definition.misfire,
            catch_up_s=definition.catch_up_s,
            priority=definition.priority,
            attempts=definition.attempts,
            new_commits_only=definition.new_commits_only,
        ),
        created_at=automation.created_at,
        created_by=automation.created_by,
        next_run_at=automation.next_run_at,
        pause_reason=automation.paused if automation.definition else PauseReason.UNREADABLE,
    )


def definition_of(spec: JobSpec, base: Definition) -> Definition:
    """`base` gives only what a job has no field for."""
    execution = spec.execution
    if execution.cwd is not None and not Path(execution.cwd.strip()).is_absolute():
        raise InputError("spec.execution.cwd must be an absolute path.")
    groups = spec.schedule, spec.task, execution, spec.policies
    shared = {name: getattr(group, name) for group in groups for name in _SHARED[type(group)]}
    agent = replace(
        base.agent,
        preset=_given(execution.agent_preset) or LEAN_PRESET,
        provider=_given(execution.provider),
        model=_given(execution.model),
        effort=_given(execution.reasoning_effort),
        web_tools=execution.web_tools,
    )
    return replace(
        replace(base, **shared),
        name=spec.name,
        timezone=_given(spec.schedule.timezone) or DEFAULTS.timezone,
        schedule=_schedule_of(spec.schedule),
        workspace=_given(execution.cwd),
        permission=execution.permission_preset or DEFAULTS.permission,
        timeout_s=whole_seconds(execution.timeout_ms),
        agent=agent,
    )


def whole_seconds(milliseconds: int) -> int:
    return -(-milliseconds // 1000)


def _schedule_of(schedule: JobSchedule) -> Schedule | None:
    if schedule.cron is not None:
        if schedule.when:
            raise InputError("Give spec.schedule.cron or spec.schedule.when, not both.")
        return javascript_cron(schedule.cron)
    # JSON can spell years, and times of day with offsets, that no other front end lets in.
    for value in asdict(schedule.when).values() if schedule.when else ():
        if isinstance(value, datetime):
            parse_instant(value.isoformat(), ZoneInfo(DEFAULTS.timezone))
        elif isinstance(value, time):
            parse_time(value.isoformat())
    return schedule.when


def _given(text: str | None) -> str | None:
    return (text or "").strip() or None
