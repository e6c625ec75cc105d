from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QMenu, QStackedWidget

from dsh_automations_gui.domain.changes import Review
from dsh_automations_gui.domain.problem import NEEDING_USER
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context, Offer
from dsh_automations_gui.ui.kit.controls import MenuButton, OfferButtons, Segments, add_action
from dsh_automations_gui.ui.kit.layouts import Flow, column, frame_around, panel
from dsh_automations_gui.ui.runs.changes import ChangesPart
from dsh_automations_gui.ui.runs.commands import CommandsPart
from dsh_automations_gui.ui.runs.heading import RunHeading
from dsh_automations_gui.ui.runs.parts import Part, ResultPart, SettingsPart, TranscriptPart
from dsh_automations_gui.ui.runs.remedies import (
    COMMAND_FAILURES,
    edit_automation,
    live_offers,
    open_folder,
    read_output,
    read_transcript,
    remedy,
    run_again,
)
from dsh_automations_gui.ui.runs.report import ReportPart
from dsh_automations_gui.ui.runs.steering import SteeringBox
from dsh_automations_gui.ui.webhooks.delivery import DeliveryPart

_MAX_OFFERS = 4


class RunDetail(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.run: Run | None = None
        self._offers: list[Offer] = []
        self._heading = RunHeading(context)
        result, transcript, settings = ResultPart(), TranscriptPart(context), SettingsPart(context)
        self.answer, self.transcript, self.settings_used = result.view, transcript.view, settings.view
        self.changes, self.commands = ChangesPart(context), CommandsPart(context)
        self.report, self._steering = ReportPart(context), SteeringBox(context)
        self._parts: dict[str, Part] = {
            "report": self.report,
            "result": result,
            "changes": self.changes,
            "commands": self.commands,
            "transcript": transcript,
            "delivery": DeliveryPart(context),
            "settings": settings,
        }
        self._favourite, self._tab_was_chosen = "result", False
        self.tabs = Segments(tr("Part of the run"), dict.fromkeys(self._parts, ""))
        self._views = QStackedWidget()
        for name, part in self._parts.items():
            self._views.addWidget(part)
            self.tabs.buttons[name].clicked.connect(self._note_choice)
        self.tabs.changed.connect(self._show_tab)
        self._buttons = OfferButtons(_MAX_OFFERS)
        own = [part.actions_of_its_own for part in self._parts.values() if part.actions_of_its_own]
        actions = panel(Flow(*own, *self._buttons.all, MenuButton(tr("More"), self._fill_menu)))
        parts = self._heading, self.report.reminder, self.tabs, self._views, self._steering, actions
        layout = column(*parts, spacing=10, grow=self._views)
        frame_around(self, layout, "card", (16, 14))

    def show_run(self, run: Run, tab: str = "") -> None:
        previous, self.run = self.run, run
        self._heading.show_run(run)
        self._steering.show_run(run)
        self.report.load(run)
        titles = {name: part.title(run) for name, part in self._parts.items()}
        for name, button in self.tabs.buttons.items():
            button.setText(titles[name] or "")
            button.setVisible(titles[name] is not None)
        report = "report" if titles["report"] else ""
        if previous is None or previous.id != run.id:
            self._tab_was_chosen = bool(tab)
            tab = tab or _tab_that_matters(run) or report or self._first_tab(run)
        elif previous.is_live and not run.is_live and not (self._tab_was_chosen or self.transcript.is_being_studied):
            tab = tab or _tab_that_matters(run) or report or ("result" if run.summary else "")
        tab = tab or self.tabs.value()
        self.tabs.blockSignals(True)
        self.tabs.set_value(tab if titles.get(tab) else "result")
        self.tabs.blockSignals(False)
        self._show_tab()

    def _note_choice(self) -> None:
        """The tab that the user picks stays when this run ends, and for the next run that they open."""
        self._favourite, self._tab_was_chosen = self.tabs.value(), True

    def _first_tab(self, run: Run) -> str:
        got_no_answer = run.status in NEEDING_USER and run.attempt and not run.summary
        return "transcript" if self._favourite == "result" and got_no_answer else self._favourite

    def _show_tab(self) -> None:
        if (run := self.run) is None:
            return
        shown = self._parts[self.tabs.value()]
        self._views.setCurrentWidget(shown)
        shown.show_run(run)
        self.report.reminder.setVisible(bool(self.report.documents.gaps) and shown is not self.report)
        self._offers = [] if shown.actions_of_its_own else self._offers_for(run)
        self._buttons.offer(self._offers)
        for part in self._parts.values():
            if part.actions_of_its_own:
                part.actions_of_its_own.setVisible(part is shown)

    def _offers_for(self, run: Run) -> list[Offer]:
        context, runs = self._context, self._context.service.runs
        if run.is_live:
            return live_offers(context, run)
        remedies = remedy(context, run) if run.status in NEEDING_USER else []
        reading = {"commands": read_output, "transcript": read_transcript}.get(self.tabs.value())
        if reading and reading(context, run)[0] in dict(remedies):
            remedies = [edit_automation(context, run)]
        offers = dict([*remedies, run_again(context, run)])
        if run.session_id and run.duration_s is not None:
            offers[tr("Open in DSH")] = partial(context.open_viewer, run)
        if run.archived:
            offers[tr("Restore")] = partial(context.act, runs.restore, [run.id])
        else:
            offers[tr("Archive")] = partial(context.act, runs.archive, [run.id])
        return list(offers.items())

    def _fill_menu(self, menu: QMenu) -> None:
        if (run := self.run) is None:
            return
        context, runs = self._context, self._context.service.runs
        edit = edit_automation(context, run)
        if not self._offers:
            for text, take in self._offers_for(run):
                if text != edit[0]:
                    add_action(menu, text, take)
            menu.addSeparator()
        add_action(menu, tr("Copy result"), partial(self._copy, run) if run.summary or run.message else None)
        text, show_folder = open_folder(context, run)
        add_action(menu, text, show_folder if run.attempt else None)
        add_action(menu, *edit)
        if run.needs_user:
            add_action(menu, tr("Dismiss"), partial(context.act, runs.dismiss, run.id))
        if not run.is_live:
            add_action(menu, tr("Mark as unread"), partial(context.act, runs.mark_read, [run.id], read=False))

    def _copy(self, run: Run) -> None:
        QGuiApplication.clipboard().setText("\n\n".join(filter(None, [run.message, run.summary])))
        self._context.say(tr("Copied."))


def _tab_that_matters(run: Run) -> str | None:
    if run.is_live:
        return "transcript"
    if run.problem and run.problem.code in COMMAND_FAILURES:
        return "commands"
    return "changes" if run.review is Review.PENDING else None
