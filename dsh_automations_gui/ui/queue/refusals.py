"""Files that did not become tasks: those set aside from the inbox, and those dropped on the window."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame, QWidget

from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.bulk import change_each
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Elided, Label
from dsh_automations_gui.ui.kit.layouts import column, frame_around, panel, replace_widgets, row
from dsh_automations_gui.ui.kit.opening import open_path
from dsh_automations_gui.ui.kit.tab_order import tab_to_buttons

_MAX_REASON_LENGTH = 300


@dataclass(frozen=True)
class Refusal:
    path: Path
    text: str
    dismiss: Callable[[], object] = field(compare=False)


class Refusals(QFrame):
    """A few at a time, so that the board keeps its room. Hidden while there are none."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._dropped: dict[Path, str] = {}
        self._all: list[Refusal] = []
        self._shown: list[Refusal] = []
        self._start, self.at_once = 0, 3
        self._title = Elided(role="strong", tone="warning")
        self._next = Button(tr("Show the next"), self._turn, "quiet")
        self._dismiss_all = Button(tr("Dismiss all"), self._dismiss_each, "quiet")
        self._rows = column(spacing=0)
        heading = row(self._title, self._next, self._dismiss_all, spacing=0, grow=self._title)
        frame_around(self, column(heading, self._rows, spacing=0), "banner", (12, 6))
        self.hide()

    def add_dropped(self, refusals: dict[Path, str]) -> None:
        """Each reason names its file."""
        self._dropped, self._start = {**refusals, **self._dropped} | refusals, 0

    def refresh(self) -> None:
        inbox = self._context.service.inbox
        self._all = [Refusal(path, text, partial(self._forget, path)) for path, text in self._dropped.items()]
        for each in inbox.set_asides():
            text = tr("{subject}: {detail}", subject=Path(each.path).name, detail=each.reason)
            self._all.append(Refusal(Path(each.path), text, partial(inbox.dismiss, each)))
        if self._start >= len(self._all):
            self._start = 0
        if (shown := self._all[self._start : self._start + self.at_once]) != self._shown:
            self._shown, rows = shown, list(map(self._row, shown))
            replace_widgets(self._rows, rows)
            tab_to_buttons(self._dismiss_all, rows)
        self._title.setText(tr("▲ Files that did not become tasks: {count:,}", count=len(self._all)))
        self._next.setVisible(len(self._all) > self.at_once)
        self._dismiss_all.setVisible(len(self._all) > 1)
        self.setVisible(bool(self._all))

    def _row(self, refusal: Refusal) -> QWidget:
        text = Label(refusal.text[:_MAX_REASON_LENGTH], wraps=True)
        # Anything but Markdown might be a program, which opening would start.
        target = refusal.path if refusal.path.suffix.lower() in (".md", ".markdown") else refusal.path.parent
        buttons = [
            Button(tr("Open"), partial(open_path, target), "quiet"),
            Button(tr("Dismiss"), partial(self._context.act, refusal.dismiss), "quiet"),
        ]
        for button in buttons:
            button.setAccessibleDescription(refusal.path.name)
        return panel(row(text, *buttons, spacing=0, grow=text))

    def _forget(self, path: Path) -> None:
        self._dropped.pop(path, None)
        self._context.service.events.changed()

    def _turn(self) -> None:
        self._start += self.at_once
        self.refresh()

    def _dismiss_each(self) -> None:
        change_each(self._context, self._all, lambda refusal: refusal.dismiss())
