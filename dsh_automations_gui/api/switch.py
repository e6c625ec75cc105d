"""Starts and stops the server as the settings change."""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress

from dsh_automations_gui.domain.errors import StoreError
from dsh_automations_gui.domain.settings import Listening
from dsh_automations_gui.service.service import Service
from dsh_automations_gui.threads import in_thread

RETRY_AFTER_S = 5.0

log = logging.getLogger(__name__)


async def serve_while_on(service: Service) -> None:
    """Until cancelled. Only for the process that schedules."""
    switch = _Switch(service)
    switch.follow_settings()
    service.events.change_listeners.append(switch.follow_settings)
    task = asyncio.create_task(switch.run())
    try:
        await asyncio.shield(task)  # Cancelled while it opens or closes, the server would leave its port open.
    finally:
        service.events.change_listeners.remove(switch.follow_settings)
        switch.end()
        await asyncio.wait([task])


class _Switch:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._port: int | None = None
        self._has_ended = False
        self._alarm = asyncio.Event()

    def follow_settings(self) -> None:
        with suppress(StoreError):
            settings = self._service.preferences.get()
            if (wanted := settings.api_port if settings.api else None) != self._port:
                self._port = wanted
                self._alarm.set()

    def end(self) -> None:
        self._port, self._has_ended = None, True
        self._alarm.set()

    async def run(self) -> None:
        self._note(None)  # What a crash left.
        while not self._has_ended:
            self._alarm.clear()
            if (port := self._port) is None:
                self._note(None)
                await self._alarm.wait()
            elif failure := await self._serve(port):
                self._note(Listening(port, failure))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._alarm.wait(), RETRY_AFTER_S)
        self._note(None)

    async def _serve(self, port: int) -> str | None:
        """While that port is wanted. Returns why it could not."""
        try:
            serving = await in_thread(_load_server)
            async with serving(self._service, port):
                self._note(Listening(port))
                while self._port == port:
                    await self._alarm.wait()
                    self._alarm.clear()
                self._note(None)  # Closing takes a while, and the API may be switched on again meanwhile.
        except OSError as error:
            return os.strerror(error.errno or 0)
        except Exception as error:  # A bug must not close the port in silence.
            log.exception("the HTTP API failed")
            return repr(error)
        return None

    def _note(self, listening: Listening | None) -> None:
        with suppress(StoreError):  # The scheduler reports that.
            self._service.api.note_listening(listening)


def _load_server() -> Callable[[Service, int], AbstractAsyncContextManager[None]]:
    """For a thread: aiohttp takes a third of a second to import."""
    from dsh_automations_gui.api.server import serving

    return serving
