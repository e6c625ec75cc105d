"""The built-in host's process."""

import asyncio

from dsh_automations_gui.domain.automation import LEAN_PRESET, Agent
from dsh_automations_gui.domain.catalog import Model
from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.domain.execution import Assignment
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.dsh import sessions
from dsh_automations_gui.dsh.bridge import BridgeError
from dsh_automations_gui.dsh.host import Host
from dsh_automations_gui.dsh.process import DshProcess
from dsh_automations_gui.resources import RESOURCES

PATCH = RESOURCES / "host" / "patch.yml"

# No provider has this name, so the turn ends just where a request would be sent.
_NO_MODEL = Model(provider="automation-warm-up", id="none", name="", efforts=())


class HostProcess(DshProcess, Host):
    arguments = ("--patch", PATCH)

    @property
    def is_spent(self) -> bool:
        # It remembers that it found no sandbox, so only a new one can find that this was put right.
        return super().is_spent or self.sandbox_trouble is not None

    async def open_session(self, assignment: Assignment, model: Model, *, resume: bool = False) -> None:
        if resume:
            await asyncio.to_thread(sessions.unshelve, self._home, assignment.session_id)
        else:  # A crash can leave the session of a head start.
            await asyncio.to_thread(sessions.delete_sessions, self._home, [assignment.session_id])
        await super().open_session(assignment, model, resume=resume)

    async def release_session(self, session_id: str) -> None:
        await super().release_session(session_id)
        if sessions.is_throwaway(session_id):
            await asyncio.to_thread(sessions.delete_sessions, self._home, [session_id])
        else:
            await asyncio.to_thread(sessions.shelve, self._home, session_id)

    async def has_key(self) -> bool:
        return bool((await self.call("describeKey"))["configured"])

    async def store_key(self, key: str | None) -> None:
        try:
            await self.call("storeKey", key=key)
        except BridgeError as error:
            raise AppError(tr("DSH could not write its credential file: {error}", error=error)) from error

    async def stop(self) -> None:
        await super().stop()
        await asyncio.to_thread(sessions.sweep_throwaways, self._home)

    async def _prepare(self) -> None:
        await asyncio.gather(self._try_sandbox(self._home), self._warm_up())

    async def _warm_up(self) -> None:
        """A host's first session takes ten times as long to make as its second, and its first turn three times."""
        if LEAN_PRESET in self.catalog.presets:
            assignment = sessions.throwaway("Warm-up", "", str(self._home), Agent())
            await self.open_session(assignment, _NO_MODEL)
            await self.call("prompt", sessionId=assignment.session_id, text="Warm up.", source={"kind": "automation"})
            await self.release_session(assignment.session_id)
