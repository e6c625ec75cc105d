from collections import Counter
from datetime import timedelta
from functools import partial

from PySide6.QtWidgets import QGridLayout

from dsh_automations_gui.domain.automation import Automation
from dsh_automations_gui.domain.changes import Review
from dsh_automations_gui.domain.evidence import Stage
from dsh_automations_gui.domain.money import Cost
from dsh_automations_gui.domain.problem import NEEDING_USER, Status
from dsh_automations_gui.domain.run import Run, RunFilter
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.scheduling import Overview
from dsh_automations_gui.ui.banners import holdups
from dsh_automations_gui.ui.context import Context, Offer
from dsh_automations_gui.ui.kit.controls import Button, Elided, Label, Note, Segments
from dsh_automations_gui.ui.kit.layouts import STRETCH, card, column, panel, row, scrolling
from dsh_automations_gui.ui.kit.panes import Page
from dsh_automations_gui.ui.runs.remedies import live_offers, open_tab, remedy
from dsh_automations_gui.ui.today.run_list import Line, RunList
from dsh_automations_gui.ui.today.spend import SpendCard
from dsh_automations_gui.ui.today.tile import Tile
from dsh_automations_gui.ui.today.timeline import MAX_LANES, Timeline
from dsh_automations_gui.ui.wording import dotted, verdict

_LINES = 4
_MAX_RUNS_ADDED_UP = 200  # Each has to be read, and more would delay the page.


class TodayPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._all_paused = False
        self._projects: dict[str, str] = {}
        self._cost = Cost()
        self._added_up_for: object = None
        self._pause = Button(tr("Pause all"), self._toggle_pause)
        new = Button(tr("New automation"), partial(context.draft_wanted.emit, None), "primary")
        self.since, self.waiting, self.next_run = Tile(), Tile(), Tile()
        self.spend = SpendCard(context)
        self._tile_grid = QGridLayout()
        self._tile_grid.setSpacing(12)
        self._tile_columns = 0
        self.needs_you, self.to_review, self.under_way, self.results = (
            RunList(title, (tr("See all"), partial(context.view_wanted.emit, view, "")))
            for title, view in (
                (tr("Needs you"), "needs-you"),
                (tr("Changes to review"), "to-review"),
                (tr("Under way"), "live"),
                (tr("New results"), "unread"),
            )
        )
        self.timeline = Timeline(context)
        self._span = Segments(tr("Span of the timeline"), {"1": tr("24 hours"), "7": tr("7 days")}, wraps=False)
        self._span.changed.connect(self.refresh)
        self._timeline_note = Note("muted")
        shading = Elided(tr("Shaded hours cost double"), "muted")
        heading = row(Label(tr("Coming up"), "strong"), shading, self._span, grow=shading)
        coming_up = card(column(heading, self.timeline, self._timeline_note))
        lists = (self.needs_you, self.to_review, self.under_way, self.results)
        body = column(self._tile_grid, *lists, coming_up, self.spend, STRETCH, spacing=12)
        header = row(Label(tr("Today"), "title"), STRETCH, self._pause, new)
        self.setLayout(column(header, scrolling(panel(body)), spacing=14))

    def refresh(self) -> None:
        context, service = self._context, self._context.service
        overview = context.overview()
        self._all_paused = overview.all_paused
        self._pause.setText(tr("Resume all") if overview.all_paused else tr("Pause all"))
        upcoming = [] if overview.all_paused else service.automations.upcoming(MAX_LANES + 1)
        self._fill_tiles(overview, service.runs.ended_since(context.last_looked_at), upcoming)
        self._fill_lists(overview)
        self._fill_timeline(upcoming)
        self.spend.refresh()

    def resizeEvent(self, event: object, /) -> None:
        columns = 6 if self.width() >= 1000 else 3
        if columns != self._tile_columns:
            self._tile_columns = columns
            tiles = (self.since, self.waiting, self.next_run, *self.spend.tiles)
            for number, tile in enumerate(tiles):
                self._tile_grid.removeWidget(tile)
                self._tile_grid.addWidget(tile, *divmod(number, columns))
                self._tile_grid.setColumnStretch(number, 4 if number == 0 else 3 * (number < columns))

    def _fill_lists(self, overview: Overview) -> None:
        context, runs = self._context, self._context.service.runs
        needy = runs.needing_user(_LINES)
        pending = runs.newest(RunFilter(to_review=True), _LINES)
        running = runs.newest(RunFilter(statuses=(Status.RUNNING,)), _LINES) if overview.running else []
        waiting = runs.newest(RunFilter(statuses=(Status.QUEUED,)), _LINES) if overview.queued else []
        live = (running + waiting)[:_LINES]
        last_week = context.service.clock.now() - timedelta(days=7)
        unread = runs.newest(RunFilter(unread=True, statuses=(Status.SUCCEEDED,), since=last_week), 2 * _LINES)
        news = [run for run in unread if run.review is not Review.PENDING][: _LINES - 1]
        self._projects = context.projects_of([*(run for run, _ in needy), *pending, *live, *news])
        self.needs_you.show_lines([self._need(*each) for each in needy], _share(len(needy), overview.needing_user))
        self.to_review.show_lines(list(map(self._review, pending)), _share(len(pending), overview.to_review))
        counts = tr("{running:,} running · {waiting:,} waiting", running=overview.running, waiting=overview.queued)
        self.under_way.show_lines(list(map(self._line, live)), counts)
        self.results.show_lines(list(map(self._line, news)))

    def _fill_timeline(self, upcoming: list[Automation]) -> None:
        self.timeline.plot(upcoming[:MAX_LANES], timedelta(days=int(self._span.value())))
        self.timeline.setVisible(bool(self.timeline.lanes))
        note = ""
        if not upcoming:
            note = tr("Nothing is due in this time. Give an automation a schedule, or resume one.")
        elif not self.timeline.lanes:
            note = tr("Nothing is due in this time.")
        elif len(upcoming) > MAX_LANES and len(self.timeline.lanes) == MAX_LANES:
            note = tr("These {count} are due first.", count=MAX_LANES)
        self._timeline_note.show_text(note)

    def _fill_tiles(self, overview: Overview, ended: Counter[Status], upcoming: list[Automation]) -> None:
        context = self._context
        ran, skipped = ended.total() - ended[Status.SKIPPED], ended[Status.SKIPPED]
        worked, problems = ended[Status.SUCCEEDED], sum(ended[status] for status in NEEDING_USER)
        outcomes = dotted(
            tr("{count:,} worked", count=worked) if worked else "",
            tr("{count:,} did not work", count=problems) if problems else "",
        )
        rest = dotted(tr("{count:,} skipped", count=skipped) if skipped else "", self._cost_since(ended.total()))
        self.since.say(
            tr("Since {time}", time=context.when(context.last_looked_at)),
            tr("1 run") if ran == 1 else tr("{count:,} runs", count=ran),
            f"{outcomes}\n{rest}".strip() or tr("Nothing new"),
        )
        held = holdups(context, overview)
        needs = overview.needing_user + overview.to_review + len(held)
        to_fix = tr("{count:,} to fix", count=overview.needing_user) if overview.needing_user else ""
        to_review = tr("{count:,} to review", count=overview.to_review) if overview.to_review else ""
        detail = tr("Runs are held up: see above") if held else f"{to_fix}\n{to_review}".strip() or tr("All is well")
        self.waiting.say(tr("Needs you"), f"{needs:,}", detail, "warning" if needs else "text")
        if upcoming and upcoming[0].next_run_at:
            self.next_run.say(tr("Next run"), context.when(upcoming[0].next_run_at), upcoming[0].name)
        else:
            self.next_run.say(tr("Next run"), "–", tr("Paused") if overview.all_paused else tr("Nothing is scheduled"))

    def _cost_since(self, ended: int) -> str:
        """Of the runs that have ended since the last look. Spend by day would leave out last evening's."""
        service, since = self._context.service, self._context.last_looked_at
        if not 0 < ended <= _MAX_RUNS_ADDED_UP:
            return ""
        if self._added_up_for != (since, ended):
            self._cost = sum((run.cost for run in service.runs.newest(RunFilter(ended_since=since), ended)), Cost())
            self._added_up_for = (since, ended)
        amount = self._cost.text(service.preferences.get().currency)
        return tr("cost {amount}", amount=amount) if self._cost != Cost() else ""

    def _review(self, run: Run) -> Line:
        check = run.command(Stage.CHECK)
        facts = run.changes.size if run.changes else "", verdict(check)[0] if check and check.passed else ""
        review = (tr("Review"), partial(open_tab, self._context, run, "changes"))
        return Line(run.id, run.status, run.name, self._facts(run, *facts, run.headline), [review])

    def _need(self, run: Run, count: int) -> Line:
        context = self._context
        repeats = tr("{count:,} runs", count=count) if count > 1 else ""
        dismiss = (tr("Dismiss"), partial(context.act, context.service.runs.dismiss, run.id))
        text = self._facts(run, repeats, run.problem.cause if run.problem else "")
        return Line(run.id, run.status, run.name, text, [*remedy(context, run), self._open(run)], [dismiss])

    def _line(self, run: Run) -> Line:
        offers = live_offers(self._context, run) if run.is_live else []
        return Line(run.id, run.status, run.name, self._facts(run, run.headline), [*offers, self._open(run)])

    def _facts(self, run: Run, *more: str) -> str:
        return dotted(self._context.when(run.scheduled_for), self._projects[run.id], *more)

    def _open(self, run: Run) -> Offer:
        return tr("Open"), partial(self._context.run_wanted.emit, run.id)

    def _toggle_pause(self) -> None:
        automations = self._context.service.automations
        self._context.act(automations.resume_all if self._all_paused else automations.pause_all)


def _share(shown: int, total: int) -> str:
    return tr("The newest {shown} of {total:,}", shown=shown, total=total) if total > shown else ""
