"""DSH's own browser interface, on the built-in host's sessions and settings. The window calls it Open in DSH."""

import asyncio
import time
from collections.abc import Hashable
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from dsh_automations_gui.desktop.role import Role
from dsh_automations_gui.domain.errors import AppError, ConflictError, NotFoundError
from dsh_automations_gui.domain.problem import ProblemError
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.dsh import sessions
from dsh_automations_gui.dsh.bridge import BridgeError
from dsh_automations_gui.dsh.built_in_host import HostSetup
from dsh_automations_gui.dsh.web_ui import WebUi
from dsh_automations_gui.engine.events import Events

IDLE_LIMIT_S = 30 * 60.0
POLL_S = 2.0
_OTHER_PROCESS_PATIENCE_S = 4.0


class Viewer:
    def __init__(self, home: Path, setup: HostSetup, role: Role, events: Events) -> None:
        """`role` is held while the viewer is up, so that a scheduler in another process can ring for it to stop."""
        self._home = home
        self._setup = setup
        self._role = role
        self._events = events
        self._ui: WebUi | None = None
        self._revision: Hashable = None
        self._held = AsyncExitStack()
        self._changing = asyncio.Lock()
        self._rung = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None

    @property
    def is_up(self) -> bool:
        return self._ui is not None

    async def open(self, run: Run | None) -> str:
        """The URL of a run's session or, for None, of the start page. It works once, within two minutes."""
        session_id = await self._session_of(run) if run else None
        async with self._changing:
            if self._ui and (not self._ui.is_alive or self._revision != self._setup.revision()):
                await self._stop_if_idle_for(0)
            try:
                return await (self._ui or await self._start()).link_to(session_id)
            except (ProblemError, BridgeError) as error:
                reason = error.problem.message if isinstance(error, ProblemError) else error
                raise AppError(tr("DSH's interface could not be opened. {reason}", reason=reason)) from error

    async def stop(self) -> None:
        async with self._changing:
            await self._stop()
        if self._watcher:
            self._watcher.cancel()
            await asyncio.wait([self._watcher])

    async def make_way(self) -> None:
        """Before a run starts. Its agent could reach the viewer's port, so an idle viewer is stopped."""
        async with self._changing:
            if self._ui:
                await self._stop_if_idle_for(0)
            elif self._role.ring():
                give_up_at = time.monotonic() + _OTHER_PROCESS_PATIENCE_S  # A busy one stays.
                while not self._role.take() and time.monotonic() < give_up_at:
                    await asyncio.sleep(0.02)
                self._role.give_up()

    async def _session_of(self, run: Run) -> str:
        if run.is_live:
            raise ConflictError(tr("This run has not ended yet. Open it in DSH when it has."))
        for session_id in reversed(run.session_ids):
            if await asyncio.to_thread(sessions.is_stored, self._home, session_id):
                await asyncio.to_thread(sessions.unshelve, self._home, session_id)
                return session_id
        raise NotFoundError(tr("This run has no session to open: its agent never started, or it was deleted."))

    async def _start(self) -> WebUi:
        if not self._role.take():
            raise ConflictError(tr("Another copy of the app already has DSH's interface open."))
        async with AsyncExitStack() as stack:
            stack.callback(self._role.give_up)
            self._rung.clear()
            stack.enter_context(self._role.answering(self._rung.set))
            self._revision = self._setup.revision()
            ui = await WebUi.start(self._home, await self._setup.environment())
            stack.push_async_callback(ui.stop)
            self._ui, self._held = ui, stack.pop_all()
        if self._watcher:
            self._watcher.cancel()
        self._watcher = asyncio.create_task(self._watch())
        self._events.changed()
        return ui

    async def _watch(self) -> None:
        while self._ui:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._rung.wait(), POLL_S)
            async with self._changing:
                limit_s = 0 if self._rung.is_set() else IDLE_LIMIT_S
                self._rung.clear()
                await self._stop_if_idle_for(limit_s)
                await self._remember_catalog()

    async def _stop_if_idle_for(self, limit_s: float) -> None:
        """One that has died or does not answer counts as idle."""
        with suppress(ProblemError, BridgeError):
            if self._ui and ((idle_s := await self._ui.idle_s()) is None or idle_s < limit_s):
                return
        await self._stop()

    async def _stop(self) -> None:
        if self._ui:
            await self._remember_catalog()
            try:
                await self._held.aclose()
            finally:
                self._ui = None
                self._events.changed()

    async def _remember_catalog(self) -> None:
        """So that a provider added in the viewer shows in the editor."""
        with suppress(ProblemError, BridgeError):
            if self._ui:
                self._setup.remember(await self._ui.read_catalog())
