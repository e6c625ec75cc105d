"""The editor's controls. It knows values, not automations."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from dsh_automations_gui.domain.automation import LEAN_PRESET, Definition, Misfire, Permission
from dsh_automations_gui.domain.catalog import Catalog
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.views import permission_label
from dsh_automations_gui.ui.automations import fields
from dsh_automations_gui.ui.automations.entry import Entry, Section, Values
from dsh_automations_gui.ui.automations.form_values import Errors
from dsh_automations_gui.ui.automations.schedule_pane import SchedulePane
from dsh_automations_gui.ui.automations.variables import variable_button
from dsh_automations_gui.ui.kit.binding import bind
from dsh_automations_gui.ui.kit.controls import Choice, Note
from dsh_automations_gui.ui.kit.dialogs import browse_button
from dsh_automations_gui.ui.kit.layouts import column, equal_row
from dsh_automations_gui.ui.kit.panes import Field, Fold

_DEFAULTS = Definition(name="", prompt="", timezone="UTC")
_SUMMARY_LENGTH = 40


def model_options(catalog: Catalog | None) -> dict[str, str]:
    default = catalog and catalog.find_model(None, None)
    options = {"": tr("Default ({model})", model=default.name) if default else tr("Default")}
    return options | {model.full_name: model.name for model in (catalog.models if catalog else ())}


class Form(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.controls: dict[str, QWidget] = {}
        """In reading order."""
        self.fields: dict[str, Field] = {}
        self._catalog: Catalog | None = None
        self._errors: Errors = {}
        self._faulted: set[str] = set()
        """The fields that have had an error, which must not vanish while it is being put right."""
        self.variables_note, self.reach_note, self.agent_note = Note("warning"), Note("muted"), Note("muted")

    def build(self, preview: QWidget, upstreams: Callable[[], dict[str, str]], webhook: QWidget) -> Iterator[bool]:
        """In steps, since all at once would stall the loop. Nothing else works before the last."""
        self.setLayout(layout := column(spacing=12))
        layout.addLayout(self._basics())
        yield True
        self._schedule = SchedulePane(upstreams)
        self.controls |= self._schedule.controls
        self.fields |= self._schedule.fields
        layout.addWidget(self._schedule)
        layout.addWidget(preview)
        layout.addLayout(folds := column(spacing=6))
        self.folds: dict[str, Fold] = {}
        for section in fields.SECTIONS:
            yield True
            self.folds[section.title] = self._fold(section)
            folds.addWidget(self.folds[section.title])
        self.agent_fold = self.folds[fields.MODEL.title]
        layout.addWidget(webhook)
        layout.addStretch(1)
        self._bindings = {name: bind(control) for name, control in self.controls.items()}
        for binding in self._bindings.values():
            binding.changed.connect(lambda *_: self.changed.emit())
        self.changed.connect(self._arrange)

    def values(self) -> Values:
        return {name: binding.read() for name, binding in self._bindings.items()}

    def set_values(self, values: Values) -> None:
        self.blockSignals(True)
        for name, binding in self._bindings.items():
            if binding.read() != values[name]:  # Or the cursor would jump under the user's hands.
                binding.write(values[name])
        self.blockSignals(False)
        self._faulted.clear()
        self._arrange()

    def label_of(self, name: str) -> str:
        control = self.controls[name]
        return control.text() if isinstance(control, QCheckBox) else control.accessibleName()

    def offer(self, catalog: Catalog | None) -> None:
        self._catalog = catalog
        self._choice("model").offer(model_options(catalog))
        presets = catalog.presets if catalog else ()
        self._choice("preset").offer(
            {LEAN_PRESET: tr("Lean (recommended)")} | {p: p for p in presets if p != LEAN_PRESET}
        )
        permissions = catalog.permissions if catalog else tuple(Permission)
        self._choice("permission").offer({permission: permission_label(permission) for permission in permissions})
        self._arrange()

    def show_errors(self, errors: Errors) -> None:
        self._errors = errors
        self._faulted |= set(errors)
        self._schedule.error.show_text(errors.get("schedule", ""))
        for name, field in self.fields.items():
            field.show_error(errors.get(name, ""))
        self._arrange()

    def reveal(self, name: str) -> QWidget:
        """Unfolds a field and gives it the keyboard. Returns what should be scrolled into view."""
        if name not in self.fields:
            self._schedule.main_control.setFocus()
            return self._schedule.error
        for fold in self.folds.values():
            if fold.isAncestorOf(self.fields[name]):
                fold.toggle.setChecked(True)
        self.controls[name].setFocus()
        return self.fields[name]

    def reveal_first_error(self) -> QWidget:
        names = ("schedule" if name == "kind" else name for name in self.controls)
        return self.reveal(next(name for name in names if name in self._errors))

    def _arrange(self) -> None:
        """Shows what goes with the present choices."""
        self._schedule.arrange(self._faulted)
        catches_up = self._choice("misfire").value() == Misfire.RUN_ONCE
        self.fields["catch_up"].setEnabled(catches_up or "catch_up" in self._faulted)
        for name in ("max_rounds", "max_nudges"):
            self.fields[name].setEnabled(bool(self._bindings["goal"].read()))
        provider, _, model_id = self._choice("model").value().partition("/")
        model = self._catalog and self._catalog.find_model(provider, model_id)
        self._choice("effort").offer(
            {"": tr("Default")} | {effort: effort for effort in (model.efforts if model else ())}
        )
        for section in fields.SECTIONS:
            self._sum_up(section)

    def _sum_up(self, section: Section) -> None:
        """A closed fold hides neither a mistake nor a choice."""
        summary, names = self.folds[section.title].summary, [each.name for each in section.entries]
        if wrong := [self.label_of(name) for name in names if name in self._errors]:
            summary.show_text(tr("✕ Put right: {fields}", fields=" · ".join(wrong)), "bad")
        elif own := [e.name for e in section.entries if self._bindings[e.name].read().strip() != e.spell(_DEFAULTS)]:
            summary.show_text(" · ".join(map(self._in_brief, own)), "text")
        else:
            summary.show_text(tr(section.usual, **{name: self._shown_text(name) for name in names}), "muted")

    def _in_brief(self, name: str) -> str:
        if isinstance(self.controls[name], QCheckBox):
            return self.label_of(name)
        return tr("{subject}: {detail}", subject=self.label_of(name), detail=self._shown_text(name))

    def _shown_text(self, name: str) -> str:
        control = self.controls[name]
        text = " ".join((control.currentText() if isinstance(control, Choice) else self._bindings[name].read()).split())
        return text if len(text) <= _SUMMARY_LENGTH else text[:_SUMMARY_LENGTH] + "…"

    def _choice(self, name: str) -> Choice:
        control = self.controls[name]
        assert isinstance(control, Choice)
        return control

    def _add(self, entry: Entry, field: Field | None = None) -> Field:
        field = field or Field(entry.control(), hint=entry.hint and tr(entry.hint))
        self.controls[entry.name], self.fields[entry.name] = field.control, field
        return field

    def _basics(self) -> QBoxLayout:
        prompt, folder = fields.PROMPT.control(), fields.WORKSPACE.control()
        assert isinstance(prompt, QPlainTextEdit)
        assert isinstance(folder, QLineEdit)
        browse = browse_button(folder)
        name = self._add(fields.NAME)
        task = self._add(fields.PROMPT, Field(prompt, corner=variable_button(prompt)))
        place = equal_row(self._add(fields.WORKSPACE, Field(folder, browse)), self._add(fields.PERMISSION))
        place.setStretch(0, 3)
        place.setStretch(1, 2)
        return column(
            name, column(task, self.variables_note, spacing=4), column(place, self.reach_note, spacing=4), spacing=10
        )

    def _fold(self, section: Section) -> Fold:
        content = column(*(equal_row(*map(self._add, entries)) for entries in section.rows), spacing=14)
        if section is fields.MODEL:
            content.insertWidget(1, self.agent_note)
        content.addSpacing(8)
        return Fold(tr(section.title), content)
