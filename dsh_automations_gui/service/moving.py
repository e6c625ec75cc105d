"""Import, export, backup and restore. The window builds this at its start, so slow imports wait until used."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dsh_automations_gui.domain.automation import Automation, PauseReason
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.engine.workspaces import Workspaces, find_folder
from dsh_automations_gui.importers import places
from dsh_automations_gui.service.authority import Authority, FullAccessError
from dsh_automations_gui.service.automations import Automations
from dsh_automations_gui.service.editing import Editing
from dsh_automations_gui.service.import_plan import Action, Item, Plan
from dsh_automations_gui.service.slices import in_slices
from dsh_automations_gui.store.imported import ImportedHistory, add_history
from dsh_automations_gui.store.store import Store
from dsh_automations_gui.threads import in_thread

if TYPE_CHECKING:
    from dsh_automations_gui.service.restoring import Restored

_IDS_AT_ONCE = 2000
# Lets a scheduler take the write lock between two batches of runs.
_GAP_S = 0.02


@dataclass(frozen=True, repr=False)
class Export:
    document: dict[str, Any]
    count: int
    warning: str
    """Names the automations that are left out, if any are."""


class Moving:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        workspaces: Workspaces,
        automations: Automations,
        authority: Authority,
        editing: Editing,
    ) -> None:
        self._store = store
        self._clock = clock
        self._workspaces = workspaces
        self._automations = automations
        self._authority = authority
        self._editing = editing

    @property
    def backup_folder(self) -> Path:
        folder = self._store.folder.root / "backups"
        with suppress(OSError):  # Writing there reports it.
            folder.mkdir(exist_ok=True)
        return folder

    def found(self) -> list[Path]:
        """The stores of other schedulers in the user's own DSH home."""
        return places.stores_in(places.own_dsh_home())

    async def preview(self, path: Path | None = None, workspace: str | None = None) -> Plan:
        """Of a file, of the stores in a folder, or of those found. `workspace` is for records that have none."""
        from dsh_automations_gui.service.importing import Planner

        paths = self.found() if path is None else places.stores_in(path) or places.queue_in(path) or [path]
        if not paths:
            raise InputError(tr("No other scheduler's store is in {home}. Name a file.", home=places.own_dsh_home()))
        now, settings = self._clock.now(), self._store.settings.get()
        folder = str(find_folder(workspace, "workspace")[0]) if workspace else None
        existing = {automation.id: automation for automation in self._automations.all()}
        planner = Planner(existing, settings, self._store.state.get().catalog, self._workspaces, now)
        plan = await in_thread(planner.plan, paths, folder)
        for item in plan.changes():
            try:
                self._authority.require_confined(item.id)
            except FullAccessError as error:
                plan.refuse(item, error)
            await asyncio.sleep(0)
        await self._drop_known_runs(plan)
        if max(plan.run_counts().values(), default=0) > settings.history:
            plan.notes.append(
                tr(
                    "History keeps {count:,} runs of each automation. Raise that first to keep the older ones.",
                    count=settings.history,
                )
            )
        return plan

    async def apply(self, plan: Plan) -> None:
        """Nothing is added twice, so one that is cut short can be done again. Refused items become faults."""
        for item, error in await in_slices(self._editing, plan.changes(), self._save):
            plan.refuse(item, error)
        for batch in plan.batches_of_runs():
            await in_thread(add_history, self._store.folder.database, batch)
            await asyncio.sleep(_GAP_S)
        self._editing.announce()  # The window has yet to hear of the runs.

    def export(self) -> Export:
        """Every automation that can be read, in the order of their names."""
        from dsh_automations_gui.importers.export_file import as_document

        ordered = sorted(self._automations.all(), key=lambda each: (each.name.casefold(), each.id))
        readable = [(each.id, each.definition) for each in ordered if each.definition]
        names = ", ".join(each.name for each in ordered if not each.definition)
        warning = tr("Left out, because their stored records cannot be read: {names}.", names=names) if names else ""
        return Export(as_document(readable), len(readable), warning)

    def export_text(self, document: dict[str, Any]) -> str:
        from dsh_automations_gui.importers.export_file import as_text

        return as_text(document)

    async def export_to(self, target: Path) -> Export:
        self._refuse_own_file(target)
        await in_thread(import_module, "dsh_automations_gui.importers.export_file")
        export = self.export()
        try:
            await in_thread(lambda: target.write_bytes(self.export_text(export.document).encode()))
        except OSError as error:
            raise InputError(tr("Cannot write {path}: {cause}.", path=target, cause=error.strerror)) from error
        return export

    async def back_up(self, target: Path | None = None) -> Path:
        from dsh_automations_gui.store.backups import write_backup

        target = self.backup_name(target) if target is None or target.is_dir() else target.absolute()
        self._refuse_own_file(target)
        await asyncio.to_thread(write_backup, self._store.folder.database, target)
        return target

    async def restore(self, backup: Path) -> "Restored":
        from dsh_automations_gui.service.restoring import restore

        return await restore(backup, self.backup_name(kind="before-restore"), self._store, self._clock, self._editing)

    def backup_name(self, folder: Path | None = None, kind: str = "backup") -> Path:
        """One that no file has yet."""
        stem = (folder or self.backup_folder).absolute() / f"{kind}-{self._clock.now().astimezone():%Y-%m-%d-%H%M%S}"
        names = (Path(f"{stem}-{number}.db" if number > 1 else f"{stem}.db") for number in count(1))
        return next(name for name in names if not name.exists())

    async def _drop_known_runs(self, plan: Plan) -> None:
        history = ImportedHistory(self._store.database)
        unknown = []
        for start in range(0, len(plan.runs), _IDS_AT_ONCE):
            some = plan.runs[start : start + _IDS_AT_ONCE]
            known = history.known([run.id for run, _ in some])
            unknown += [pair for pair in some if pair[0].id not in known]
            await asyncio.sleep(0)
        plan.runs = unknown

    def _save(self, item: Item) -> None:
        self._authority.require_confined(item.id)  # Full access may have been given since the preview.
        (self._add if item.action is Action.ADD else self._update)(item)

    def _add(self, item: Item) -> None:
        from dsh_automations_gui.importers.records import imported_from

        automations, now = self._store.automations, self._clock.now()
        if automations.get(item.id) is None:
            automations.add(
                Automation(
                    id=item.id,
                    revision=max(automations.last_revision(item.id), 0) + 1,  # It may have been here before.
                    name=item.definition.name,
                    definition=item.definition,
                    created_at=item.created_at or now,
                    created_by=imported_from(item.source),
                    paused=PauseReason.USER,
                    due_at=item.definition.timetable.next_after(now),
                    planned_at=now,
                )
            )

    def _update(self, item: Item) -> None:
        self._automations.edit(item.id, item.revision, item.definition)
        if item.pauses:
            self._automations.pause(item.id)

    def _refuse_own_file(self, target: Path) -> None:
        if target.resolve().parent == self._store.folder.root:
            raise InputError(tr("{path} is among the app's own files. Choose another folder.", path=target))
