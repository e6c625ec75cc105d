"""Turns each Markdown file that is saved in the inbox into a task, exactly once."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from dsh_automations_gui.desktop.watching import is_being_written, watching
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.errors import InputError, StoreError
from dsh_automations_gui.domain.notice import Notice, some_names
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.engine.events import Events
from dsh_automations_gui.service.editing import Editing
from dsh_automations_gui.service.slices import in_slices
from dsh_automations_gui.service.tasks import Tasks
from dsh_automations_gui.store.inbox import InboxFolder, SetAside, read_text
from dsh_automations_gui.store.store import Store
from dsh_automations_gui.threads import in_thread

# A file is taken once it has not changed for this long. An empty one is probably about to be written.
QUIET_S = 0.8
EMPTY_QUIET_S = 10.0

# A network folder reports no changes, and another process can move the inbox.
_LOOK_EVERY_S = 10.0
_BUSY_LOOK_EVERY_S = 0.2
_RETRY_AFTER_S = 2.0
_BATCH = 100
# A look and a refresh take twice as long beside a busy thread, so they go first.
_AFTER_ANNOUNCING_S = 0.15

log = logging.getLogger(__name__)


class Inbox:
    def __init__(self, store: Store, clock: Clock, tasks: Tasks, editing: Editing, events: Events) -> None:
        self._store, self._clock, self._tasks, self._editing, self._events = store, clock, tasks, editing, events
        self._first_seen: dict[tuple[Path, tuple[int, int]], float] = {}
        self.trouble: str | None = None

    @property
    def path(self) -> Path:
        return self._store.inbox_path()

    def set_asides(self) -> list[SetAside]:
        return InboxFolder(self.path).set_asides()

    def dismiss(self, set_aside: SetAside) -> None:
        InboxFolder(self.path).dismiss(set_aside)
        self._events.changed()

    async def take_dropped(self, paths: list[Path]) -> dict[Path, str]:
        """Files from anywhere, which stay where they are. Returns the reasons for those that were refused."""
        return await self._take_each(paths, self._tasks.take_file)

    async def run(self) -> None:
        """Until cancelled. Only for the process that schedules."""
        while True:
            try:
                await self._serve(InboxFolder(self.path))
            except (StoreError, OSError) as error:
                self._report(tr("The inbox cannot be used: {error}", error=error))
            except Exception as error:  # A bug must not close the inbox in silence.
                log.exception("the inbox failed")
                self._report(tr("The inbox cannot be used: {error}", error=repr(error)))
            else:
                continue
            await asyncio.sleep(_RETRY_AFTER_S)

    async def _serve(self, folder: InboxFolder) -> None:
        """Until the inbox is moved or deleted."""
        loop, alarm = asyncio.get_running_loop(), asyncio.Event()

        def wake_if_moved() -> None:
            with suppress(StoreError):
                if self.path != folder.path:
                    alarm.set()

        folder.path.mkdir(mode=0o700, exist_ok=True)
        identity = folder.path.stat().st_ino
        self._events.change_listeners.append(wake_if_moved)
        try:
            with watching(folder.path, lambda: alarm.is_set() or loop.call_soon_threadsafe(alarm.set)) as is_watched:
                await self._take(folder, folder.claimed())
                while self.path == folder.path and folder.path.is_dir() and folder.path.stat().st_ino == identity:
                    alarm.clear()
                    await self._take(folder, await in_thread(self._claim_finished_files, folder))
                    self._report(None)
                    if self._first_seen:
                        await asyncio.sleep(_BUSY_LOOK_EVERY_S)
                        continue
                    with suppress(TimeoutError):
                        await asyncio.wait_for(alarm.wait(), _LOOK_EVERY_S if is_watched else QUIET_S)
        finally:
            self._events.change_listeners.remove(wake_if_moved)

    def _claim_finished_files(self, folder: InboxFolder) -> list[Path]:
        """Oldest first, so that tasks of one priority run in the order of their arrival."""
        now = time.monotonic()
        self._first_seen = {arrival: self._first_seen.get(arrival, now) for arrival in folder.arrivals().items()}
        finished = sorted(
            (changed_at, path)
            for (path, (size, changed_at)), since in self._first_seen.items()
            if now - since >= (QUIET_S if size else EMPTY_QUIET_S) and not is_being_written(path)
        )
        return [claimed for _, path in finished if (claimed := folder.claim(path))]

    async def _take(self, folder: InboxFolder, claimed: list[Path]) -> None:
        refusals: dict[Path, str] = {}
        for start in range(0, len(claimed), _BATCH):
            batch = claimed[start : start + _BATCH]
            texts = await in_thread(_read_all, batch, refusals)
            refusals |= await self._take_each(texts, partial(self._take_once, texts))
            await asyncio.sleep(_AFTER_ANNOUNCING_S)
            await in_thread(_file_away, folder, batch, refusals)
        if refusals:
            names = some_names([path.name for path in refusals])
            title = tr("Set aside from the inbox: {names}", names=names.encode(errors="replace").decode())
            self._events.notify(Notice(title, tr("The Queue page says why."), page="queue"))
            self._events.changed()

    async def _take_each(self, paths: Iterable[Path], take: Callable[[Path], object]) -> dict[Path, str]:
        """Returns the reasons for those that were refused."""
        return {path: str(error) for path, error in await in_slices(self._editing, paths, take)}

    def _take_once(self, texts: dict[Path, str], claimed: Path) -> None:
        key = f"inbox/{claimed.parent.name}"
        if self._store.receipts.get(key) is None:
            self._store.receipts.add(key, self._tasks.take(claimed.name, texts[claimed]).id, self._clock.now())

    def _report(self, trouble: str | None) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._events.changed()


def _read_all(paths: list[Path], refusals: dict[Path, str]) -> dict[Path, str]:
    texts = {}
    for path in paths:
        try:
            texts[path] = read_text(path)
        except InputError as error:
            refusals[path] = str(error)
    return texts


def _file_away(folder: InboxFolder, claimed: list[Path], refusals: dict[Path, str]) -> None:
    for path in claimed:
        if path in refusals:
            folder.set_aside(path, refusals[path])
        else:
            folder.keep(path)
