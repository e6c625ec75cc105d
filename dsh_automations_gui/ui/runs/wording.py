"""Words about a run that several pages share."""

from dsh_automations_gui.domain.evidence import CommandResult, Stage
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.kit.theme import Tone


def round_text(run: Run, limit: int | None) -> str:
    if not (run.progress and run.progress.round and limit):
        return ""
    return tr("Round {number} of {most}", number=run.progress.round, most=limit)


def verdict(result: CommandResult) -> tuple[str, Tone]:
    stage = result.stage.label
    if result.passed:
        return tr("✓ {stage} passed", stage=stage), "good"
    if result.stage is Stage.PRECHECK and result.exit_status == 1:
        return tr("– {stage} found nothing to do", stage=stage), "muted"
    return tr("✕ {stage} failed: {ending}", stage=stage, ending=result.ending), "bad"


def shortened(message: str, length: int) -> str:
    """Without its middle, since the advice is at the end."""
    return message if len(message) <= length else f"{message[: length - 200]} … {message[-200:]}"
