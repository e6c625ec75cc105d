"""Words that several pages share."""

from datetime import date, datetime
from pathlib import Path

from PySide6.QtCore import QDate, QLocale

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.evidence import CommandResult, Stage
from dsh_automations_gui.domain.money import format_money
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.kit.theme import Tone


def dotted(*facts: str) -> str:
    return " · ".join(filter(None, facts))


def project_of(definition: Definition | None) -> str:
    """The name of its folder, which tells apart the same job on several repositories."""
    return Path(definition.workspace).name if definition and definition.workspace else ""


def format_date(day: date, layout: str) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), layout)


def full_time(moment: datetime) -> str:
    day = format_date(moment, tr("ddd d MMM"))
    return f"{day} {moment:%H:%M:%S}".removesuffix(":00")


def whole_dollars(amount: float) -> str:
    return format_money(amount, "usd").removesuffix(".00")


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
