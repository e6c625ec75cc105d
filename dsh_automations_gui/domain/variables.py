"""Variables in a prompt, such as `{{previousAnswer}}`. Other double braces are the prompt's own text."""

import re

from dsh_automations_gui.domain.value import Instant, Value

VARIABLES = ("previousAnswer", "lastSuccessAt", "precheckOutput", "upstreamAnswer")

_MENTION = re.compile(r"\{\{\s*([\w-]{1,30})\s*\}\}")


class Recap(Value, frozen=True):
    """What an automation's earlier runs pass on. It is kept apart from them, because history is pruned."""

    answer: str | None = None
    success_at: Instant | None = None
    """When the last success began, so that "since then" leaves nothing out."""
    success_head: str | None = None


def variables_in(prompt: str) -> list[str]:
    mentioned = {re.sub("[-_]", "", name).lower() for name in _MENTION.findall(prompt)}
    return [name for name in VARIABLES if name.lower() in mentioned]
