import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from dsh_automations_gui.domain.changes import Review
from dsh_automations_gui.domain.errors import AppError, StoreError
from dsh_automations_gui.domain.money import Currency
from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.domain.run import Run, RunFilter
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.export import export_csv
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Label, MenuButton, add_action, show_only
from dsh_automations_gui.ui.kit.dialogs import choose_file
from dsh_automations_gui.ui.kit.layouts import STRETCH, column, panel, row
from dsh_automations_gui.ui.kit.panes import EmptyState, ListAndDetail, Page
from dsh_automations_gui.ui.kit.table import Cell, Table
from dsh_automations_gui.ui.kit.theme import Tone
from dsh_automations_gui.ui.runs.detail import RunDetail
from dsh_automations_gui.ui.runs.filters import RunFilters
from dsh_automations_gui.ui.wording import dotted

_PAGE = 200
_READ_AHEAD = 24


class RunsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._runs = context.service.runs
        self._limit = _PAGE
        self._loaded: dict[int, Run] = {}
        self._projects: dict[str, str] = {}
        self._open_position: int | None = None
        self._currency: Currency = "usd"
        self.filters = RunFilters(context)
        columns = {tr("Automation"): 0, tr("When"): 10, tr("Cost"): 8}
        self.table: Table[int] = Table(tr("Runs"), columns, self._cells, lambda: context.theme)
        self.detail = RunDetail(context)
        self.no_runs, self._no_detail = EmptyState(), EmptyState("card")
        self._no_detail.say(tr("Choose a run"), tr("Its answer, its steps and the settings that it used appear here."))
        listing = panel(column(self.table, self.no_runs), "card", (8, 6))
        listing.setFocusProxy(self.table)
        self._panes = ListAndDetail(listing, panel(column(self.detail, self._no_detail)), self.filters)
        self._panes.recall(context.recall("runs-split"))
        header = row(Label(tr("Runs"), "title"), STRETCH, self.filters.search, MenuButton(tr("List"), self._fill_menu))
        header.setStretch(2, 2)
        self.setLayout(column(header, self.filters, self._panes, spacing=10, grow=self._panes))
        self.filters.changed.connect(self._refilter)
        self.table.picked.connect(self._open_selected)
        self.table.opened.connect(self._enter_selected)
        self.table.verticalScrollBar().valueChanged.connect(self._load_more_at_end)
        archive = QShortcut(QKeySequence.StandardKey.Delete, self.table, context=Qt.ShortcutContext.WidgetShortcut)
        archive.activated.connect(partial(self._change_selected, self._runs.archive))

    def refresh(self) -> None:
        self._loaded.clear()
        wanted = self.filters.wanted()
        self._currency = self._context.service.preferences.get().currency
        positions = self._runs.positions(wanted, self._limit) if wanted else []
        # Reading or reviewing a run must not whisk it away.
        if wanted and (wanted.unread or wanted.to_review) and self._open_position in self.table.keys:
            positions = sorted({*positions, self._open_position or 0}, reverse=True)
        self.table.show_keys(positions)
        show_only([self.table, self.no_runs], [self.table if positions else self.no_runs])
        if not positions:
            self._explain_emptiness(wanted)
        self._show_detail()

    def focusInEvent(self, event: QFocusEvent, /) -> None:
        # As a focus proxy, the table would also draw Tab past the header and the filters.
        self.table.setFocus()

    def focus_search(self) -> None:
        self.filters.search.setFocus()

    def remember(self) -> None:
        self._context.remember(**{"runs-split": self._panes.layout_text()})

    def show_run(self, address: str) -> None:
        """A run's id, and after a slash the tab to show."""
        run_id, _, tab = address.partition("/")
        try:  # Not by `act`, whose instant refresh would paint the page twice in one go.
            run = self._runs.get(run_id)
        except AppError as error:
            self._context.say(str(error))
            return
        if run.position not in self.table.keys:
            self.filters.reset("all" if run.archived else "results")
        self._open_position = run.position
        self.table.select([run.position])
        self.table.scrollTo(self.table.currentIndex())
        self._panes.show_detail()
        self._show_detail(opening=True, tab=tab)

    def show_view(self, view: str, automation_id: str) -> None:
        self.filters.reset(view, automation_id)
        self._panes.show_list()

    def _refilter(self) -> None:
        self._limit, self._open_position = _PAGE, None
        self.table.show_keys([])
        self.refresh()
        if self.filters.isHidden():  # A narrow window shows a run in place of the list, but keeps the search box.
            typing = self.filters.search.hasFocus()
            self._panes.show_list()
            if typing:
                self.focus_search()

    def _load_more_at_end(self, place: int) -> None:
        keys = self.table.keys
        at_end = place >= self.table.verticalScrollBar().maximum() - self.table.height()
        if len(keys) >= self._limit and at_end and (wanted := self.filters.wanted()):
            self._limit += _PAGE
            self.table.append_keys(self._runs.positions(wanted, _PAGE, before=keys[-1]))

    def _open_selected(self) -> None:
        if len(selected := self.table.selected()) == 1:
            self._open_position = selected[0]
            self._show_detail(opening=True)

    def _enter_selected(self) -> None:
        if len(self.table.selected()) == 1:
            self._panes.show_detail()
            self._open_selected()

    def _show_detail(self, *, opening: bool = False, tab: str = "") -> None:
        found = self._runs.at([self._open_position]) if self._open_position else []
        show_only([self.detail, self._no_detail], [self.detail if found else self._no_detail])
        for run in found:
            watched = self.detail.run is not None and self.detail.run.is_live and self.isActiveWindow()
            self.detail.show_run(run, tab)
            if run.unread and self._panes.shows_detail and (opening or watched):
                with suppress(StoreError):
                    self._runs.mark_read([run.id])

    def _explain_emptiness(self, wanted: RunFilter | None) -> None:
        if wanted in (RunFilter(archived=False), RunFilter()) and not self._runs.positions(RunFilter(), 1):
            go = (tr("Go to Automations"), partial(self._context.page_wanted.emit, "automations"))
            self.no_runs.say(tr("No runs yet"), tr("Run an automation now, or wait until one is due."), go)
        elif wanted == RunFilter(archived=False):
            show_all = (tr("Show all runs"), partial(self.filters.reset, "all"))
            self.no_runs.say(
                tr("Every run is archived"), tr("Runs with nothing to report are archived at once."), show_all
            )
        elif wanted == RunFilter(to_review=True):
            advice = tr("When an agent edits a git repository, its changes wait here for you.")
            self.no_runs.say(tr("Nothing to review"), advice)
        else:
            clear = (tr("Clear the filters"), self.filters.reset)
            self.no_runs.say(tr("No runs match"), tr("Try other words, or fewer filters."), clear)

    def _cells(self, position: int) -> Sequence[Cell]:
        if position not in self._loaded:
            first = self.table.keys.index(position)
            runs = self._runs.at(self.table.keys[first : first + _READ_AHEAD])
            self._loaded, self._projects = {run.position: run for run in runs}, self._context.projects_of(runs)
        if (run := self._loaded.get(position)) is None:  # Pruned a moment ago.
            return [Cell()] * 3
        to_review = tr("To review") if run.review is Review.PENDING else ""
        below = dotted(self._projects[run.id], run.headline)
        tone: Tone = "muted" if run.status is Status.SKIPPED else "text"
        return [
            Cell(run.name, below, tone, bold=run.unread, status=run.status, dot=run.unread),
            Cell(self._context.when(run.scheduled_for), to_review, below_tone="accent"),
            _cost_cell(run, self._currency),
        ]

    def _fill_menu(self, menu: QMenu) -> None:
        changes = {
            tr("Archive selected"): self._runs.archive,
            tr("Restore selected"): self._runs.restore,
            tr("Mark selected as read"): self._runs.mark_read,
        }
        for text, change in changes.items():
            add_action(menu, text, partial(self._change_selected, change) if self.table.selected() else None)
        menu.addSeparator()
        add_action(menu, tr("Mark all as read"), lambda: self._context.spawn(self._mark_all_read()))
        add_action(menu, tr("Export this list to CSV…"), self._choose_export if self.table.keys else None)

    def _change_selected(self, change: Callable[[Sequence[str]], None]) -> None:
        positions = self.table.selected()

        async def change_all() -> None:
            for first in range(0, len(positions), _PAGE):
                change([run.id for run in self._runs.at(positions[first : first + _PAGE])])
                await asyncio.sleep(0)

        self._context.spawn(change_all())

    async def _mark_all_read(self) -> None:
        while self._runs.mark_some_read():
            await asyncio.sleep(0)

    def _choose_export(self) -> None:
        name = Path.home() / "runs.csv"
        choose_file(self, tr("Export runs"), name, "CSV (*.csv)", lambda path: self._context.spawn(self._export(path)))

    async def _export(self, path: Path) -> None:
        if (wanted := self.filters.wanted()) is None:
            return
        self._context.say(tr("Exporting…"))
        count = await export_csv(self._runs.pages(wanted), path, self._context.service.local_zone)
        self._context.say(tr("Runs written to {path}: {count:,}", path=path, count=count))


def _cost_cell(run: Run, currency: Currency) -> Cell:
    if not run.usage.total_tokens:
        return Cell()
    # The column has no room for a cost that is known in part.
    return Cell(tr("unknown") if run.cost.unpriced_tokens else run.cost.text(currency))
