"""What can be done to the selected tasks, as a bar of buttons and as a menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from dsh_automations_gui.domain.task import Lane, Task
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.bulk import change_each, delete_minding_chains
from dsh_automations_gui.ui.context import Context, Offer
from dsh_automations_gui.ui.kit.controls import Button, Elided, MenuButton, OfferButtons, add_action
from dsh_automations_gui.ui.kit.layouts import Flow, frame_around, panel, row
from dsh_automations_gui.ui.runs.remedies import can_start_now

_MAX_OFFERS = 5
_PRIORITIES = range(10, 0, -1)


class TaskActions(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._tasks = context, context.service.tasks
        self._keys: list[str] = []
        self._first: Task | None = None
        """The selected tasks share a lane, so the first stands for all."""
        self._offers: list[Offer] = []
        self._name = Elided(role="strong")
        self._buttons = OfferButtons(_MAX_OFFERS)
        self._priority, self._delete = (
            MenuButton(tr("Priority"), self._fill_priorities),
            Button(tr("Delete"), self.delete),
        )
        buttons = panel(Flow(*self._buttons.all, self._priority, self._delete, spacing=6))
        frame_around(self, row(self._name, buttons, grow=self._name), "card", (12, 6))
        # Or the board would jump under the pointer at the first click.
        self.setMinimumHeight(self.fontMetrics().height() + 28)

    def show_for(self, automation_ids: list[str]) -> None:
        self._keys = automation_ids
        self._first = task = next(iter(self._tasks.some(automation_ids[:1])), None)
        self._offers = self._offers_for(task) if task else []
        if len(automation_ids) > 1:
            self._name.show_text(tr("{count:,} tasks selected", count=len(automation_ids)), "text")
        elif task:
            self._name.show_text(task.automation.name, "text")
        else:
            self._name.show_text(tr("Choose a task to act on it"), "muted")
        self._buttons.offer(self._offers)
        self._priority.setVisible(task is not None and task.lane is Lane.WAITING)
        self._delete.setVisible(task is not None)

    def fill_menu(self, menu: QMenu) -> None:
        for offer in self._offers:
            add_action(menu, *offer)
        if not self._priority.isHidden():
            self._fill_priorities(menu.addMenu(tr("Priority")))
        menu.addSeparator()
        add_action(menu, tr("Delete"), self.delete)

    def open(self) -> None:
        """Its run, or the editor while it has none."""
        if (task := self._first) and task.run:
            self._context.run_wanted.emit(task.run.id)
        elif task:
            self._context.automation_wanted.emit(task.automation.id)

    def shift_priority(self, step: int) -> None:
        def shift(task: Task) -> None:
            if (definition := task.automation.definition) and definition.priority + step in _PRIORITIES:
                self._tasks.set_priority(task, definition.priority + step)

        self._for_each(shift)

    def delete(self) -> None:
        if self._first is None:
            return
        deleted: list[Task] = []

        def delete(task: Task) -> None:
            self._tasks.delete(task)
            deleted.append(task)

        def undo() -> None:
            change_each(self._context, deleted, self._tasks.undelete)

        if len(self._keys) == 1:
            done = tr("Deleted {name}. Its runs are kept.", name=self._first.automation.name)
        else:
            done = tr("Deleted {count:,} tasks. Their runs are kept.", count=len(self._keys))
        each = partial(self._if_still_there, delete)
        delete_all = partial(change_each, self._context, self._keys, each, done, (tr("Undo"), undo))
        delete_minding_chains(self._context, self, self._keys, delete_all)

    def _offers_for(self, task: Task) -> list[Offer]:
        context, tasks, run, automation = self._context, self._tasks, task.run, task.automation
        service, alone = context.service, len(self._keys) == 1
        offers: list[Offer] = [(tr("Open its run"), self.open)] if run and alone else []
        if alone:
            offers.append((tr("Edit"), partial(context.automation_wanted.emit, automation.id)))
        for_each: dict[str, Callable[[Task], object]] = {}
        if run and run.is_live:
            if alone and can_start_now(run):
                offers.append((tr("Start now"), partial(context.act, service.runs.start_now, run.id)))
            for_each[tr("Stop")] = tasks.stop
        elif task.lane is Lane.WAITING:
            for_each[tr("Run now")] = tasks.rerun
            if automation.next_run_at:
                for_each[tr("Pause")] = tasks.stop
        else:
            for_each[tr("Run again")] = tasks.rerun
            if task.lane is Lane.ARCHIVED:
                for_each[tr("Restore")] = tasks.restore
            else:
                for_each[tr("Archive")] = tasks.archive
        if automation.paused:
            for_each[tr("Resume")] = lambda each: service.automations.resume(each.automation.id)
        return offers + [(text, partial(self._for_each, action)) for text, action in for_each.items()]

    def _fill_priorities(self, menu: QMenu) -> None:
        definition = self._first and self._first.automation.definition
        words = {10: tr("10, first"), 5: tr("5, usual"), 1: tr("1, last")}
        for priority in _PRIORITIES:
            change = partial(self._tasks.set_priority, priority=priority)
            add_action(menu, words.get(priority, str(priority)), partial(self._for_each, change))
            if definition and definition.priority == priority:
                menu.setDefaultAction(menu.actions()[-1])

    def _for_each(self, action: Callable[[Task], object]) -> None:
        change_each(self._context, self._keys, partial(self._if_still_there, action))

    def _if_still_there(self, action: Callable[[Task], object], key: str) -> None:
        for task in self._tasks.some([key]):
            action(task)
