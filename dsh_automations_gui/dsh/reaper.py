"""Ends the processes that a full-access agent leaves behind. In the sandbox, none outlives its command.

Run as a program, it waits for its input to close and then reaps one session. That happens even if the app
is killed.
"""

import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress

OPTION = "--reap"  # An installed build has no Python to run this file with, so its program takes this instead.
_MAX_SWEEPS = 20


@asynccontextmanager
async def reaping(session_id: str) -> AsyncIterator[None]:
    import asyncio  # Slow to import, and every command of an installed build loads this module.

    # -P: the working folder, which an agent may have written, stays off the import path.
    program = (OPTION,) if getattr(sys, "frozen", False) else ("-P", __file__)
    reaper = await asyncio.create_subprocess_exec(
        *(sys.executable, *program, session_id),
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # Or Ctrl-C in the app's console would end it.
    )
    try:
        yield
    finally:
        await reaper.communicate(b"\n")


def end_processes(session_ids: Collection[str]) -> None:
    import psutil

    marks = {int(session_id.split("-")[1], 16) for session_id in session_ids}  # As shell-start.sh sets them.

    def belongs(process: psutil.Process) -> bool:
        if process.status() == psutil.STATUS_ZOMBIE:
            return False
        if sys.platform == "linux" and process.rlimit(psutil.RLIMIT_LOCKS)[1] in marks:
            return True
        return process.environ().get("DSH_SESSION_ID") in session_ids

    for _ in range(_MAX_SWEEPS):  # One may fork while the others are being ended.
        ended = False
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if belongs(process):
                    process.kill()
                    ended = True
        if not ended:
            return


def main(session_ids: Collection[str]) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A logout signals every process, and this one must be last.
    sys.stdin.read()
    end_processes(session_ids)


if __name__ == "__main__":
    main(sys.argv[1:])
