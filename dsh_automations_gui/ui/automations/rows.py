"""The cells of the list of automations."""

from dsh_automations_gui.domain.automation import Automation, PauseReason
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.drafts import Draft
from dsh_automations_gui.ui.automations.notes import has_long_streak
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.table import Cell
from dsh_automations_gui.ui.kit.theme import Tone
from dsh_automations_gui.ui.wording import dotted, project_of

_OUTCOMES = 10


def automation_cells(context: Context, automation: Automation, *, unsaved: bool) -> list[Cell]:
    tone: Tone = "muted"
    if unsaved:
        below = tr("Unsaved changes")
    elif automation.paused is PauseReason.FAILURES:
        below = tr("Paused after {count} failures in a row", count=automation.failures_in_a_row)
    elif has_long_streak(automation):
        below, tone = tr("▲ {count:,} pre-check skips in a row", count=automation.idle_in_a_row), "warning"
    else:
        below = context.describe(automation.definition) if automation.definition else ""
    if automation.next_run_at:
        upcoming = Cell(context.when(automation.next_run_at))
    elif automation.paused is PauseReason.FAILURES:
        upcoming = Cell(tr("Paused"), tone="bad")
    else:
        is_broken = context.service.automations.is_chain_broken(automation)
        upcoming = Cell(context.service.automations.standstill(automation), tone="warning" if is_broken else "muted")
    below = dotted(project_of(automation.definition), below)
    outcomes = context.service.runs.latest_statuses(automation.id, _OUTCOMES)
    return [Cell(automation.name, below, bold=True, below_tone=tone), upcoming, Cell(outcomes=outcomes[::-1])]


def orphan_cells(draft: Draft) -> list[Cell]:
    """For a draft whose automation was deleted. Without a row it would be out of reach."""
    return [Cell(draft.base.name, tr("Unsaved changes"), tone="muted"), Cell(tr("Deleted"), tone="muted"), Cell()]
