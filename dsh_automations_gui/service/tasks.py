"""The queue of tasks."""

from pathlib import Path

from msgspec.structs import replace

from dsh_automations_gui.desktop.clock import local_zone
from dsh_automations_gui.domain.automation import Automation, Definition
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.errors import InputError, NotFoundError
from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.domain.run import Run, RunFilter, cut
from dsh_automations_gui.domain.schedules.kinds import Once
from dsh_automations_gui.domain.task import Lane, Task
from dsh_automations_gui.domain.task_file import read_task
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.authority import Authority
from dsh_automations_gui.service.automations import Automations, readable_definition
from dsh_automations_gui.service.editing import Editing
from dsh_automations_gui.service.runs import Runs
from dsh_automations_gui.store.inbox import read_text, task_name
from dsh_automations_gui.store.store import Store

FROM_A_FILE = "file"


def first_words(prompt: str) -> str:
    """A name for what was given none."""
    return cut(" ".join(prompt[:500].lstrip("# ").partition("\n")[0].split()), 60) or "-"


class Tasks:
    def __init__(
        self, store: Store, clock: Clock, automations: Automations, runs: Runs, authority: Authority, editing: Editing
    ) -> None:
        self._store, self._clock, self._automations, self._runs = store, clock, automations, runs
        self._authority, self._editing = authority, editing

    def get(self, automation_id: str) -> Task:
        automation = self._automations.get(automation_id)
        if not readable_definition(automation).goal:
            raise NotFoundError(tr("{name} is not a task: it is not in goal mode.", name=automation.name))
        return self.some([automation_id])[0]

    def find(self, name_or_id: str) -> Task:
        return self.get(self._automations.find(name_or_id).id)

    def some(self, automation_ids: list[str]) -> list[Task]:
        """In the order of the board."""
        automations = {automation.id: automation for automation in self._store.automations.some(automation_ids)}
        places = self._store.tasks.lanes(automation_ids)
        runs = {run.automation_id: run for run in self._store.runs.at([at for _, _, at in places if at])}
        return [Task(automations[key], Lane(lane), runs.get(key)) for key, lane, _ in places if key in automations]

    def board(self) -> dict[Lane, list[str]]:
        """The ids in each lane: waiting tasks in the order in which they start, the others newest first."""
        lanes: dict[Lane, list[str]] = {lane: [] for lane in Lane}
        for automation_id, lane, _ in self._store.tasks.lanes():
            lanes[Lane(lane)].append(automation_id)
        return lanes

    def spent_ids(self) -> set[str]:
        """Tasks whose only or last occurrence has come. They belong on the board, and in no list of automations."""
        return set(self._store.tasks.spent_ids())

    def draft(self, text: str, name: str = "") -> Definition:
        """From a prompt with any headers. Without a name, it is called by its first words."""
        definition = read_task(text, self._automations.draft(name, "", local_zone().key))
        return replace(definition, name=name or first_words(definition.prompt))

    def add(self, definition: Definition, created_by: str) -> Automation:
        """With no schedule, it runs as soon as it may."""
        now = Once(self._clock.now().replace(microsecond=0))
        return self._automations.add(replace(definition, goal=True, schedule=definition.schedule or now), created_by)

    def take_file(self, path: Path) -> Automation:
        """It stays where it is."""
        try:
            if not task_name(path.name):
                raise InputError(tr("A task is a Markdown file, with a name that ends in .md."))
            return self.take(path.name, read_text(path))
        except InputError as error:
            raise InputError(tr("{subject}: {detail}", subject=path.name, detail=error)) from error

    def take(self, file_name: str, text: str) -> Automation:
        """Adds the file's task, or updates the recurring one that an earlier file of this name made."""
        definition = self.draft(text, (task_name(file_name) or file_name).strip())
        if definition.schedule and not definition.is_one_off_task:
            for earlier in self._store.automations.some(self._store.tasks.named(definition.name, FROM_A_FILE)):
                if earlier.definition and not earlier.definition.is_one_off_task:
                    return self._update(earlier, earlier.definition, text)
        return self.add(definition, FROM_A_FILE)

    def set_priority(self, task: Task, priority: int) -> None:
        with self._editing():
            automation = self._automations.get(task.automation.id)
            definition = replace(readable_definition(automation), priority=priority)
            self._automations.edit(automation.id, automation.revision, definition)
            for run in self._store.runs.live([automation.id]):
                self._store.runs.update(run, priority=priority)

    def stop(self, task: Task) -> None:
        """Cancels its run. One that waits for its time is paused."""
        if task.run and task.run.is_live:
            self._runs.cancel(task.run.id)
        elif task.automation.next_run_at:
            self._automations.pause(task.automation.id)
        else:
            raise InputError(tr("{name} is neither waiting nor running.", name=task.automation.name))

    def rerun(self, task: Task) -> Run:
        with self._editing():
            if task.run and not task.run.is_live:
                self._runs.dismiss(task.run.id)
            return self._runs.run_now(task.automation.id)

    def archive(self, task: Task) -> None:
        self._runs.archive([self._ended_run(task).id])

    def restore(self, task: Task) -> None:
        self._runs.restore([self._ended_run(task).id])

    def delete(self, task: Task) -> None:
        """Stops it first. Its runs and their folders stay in the history."""
        with self._editing():
            for run in self._runs.newest(RunFilter(automation_id=task.automation.id, statuses=(Status.RUNNING,)), 100):
                self._runs.cancel(run.id)
            self._automations.remove(task.automation.id)

    def undelete(self, deleted: Task) -> None:
        """One that was waiting its turn joins the queue again. One that was running stays stopped."""
        with self._editing():
            self._automations.restore(deleted.automation)
            if deleted.run and deleted.run.status is Status.QUEUED:
                self._store.runs.update(self._runs.run_now(deleted.automation.id), start_now=deleted.run.start_now)

    def _update(self, automation: Automation, previous: Definition, text: str) -> Automation:
        self._authority.require_confined(automation.id)
        agent = previous.agent.with_model(self._store.settings.get().default_model)
        definition = self._automations.check(read_task(text, replace(previous, agent=agent)), previous, automation.id)
        if definition.workspace == previous.workspace:  # What the user allowed holds for that folder alone.
            definition = replace(definition, permission=previous.permission)
        return self._automations.edit(automation.id, automation.revision, definition)

    def _ended_run(self, task: Task) -> Run:
        if task.run is None or task.run.is_live:
            raise InputError(tr("{name} has not ended. Stop it first.", name=task.automation.name))
        return task.run
