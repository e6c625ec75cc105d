"""What can be done to one automation or to many at once."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from dsh_automations_gui.domain.automation import Automation, Definition, Permission
from dsh_automations_gui.domain.schedules.kinds import as_rrule
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.automations import readable_definition
from dsh_automations_gui.service.views import permission_label
from dsh_automations_gui.ui.automations.editor import confirm_full_access
from dsh_automations_gui.ui.automations.form import model_options
from dsh_automations_gui.ui.bulk import change_each, delete_minding_chains
from dsh_automations_gui.ui.context import Context, Offer
from dsh_automations_gui.ui.kit.controls import Button, Label, MenuButton, add_action
from dsh_automations_gui.ui.kit.layouts import Flow, column, frame_around, panel


class Actions:
    def __init__(self, context: Context, parent: QWidget, selected: Callable[[], list[Automation]]) -> None:
        self._context = context
        self._automations = context.service.automations
        self._parent = parent
        self.selected = selected

    def pause(self) -> None:
        self._for_each(self.selected(), lambda automation: self._automations.pause(automation.id))

    def resume(self) -> None:
        self._for_each(self.selected(), lambda automation: self._automations.resume(automation.id))

    def delete(self) -> None:
        if not (doomed := self.selected()):
            return
        if len(doomed) == 1:
            done = tr("Deleted {name}. Its runs are kept.", name=doomed[0].name)
        else:
            done = tr("Deleted {count:,} automations. Their runs are kept.", count=len(doomed))
        undo = (tr("Undo"), partial(self._for_each, doomed, self._automations.restore))
        remove = partial(self._for_each, doomed, lambda automation: self._automations.remove(automation.id), done, undo)
        delete_minding_chains(self._context, self._parent, [automation.id for automation in doomed], remove)

    def fill_menu(self, menu: QMenu) -> None:
        """For a single automation."""
        context = self._context
        for automation in self.selected()[:1]:
            add_action(menu, tr("Show its runs"), partial(context.view_wanted.emit, "all", automation.id))
            if definition := automation.definition:
                copy = replace(definition, name=tr("Copy of {name}", name=definition.name)[:120])
                add_action(menu, tr("Duplicate"), partial(context.draft_wanted.emit, copy))
                rule = as_rrule(definition.schedule, definition.zone, context.service.clock.now())
                add_action(menu, tr("Copy schedule as RRULE"), partial(self._copy, rule) if rule else None)
            menu.addSeparator()
            add_action(menu, tr("Delete"), self.delete)

    def fill_models(self, menu: QMenu) -> None:
        for name, text in model_options(self._context.service.account.known_catalog()).items():
            add_action(menu, text, partial(self._change, partial(_with_model, name)))

    def fill_timings(self, menu: QMenu) -> None:
        add_action(menu, tr("On time"), partial(self._change, lambda definition: replace(definition, off_peak=False)))
        add_action(menu, tr("Off-peak"), partial(self._change, lambda definition: replace(definition, off_peak=True)))

    def fill_permissions(self, menu: QMenu) -> None:
        for permission in Permission:
            change = partial(self._change, partial(replace, permission=permission), confirmed=True)
            asks_first = permission is Permission.FULL_ACCESS
            add_action(
                menu,
                permission_label(permission),
                partial(confirm_full_access, self._parent, change) if asks_first else change,
            )

    def _copy(self, rule: str) -> None:
        QGuiApplication.clipboard().setText(rule)
        self._context.say(tr("Copied: {text}", text=" ".join(rule.split())))

    def _change(self, change: Callable[[Definition], Definition], *, confirmed: bool = False) -> None:
        def edit(automation: Automation) -> None:
            current = self._automations.get(automation.id)  # One field changes, so other edits are no conflict.
            definition = change(readable_definition(current))
            self._automations.edit(current.id, current.revision, definition, full_access_confirmed=confirmed)

        chosen = self.selected()
        self._for_each(chosen, edit, tr("Changed {count:,} automations.", count=len(chosen)))

    def _for_each(
        self,
        chosen: Sequence[Automation],
        action: Callable[[Automation], object],
        done: str = "",
        undo: Offer | None = None,
    ) -> None:
        change_each(self._context, chosen, action, done, undo, name_of=lambda automation: automation.name)


def _with_model(name: str, definition: Definition) -> Definition:
    return replace(definition, agent=definition.agent.with_model(name))


class ManyPane(QFrame):
    """Stands in for the editor while several automations are selected."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.heading = Label(role="strong")
        buttons = Flow(
            Button(tr("Pause"), actions.pause),
            Button(tr("Resume"), actions.resume),
            MenuButton(tr("Model"), actions.fill_models),
            MenuButton(tr("Timing"), actions.fill_timings),
            MenuButton(tr("Permission"), actions.fill_permissions),
            Button(tr("Delete"), actions.delete),
        )
        frame_around(self, column(self.heading, panel(buttons)), "well", (12, 10))
