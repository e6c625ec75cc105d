import re
from datetime import datetime
from enum import StrEnum

from dsh_automations_gui.domain.automation import Permission
from dsh_automations_gui.domain.changes import Changes, Review
from dsh_automations_gui.domain.evidence import CommandResult, Report, Stage
from dsh_automations_gui.domain.goal import Progress
from dsh_automations_gui.domain.money import Cost, Usage
from dsh_automations_gui.domain.problem import LIVE, Code, Problem, Status
from dsh_automations_gui.domain.value import Instant, Value
from dsh_automations_gui.domain.wording import tr

MAX_TEXT_BYTES = 65_536
# Reserved: it tells sessions that the app started from the user's own.
SESSION_PREFIX = "automation-"

# An answer may open with a rule, or with the fence of a code block.
_FIRST_LINE_OF_WORDS = re.compile(r"^(?!```\w*\s*$)[^\w\n]*\w.*", re.MULTILINE)


class Trigger(StrEnum):
    SCHEDULE = "schedule"
    MANUAL = "manual"
    CHAIN = "chain"


class Wait(StrEnum):
    """What a queued run waits for."""

    SLOT = "slot"
    PREVIOUS_RUN = "previous-run"
    FOLDER = "folder"
    OFF_PEAK = "off-peak"
    RETRY = "retry"
    ACCOUNT = "account"
    RESUME = "resume"
    MAINS_POWER = "mains-power"
    BUDGET = "budget"
    HOST = "host"

    @property
    def label(self) -> str:
        return {
            Wait.SLOT: tr("a free slot"),
            Wait.PREVIOUS_RUN: tr("its previous run"),
            Wait.FOLDER: tr("another run to leave its folder"),
            Wait.OFF_PEAK: tr("off-peak prices"),
            Wait.RETRY: tr("a retry"),
            Wait.ACCOUNT: tr("a working key and balance"),
            Wait.RESUME: tr("the pause to end"),
            Wait.MAINS_POWER: tr("mains power"),
            Wait.BUDGET: tr("budget"),
            Wait.HOST: tr("your DSH to answer"),
        }[self]


class Run(Value, frozen=True, kw_only=True):
    id: str
    position: int = 0
    """Its place in history, given by the store. A changed clock cannot disturb this order."""
    created_at: Instant
    automation_id: str
    revision: int
    """The revision of the definition that this run pinned: its snapshot."""
    name: str
    priority: int
    permission: Permission
    trigger: Trigger
    scheduled_for: Instant
    upstream_id: str | None = None
    """The run whose end set this one off."""
    occurrences: int = 1
    """More than one in the single record that counts missed or paused occurrences."""
    catch_up: bool = False
    start_now: bool = False
    """The user asked for it now, so it waits only for a slot, its previous run, its folder and budget."""
    status: Status = Status.QUEUED
    wait: Wait | None = None
    """Kept after the start, to say why the run began late."""
    wait_until: Instant | None = None
    cancel_requested: bool = False
    attempt: int = 0
    """How many attempts have started."""
    safe_retries: int = 0
    spent_attempts: int = 0
    """Failed attempts that count against the definition's `attempts`."""
    started_at: Instant | None = None
    finished_at: Instant | None = None
    duration_s: float | None = None
    """Awake time of the latest attempt."""
    summary: str = ""
    problem: Problem | None = None
    """While the run is queued again, that of its latest attempt."""
    model: str | None = None
    usage: Usage = Usage()
    cost: Cost = Cost()
    report: Report | None = None
    commands: tuple[CommandResult, ...] = ()
    """The latest of each stage."""
    progress: Progress | None = None
    """Of a goal. While a live run has it, it goes on in the same session."""
    steering: tuple[str, ...] = ()
    """The user's messages to its agent."""
    changes: Changes | None = None
    review: Review | None = None
    needs_user: bool = False
    """Until the user dismisses it or, for a failure, until its automation succeeds."""
    unread: bool = False
    archived: bool = False

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    def command(self, stage: Stage) -> CommandResult | None:
        return next((result for result in self.commands if result.stage is stage), None)

    @property
    def message(self) -> str:
        """Why it waits, or why it did not succeed."""
        if self.status is Status.QUEUED:
            reason = (self.wait or Wait.SLOT).label
            if self.problem:
                return tr("Waiting for {reason}. Last attempt: {cause}.", reason=reason, cause=self.problem.cause)
            return tr("Waiting for {reason}.", reason=reason)
        if self.problem is None:
            return ""
        if self.occurrences > 1:
            return tr("{cause} ({count:,} occurrences).", cause=self.problem.cause, count=self.occurrences)
        if self.problem.code is Code.MISFIRE:
            return tr("{cause} (1 occurrence).", cause=self.problem.cause)
        return self.problem.message

    @property
    def headline(self) -> str:
        """One short line for a list."""
        if self.status is Status.RUNNING:
            if self.cancel_requested:
                return tr("Stopping")
            return (
                tr("Round {number}", number=self.progress.round)
                if self.progress and self.progress.round
                else self.status.label
            )
        if self.problem and self.problem.code is Code.AGENT_BLOCKED:
            return self.problem.cause
        if self.report and self.report.headline and self.status is Status.SUCCEEDED:
            return self.report.headline
        if self.problem and self.status not in (Status.QUEUED, Status.SKIPPED):
            return self.problem.headline
        idle = self.problem and self.problem.code is Code.NOTHING_TO_DO and self.problem.cause
        text = idle or self.message.rstrip(".。") or self.summary
        line = first[0] if (first := _FIRST_LINE_OF_WORDS.search(text)) else text
        return cut(" ".join(line[:1000].lstrip("#> \t").replace("**", "").replace("`", "").split()), 160)

    @property
    def session_id(self) -> str | None:
        return self.session_ids[-1] if self.attempt and self.status is not Status.SKIPPED else None

    @property
    def session_ids(self) -> list[str]:
        return [session_id_of(self.id, attempt) for attempt in range(1, self.attempt + 1)]


class RunFilter(Value, frozen=True, kw_only=True):
    automation_id: str | None = None
    statuses: tuple[Status, ...] = ()
    needing_user: bool = False
    to_review: bool = False
    catch_ups: bool = False
    unread: bool = False
    archived: bool | None = None
    """None for both."""
    since: datetime | None = None
    until: datetime | None = None
    ended_since: datetime | None = None
    text: str = ""
    """Words that the name, the answer or the error of an ended run must all contain."""


def session_id_of(run_id: str, attempt: int) -> str:
    return f"{SESSION_PREFIX}{run_id}-{attempt}"


def cut(text: str, max_bytes: int = MAX_TEXT_BYTES) -> str:
    encoded = text.encode(errors="replace")
    if len(encoded) <= max_bytes:
        return encoded.decode()
    return encoded[: max_bytes - len("…".encode())].decode(errors="ignore") + "…"
