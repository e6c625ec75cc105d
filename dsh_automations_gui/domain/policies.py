"""The rules for late, overlapping and failed runs, and for what a task may write."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum

from dsh_automations_gui.domain.automation import Definition, Misfire, Overlap, Permission
from dsh_automations_gui.domain.execution import Outcome
from dsh_automations_gui.domain.problem import CAPS, FAILURES, PASSING_CAUSES, Code, Status
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.settings import AccountHold
from dsh_automations_gui.domain.wording import mark, tr

CATCH_UP_AFTER = timedelta(minutes=1)
SKIP_AFTER = timedelta(minutes=15)
RETRY_DELAYS = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 15, 30))
ACCOUNT_TRY_EVERY = timedelta(hours=1)
FAILURES_BEFORE_PAUSE = 5
# A pre-check that crashes exits 1 too, so these streaks of skips each show up among the results.
LONG_STREAKS = (10, 100, 1000, 10_000)
# Even "allow" needs a bound, or a night without a balance would queue hundreds of runs to pay for.
MAX_WAITING = {Overlap.SKIP: 1, Overlap.QUEUE: 1, Overlap.ALLOW: 10}
# As in cron, a clock set back by more than this was wrong before, and the schedule starts afresh.
CLOCK_CORRECTION = timedelta(hours=3)


class MissCause(StrEnum):
    NOT_RUNNING = mark("the app was not running")
    ASLEEP = mark("the computer was asleep")
    CLOCK_JUMP = mark("the clock jumped forward")
    STORE = mark("the store could not be written")
    EDITED = mark("its schedule was changed before it could catch up")
    PAUSED = mark("it was paused before it could catch up")
    SKIPPED = mark("you skipped its catch-up")
    BUSY = mark("the scheduler was held up")


def permission_for(workspace: str | None) -> Permission:
    """A task may write its own fresh folder, but not the user's."""
    return Permission.READ_ONLY if workspace else Permission.WORKSPACE_WRITE


def may_still_run(definition: Definition, lateness: timedelta) -> bool:
    if definition.misfire is Misfire.SKIP:
        return lateness <= SKIP_AFTER
    return lateness < timedelta(seconds=definition.catch_up_s)


def overlaps(overlap: Overlap, live: Sequence[Run]) -> bool:
    """Whether a new run is skipped because of the automation's live runs."""
    if overlap is Overlap.SKIP:
        return bool(live)
    return sum(run.status is Status.QUEUED for run in live) >= MAX_WAITING[overlap]


def is_safe_to_retry(run: Run, outcome: Outcome) -> bool:
    if outcome.problem is None or run.safe_retries >= len(RETRY_DELAYS):
        return False
    if run.progress:  # A goal goes on in its session, and so repeats nothing.
        return outcome.problem.code in (*PASSING_CAUSES, Code.HOST_DIED)
    return outcome.problem.code in PASSING_CAUSES and not outcome.tool_called


def has_attempts_left(run: Run, definition: Definition, outcome: Outcome) -> bool:
    problem = outcome.problem
    failed = problem is not None and problem.status in FAILURES and problem.code not in (Code.DEADLINE, *CAPS)
    return failed and run.spent_attempts + 1 < definition.attempts


def retry_delay(earlier_retries: int) -> timedelta:
    return RETRY_DELAYS[min(earlier_retries, len(RETRY_DELAYS) - 1)]


def next_account_try(hold: AccountHold, now: datetime) -> datetime:
    # A try that seems to lie in the future was made before the clock was set back.
    return now if hold.tried_at is None or hold.tried_at > now else hold.tried_at + ACCOUNT_TRY_EVERY


def restart_point(last_due_at: datetime | None, now: datetime) -> datetime:
    """The instant after which a schedule goes on, so that a clock set back repeats no occurrence."""
    return last_due_at if last_due_at and now < last_due_at <= now + CLOCK_CORRECTION else now


def streak_warning(skips: int) -> str:
    return tr("the pre-check has exited 1 for {count:,} runs in a row, as it would if it crashed", count=skips)
