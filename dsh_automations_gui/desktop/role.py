"""A job that one process holds for a data folder, such as scheduling, and a bell that others can ring."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

log = logging.getLogger(__name__)


class Role:
    def __init__(self, folder: Path, name: str) -> None:
        self._path = folder / name

    @property
    def is_held(self) -> bool:
        """By this process."""
        return self._lock.is_locked

    def take(self) -> bool:
        """The operating system frees the role when its holder dies."""
        with suppress(TimeoutError):
            self._lock.acquire(blocking=False)
        return self.is_held

    def give_up(self) -> None:
        self._lock.release()

    def ring(self) -> bool:
        """Whether the holder heard. A connection is the whole message: nothing is ever read from it."""
        try:
            with self._address() as address:
                _connect(address)
        except OSError:
            return False
        return True

    @contextmanager
    def answering(self, on_ring: Callable[[], object]) -> Iterator[None]:
        """For the holder only. Calls `on_ring` on the running loop."""
        import asyncio
        from multiprocessing.connection import Listener

        loop = asyncio.get_running_loop()
        done = threading.Event()

        def answer() -> None:
            while not done.is_set():
                with suppress(ConnectionError):  # The caller has already hung up.
                    listener.accept().close()
                if not done.is_set():
                    loop.call_soon_threadsafe(on_ring)

        def stop() -> None:
            done.set()
            if self.ring():
                thread.join()

        with ExitStack() as stack:
            try:
                address = stack.enter_context(self._address())
                if sys.platform != "win32":
                    Path(address).unlink(missing_ok=True)  # Left by a crash.
                listener = stack.enter_context(Listener(address, backlog=64))
            except OSError as error:
                log.warning("%s cannot be rung: %s", self._path.name, error)
            else:
                thread = threading.Thread(target=answer, daemon=True)
                thread.start()
                stack.callback(stop)
            yield

    @contextmanager
    def _address(self) -> Iterator[str]:
        if sys.platform == "win32":
            import hashlib

            yield rf"\\.\pipe\dsh-automations-{hashlib.sha256(bytes(self._path)).hexdigest()}"
        elif sys.platform == "linux":
            # A socket's path is limited to about 100 bytes. Through a descriptor, every folder has a short one.
            folder = os.open(self._path.parent, os.O_PATH)
            try:
                yield f"/proc/self/fd/{folder}/{self._path.name}.sock"
            finally:
                os.close(folder)
        else:
            yield f"{self._path}.sock"

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(f"{self._path}.lock")


def _connect(address: str) -> None:
    if sys.platform == "win32":
        from multiprocessing.connection import Client

        Client(address).close()
    else:
        import socket

        # A holder that is suspended lets its queue fill up. It has rings enough to hear, so do not wait for room.
        with socket.socket(socket.AF_UNIX) as bell, suppress(BlockingIOError):
            bell.setblocking(False)
            bell.connect(address)
