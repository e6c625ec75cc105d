from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtWidgets import QFrame, QWidget

from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.ui.context import Offer
from dsh_automations_gui.ui.kit.controls import Button, Elided, Label
from dsh_automations_gui.ui.kit.layouts import column, frame_around, panel, replace_widgets, row
from dsh_automations_gui.ui.kit.tab_order import tab_to_buttons
from dsh_automations_gui.ui.kit.theme import STATUS_MARKS


@dataclass(frozen=True)
class Line:
    run_id: str
    status: Status
    name: str
    text: str
    offers: Sequence[Offer] = field(compare=False)
    quiet_offers: Sequence[Offer] = field(default=(), compare=False)


class RunList(QFrame):
    """A card of a few runs, each with what can be done about it. Hidden while it has none."""

    def __init__(self, title: str, see_all: Offer) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._shown: object = None
        self._rows = column(spacing=0)
        self._note, self._see_all = Elided(role="muted"), Button(*see_all, "quiet")
        heading = row(Label(title, "strong"), self._note, self._see_all, grow=self._note)
        frame_around(self, column(heading, self._rows, spacing=4), "card", (16, 8))

    def show_lines(self, lines: list[Line], note: str = "") -> None:
        self._note.setText(note)
        # Rebuilding only on a change keeps the keyboard's focus where it is.
        shown = [(line, [text for text, _ in line.offers]) for line in lines]
        if shown != self._shown:
            self.lines, self._shown = lines, shown
            rows = [_row(line) for line in lines]
            replace_widgets(self._rows, rows)
            tab_to_buttons(self._see_all, rows)
        self.setVisible(bool(lines))


def _row(line: Line) -> QWidget:
    glyph, tone = STATUS_MARKS[line.status]
    mark = Label(glyph, tone=tone)
    mark.setFixedWidth(18)
    mark.setAccessibleName(line.status.label)
    words = column(Elided(line.name, "strong"), Elided(line.text, "muted"), spacing=1)
    buttons = [Button(*offer) for offer in line.offers] + [Button(*offer, "quiet") for offer in line.quiet_offers]
    for button in buttons:
        button.setAccessibleDescription(line.name)
    return panel(row(mark, words, *buttons, grow=words), "row", (0, 7))
