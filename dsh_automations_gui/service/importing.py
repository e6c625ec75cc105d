"""Works out what an import would do. It reads files and folders but not the store, so a thread can do it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from dsh_automations_gui.desktop.clock import local_zone
from dsh_automations_gui.domain.automation import Automation, Definition, Permission, validate
from dsh_automations_gui.domain.catalog import Catalog
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.evidence import Stage
from dsh_automations_gui.domain.problem import Code, ProblemError
from dsh_automations_gui.domain.settings import Settings
from dsh_automations_gui.domain.times import YEARS
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.engine.workspaces import Workspaces, is_in_repository
from dsh_automations_gui.importers import translation
from dsh_automations_gui.importers.records import Entry, Reading, Surroundings
from dsh_automations_gui.importers.sources import read_source
from dsh_automations_gui.service.import_plan import Action, Item, Plan


@dataclass(frozen=True)
class Planner:
    existing: Mapping[str, Automation]
    settings: Settings
    catalog: Catalog | None
    workspaces: Workspaces
    now: datetime

    def plan(self, paths: Sequence[Path], workspace: str | None) -> Plan:
        surroundings = Surroundings(self.now, local_zone(), workspace, self.existing)
        plan = Plan(paths, names={key: each.name for key, each in self.existing.items()})
        live_runs, from_plugin = 0, False
        for path in paths:
            try:
                reading = read_source(path, surroundings)
            except InputError as error:
                if len(paths) == 1:
                    raise
                plan.faults.append(str(error))
                continue
            earlier = plan.count(Action.ADD)
            self._add_to(plan, reading)
            if plan.count(Action.ADD) > earlier:
                from_plugin |= not reading.updates
                plan.takes_workspace |= reading.takes_workspace
            live_runs += reading.live_runs
        plan.runs = sorted({pair[0].id: pair for pair in plan.runs}.values(), key=lambda pair: pair[0].created_at)
        if from_plugin:
            plan.notes.append(tr("They arrive paused. Turn each off in its old scheduler before you resume it here."))
            plan.notes.append(tr("Each gets the usual cost cap for a run, and web tools are off."))
        elif plan.count(Action.ADD):
            plan.notes.append(tr("New automations arrive paused."))
        if live_runs:
            plan.notes.append(tr("Runs that have not ended come with a later import: {count:,}.", count=live_runs))
        return plan

    def _add_to(self, plan: Plan, reading: Reading) -> None:
        links = {key: each.definition.upstream_id for key, each in self.existing.items() if each.definition}
        links |= {entry.id: entry.definition.upstream_id for entry in reading.entries}
        planned = {item.id for item in plan.items}
        depths: dict[str, int] = {}
        items = []
        for entry in reading.entries:
            with reading.record(entry.definition.name or entry.id):
                if entry.id in depths:
                    raise InputError(tr("An earlier entry has the same id. Give this one another."))
                depths[entry.id] = _depth(entry.id, links)
                if entry.id not in planned:  # One plugin keeps copies of another's jobs.
                    items.append(self._item(entry, reading, links))
        plan.items += sorted(items, key=lambda item: depths[item.id])  # Each upstream before what comes after it.
        plan.names |= {item.id: item.definition.name for item in items}
        refused = {entry.id for entry in reading.entries} - {item.id for item in plan.items}
        plan.runs += [pair for pair in reading.runs if pair[0].automation_id not in refused]
        plan.faults += reading.faults

    def _item(self, entry: Entry, reading: Reading, links: Mapping[str, str | None]) -> Item:
        existing = self.existing.get(entry.id)
        previous = existing.definition if existing else None
        if existing and not reading.updates:
            kept = previous or entry.definition
            differs = kept.prompt.split() != entry.definition.prompt.split()
            notes = [tr("Its old scheduler has another prompt for it. The one here stays.")] if differs else []
            return Item(entry.id, reading.source, Action.KEEP, kept, notes)
        definition, notes = _located(entry.definition, previous), list(entry.notes)
        definition = replace(definition, name=definition.name.strip(), timezone=definition.zone.key)
        if previous and previous.permission is Permission.FULL_ACCESS and definition != previous:
            raise InputError(tr("It has full access, so it can be changed only in the window."))
        if definition.permission is Permission.FULL_ACCESS and definition != previous:
            lowered = translation.permission_of(definition.permission, notes)
            definition = replace(definition, permission=previous.permission if previous else lowered)
            notes = [tr("Full access is never imported. Its permission stays as it is.")] if previous else notes
        if definition == previous:
            return Item(entry.id, reading.source, Action.KEEP, definition, notes)
        # A new one is its own predecessor, so that a time in the past does not lose it.
        validate(definition, self.now, previous or definition)
        if not reading.updates and definition.workspace and definition.permission is not Permission.READ_ONLY:
            definition = replace(definition, in_place=True)
            in_repository = is_in_repository(definition)
            notes.append(
                tr("It edits its folder directly, as before. Choose a worktree in its editor to review changes first.")
                if in_repository
                else tr("It edits its folder directly, as before.")
            )
        notes += self._warnings(definition, links)
        if existing is None:
            created_at = entry.created_at if entry.created_at and entry.created_at.year in YEARS else None
            return Item(entry.id, reading.source, Action.ADD, definition, notes, created_at)
        if previous is None:
            raise InputError(tr("The stored record cannot be read"))
        pauses = not existing.paused and _reaches_further(definition, previous)
        if pauses:
            notes.append(tr("It can reach or spend more than before, so it is paused until you resume it."))
        return Item(entry.id, reading.source, Action.UPDATE, definition, notes, None, existing.revision, pauses)

    def _warnings(self, definition: Definition, links: Mapping[str, str | None]) -> list[str]:
        notes = []
        try:
            self.workspaces.verify(definition, definition.permission, self.settings.allowed_roots)
        except ProblemError as error:
            notes.append(tr("It cannot run yet. {problem}", problem=error))
        if definition.upstream_id:
            if definition.upstream_id not in links:
                notes.append(tr("The automation that it comes after is not here."))
        elif definition.schedule and definition.timetable.next_after(self.now) is None:
            notes.append(tr("Its time has passed, so it runs only when you start it."))
        try:
            if self.catalog:
                self.catalog.model_for(definition.agent)
        except ProblemError as error:
            if error.problem.code is not Code.NO_KEY:
                notes.append(tr("It cannot run yet. {problem}", problem=error))
        labels = {
            Stage.SETUP: tr("Its setup command: {command}", command=definition.setup),
            Stage.PRECHECK: tr("Its pre-check command: {command}", command=definition.precheck),
            Stage.CHECK: tr("Its check command: {command}", command=definition.check),
        }
        return notes + [label for stage, label in labels.items() if getattr(definition, stage)]


def _located(definition: Definition, previous: Definition | None) -> Definition:
    """With its workspace as a real path, as far as that exists."""
    if definition.workspace is None:
        return definition
    if previous and definition.workspace == (previous.workspace_link or previous.workspace):
        # An import must not accept a link that has been pointed elsewhere.
        return replace(definition, workspace=previous.workspace, workspace_link=previous.workspace_link)
    definition.workspace.encode()  # Half a surrogate pair fails here, not in the store.
    typed = Path(os.path.expanduser(definition.workspace))  # noqa: PTH111 (`Path.expanduser` can raise)
    if not typed.is_absolute():  # It is another system's. No run starts there.
        return definition
    real = os.path.realpath(typed)
    is_link = real != str(typed) and ".." not in typed.parts
    return replace(definition, workspace=real, workspace_link=str(typed) if is_link else None)


def _depth(automation_id: str, links: Mapping[str, str | None]) -> int:
    chain = {automation_id}
    link = links[automation_id]
    while link:
        if link in chain:
            raise InputError(tr("The automations that it comes after form a cycle."))
        chain.add(link)
        link = links.get(link)
    return len(chain)


def _reaches_further(definition: Definition, previous: Definition) -> bool:
    """A file in a repository may have been edited by someone else, or by an agent."""
    commands = any(getattr(definition, stage) not in (None, getattr(previous, stage)) for stage in Stage)
    wider = previous.permission.stricter(definition.permission) is not definition.permission
    unreviewed = definition.in_place and not previous.in_place
    online = definition.agent.web_tools and not previous.agent.web_tools
    dearer = definition.max_cost_usd > previous.max_cost_usd
    return commands or wider or unreviewed or online or dearer or definition.workspace != previous.workspace
