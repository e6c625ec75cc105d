from collections.abc import Sequence

from dsh_automations_gui.domain.value import Value


class Notice(Value, frozen=True):
    """Something to tell the user once."""

    title: str
    advice: str
    """Only the app's own words: notification servers read a body as markup, but not a title."""
    run_id: str | None = None
    offers_to_skip_catch_ups: bool = False
    page: str = "today"
    """Where a click leads, if not to a run."""


def some_names(names: Sequence[str]) -> str:
    """As many as a title has room for."""
    return ", ".join([*names[:3], *["…"] * (len(names) > 3)])
