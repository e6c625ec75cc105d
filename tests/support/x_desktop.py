"""A private X desktop, with a real tray and a real notification server."""

import os
import re
import shlex
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

_TIMEOUT_S = 20
# The stock configuration would start the machine's own services on demand.
_BUS_CONFIGURATION = """\
<busconfig>
  <type>session</type>
  <listen>unix:dir={folder}</listen>
  <policy context="default">
    <allow send_destination="*"/>
    <allow receive_sender="*"/>
    <allow own="*"/>
  </policy>
</busconfig>
"""


@dataclass(frozen=True)
class Desktop:
    environment: dict[str, str]
    """To lay over a process's own."""
    framebuffer: Path

    def is_painted(self):
        """Whether a window shows in the middle of the screen, which is otherwise black."""
        with self.framebuffer.open("rb") as pixels:
            pixels.seek(-4 * (1600 * 500 - 800), os.SEEK_END)
            return any(pixels.read(3))

    def run(self, *argv):
        """Runs a program on this desktop, and returns what it printed. It must succeed."""
        result = self._try(argv)
        assert result.returncode == 0, f"{argv} failed: {result.stderr}"
        return result.stdout

    def wait_until_succeeds(self, *argv):
        give_up_at = time.monotonic() + _TIMEOUT_S
        while (result := self._try(argv)).returncode != 0:
            assert time.monotonic() < give_up_at, f"{argv} kept failing: {result.stderr}"
            time.sleep(0.02)
        return result.stdout

    def windows(self, kind):
        """The width of each visible window whose class matches, by its id."""
        found = self._try(("xdotool", "search", "--onlyvisible", "--class", kind, "getwindowgeometry", "%@")).stdout
        return {window: int(width) for window, width in re.findall(r"Window (\d+).*?Geometry: (\d+)", found, re.DOTALL)}

    def _try(self, argv):
        environment = os.environ | self.environment
        return subprocess.run(list(map(str, argv)), env=environment, capture_output=True, text=True, timeout=_TIMEOUT_S)


@contextmanager
def x_desktop(tray=True, notifications=True, button=""):
    """`dunstctl action` clicks the latest notification, and `dunstctl context` presses the `button` so labelled."""
    with ExitStack() as stack:
        # Without `-noreset`, the server starts afresh whenever its last client leaves.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="dsh-screen-", dir="/dev/shm"))
        screen = ("-screen", "0", "1600x1000x24", "-fbdir", folder, "-nolisten", "tcp", "-noreset")
        server = stack.enter_context(_running("Xvfb", "-displayfd", "1", *screen))
        bus_address = stack.enter_context(session_bus())
        desktop = Desktop(
            {"DISPLAY": f":{_first_line(server)}", "DBUS_SESSION_BUS_ADDRESS": bus_address, "QT_QPA_PLATFORM": "xcb"},
            Path(folder, "Xvfb_screen0"),
        )
        environment = {"PATH": os.environ["PATH"], "NO_AT_BRIDGE": "1", **desktop.environment}
        if tray:
            stack.enter_context(_running("trayer", "--edge", "bottom", "--align", "left", env=environment))
            desktop.wait_until_succeeds("xdotool", "search", "--onlyvisible", "--class", "trayer")
        if notifications:
            # dunst offers the buttons to a menu program, one on each line, and presses the one that it prints.
            settings = stack.enter_context(tempfile.NamedTemporaryFile("w", encoding="utf-8", buffering=1))
            settings.write(f"[global]\ndmenu = grep -F -m 1 {shlex.quote(f'{button} (')}\n")
            stack.enter_context(_running("dunst", "-config", settings.name, env=environment))
            desktop.wait_until_succeeds("dunstctl", "count")
        yield desktop


@contextmanager
def session_bus():
    """Yields the address of a bus that has no services."""
    with tempfile.TemporaryDirectory(prefix="dsh-bus-", dir="/var/tmp") as folder:
        configuration = Path(folder, "bus.conf")
        configuration.write_text(_BUS_CONFIGURATION.format(folder=folder))
        with _running("dbus-daemon", f"--config-file={configuration}", "--nofork", "--print-address") as daemon:
            yield _first_line(daemon)


@contextmanager
def _running(*argv, env=None):
    with subprocess.Popen(argv, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def _first_line(process):
    line = process.stdout.readline().strip()
    assert line, f"{process.args[0]} did not start"
    return line
