"""The desktop's own notifications."""

import asyncio
import html
import importlib
import logging
import sys
from collections.abc import Callable, Mapping
from typing import Any

from dsh_automations_gui.resources import RESOURCES
from dsh_automations_gui.threads import in_thread

_TIMEOUT_S = 5.0

log = logging.getLogger(__name__)


class Notifier:
    def __init__(self) -> None:
        self._desktop: Any = None
        self._one_at_a_time = asyncio.Lock()  # Sends that overlap would each open a connection.

    async def send(
        self, title: str, body: str, on_click: Callable[[], object], buttons: Mapping[str, Callable[[], object]]
    ) -> bool:
        """False where the desktop shows no notifications. The title and the body are plain text."""
        shown = asyncio.Event()
        async with self._one_at_a_time:
            try:
                library = await in_thread(_import_library)  # It would stall the loop.
                if self._desktop is None:
                    icon = library.Icon(RESOURCES / "icons" / "app.svg")
                    self._desktop = library.DesktopNotifier("DSH Automations", icon)
                async with asyncio.timeout(_TIMEOUT_S):
                    # On macOS outside an app bundle, the library pretends to send and can do nothing.
                    if await self._desktop.get_capabilities():
                        await self._desktop.send(
                            title,
                            html.escape(body, quote=False) if sys.platform == "linux" else body,
                            buttons=[library.Button(label, on_press) for label, on_press in buttons.items()],
                            on_clicked=on_click,
                            on_dispatched=shown.set,
                        )
            except Exception as error:  # Each platform's backend has errors of its own.
                log.info("no notification was shown: %s", type(error).__name__)
            if not shown.is_set():
                self.close()
        return shown.is_set()

    def close(self) -> None:
        """Clicks on earlier notifications go unheard from here on. The next `send` connects again."""
        desktop, self._desktop = self._desktop, None
        # desktop-notifier 6.2 never closes its bus, and opens another for each send that finds no server.
        if bus := desktop and getattr(desktop._backend, "bus", None):
            bus.disconnect()


def _import_library() -> Any:
    library = importlib.import_module("desktop_notifier")
    if not (logger := logging.getLogger(library.__name__)).handlers:
        logger.addHandler(logging.NullHandler())  # Or its tracebacks would reach the terminal.
    return library
