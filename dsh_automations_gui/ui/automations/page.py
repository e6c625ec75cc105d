from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from dsh_automations_gui.domain.automation import Automation, Definition
from dsh_automations_gui.domain.templates import templates
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.automations.actions import Actions, ManyPane
from dsh_automations_gui.ui.automations.drafts import NEW
from dsh_automations_gui.ui.automations.editor import Editor
from dsh_automations_gui.ui.automations.rows import automation_cells, orphan_cells
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import (
    Button,
    Choice,
    Elided,
    Label,
    MenuButton,
    Segments,
    add_action,
    search_box,
    show_only,
)
from dsh_automations_gui.ui.kit.dialogs import ask
from dsh_automations_gui.ui.kit.layouts import STRETCH, column, panel, row
from dsh_automations_gui.ui.kit.panes import EmptyState, ListAndDetail, Page
from dsh_automations_gui.ui.kit.table import Cell, Table
from dsh_automations_gui.ui.wording import project_of

_NEVER = datetime.max.replace(tzinfo=UTC)
_VIEWS: dict[str, Callable[[Automation], bool]] = {
    "all": lambda _: True,
    "active": lambda automation: not automation.paused,
    "paused": lambda automation: bool(automation.paused),
    "failing": lambda automation: automation.noticed is not None or automation.definition is None,
}
_ORDERS: dict[str, Callable[[Automation], object]] = {
    "name": lambda automation: (automation.name.casefold(), project_of(automation.definition)),
    "next": lambda automation: automation.next_run_at or _NEVER,
    "newest": lambda automation: -automation.created_at.timestamp(),
}


class AutomationsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._by_id: dict[str, Automation] = {}
        self._guest_id = ""
        """A spent task is listed only while it is being edited."""
        self._actions = Actions(context, self, self._selected)
        self._editor_actions = Actions(context, self, lambda: [shown] if (shown := self.editor.automation) else [])
        self.search = search_box(tr("Search automations"))
        titles = (tr("All"), tr("Active"), tr("Paused"), tr("Failing"))
        self.view = Segments(tr("Which automations"), dict(zip(_VIEWS, titles, strict=True)), wraps=False)
        orders = (tr("By name"), tr("By next run"), tr("Newest first"))
        self.order = Choice(tr("Order"), dict(zip(_ORDERS, orders, strict=True)))
        self.order.setMinimumContentsLength(11)
        self.order.set_value(context.recall("automations-order") or "name")
        columns = {tr("Name"): 0, tr("Next"): 12, tr("Last 10"): 9}
        self.table: Table[str] = Table(tr("Automations"), columns, self._cells, lambda: context.theme)
        self.many, self.no_automations, self._no_editor = ManyPane(self._actions), EmptyState(), EmptyState("card")
        self._heading, self._pause = Elided(role="heading"), Button(tr("Pause"), self._toggle_pause)
        self._more = MenuButton(tr("More"), self._editor_actions.fill_menu)
        listing = panel(column(self.table, self.no_automations, self.many, grow=self.table), "card", (8, 6))
        listing.setFocusProxy(self.table)
        filter_row = row(self.view, self.order, self.search, STRETCH)
        filter_row.setStretchFactor(self.search, 3)
        filters = panel(filter_row)
        self.editor = Editor(context, panel(row(self._heading, self._pause, self._more, grow=self._heading)))
        self._panes = ListAndDetail(listing, panel(column(self.editor, self._no_editor)), filters)
        self._panes.recall(context.recall("automations-split"))
        new = Button(tr("New automation"), partial(self.show_draft, None), "primary")
        header = row(Label(tr("Automations"), "title"), STRETCH, MenuButton(tr("Templates"), self._fill_templates), new)
        self.setLayout(column(header, filters, self._panes, spacing=10, grow=self._panes))
        for signal in (self.search.textChanged, self.view.changed, self.order.currentIndexChanged):
            signal.connect(lambda *_: self._refill())
        self.editor.drafts.came_or_went.connect(self._fill_table)
        self.table.picked.connect(self._open_selected)
        self.table.opened.connect(lambda: self._panes.show_detail() if len(self.table.selected()) == 1 else None)
        self.editor.saved.connect(self._show_saved)
        self.editor.abandoned.connect(self._close_editor)
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.table, context=Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(self._actions.delete)
        if NEW in self.editor.drafts:
            self.editor.open(NEW)

    def refresh(self) -> None:
        if self.editor.is_open:
            self.editor.refresh()
        self._refill()

    def build_some(self) -> bool:
        return self.editor.build_some()

    def focusInEvent(self, event: QFocusEvent, /) -> None:
        # As a focus proxy, the table would also catch Tab on its way to the header and the filters.
        if not self.table.isHidden():
            self.table.setFocus()

    def hideEvent(self, event: QHideEvent, /) -> None:
        if not event.spontaneous():
            self._guest_id = ""

    def focus_search(self) -> None:
        if not self.search.isVisible():  # A narrow window shows the editor in its place.
            self._panes.show_list()
        self.search.setFocus()

    def remember(self) -> None:
        self.editor.drafts.keep()
        self._context.remember(
            **{"automations-split": self._panes.layout_text(), "automations-order": self.order.value()}
        )

    def show_automation(self, automation_id: str) -> None:
        has_draft = automation_id in self.editor.drafts
        if has_draft or self._context.act(self._context.service.automations.get, automation_id) is not None:
            self._show_saved(automation_id)
            self._open_selected()
            self._panes.show_detail()

    def show_draft(self, definition: Definition | None) -> None:
        if definition and NEW in self.editor.drafts:
            self._open_new(None)
            question = tr("Replace the new automation that you have not saved?")
            ask(
                self,
                question,
                tr("What you typed there will be lost."),
                {tr("Replace it"): partial(self._open_new, definition)},
            )
        else:
            self._open_new(definition)

    def _open_new(self, definition: Definition | None) -> None:
        self.table.select([])
        if definition:
            self.editor.open_copy_of(definition)
        else:
            self.editor.open(NEW)
        self._panes.show_detail()
        self._arrange()
        self.editor.form.reveal("workspace" if definition and not definition.workspace else "name")

    def _show_saved(self, automation_id: str) -> None:
        self._guest_id = automation_id
        self._fill_table()
        if automation_id not in self.table.keys:
            self._clear_filters()
        self.table.select([automation_id])
        self.table.scrollTo(self.table.currentIndex())
        self._arrange()

    def _close_editor(self) -> None:
        self._panes.show_list()
        self._arrange()

    def _clear_filters(self) -> None:
        self.search.clear()
        self.view.set_value("all")

    def _refill(self) -> None:
        """A filter can hide selected rows, or bring back the editor's, so the two are matched again."""
        editor = self.editor
        was_listed = editor.key in self.table.keys
        self._fill_table()
        selected = self.table.selected()
        if editor.is_open and not selected and not was_listed:
            self.table.select([editor.key])
        elif len(selected) == 1 and not (editor.is_open and editor.key == selected[0]):
            self._open_selected()
        self._arrange()

    def _fill_table(self) -> None:
        unlisted = self._context.service.tasks.spent_ids() - {self._guest_id, *self.editor.drafts.by_key}
        self._by_id = {each.id: each for each in self._context.automations() if each.id not in unlisted}
        words, in_view = self.search.text().casefold().split(), _VIEWS[self.view.value()]
        found = [
            automation for automation in self._by_id.values() if in_view(automation) and _mentions(automation, words)
        ]
        found.sort(key=_ORDERS.get(self.order.value(), _ORDERS["name"]))  # type: ignore[arg-type]
        orphans = sorted(self.editor.drafts.by_key.keys() - self._by_id.keys() - {NEW})
        self.table.show_keys(orphans + [automation.id for automation in found])
        show_only([self.table, self.no_automations], [self.table if self.table.keys else self.no_automations])
        if self._by_id:
            clear = (tr("Clear the filters"), self._clear_filters)
            self.no_automations.say(tr("No automations match"), tr("Try other words, or fewer filters."), clear)
        else:
            new = (tr("Write one"), partial(self.show_draft, None))
            self.no_automations.say(tr("No automations yet"), tr("Start from a template, or write your own."), new)

    def _selected(self) -> list[Automation]:
        return [self._by_id[key] for key in self.table.selected() if key in self._by_id]

    def _open_selected(self) -> None:
        if len(keys := self.table.selected()) == 1:
            automation = self._by_id.get(keys[0])
            if automation and automation.definition is None:
                self.editor.is_open = False
            else:
                self.editor.open(keys[0], automation)
        self._arrange()

    def _arrange(self) -> None:
        selected, automation = self._selected(), self.editor.automation
        several = len(self.table.selected()) > 1
        self.many.setVisible(several)
        show_only(
            [self.editor, self._no_editor], [self.editor if self.editor.is_open and not several else self._no_editor]
        )
        if several:
            count = tr("{count:,} automations selected", count=len(selected))
            self.many.heading.setText(count)
            self._no_editor.say(count, tr("The buttons under the list change them all at once."))
        elif selected and selected[0].definition is None:
            advice = tr("Delete it and create it again. Its runs are kept.")
            self._no_editor.say(tr("The stored record cannot be read"), advice, (tr("Delete"), self._actions.delete))
        else:
            self._no_editor.say(tr("Choose an automation"), tr("Hold Ctrl or Shift to choose several."))
        unsaved = tr("New automation") if self.editor.key == NEW else tr("A deleted automation")
        self._heading.setText(automation.name if automation else unsaved)
        show_only([self._pause, self._more], [self._pause, self._more] if automation else [])
        self._pause.setText(tr("Resume") if automation and automation.paused else tr("Pause"))

    def _toggle_pause(self) -> None:
        actions, automation = self._editor_actions, self.editor.automation
        (actions.resume if automation and automation.paused else actions.pause)()

    def _cells(self, key: str) -> Sequence[Cell]:
        if key in self._by_id:
            return automation_cells(self._context, self._by_id[key], unsaved=key in self.editor.drafts)
        return orphan_cells(self.editor.drafts.by_key[key])

    def _fill_templates(self, menu: QMenu) -> None:
        for template in templates():
            add_action(menu, template.name, partial(self.show_draft, self._context.draft_from(template)))


def _mentions(automation: Automation, words: list[str]) -> bool:
    if not words:
        return True
    definition = automation.definition
    text = " ".join(
        [automation.name, *([definition.prompt, definition.workspace or ""] if definition else [])]
    ).casefold()
    return all(word in text for word in words)
