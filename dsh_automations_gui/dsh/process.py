"""A DSH process that answers on its standard streams. The built-in host and the viewer are each one."""

import asyncio
import logging
import re
import subprocess
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, Self

from dsh_automations_gui.domain.problem import Code, ProblemError
from dsh_automations_gui.domain.wording import mark, tr
from dsh_automations_gui.dsh.bridge import MAX_LINE_BYTES, Bridge, BridgeError
from dsh_automations_gui.dsh.link import Link
from dsh_automations_gui.resources import RESOURCES
from dsh_automations_gui.threads import in_thread

COMMON_PATCH = RESOURCES / "host" / "common.yml"
PRESET_PATCH = RESOURCES / "host" / "preset.yml"
START_TIMEOUT_S = 30.0
EXIT_TIMEOUT_S = 3.0

# DSH carries on without a plugin that did not load, and lists it on stderr. Ours are all named `automation-*`.
_OUR_PLUGIN_FAILED = re.compile(r"^automation-\w+ \(.*\): (.+)\n", re.M)

log = logging.getLogger(__name__)


class DshProcess(Link):
    arguments: ClassVar[Sequence[str | Path]]

    def __init__(self, process: asyncio.subprocess.Process, home: Path) -> None:
        assert process.stdin and process.stdout and process.stderr
        self._process = process
        self._home = home
        self._complaints: deque[bytes] = deque(maxlen=8)
        self._plugin_failed: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._listening = asyncio.create_task(self._keep_complaints(process.stderr))
        self.bridge = Bridge(process.stdout, process.stdin)

    @classmethod
    async def start(cls, home: Path, environment: Mapping[str, str]) -> Self:
        """Returns once it has answered and is ready for use."""
        dsh = cls(await _spawn(home, environment, cls.arguments), home)
        try:
            await dsh._await_bridge()
            await dsh.read_catalog()
            await dsh._prepare()
        except BaseException as error:
            await dsh.stop()
            if isinstance(error, BridgeError):
                raise ProblemError(Code.HOST_NOT_STARTED, str(error)) from error
            raise
        log.info("%s %s is ready", cls.__name__, dsh.pid)
        return dsh

    @property
    def pid(self) -> int:
        return self._process.pid

    async def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        if self.bridge.ready.done():
            await asyncio.wait([self.bridge.closed], timeout=EXIT_TIMEOUT_S)
        await self._kill()

    async def _prepare(self) -> None:
        pass

    async def _kill(self) -> None:
        if self._process.returncode is None and self.is_alive:
            with suppress(ProcessLookupError):
                self._process.kill()
        await self._process.wait()
        await asyncio.wait([self.bridge.closed, self._listening])

    async def _await_bridge(self) -> None:
        await asyncio.wait(
            [self.bridge.ready, self.bridge.closed, self._plugin_failed],
            timeout=START_TIMEOUT_S,
            return_when=asyncio.FIRST_COMPLETED,
        )
        if self.bridge.ready.done():
            return
        if self._plugin_failed.done():
            raise ProblemError(Code.BRIDGE_NOT_LOADED, self._plugin_failed.result()[:500])
        if self.is_alive:
            raise ProblemError(Code.BRIDGE_NOT_LOADED, self._complaint() or mark("it gave no answer"))
        status = await self._process.wait()
        await self._listening
        # With no web server and no bridge, a healthy host has nothing to wait for and exits.
        code = Code.BRIDGE_NOT_LOADED if status == 0 else Code.HOST_NOT_STARTED
        raise ProblemError(code, self._complaint() or tr("it exited with status {status}", status=status))

    async def _keep_complaints(self, stderr: asyncio.StreamReader) -> None:
        # Kept in memory only: the log must hold no prompts or keys, and DSH's output might.
        while chunk := await stderr.read(4096):
            self._complaints.append(chunk)
            if not self._plugin_failed.done() and (found := _OUR_PLUGIN_FAILED.search(self._stderr())):
                self._plugin_failed.set_result(found[1])

    def _stderr(self) -> str:
        return b"".join(self._complaints).decode(errors="replace")

    def _complaint(self) -> str:
        lines = self._stderr().splitlines()
        errors = [line for line in lines if re.match(r"\s*(\w*Error\b|dsh:)", line)]
        return " ".join(" ".join(errors[:3] or lines[-3:]).split())[:500]


def _program() -> str:
    from deepseek_harness_runtime import bundled_runtime_path

    return str(bundled_runtime_path())


async def _spawn(
    home: Path, environment: Mapping[str, str], arguments: Sequence[str | Path]
) -> asyncio.subprocess.Process:
    try:
        home.mkdir(exist_ok=True)
        return await asyncio.create_subprocess_exec(
            await in_thread(_program),
            *("web", "--patch", COMMON_PATCH, "--patch", PRESET_PATCH, *arguments),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            limit=MAX_LINE_BYTES,
            env=environment,
            cwd=home,  # DSH loads a .env file from its working folder.
            start_new_session=True,  # Ctrl-C is for the app, which then ends its runs in order.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise ProblemError(Code.HOST_NOT_STARTED, str(error)) from error
