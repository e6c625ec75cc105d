"""What to offer for a run, wherever it is shown."""

from functools import partial

from dsh_automations_gui.domain.automation import PauseReason
from dsh_automations_gui.domain.errors import NotFoundError
from dsh_automations_gui.domain.problem import Code, Status
from dsh_automations_gui.domain.run import Run, Wait
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context, Offer
from dsh_automations_gui.ui.kit.opening import open_path

COMMAND_FAILURES = (Code.SETUP_FAILED, Code.PRECHECK_FAILED, Code.CHECK_FAILED)

_FIXED_IN_SETTINGS = (
    *(Code.NO_KEY, Code.KEY_REJECTED, Code.TOKEN_CAP),
    *(Code.NO_SANDBOX, Code.HOST_NOT_STARTED, Code.BRIDGE_NOT_LOADED),
)
_FIXED_IN_EDITOR = (
    *(Code.UNKNOWN_MODEL, Code.UNKNOWN_PRESET, Code.REQUEST_REFUSED, Code.EMPTY_ANSWER, Code.OUTPUT_CUT_OFF),
    *(Code.WORKSPACE_MISSING, Code.WORKSPACE_MOVED, Code.WORKSPACE_FORBIDDEN, Code.GIT_FAILED),
    *(Code.WRITE_REFUSED, Code.APPROVAL_REFUSED, Code.TIMEOUT, Code.DEADLINE, Code.COST_CAP, Code.ROUND_LIMIT),
)
_WAITS_FOR_OTHER_RUNS = (Wait.SLOT, Wait.PREVIOUS_RUN, Wait.FOLDER)


def remedy(context: Context, run: Run) -> list[Offer]:
    """The one action most likely to resolve a run's problem, if its automation still exists."""
    try:
        automation = context.service.automations.get(run.automation_id)
    except NotFoundError:
        return []
    code = run.problem.code if run.problem else None
    if code in _FIXED_IN_SETTINGS:
        return [open_settings(context)]
    if code is Code.BUDGET and context.overview().cap:
        return [raise_cap(context)]
    if code in _FIXED_IN_EDITOR and automation.revision == run.revision:
        return [edit_automation(context, run)]
    if automation.paused is PauseReason.FAILURES:
        return [(tr("Resume"), partial(context.act, context.service.automations.resume, automation.id))]
    if code in COMMAND_FAILURES and automation.revision == run.revision:
        return [read_output(context, run)]
    if code is Code.STALLED and automation.revision == run.revision:
        return [read_transcript(context, run)]
    if code is Code.SESSION_LOST:  # Another run would start over, on top of whatever this one did.
        return [open_folder(context, run)]
    return [run_again(context, run)]


def open_tab(context: Context, run: Run, tab: str) -> None:
    """`RunsPage.show_run` takes an id, and after a slash the tab to show."""
    context.run_wanted.emit(f"{run.id}/{tab}")


def read_output(context: Context, run: Run) -> Offer:
    return tr("Read its output"), partial(open_tab, context, run, "commands")


def read_transcript(context: Context, run: Run) -> Offer:
    return tr("Read its transcript"), partial(open_tab, context, run, "transcript")


def open_folder(context: Context, run: Run) -> Offer:
    runs = context.service.runs
    snapshot = runs.snapshot(run)
    return tr("Open its folder"), partial(open_path, (snapshot and snapshot.workspace) or runs.fresh_folder(run))


def edit_automation(context: Context, run: Run) -> Offer:
    return tr("Edit automation"), partial(context.automation_wanted.emit, run.automation_id)


def open_settings(context: Context) -> Offer:
    return tr("Open Settings"), partial(context.page_wanted.emit, "settings")


def raise_cap(context: Context) -> Offer:
    return tr("Raise the cap"), partial(context.page_wanted.emit, "settings")


def run_again(context: Context, run: Run) -> Offer:
    return tr("Run again"), partial(context.run_now, run.automation_id)


def can_start_now(run: Run) -> bool:
    return run.status is Status.QUEUED and run.wait not in (*_WAITS_FOR_OTHER_RUNS, Wait.BUDGET, Wait.HOST)


def live_offers(context: Context, run: Run) -> list[Offer]:
    runs = context.service.runs
    offers: list[Offer] = []
    if run.status is Status.QUEUED and run.wait is Wait.BUDGET:
        offers.append(raise_cap(context))
    elif run.status is Status.QUEUED and run.wait is Wait.HOST:
        offers.append(open_settings(context))
    elif can_start_now(run):
        offers.append((tr("Start now"), partial(context.act, runs.start_now, run.id)))
    return [*offers, (tr("Cancel run"), partial(context.act, runs.cancel, run.id))]
