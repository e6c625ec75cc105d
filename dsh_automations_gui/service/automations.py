from datetime import datetime, timedelta

from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Agent, Automation, Definition, PauseReason, validate
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.errors import ConflictError, InputError, NotFoundError
from dsh_automations_gui.domain.policies import MissCause
from dsh_automations_gui.domain.problem import Code, Problem, Status
from dsh_automations_gui.domain.schedules.kinds import Once
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.engine.admission import Admission, new_id
from dsh_automations_gui.engine.agent_news import BY_AN_AGENT, note_creation
from dsh_automations_gui.engine.workspaces import Workspaces, is_in_repository
from dsh_automations_gui.service.authority import require_confirmation
from dsh_automations_gui.service.editing import Editing
from dsh_automations_gui.store.store import Store

_BATCH = 100


class Automations:
    def __init__(self, store: Store, clock: Clock, workspaces: Workspaces, editing: Editing) -> None:
        self._store = store
        self._clock = clock
        self._workspaces = workspaces
        self._editing = editing
        self._admission = Admission(store)

    def all(self) -> list[Automation]:
        return self._store.automations.all()

    def names(self, limit: int | None = None) -> dict[str, str]:
        """By id, in the order of the names."""
        return self._store.automations.names(limit)

    def some(self, automation_ids: list[str]) -> list[Automation]:
        return self._store.automations.some(automation_ids)

    def upcoming(self, limit: int) -> list[Automation]:
        """Those that are due first."""
        return self._store.automations.upcoming(limit)

    def get(self, automation_id: str) -> Automation:
        if automation := self._store.automations.get(automation_id):
            return automation
        raise NotFoundError(
            tr("There is no automation {automation_id!r}. It may have been deleted.", automation_id=automation_id)
        )

    def find(self, name_or_id: str) -> Automation:
        names = self.names()
        if name_or_id in names:
            return self.get(name_or_id)
        exact = [key for key, name in names.items() if name == name_or_id]
        loose = [key for key, name in names.items() if name.casefold() == name_or_id.strip().casefold()]
        return self.get(only_match(name_or_id, exact or loose))

    def check(self, definition: Definition, previous: Definition | None = None, automation_id: str = "") -> Definition:
        """The definition as it would be saved."""
        definition = replace(definition, name=definition.name.strip(), timezone=definition.zone.key)
        validate(definition, self._clock.now(), previous)
        if definition.upstream_id and (previous is None or previous.upstream_id != definition.upstream_id):
            if self.upstream_of(definition) is None:
                raise InputError(tr("Choose the automation that this one comes after."), "schedule")
            self._refuse_cycle(automation_id, definition)
        # A folder that is away for now must not block other edits, nor a retargeted link be accepted by them.
        same_folder = previous is not None and _folder_of(definition) == _folder_of(previous)
        if not same_folder:
            # A link left over from the previous folder says nothing about the new one.
            stale_link = previous is not None and definition.workspace_link == previous.workspace_link
            typed = definition.workspace if stale_link else definition.workspace_link or definition.workspace
            definition = self._workspaces.resolve(replace(definition, workspace=typed))
        if not (
            same_folder and previous and previous.permission.stricter(definition.permission) is definition.permission
        ):
            self._workspaces.require_allowed(definition, self._store.settings.get().allowed_roots)
        already_watched = same_folder and previous and previous.new_commits_only
        if definition.new_commits_only and not already_watched and not is_in_repository(definition):
            raise InputError(tr("Waiting for new commits needs a workspace in a git repository."), "new_commits_only")
        return definition

    def is_in_repository(self, definition: Definition) -> bool:
        """The workspace may still be as it was typed."""
        return is_in_repository(self._workspaces.resolve(definition))

    def upstream_of(self, definition: Definition) -> Automation | None:
        return self._store.automations.get(definition.upstream_id) if definition.upstream_id else None

    def downstream_of(self, automation_id: str) -> list[Automation]:
        return self._store.automations.downstream_of(automation_id)

    def is_chain_broken(self, automation: Automation) -> bool:
        definition = automation.definition
        if definition is None or definition.upstream_id is None or automation.paused:
            return False
        return self.upstream_of(definition) is None

    def standstill(self, automation: Automation) -> str:
        """Why it has no next run."""
        definition = automation.definition
        if definition is None or automation.paused is PauseReason.UNREADABLE:
            return tr("Unreadable")
        if automation.paused is PauseReason.FAILURES:
            return tr("Paused: {count} failures", count=automation.failures_in_a_row)
        if automation.paused:
            return tr("Paused")
        if definition.upstream_id:
            return tr("Chain broken") if self.is_chain_broken(automation) else tr("Chained")
        if definition.schedule is None:
            return tr("On demand")
        if isinstance(definition.schedule, Once) and self._store.history.ends_with_skipped_occurrence(automation.id):
            return tr("Skipped")
        return tr("Finished")

    def draft(self, name: str, prompt: str, timezone: str) -> Definition:
        """A new definition, with the user's defaults."""
        agent = Agent().with_model(self._store.settings.get().default_model)
        return Definition(name=name, prompt=prompt, timezone=timezone, agent=agent)

    def add(
        self, definition: Definition, created_by: str, *, full_access_confirmed: bool = False, automation_id: str = ""
    ) -> Automation:
        """With the id of a deleted automation, it takes over that one's history."""
        now = self._clock.now()
        definition = self.check(definition, automation_id=automation_id)
        require_confirmation(definition, None, full_access_confirmed)
        automation = Automation(
            id=automation_id or new_id(),
            revision=self._store.automations.last_revision(automation_id) + 1 if automation_id else 1,
            name=definition.name,
            definition=definition,
            created_at=now,
            created_by=created_by,
            due_at=definition.timetable.next_after(now),
            planned_at=now,
        )
        with self._editing():
            self._store.automations.add(automation)
            if created_by == BY_AN_AGENT:
                note_creation(self._store, automation.name)
            self._admit_if_overdue(automation, now)
        return automation

    def edit(
        self,
        automation_id: str,
        revision: int,
        definition: Definition,
        *,
        full_access_confirmed: bool = False,
    ) -> Automation:
        with self._editing():
            now = self._clock.now()
            automation = self.get(automation_id)
            previous = readable_definition(automation)
            if automation.revision != revision:
                raise ConflictError(
                    tr(
                        "{name} was changed elsewhere: it is at revision {revision}, not {other_revision}.",
                        name=automation.name,
                        revision=automation.revision,
                        other_revision=revision,
                    )
                )
            definition = self.check(definition, previous, automation_id)
            require_confirmation(definition, previous, full_access_confirmed)
            if definition == previous:
                return automation
            retimed = not definition.keeps_times_of(previous)
            if retimed:
                self._write_off(automation, Problem(Code.MISFIRE, MissCause.EDITED))
            self._store.automations.revise(automation, definition)
            if retimed:
                self._admission.replan(replace(self.get(automation_id), last_due_at=None), now)
            if definition.workspace != previous.workspace:  # What it found there is no business of the new folder's.
                self._store.automations.update_recap(automation_id, answer=None, success_head=None)
            if previous.is_one_off_task:
                self._admission.follow_edit(self.get(automation_id), definition, now, retimed=retimed)
            if retimed:
                self._admit_if_overdue(self.get(automation_id), now)
            self._store.automations.delete_unused_revisions(automation_id)
            return self.get(automation_id)

    def pause(self, automation_id: str) -> Automation:
        with self._editing():
            if not (automation := self.get(automation_id)).paused:
                self._write_off(automation, Problem(Code.MISFIRE, MissCause.PAUSED))
                self._admission.pause(automation_id, PauseReason.USER, self._clock.now())
            return self.get(automation_id)

    def resume(self, automation_id: str) -> Automation:
        with self._editing():
            automation = self.get(automation_id)
            readable_definition(automation)
            if automation.paused:
                self._store.automations.update(automation_id, paused=None, failures_in_a_row=0)
                self._admission.write_off(automation, self._clock.now(), Problem(Code.PAUSED))
                if self._is_task_passed_over(automation := self.get(automation_id)):
                    self.make_due_now(automation)
            return self.get(automation_id)

    def make_due_now(self, task: Automation) -> Automation:
        """For a one-off task."""
        definition, now = readable_definition(task), self._clock.now().replace(microsecond=0)
        at = now + timedelta(seconds=definition.schedule == Once(now))  # That instant has had its run.
        return self.edit(task.id, task.revision, replace(definition, schedule=Once(at)))

    def remove(self, automation_id: str) -> None:
        """Its history stays, and a run under way goes on."""
        with self._editing():
            self._write_off(self.get(automation_id), Problem(Code.DELETED))
            for run in self._store.runs.live([automation_id]):
                if run.status is Status.QUEUED:
                    self._admission.withdraw(run, Problem(Code.DELETED), self._clock.now())
            self._store.automations.delete(automation_id)
            self._store.automations.delete_unused_revisions(automation_id)

    def restore(self, removed: Automation) -> None:
        """Undoes `remove`, from the next occurrence on. The automation finds its history again."""
        with self._editing():
            if removed.definition and not self._store.automations.get(removed.id):
                self._refuse_cycle(removed.id, removed.definition)
                revision = max(removed.revision, self._store.automations.last_revision(removed.id)) + 1
                restored = replace(removed, revision=revision)
                self._store.automations.add(restored)
                self._admission.replan(restored, self._clock.now())

    def pause_all(self) -> None:
        with self._editing():
            state, automations = self._store.state.get(), self._store.automations
            if not (state.all_paused or state.all_resumed_at):  # Or what is overdue fell in a pause.
                while overdue := automations.some(automations.due_ids(self._clock.now(), _BATCH)):
                    for automation in overdue:
                        self._write_off(automation, Problem(Code.MISFIRE, MissCause.PAUSED))
            self._store.state.update(all_paused=True)

    def resume_all(self) -> None:
        with self._editing():
            if self._store.state.get().all_paused:
                self._store.state.update(all_paused=False, all_resumed_at=self._clock.now())

    def _is_task_passed_over(self, automation: Automation) -> bool:
        """A one-off task is work to be done, not a moment that a pause can skip."""
        if automation.due_at or not readable_definition(automation).is_one_off_task:
            return False
        return set(self._store.history.latest_statuses(automation.id, _BATCH)) == {Status.SKIPPED}

    def _admit_if_overdue(self, automation: Automation, now: datetime) -> None:
        match automation.definition:
            case Definition(schedule=Once(at)) as definition if (
                definition.is_overdue_task(now) and not automation.paused
            ):
                overdue = replace(automation, due_at=at.replace(microsecond=0))
                live = self._store.runs.live([automation.id]) if automation.revision > 1 else []
                self._admission.admit_due(overdue, live, now, MissCause.NOT_RUNNING)

    def _refuse_cycle(self, automation_id: str, definition: Definition) -> None:
        names, link = [definition.name], definition
        while link.upstream_id != automation_id:
            upstream = self.upstream_of(link)
            if upstream is None or upstream.definition is None:
                return
            names.append(upstream.name)
            link = upstream.definition
        cycle = " → ".join([definition.name, *reversed(names)])
        raise InputError(tr("That would make a cycle: {cycle}.", cycle=cycle), "schedule")

    def _write_off(self, automation: Automation, problem: Problem) -> None:
        paused = automation.paused or self._store.state.get().all_paused
        self._admission.write_off(automation, self._clock.now(), Problem(Code.PAUSED) if paused else problem)


def readable_definition(automation: Automation) -> Definition:
    if automation.definition is None:
        raise InputError(
            tr("The stored record of {name} cannot be read. Remove it and create it again.", name=automation.name)
        )
    return automation.definition


def only_match(name: str, automation_ids: list[str]) -> str:
    if not automation_ids:
        raise NotFoundError(tr("There is no automation named {name!r}.", name=name))
    if len(automation_ids) > 1:
        raise InputError(
            tr(
                "Several automations are named {name!r}. Use an id: {choices}.",
                name=name,
                choices=", ".join(automation_ids),
            )
        )
    return automation_ids[0]


def _folder_of(definition: Definition) -> tuple[str | None, str | None]:
    return definition.workspace, definition.workspace_link
