import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from pathlib import PureWindowsPath
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.evidence import Stage
from dsh_automations_gui.domain.money import require_cap
from dsh_automations_gui.domain.problem import Code
from dsh_automations_gui.domain.schedules.kinds import After, Cron, Every, Once, Schedule, require_future, timetable_of
from dsh_automations_gui.domain.schedules.timetable import Timetable
from dsh_automations_gui.domain.schedules.wall_clock import DAY_S
from dsh_automations_gui.domain.times import parse_zone
from dsh_automations_gui.domain.title import DEFAULT_TITLE, render_title
from dsh_automations_gui.domain.value import Instant, Value
from dsh_automations_gui.domain.wording import mark, tr

MAX_NAME_LENGTH = 120
MAX_PROMPT_LENGTH = 131_072
MAX_LABEL_LENGTH = 200
MAX_COMMAND_LENGTH = 8192
MAX_COPY_IN = 100
MAX_REPAIRS = 10
MAX_ROUNDS = 256
MAX_NUDGES = 10
ID_PATTERN = "[a-z0-9][a-z0-9-]{0,62}"
LEAN_PRESET = "unattended"
DEEPSEEK = "deepseek-official"


class Permission(StrEnum):
    """From the strictest to the widest."""

    READ_ONLY = "read-only"
    WORKSPACE_WRITE = "workspace-write"
    FULL_ACCESS = "danger-full-access"

    def stricter(self, other: "Permission") -> "Permission":
        return min(self, other, key=list(Permission).index)


class Overlap(StrEnum):
    SKIP = "skip"
    QUEUE = "queue"
    ALLOW = "allow"


class Misfire(StrEnum):
    RUN_ONCE = "run-once"
    SKIP = "skip"


class Agent(Value, frozen=True):
    preset: str = LEAN_PRESET
    provider: str | None = None
    model: str | None = None
    effort: str | None = None
    web_tools: bool = False

    @property
    def full_model_name(self) -> str:
        return f"{self.provider}/{self.model}" if self.model else ""

    def with_model(self, name: str) -> "Agent":
        """`provider/model`, a model of DeepSeek's alone, or nothing for the host's default."""
        provider, model = name.split("/", 1) if "/" in name else (DEEPSEEK, name)
        return replace(self, provider=provider if name else None, model=model or None)


class Definition(Value, frozen=True, kw_only=True):
    """Everything that the user decides about an automation. Every field is stored, defaults too."""

    name: str
    prompt: str
    timezone: str
    schedule: Schedule | None = None
    off_peak: bool = False
    workspace: str | None = None
    """A real path, or none for a fresh folder in each run."""
    workspace_link: str | None = None
    """The path as the user gave it, if it led to the workspace through a link."""
    permission: Permission = Permission.READ_ONLY
    agent: Agent = Agent()
    timeout_s: int = 3600
    deadline: str | None = None
    overlap: Overlap = Overlap.SKIP
    misfire: Misfire = Misfire.RUN_ONCE
    catch_up_s: int = 7 * DAY_S
    priority: int = 5
    attempts: int = 1
    title: str = DEFAULT_TITLE
    in_place: bool = False
    """Edits go straight to a workspace in a git repository, not to a worktree."""
    copy_in: tuple[str, ...] = ()
    """Ignored files that a worktree needs."""
    new_commits_only: bool = False
    setup: str | None = None
    precheck: str | None = None
    check: str | None = None
    repairs: int = 0
    """How often a failing check's output goes back to the agent."""
    command_timeout_s: int = 600
    max_cost_usd: float = 2.0
    goal: bool = False
    """The agent works in rounds until it is done. That makes the automation a task."""
    max_rounds: int = 40
    max_nudges: int = 3
    """How often a goal that is blocked or stalled is steered and resumed."""

    @property
    def is_one_off_task(self) -> bool:
        return self.goal and isinstance(self.schedule, Once)

    def is_overdue_task(self, now: datetime) -> bool:
        due_at = self.schedule.at if self.goal and isinstance(self.schedule, Once) else None
        return due_at is not None and 0 <= (now - due_at).total_seconds() < self.catch_up_s

    @property
    def upstream_id(self) -> str | None:
        return self.schedule.automation_id if isinstance(self.schedule, After) else None

    @property
    def zone(self) -> ZoneInfo:
        return parse_zone(self.timezone)

    @property
    def timetable(self) -> Timetable:
        return timetable_of(self.schedule, self.zone)

    def deadline_after(self, instant: datetime) -> datetime | None:
        return timetable_of(Cron(self.deadline), self.zone).next_after(instant) if self.deadline else None

    def keeps_times_of(self, other: "Definition") -> bool:
        same_zone = self.timezone == other.timezone or isinstance(self.schedule, Once | Every)
        return self.schedule == other.schedule and same_zone


class PauseReason(StrEnum):
    USER = "user"
    FAILURES = "failures"
    UNREADABLE = "unreadable"


