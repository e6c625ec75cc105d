"""What the tray and every page share: the service, the look, and ways to act and to get about."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices

from dsh_automations_gui.domain.automation import Automation, Definition
from dsh_automations_gui.domain.errors import AppError, StoreError
from dsh_automations_gui.domain.peak_hours import PeakHours
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.schedules.phrases import Language
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.service.scheduling import Overview
from dsh_automations_gui.service.service import Service
from dsh_automations_gui.threads import in_thread
from dsh_automations_gui.ui.kit.theme import LIGHT
from dsh_automations_gui.ui.wording import dotted, format_date, project_of

if TYPE_CHECKING:
    from dsh_automations_gui.domain.templates import Template

P = ParamSpec("P")
T = TypeVar("T")
Offer = tuple[str, Callable[[], object]]

# Changes come in bursts, and redrawing must not compete with the start of a run.
_SETTLE_MS = 80
_ABSENCE = timedelta(minutes=10)


class Context(QObject):
    changed = Signal()
    said = Signal(str, object)
    """A message for the user, and an `Offer` or None."""
    page_wanted = Signal(str)
    run_wanted = Signal(str)
    view_wanted = Signal(str, str)
    """A view of the Runs page, and an automation's id or nothing."""
    automation_wanted = Signal(str)
    draft_wanted = Signal(object)
    """A `Definition` to start a new automation from, or None for a blank one."""
    quick_add_wanted = Signal()
    quit_wanted = Signal()

    def __init__(self, service: Service, *, demo: bool = False) -> None:
        super().__init__()
        self.service = service
        self.demo = demo
        self.theme = LIGHT
        self.language: Language = "en"
        self.peak_hours: PeakHours | None = None
        self.last_looked_at = service.preferences.state().last_looked_at or service.clock.now() - timedelta(days=1)
        self._left_at: datetime | None = None
        self.is_looking = False
        self._automations: list[Automation] | None = None
        self._labels: dict[str, str] | None = None
        self._overview: Overview | None = None
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.changed)
        service.events.change_listeners.append(self._note_change)

    def automations(self) -> list[Automation]:
        if self._automations is None:
            self._automations = self.service.automations.all()
        return self._automations

    def labels(self) -> dict[str, str]:
        """The automations' names by id. One that repeats is followed by its project or, failing that, its id."""
        if self._labels is None:
            labels = self.service.automations.names()
            for each in self.service.automations.some(_repeated(labels)):
                labels[each.id] = dotted(each.name, project_of(each.definition))
            self._labels = labels | {key: f"{labels[key]} ({key})" for key in _repeated(labels)}
        return self._labels

    def projects_of(self, runs: Sequence[Run]) -> dict[str, str]:
        """By run id."""
        snapshots = self.service.runs.snapshots(runs)
        return {run.id: project_of(snapshots.get(run.id)) for run in runs}

    def overview(self) -> Overview:
        """Read once for all who ask in the same turn of the loop: the tray, the sidebar and the page."""
        if self._overview is None:
            self._overview = self.service.scheduling.overview()
            QTimer.singleShot(0, self, self._forget_overview)
        return self._overview

    def say(self, text: str, offer: Offer | None = None) -> None:
        self.said.emit(text, offer)

    def act(self, action: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Does what the user asked for, and tells them if it could not be done."""
        try:
            return action(*args, **kwargs)
        except AppError as error:
            self.say(str(error))
            return None
        finally:
            self._settling.start(0)

    def spawn(self, work: Coroutine[Any, Any, object], owner: QObject | None = None) -> None:
        """Work that touches a widget names it as its `owner`, and ends with it."""

        async def reporting() -> None:
            try:
                await work
            except AppError as error:
                self.say(str(error))

        task = self._loop.create_task(reporting())
        self._tasks.add(task)
        if owner:
            owner.destroyed.connect(lambda: task.cancel())
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # It may have been cancelled before it began.

    async def close(self) -> None:
        self.service.events.change_listeners.remove(self._note_change)
        self._settling.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def load_peak_hours(self) -> None:
        def load() -> PeakHours:
            peak_hours = self.service.previews.peak_hours()
            peak_hours.off_peak_start(self.service.clock.now())  # Works out this year's holidays.
            return peak_hours

        self.peak_hours = await in_thread(load)
        self.changed.emit()

    def recall(self, name: str) -> str:
        return self.service.preferences.state().layout.get(name, "")

    def remember(self, **texts: str) -> None:
        with suppress(StoreError):
            layout = self.service.preferences.state().layout
            if layout | texts != layout:
                self.service.preferences.remember(layout=layout | texts)

    def note_looking(self, looking: bool) -> None:
        """A glance at another window does not end a visit, so `last_looked_at` moves only after a real absence."""
        now = self.service.clock.now()
        if self.is_looking and not looking:
            self._left_at = now
            self.service.preferences.remember(last_looked_at=now)
        elif looking and self._left_at and now - self._left_at > _ABSENCE:
            self.last_looked_at, self._left_at = self._left_at, None
        self.is_looking = looking

    def run_now(self, automation_id: str) -> None:
        if run := self.act(self.service.runs.run_now, automation_id):
            self.run_wanted.emit(run.id)

    def open_viewer(self, run: Run | None) -> None:
        async def open_() -> None:
            self.say(tr("Starting DSH's own interface…"))
            link = await self.service.my_dsh.link_to(run) or await self.service.viewer.open(run)
            if QDesktopServices.openUrl(QUrl(link)):
                self.say(tr("DSH is open in your browser."))
            else:
                self.say(tr("No browser could be opened. Choose a default one in your system's settings."))

        self.spawn(open_())

    def draft_from(self, template: "Template") -> Definition:
        draft = self.service.automations.draft(template.name, template.prompt, self.service.local_zone.key)
        return replace(draft, schedule=template.schedule, permission=template.permission)

    def describe(self, definition: Definition) -> str:
        return self.service.describe(definition, self.language)

    def when(self, instant: datetime) -> str:
        """As short as it can be without doubt."""
        local, today = instant.astimezone(self.service.local_zone), self.service.local_now().date()
        days = (local.date() - today).days
        if days == 0:
            return f"{local:%H:%M}"
        if abs(days) < 7:
            return f"{format_date(local, 'ddd')} {local:%H:%M}"
        return format_date(local, tr("d MMM") if local.year == today.year else tr("d MMM yyyy"))

    def _forget_overview(self) -> None:
        self._overview = None

    def _note_change(self) -> None:
        self._automations = self._labels = self._overview = None
        if not self._settling.isActive():
            self._settling.start(_SETTLE_MS)


def _repeated(names: dict[str, str]) -> list[str]:
    uses = Counter(names.values())
    return [key for key, name in names.items() if uses[name] > 1]
