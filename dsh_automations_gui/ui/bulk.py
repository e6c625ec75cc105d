"""Acting on several automations, tasks or files at once."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context, Offer
from dsh_automations_gui.ui.kit.dialogs import ask

T = TypeVar("T")

_DOWNSTREAM_NAMED = 8


def change_each(
    context: Context,
    subjects: Sequence[T],
    change: Callable[[T], object],
    done: str = "",
    undo: Offer | None = None,
    name_of: Callable[[T], str] | None = None,
) -> None:
    """Lets the loop go on between them. One that is refused does not stop the others."""

    async def go() -> None:
        refusals = []
        for subject in subjects:
            try:
                change(subject)
            except AppError as error:
                refusals.append(
                    tr("{subject}: {detail}", subject=name_of(subject), detail=error) if name_of else str(error)
                )
            await asyncio.sleep(0)
        if refusals:
            counts = {"count": len(refusals), "total": len(subjects)}
            several = tr("{count} of {total} could not be changed. {first}", first=refusals[0], **counts)
            context.say(several if len(subjects) > 1 else refusals[0], undo if len(refusals) < len(subjects) else None)
        elif done:
            context.say(done, undo)

    context.spawn(go())


def delete_minding_chains(
    context: Context, parent: QWidget, automation_ids: Collection[str], delete: Callable[[], object]
) -> None:
    """A deletion can be undone, so it asks first only if it would stop others unseen."""
    doomed = set(automation_ids)
    downstream = [
        each.id
        for each in context.automations()
        if each.id not in doomed and each.definition and each.definition.upstream_id in doomed
    ]
    if not downstream:
        delete()
        return
    labels = context.labels()
    lines = [f"• {labels.get(key, key)}" for key in downstream[:_DOWNSTREAM_NAMED]]
    if more := len(downstream) - len(lines):
        lines.append(tr("and {count:,} more", count=more))
    warning = tr("These run after what you are deleting, and would no longer start by themselves:")
    ask(parent, tr("Delete, and break the chain?"), "\n".join([warning, *lines]), {tr("Delete anyway"): delete})
