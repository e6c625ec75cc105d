"""Runs a command's coroutine on a plain asyncio loop, so that a server needs neither Qt's libraries nor its memory."""

from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from dsh_automations_gui.service.service import Service

T = TypeVar("T")


def to_its_end(work: Coroutine[Any, Any, T]) -> T:
    import asyncio  # Slow to import, and many commands do without.

    return asyncio.run(work)


def run_until_signal(service: Service, work: Coroutine[Any, Any, T]) -> T | None:
    """For work that may start a host."""
    import asyncio

    from dsh_automations_gui.service.signals import on_quit_signal

    async def main() -> T | None:
        task = asyncio.create_task(work)
        on_quit_signal(lambda: task.cancelling() or task.cancel())
        try:
            with suppress(asyncio.CancelledError):
                return await task
            return None
        finally:
            await service.my_dsh.close()
            await service.host.close()

    return asyncio.run(main())
