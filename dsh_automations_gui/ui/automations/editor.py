"""Edits one automation at a time, and keeps what was typed for the others."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import time

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from dsh_automations_gui.domain.automation import Automation, Definition, Permission
from dsh_automations_gui.domain.errors import AppError, ConflictError, InputError, NotFoundError
from dsh_automations_gui.domain.schedules.kinds import Daily
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.drafts import Draft
from dsh_automations_gui.ui.automations import notes
from dsh_automations_gui.ui.automations.drafts import NEW, Drafts
from dsh_automations_gui.ui.automations.entry import Values
from dsh_automations_gui.ui.automations.form import Form
from dsh_automations_gui.ui.automations.form_values import NO_FIELD, Errors, Reading, values_of
from dsh_automations_gui.ui.automations.preview import SchedulePreview
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Note
from dsh_automations_gui.ui.kit.dialogs import ask
from dsh_automations_gui.ui.kit.layouts import STRETCH, column, frame_around, panel, row, scrolling
from dsh_automations_gui.ui.webhooks.summary import WebhookSummary

_CHECK_AFTER_MS = 60


def confirm_full_access(parent: QWidget, on_confirm: Callable[[], object]) -> None:
    ask(
        parent,
        tr("Give full access, with no sandbox?"),
        tr(
            "With nobody watching, the agent can change or delete anything that you can, this app's data included. "
            "Text that it reads in a file or on the web may steer it."
        ),
        {tr("Give full access"): on_confirm},
    )


class Editor(QFrame):
    saved = Signal(str)
    abandoned = Signal()
    """A draft was discarded, and there is no saved automation behind it."""

    def __init__(self, context: Context, header: QWidget) -> None:
        super().__init__()
        self._context = context
        self._automations = context.service.automations
        self.key = NEW
        self.automation: Automation | None = None
        """None for a new one, and for a deleted one whose draft is left."""
        self.is_open = False
        self._base = self._blank()
        self._base_values: Values = {}
        self._save_was_tried = False
        self.drafts = Drafts(context, self)
        self.preview = SchedulePreview(context)
        self._notice, self._streak, self._refusal = Note("warning"), Note("warning"), Note("bad")
        self._webhook = WebhookSummary(context)
        self.form = Form()
        self.form.setContentsMargins(16, 2, 16, 2)
        self._scroll = scrolling(self.form)
        self._discard = Button(tr("Discard changes"), self.discard, "quiet")
        self._run = Button("", lambda: self.save(then_run=True))
        self._save = Button(tr("Save"), self.save, "primary")
        top = panel(column(header, self._notice, self._streak, self._refusal, spacing=4), margins=(16, 0))
        footer = panel(row(self._discard, STRETCH, self._run, self._save), margins=(16, 0))
        frame_around(self, layout := column(top, self._scroll, spacing=10, grow=self._scroll), "card", (0, 12))
        self._building = self._build(layout, footer)
        self._checking = QTimer(self, singleShot=True, interval=_CHECK_AFTER_MS)
        self._checking.timeout.connect(self._check)
        self.form.changed.connect(self._note_edit)
        # Wherever the keyboard is, as long as the editor is in view: a click on a button does not move the focus.
        QShortcut(QKeySequence.StandardKey.Save, self).activated.connect(self.save)

    def build_some(self) -> bool:
        """Whether there is more to build."""
        return next(self._building, False)

    def open(self, key: str, automation: Automation | None = None) -> None:
        self.key, self.is_open, self._save_was_tried = key, True, False
        self._load(automation)
        self._scroll.verticalScrollBar().setValue(0)

    def open_copy_of(self, definition: Definition) -> None:
        self.drafts.put(NEW, Draft(definition, {}))
        self.open(NEW)

    def refresh(self) -> None:
        """Follows changes made elsewhere, under whatever the user has typed."""
        current = None
        if self.key != NEW:
            with suppress(NotFoundError):
                current = self._automations.get(self.key)
            if not (current.definition if current else self.key in self.drafts):
                self.automation, self.is_open = None, False
                return
        if (current and current.definition) != self._previous:
            self._load(current)
        else:
            self.automation = current
            self.form.offer(self._context.service.account.known_catalog())
            self._check()

    def discard(self) -> None:
        self.drafts.discard(self.key)
        if self.automation:
            self.open(self.key, self.automation)
        else:
            self.is_open = False
            self.abandoned.emit()

    def save(self, *, then_run: bool = False, full_access_confirmed: bool = False) -> None:
        self._save_was_tried = True
        definition, errors = self._check()
        if errors:
            self._point_out(errors)
            return
        had_full_access = self.automation and self._base.permission is Permission.FULL_ACCESS
        if definition.permission is Permission.FULL_ACCESS and not had_full_access and not full_access_confirmed:
            confirm_full_access(self, lambda: self.save(then_run=then_run, full_access_confirmed=True))
            return
        try:
            saved = self._store(definition, full_access_confirmed)
        except (ConflictError, NotFoundError):
            self.refresh()
            return
        except AppError as error:
            self._refusal.show_text(str(error))
            return
        self.drafts.put(self.key, None)
        self.drafts.keep()
        self.key, self._save_was_tried = saved.id, False
        self._load(saved)
        self.saved.emit(saved.id)
        if then_run:
            self._context.run_now(saved.id)

    @property
    def _previous(self) -> Definition | None:
        return self.automation.definition if self.automation else None

    def _build(self, layout: QLayout, footer: QWidget) -> Iterator[bool]:
        yield from self.form.build(self.preview, self._upstreams, self._webhook)
        layout.addWidget(footer)  # Tab follows the order of adoption.
        self.form.agent_fold.toggle.toggled.connect(
            lambda unfolded: self._context.spawn(self._fetch_catalog(), self) if unfolded else None
        )

    def _point_out(self, errors: Errors) -> None:
        if NO_FIELD in errors:
            self._refusal.show_text(errors[NO_FIELD])
            return
        mistake = self.form.reveal_first_error()
        # A fold that has just opened has no place until Qt has laid the form out.
        QTimer.singleShot(_CHECK_AFTER_MS, self, lambda: self._scroll.ensureWidgetVisible(mistake, 0, 80))

    def _store(self, definition: Definition, confirmed: bool) -> Automation:
        if self.automation:
            revision = self.automation.revision
            return self._automations.edit(self.key, revision, definition, full_access_confirmed=confirmed)
        if self.key != NEW and self.key in self._automations.names():
            raise ConflictError  # Its deletion was undone a moment ago.
        added = self._automations.add(definition, "window", full_access_confirmed=confirmed)
        if self.key != NEW:  # This also withdraws the offer to undo the deletion, which would make two.
            self._context.say(tr("Created {name} again.", name=added.name))
        return added

    def _blank(self) -> Definition:
        return replace(self._automations.draft("", "", self._context.service.local_zone.key), schedule=Daily(time(9)))

    def _upstreams(self) -> dict[str, str]:
        return {key: label for key, label in self._context.labels().items() if key != self.key}

    def _load(self, automation: Automation | None) -> None:
        while self.build_some():
            pass
        self.automation, draft = automation, self.drafts.get(self.key)
        self._base = self._previous or (draft.base if draft else self._blank())
        self._refusal.show_text("")
        self.form.offer(self._context.service.account.known_catalog())
        values, changes = values_of(self._base, self._context.service.clock.now()), draft.changes if draft else {}
        self.form.set_values(values | changes)
        # A text box tidies line ends and the like. That is not an edit, so the base is what it hands back.
        self._base_values = values | {name: text for name, text in self.form.values().items() if name not in changes}
        self._check()

    def _note_edit(self) -> None:
        changes = {name: text for name, text in self.form.values().items() if text != self._base_values[name]}
        earlier = self.drafts.get(self.key)
        is_only_copy = self.automation is None and self._base != self._blank()
        draft = Draft(earlier.base if earlier else self._base, changes)
        self.drafts.put(self.key, draft if changes or is_only_copy else None)
        self._refusal.show_text("")
        self._arrange_buttons()
        self._checking.start()

    def _check(self) -> tuple[Definition, Errors]:
        if not self.is_open:
            return self._base, {}
        previous, values = self._previous, self.form.values()
        definition, errors = Reading(
            values,
            self._base,
            self._base_values,
            self._context.service.clock.now(),
            lambda candidate: self._automations.check(candidate, previous, self.key),
        ).result(previous)
        # A form that is still empty is not scolded for it.
        blank = {name for name, text in values.items() if not text and not self._base_values[name]}
        excused = set() if self._save_was_tried else blank & {"name", "prompt"}
        if not self._save_was_tried and values["kind"] == "after" and "upstream" in blank:
            excused.add("schedule")
        self.form.show_errors({name: message for name, message in errors.items() if name not in excused})
        self._show_notes(definition, errors)
        self._arrange_buttons()
        return definition, errors

    def _show_notes(self, definition: Definition, errors: Errors) -> None:
        self._notice.show_text(self._draft_notice())
        self._webhook.show_for(self.automation.id if self.automation else None)
        self._streak.show_text(notes.streak_note(self.automation))
        self.form.variables_note.show_text(notes.variables_note(definition))
        self.form.reach_note.show_text(
            "" if "workspace" in errors else notes.reach_note(definition, self._automations),
            "warning" if definition.permission is Permission.FULL_ACCESS else "muted",
        )
        self.preview.setVisible("schedule" not in errors and "timezone" not in errors)
        with suppress(InputError):
            self.preview.show_for(definition, self.key or None)

    def _draft_notice(self) -> str:
        draft = self.drafts.get(self.key)
        if draft and self.key != NEW and self.automation is None:
            return tr("This automation was deleted. What you typed is kept, and saving creates it again.")
        if draft is None or draft.base == self._base:
            return ""
        now = self._context.service.clock.now()
        before, theirs = values_of(draft.base, now), values_of(self._base, now)
        clashing = [name for name, text in draft.changes.items() if theirs.get(name) not in (before.get(name), text)]
        return notes.conflict_note([self.form.label_of(name) for name in clashing])

    def _arrange_buttons(self) -> None:
        unsaved = self.key in self.drafts or self.automation is None
        self._discard.setVisible(unsaved)
        self._save.setEnabled(unsaved)
        self._run.setText(tr("Save and run now") if unsaved else tr("Run now"))

    async def _fetch_catalog(self) -> None:
        note, account = self.form.agent_note, self._context.service.account
        if account.known_catalog() is None:
            note.show_text(tr("Asking DSH for its models…"))
        try:
            catalog = await account.fetch_catalog()
        except AppError as error:
            note.show_text(str(error))
            return
        note.show_text("" if catalog.models else tr("DSH lists its models once there is an API key in Settings."))
        self.form.offer(catalog)