class Automation(Value, frozen=True, kw_only=True):
    id: str
    revision: int
    name: str
    definition: Definition | None
    """None if the stored record cannot be read."""
    created_at: Instant
    created_by: str
    paused: PauseReason | None = None
    failures_in_a_row: int = 0
    idle_in_a_row: int = 0
    """Runs that were skipped because there was nothing to do."""
    noticed: Code | None = None
    """The problem that the user was last told of, so that a repeat of it tells them nothing more."""
    due_at: Instant | None = None
    """The first occurrence that has no record yet. It stays put during a pause, to count what was skipped."""
    last_due_at: Instant | None = None
    """The latest occurrence that has a record."""
    planned_at: Instant
    """What the clock showed when `due_at` was worked out."""

    @property
    def next_run_at(self) -> datetime | None:
        return None if self.paused or self.definition is None else self.due_at


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Ties input errors to a field, so that the editor can show them beside it."""
    try:
        yield
    except InputError as error:
        error.field = error.field or field
        raise


def validate(definition: Definition, now: datetime, previous: Definition | None = None) -> None:
    agent = definition.agent
    _require_text(mark("name"), definition.name, MAX_NAME_LENGTH)
    _require_text(mark("prompt"), definition.prompt, MAX_PROMPT_LENGTH, one_line=False)
    _require_text(mark("title"), definition.title, MAX_LABEL_LENGTH)
    for field in (mark("preset"), mark("provider"), mark("model"), mark("effort")):
        if (label := getattr(agent, field)) is not None:
            _require_text(field, label, MAX_LABEL_LENGTH)
    if (agent.provider is None) != (agent.model is None):
        raise InputError(tr("Give the provider and the model together, or neither."), "model")
    if not 1 <= definition.timeout_s <= DAY_S:
        raise InputError(tr("The timeout must be from 1 second to 24 hours."), "timeout")
    if not 60 <= definition.catch_up_s <= 366 * DAY_S:
        raise InputError(tr("The catch-up limit must be from 1 minute to 366 days."), "catch_up")
    if not 1 <= definition.priority <= 10:
        raise InputError(tr("The priority must be from 1 to 10."), "priority")
    if not 1 <= definition.attempts <= 10:
        raise InputError(tr("The number of attempts must be from 1 to 10."), "attempts")
    if not 1 <= definition.max_rounds <= MAX_ROUNDS:
        raise InputError(tr("The round limit must be from 1 to {most}.", most=MAX_ROUNDS), "max_rounds")
    if not 0 <= definition.max_nudges <= MAX_NUDGES:
        raise InputError(tr("The number of nudges must be from 0 to {most}.", most=MAX_NUDGES), "max_nudges")
    require_cap(definition.max_cost_usd, "max_cost")
    _validate_commands(definition)
    render_title(definition.title, name=definition.name, run_id="", scheduled_at=now)
    zone = definition.zone
    with blaming("schedule"):
        timetable_of(definition.schedule, zone)  # An RRULE can stop making sense in another zone.
        # A finished one-off can be renamed, and a task that is due already runs at once.
        if (previous is None or not definition.keeps_times_of(previous)) and not definition.is_overdue_task(now):
            require_future(definition.schedule, zone, now)
    with blaming("deadline"):
        if definition.deadline is not None and definition.deadline_after(now) is None:
            raise InputError(tr("No date to come matches this deadline."))


def _validate_commands(definition: Definition) -> None:
    for stage in Stage:
        if (command := getattr(definition, stage)) is not None:
            _require_text(mark("command"), command, MAX_COMMAND_LENGTH, one_line=False)
    if not 0 <= definition.repairs <= MAX_REPAIRS:
        raise InputError(tr("The number of repair rounds must be from 0 to 10."), "repairs")
    if not 1 <= definition.command_timeout_s <= DAY_S:
        raise InputError(tr("The timeout must be from 1 second to 24 hours."), "command_timeout")
    if len(definition.copy_in) > MAX_COPY_IN:
        raise InputError(tr("At most {limit} paths can be copied in.", limit=MAX_COPY_IN), "copy_in")
    for text in definition.copy_in:
        _require_text(mark("path"), text, MAX_LABEL_LENGTH)
        path = PureWindowsPath(text)  # It understands the roots and separators of every system.
        if path.anchor or ".." in path.parts or text.startswith("~") or not path.parts:
            raise InputError(tr("{path} is not a path inside the workspace.", path=text), "copy_in")


def _require_text(field: str, text: str, limit: int, *, one_line: bool = True) -> None:
    label = tr(field)
    if len(text) > limit:
        raise InputError(
            tr(
                "The {label} has {count:,} characters; the limit is {limit:,}.",
                label=label,
                count=len(text),
                limit=limit,
            ),
            field,
        )
    if not text.strip():
        raise InputError(tr("The {label} cannot be empty.", label=label), field)
    if re.search("[\ud800-\udfff\0]", text):
        raise InputError(tr("The {label} contains bytes that are not text.", label=label), field)
    if one_line and re.search("[\x01-\x1f\x7f-\x9f\u2028\u2029]", text):
        raise InputError(tr("The {label} must be one line, without control characters.", label=label), field)
