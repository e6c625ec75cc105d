"""Makes a run's session just before the run is due, which is a third of the way to its first request.

The session is sent nothing until its run claims it. If none does, it is deleted.
"""

import asyncio
from contextlib import suppress

from msgspec.structs import replace

from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.domain.execution import Assignment
from dsh_automations_gui.dsh import sessions
from dsh_automations_gui.dsh.bridge import BridgeError
from dsh_automations_gui.dsh.built_in_host import BuiltInHost
from dsh_automations_gui.dsh.conversation import first_of
from dsh_automations_gui.dsh.host import Host

KEPT_S = 1.0


class HeadStart:
    def __init__(self, keeper: BuiltInHost, assignment: Assignment) -> None:
        self._keeper = keeper
        self._claimed: asyncio.Future[tuple[Host, Assignment]] = asyncio.get_running_loop().create_future()
        self.is_handed_over = asyncio.create_task(self._hold(assignment))

    async def claim(self, host: Host, assignment: Assignment) -> bool:
        """Whether the session is open just as the run needs it. If not, it is gone, and its id is free."""
        self._claimed.set_result((host, replace(assignment, values={})))
        return await asyncio.shield(self.is_handed_over)

    async def _hold(self, assignment: Assignment) -> bool:
        with suppress(AppError, BridgeError):  # The run meets the same trouble, and reports it.
            async with self._keeper.borrow() as starting:
                host = await starting
                await host.open_session(assignment, await host.model_for(assignment.agent))
                await first_of(self._claimed, timeout_s=KEPT_S)
                if self._claimed.done() and self._claimed.result() == (host, assignment):
                    return True
                await host.release_session(assignment.session_id)
        await asyncio.to_thread(sessions.delete_sessions, self._keeper.home, [assignment.session_id])
        return False
