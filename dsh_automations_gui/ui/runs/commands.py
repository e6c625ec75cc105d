"""The user's own commands around the agent, with what they printed."""

from collections.abc import Iterator

from PySide6.QtWidgets import QPlainTextEdit

from dsh_automations_gui.domain.evidence import CommandResult, Stage
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.layouts import column
from dsh_automations_gui.ui.runs.long_text import Feeder, Piece, printable, short_lines, text_style
from dsh_automations_gui.ui.runs.parts import Part
from dsh_automations_gui.ui.wording import verdict


class CommandsPart(Part):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown: object = None
        self.view = QPlainTextEdit(readOnly=True, undoRedoEnabled=False)
        self.view.setAccessibleName(tr("Commands"))
        self.view.setProperty("role", "transcript")
        self.view.document().setDocumentMargin(8)
        self._feeder = Feeder(self.view, 30_000)
        self.setLayout(column(self.view))

    def title(self, run: Run) -> str | None:
        return tr("Commands") if run.commands else None

    def show_run(self, run: Run) -> None:
        if (shown := (run.commands, self._context.theme)) != self._shown:
            self._shown = shown
            self._feeder.fill(self._lines(run.commands))

    def _lines(self, results: tuple[CommandResult, ...]) -> Iterator[Piece]:
        color = self._context.theme.color
        typed, printed = text_style(color("accent"), code=True), text_style(color("text"), code=True)
        # What failed comes first, or a long setup would bury it.
        for number, result in enumerate(sorted(results, key=lambda each: (each.passed, list(Stage).index(each.stage)))):
            words, tone = verdict(result)
            if number:
                yield "", printed
            yield words, text_style(color(tone), bold=True)
            yield from ((line, typed) for line in short_lines(printable(f"$ {result.command}")))
            output = printable(result.output).rstrip()
            yield from ((line, printed) for line in short_lines(output))
            if not output:
                yield tr("It printed nothing."), text_style(color("muted"))
