"""The top of a run's detail: what it was, what it cost, and how it ended."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.durations import duration_text
from dsh_automations_gui.domain.errors import NotFoundError
from dsh_automations_gui.domain.evidence import Stage
from dsh_automations_gui.domain.problem import Code, Status
from dsh_automations_gui.domain.run import Run, Trigger, Wait
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Elided, Label, Note
from dsh_automations_gui.ui.kit.layouts import column, row
from dsh_automations_gui.ui.kit.theme import STATUS_MARKS
from dsh_automations_gui.ui.wording import dotted, full_time, project_of, round_text, shortened, verdict

_MAX_MESSAGE_LENGTH = 600


class RunHeading(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._upstream_id = ""
        self._name, self._facts = Elided(role="heading"), Label(role="muted", wraps=True)
        self._upstream = Button(tr("Open the run before"), lambda: context.run_wanted.emit(self._upstream_id), "quiet")
        self._status, self._check, self._check_command = Label(role="strong"), Label(), Elided(role="muted")
        self._report, self._message = Note(), Note()
        about = column(row(self._name, self._upstream, grow=self._name), self._facts, spacing=3)
        status = row(self._status, self._check, self._check_command, spacing=10, grow=self._check_command)
        self.setLayout(column(about, column(status, self._message, self._report, spacing=3), spacing=10))

    def show_run(self, run: Run) -> None:
        upstream = self._upstream_of(run)
        self._upstream_id = upstream.id if upstream else ""
        self._upstream.setVisible(upstream is not None)
        self._name.setText(run.name)
        snapshot = self._context.service.runs.snapshot(run)
        goal = _goal_facts(run, snapshot)
        self._facts.setText(dotted(project_of(snapshot), *self._timing(run, upstream), *goal, *self._spending(run)))
        glyph, tone = STATUS_MARKS[run.status]
        self._status.show_text(f"{glyph} {run.status.label}", tone)
        # A failed check is the run's message already.
        passed = check if (check := run.command(Stage.CHECK)) and check.passed else None
        self._check.show_text(verdict(passed)[0] if passed else "", "good")
        self._check_command.setText(" ".join(passed.command[:200].split()) if passed else "")
        self._report.show_text(_report(run))
        self._message.show_text(self._why(run))

    def _upstream_of(self, run: Run) -> Run | None:
        with suppress(NotFoundError):  # It may have been pruned.
            return self._context.service.runs.get(run.upstream_id) if run.upstream_id else None
        return None

    def _timing(self, run: Run, upstream: Run | None) -> list[str]:
        context = self._context
        due = full_time(run.scheduled_for.astimezone(context.service.local_zone))
        if run.trigger is Trigger.CHAIN:
            facts = [tr("Set off {time} by {name}", time=due, name=upstream.name if upstream else tr("another run"))]
        else:
            facts = [tr("Asked for {time}", time=due) if run.trigger is Trigger.MANUAL else tr("Due {time}", time=due)]
        if run.catch_up:
            facts.append(tr("a catch-up"))
        if run.started_at and run.status is not Status.QUEUED:
            if run.wait:
                facts.append(tr("waited for {reason}", reason=run.wait.label))
            if run.wait or run.catch_up:
                facts.append(tr("started {time}", time=context.when(run.started_at)))
        if run.duration_s is not None and not run.is_live:
            facts.append(tr("took {duration}", duration=duration_text(max(1, run.duration_s))))
        if run.attempt > 1:
            facts.append(tr("attempt {number}", number=run.attempt))
        return facts

    def _spending(self, run: Run) -> list[str]:
        if not run.usage.total_tokens:
            return []
        currency = self._context.service.preferences.get().currency
        return [
            run.model or "",
            tr("{count:,} tokens", count=run.usage.total_tokens),
            tr("cost {amount}", amount=run.cost.text(currency)),
            tr("saved {amount} off-peak", amount=run.cost.saved.text(currency)) if run.cost.saved_usd else "",
        ]

    def _why(self, run: Run) -> str:
        text = shortened(run.message, _MAX_MESSAGE_LENGTH)
        if run.status is not Status.QUEUED or run.wait_until is None:
            return text
        time = self._context.when(run.wait_until)
        if run.wait is Wait.BUDGET:
            return tr("{message} It starts when the cap lifts ({time}) or is raised.", message=text, time=time)
        return tr("{message} It starts at {time}.", message=text, time=time)


def _goal_facts(run: Run, snapshot: Definition | None) -> list[str]:
    if run.progress is None or snapshot is None:
        return []
    nudges = tr("nudges: {count} of {limit}", count=run.progress.nudges, limit=snapshot.max_nudges)
    return [round_text(run, snapshot.max_rounds), nudges]


def _report(run: Run) -> str:
    """Marked as the agent's own words, since the check may say otherwise."""
    is_the_message = run.problem is not None and run.problem.code is Code.AGENT_BLOCKED
    if run.report is None or not run.report.headline or is_the_message:
        return ""
    return tr("The agent reports: {headline}", headline=" ".join(run.report.headline[:300].split()))
