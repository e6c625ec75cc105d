"""Puts a backup in place of the store, while any process may be scheduling."""

import asyncio
import tempfile
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime
from pathlib import Path

from msgspec.structs import asdict, replace

from dsh_automations_gui.domain.automation import Automation, PauseReason, Permission
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.errors import ConflictError
from dsh_automations_gui.domain.problem import Code, Problem
from dsh_automations_gui.domain.settings import Settings, State
from dsh_automations_gui.domain.value import Value
from dsh_automations_gui.domain.wording import mark, tr
from dsh_automations_gui.engine.admission import Admission
from dsh_automations_gui.service.editing import Editing
from dsh_automations_gui.store import backups
from dsh_automations_gui.store.data_folder import DataFolder
from dsh_automations_gui.store.store import Store
from dsh_automations_gui.threads import in_thread

_UNRECORDED = Problem(Code.MISFIRE, mark("a backup from before then was restored"))
_PAGE = 500
# These say who may reach the app, and what its agents may reach.
_KEPT_SETTINGS = ("host_environment", "api", "api_port", "host", "inbox")


class Restored(Value, frozen=True):
    previous: str
    """The backup of what was replaced."""
    lost_full_access: list[str]
    """Names."""
    notes: list[str]
    """What else is not as in the backup."""


async def restore(backup: Path, previous: Path, store: Store, clock: Clock, editing: Editing) -> Restored:
    database = store.folder.database
    with tempfile.TemporaryDirectory(dir=store.folder.root, prefix="restoring-") as scratch:
        staged = DataFolder(Path(scratch))
        await asyncio.to_thread(backups.stage, backup, staged, database)
        _require_rest(store)
        await asyncio.to_thread(backups.write_backup, database, previous)
        # With the scheduler held, no occurrence can start between the copy's last change and its arrival.
        with editing():
            _require_rest(store)
            state = store.state.get()
            store.state.update(all_paused=True)
        try:
            names, notes = await in_thread(_bring_up_to_date, staged, store.folder, state, clock.now())
            _require_rest(store)  # A run can be started by hand even now.
            await asyncio.to_thread(backups.put_in_place, staged.database, database)
        except BaseException:
            with editing():
                store.state.update(all_paused=state.all_paused)
            raise
    with editing():
        return Restored(str(previous), names, notes)


def _require_rest(store: Store) -> None:
    if store.runs.running():
        raise ConflictError(tr("A run is under way. Let it end or cancel it, then restore."))


def _bring_up_to_date(
    staged: DataFolder, folder: DataFolder, state: State, now: datetime
) -> tuple[list[str], list[str]]:
    """Returns the names that lost full access, and notes."""
    notes = _webhook_notes(staged, folder)
    backups.carry_over(folder.database, staged.database)
    present, store = Store(folder), Store(staged)
    with closing(present.database), closing(store.database), store.transaction():
        current = {automation.id: automation for automation in present.automations.all()}
        # The state is about this machine, such as where its key is. A pause of either store holds.
        all_paused = state.all_paused or store.state.get().all_paused
        store.state.update(**asdict(replace(state, all_paused=all_paused, all_resumed_at=None)))
        _keep_settings(store, present.settings.get())
        while runs := store.runs.running() + store.runs.queue(_PAGE):
            for run in runs:  # Not through `Admission`, which would start the runs that are chained to it.
                store.runs.finish(run, Problem(Code.RESTORED), now, needs_user=False, unread=False)
        restored = {automation.id: automation for automation in store.automations.all()}
        lost_full_access = []
        for automation in restored.values():
            _pass_over_the_past(store, automation, current.get(automation.id), now)
            if _take_full_access(store, automation, current.get(automation.id)):
                lost_full_access.append(automation.name)
            elif _would_wake_full_access(automation, restored, current):
                store.automations.update(automation.id, paused=PauseReason.USER)
                notes.append(
                    tr(
                        "{name} has full access and is paused, because it was paused or what sets it off has changed.",
                        name=automation.name,
                    )
                )
        return lost_full_access, notes


def _webhook_notes(staged: DataFolder, folder: DataFolder) -> list[str]:
    present, store = Store(folder), Store(staged)
    with closing(present.database), closing(store.database):
        count = sum(store.webhooks.get(owner) != present.webhooks.get(owner) for owner in store.webhooks.owners())
    note = tr("Webhooks of the backup that are not restored: {count:,}. Set again any that you want.", count=count)
    return [note] if count else []


def _keep_settings(store: Store, present: Settings) -> None:
    # No roots means any folder, as in the new store that replaces a damaged one, so then the backup's hold.
    roots = present.allowed_roots or store.settings.get().allowed_roots
    store.settings.update(allowed_roots=roots, **{name: getattr(present, name) for name in _KEPT_SETTINGS})


def _pass_over_the_past(store: Store, automation: Automation, current: Automation | None, now: datetime) -> None:
    """What came due since the backup may have run, so it must not catch up."""
    ran_until = current and current.last_due_at  # It lies ahead if the clock was set back.
    through = max(now, ran_until or now)
    if not automation.paused and automation.due_at and automation.due_at <= through:
        Admission(store).write_off(automation, through, _UNRECORDED)


def _take_full_access(store: Store, automation: Automation, current: Automation | None) -> bool:
    """A backup can lie where an agent can edit it, so it grants no full access that the store does not."""
    definition = automation.definition
    if not definition or definition.permission is not Permission.FULL_ACCESS:
        return False
    if current and current.definition == definition:
        return False
    store.automations.revise(automation, replace(definition, permission=Permission.WORKSPACE_WRITE))
    store.automations.update(automation.id, paused=PauseReason.USER)
    return True


def _would_wake_full_access(
    automation: Automation, restored: Mapping[str, Automation], current: Mapping[str, Automation]
) -> bool:
    """An upstream starts the agent and feeds its prompt, so all of the chain must be as the user has it now."""
    if automation.paused or not automation.definition or automation.definition.permission is not Permission.FULL_ACCESS:
        return False
    seen: set[str] = set()
    link: str | None = automation.id
    while link and link not in seen and (then := restored.get(link)):
        seen.add(link)
        present = current.get(link)
        if present is None or present.definition != then.definition or (present.paused and not then.paused):
            return True
        link = then.definition.upstream_id if then.definition else None
    return False
