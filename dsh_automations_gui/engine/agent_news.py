"""Tells the user what agents have created, which they may have done while the app was closed."""

from dsh_automations_gui.domain.notice import Notice, some_names
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.store.store import Store

BY_AN_AGENT = "agent"


def note_creation(store: Store, name: str) -> None:
    """Inside the transaction that creates it."""
    store.state.update(untold_creations=(*store.state.get().untold_creations, name))


def take_agent_news(store: Store) -> Notice:
    with store.transaction():
        names = store.state.get().untold_creations
        store.state.update(untold_creations=())
    shown = some_names(names)
    title = (
        tr("An agent created {name}", name=shown)
        if len(names) == 1
        else tr("Agents created {count} automations: {names}", count=len(names), names=shown)
    )
    return Notice(title, tr("It was done in a chat in your DSH. You can review it under Automations."))
