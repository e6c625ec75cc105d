"""A run's steps, read from its file a page at a time, so that a long one never holds up the loop."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent, QTextCharFormat, QTextCursor, QTextOption
from PySide6.QtWidgets import QPlainTextEdit

from dsh_automations_gui.domain.execution import Step
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.runs.long_text import printable, short_lines, text_style

_LIVE_POLL_MS = 250


class TranscriptView(QPlainTextEdit):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._run: Run | None = None
        self._theme = context.theme
        self._offset = 0
        self._was_live = self._scrolled_away = False
        self._reading = QTimer(self, singleShot=True)
        self._reading.timeout.connect(self._read_page)
        self.setAccessibleName(tr("Transcript"))
        self.setProperty("role", "transcript")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.document().setDocumentMargin(8)
        self.verticalScrollBar().actionTriggered.connect(self._note_scrolling)

    @property
    def is_reading(self) -> bool:
        return self._reading.isActive()

    @property
    def is_being_studied(self) -> bool:
        """By what the user did. The scroll bar's place would not tell: it falls behind when text wraps anew."""
        return self._scrolled_away or self.textCursor().hasSelection()

    def follow(self, run: Run) -> None:
        if self._run is None or run.id != self._run.id or self._theme is not self._context.theme:
            self._offset, self._theme = 0, self._context.theme
            self._was_live, self._scrolled_away = run.is_live, False
            self.clear()
        self._run = run
        waiting = tr("Steps appear here as soon as the agent starts.")
        self.setPlaceholderText(waiting if run.is_live else tr("No agent was started, so there are no steps."))
        if self.isVisible():
            self._reading.start(0)

    def showEvent(self, event: QShowEvent, /) -> None:
        super().showEvent(event)
        self._reading.start(0)

    def hideEvent(self, event: QHideEvent, /) -> None:
        self._reading.stop()

    def _note_scrolling(self) -> None:
        bar = self.verticalScrollBar()
        self._scrolled_away = bar.sliderPosition() < bar.maximum()

    def _read_page(self) -> None:
        if self._run is None:
            return
        previous = self._offset
        steps, self._offset = self._context.service.runs.transcript(self._run.id, previous)
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for step in steps:
            self._append(cursor, step)
        cursor.endEditBlock()
        if self._was_live and not self.is_being_studied:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        if self._offset != previous:
            self._reading.start(1)
        elif self._run.is_live:
            self._reading.start(_LIVE_POLL_MS)

    def _append(self, cursor: QTextCursor, step: Step) -> None:
        gap = "" if cursor.atStart() else "\n" if step.kind == "result" else "\n\n"
        text = "\n".join(short_lines(printable(step.text))).rstrip()
        if step.kind in ("prompt", "agent"):
            speaker = tr("Prompt") if step.kind == "prompt" else tr("Agent")
            cursor.insertText(f"{gap}{speaker}\n", self._format("text", bold=True))
            cursor.insertText(text, self._format("text"))
        elif step.kind == "tool":
            cursor.insertText(f"{gap}▸ {text}", self._format("accent", code=True))
        elif step.kind == "command":
            stage, _, command = text.partition(": ")
            cursor.insertText(f"{gap}{tr(stage)}\n", self._format("text", bold=True))
            cursor.insertText(f"$ {command}", self._format("accent", code=True))
        else:
            is_output = step.kind == "result"
            cursor.insertText(gap + text, self._format("muted" if is_output else "warning", code=is_output))

    def _format(self, color: str, *, bold: bool = False, code: bool = False) -> QTextCharFormat:
        return text_style(self._theme.color(color), bold=bold, code=code)
