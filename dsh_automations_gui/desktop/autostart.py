"""Start at login. The system's own record is the only one, so it cannot disagree with a setting."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from dsh_automations_gui.desktop import frozen
from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.domain.wording import tr

_NAME = "dsh-automations"
_HOME_VARIABLE = "DSH_AUTOMATIONS_HOME"
# What a desktop's own list of startup programs writes into an entry to turn it off.
_TURNED_OFF = re.compile(rb"^(Hidden *= *true|X-GNOME-Autostart-enabled *= *false)", re.MULTILINE)


class Autostart:
    def is_enabled(self) -> bool:
        with suppress(OSError):
            if sys.platform == "win32":
                return _has_run_key()
            else:  # noqa: RET505 (mypy follows platforms only through else)
                return not _TURNED_OFF.search(_entry_path().read_bytes())
        return False

    def set_enabled(self, enabled: bool) -> None:
        try:
            if sys.platform == "win32":
                _set_run_key(enabled)
            elif enabled:
                _entry_path().parent.mkdir(parents=True, exist_ok=True)
                entry = launch_agent if sys.platform == "darwin" else desktop_entry
                _entry_path().write_bytes(entry(_command()))
            else:
                _entry_path().unlink(missing_ok=True)
        except OSError as error:
            raise AppError(tr("Cannot change start at login: {cause}.", cause=error.strerror)) from error


def desktop_entry(command: list[str]) -> bytes:
    # The specification quotes an argument, and then escapes the whole value's backslashes again.
    quoted = ('"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", argument)) for argument in command)
    line = " ".join(quoted).replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    return os.fsencode(f"[Desktop Entry]\nType=Application\nName=DSH Automations\nExec={line}\nTerminal=false\n")


def launch_agent(command: list[str]) -> bytes:
    import plistlib

    # launchd's own PATH holds only the system's programs, so agents would miss the user's tools.
    environment = {"PATH": os.environ.get("PATH", os.defpath)}
    return plistlib.dumps(
        {"Label": _NAME, "ProgramArguments": command, "EnvironmentVariables": environment, "RunAtLoad": True}
    )


def _command() -> list[str]:
    chosen = os.environ.get(_HOME_VARIABLE)
    home = chosen and str(Path(chosen).expanduser().absolute())
    if frozen.is_frozen():
        return [str(frozen.program(windowed=True)), *([frozen.HOME_OPTION, home] if home else []), "--minimized"]
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # It opens no console.
    start = ["-m", "dsh_automations_gui"]
    if home:
        # Set from within Python, because a Run key cannot carry a variable.
        start = ["-c", f"import os,runpy;os.environ[{_HOME_VARIABLE!r}]={home!r};runpy.run_module({start[1]!r})"]
    return [str(python), "-P", *start, "--minimized"]


def _entry_path() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{_NAME}.plist"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "autostart" / f"{_NAME}.desktop"


if sys.platform == "win32":
    import winreg

    _RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
    # Task Manager turns an entry off here, with an odd first byte, and leaves the Run key as it is.
    _APPROVAL_KEY = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
    _MAX_COMMAND_LENGTH = 260

    def _has_run_key() -> bool:
        return bool(_read_value(_RUN_KEY)) and (_read_value(_APPROVAL_KEY) or b"\0")[0] % 2 == 0

    def _read_value(key_name: str) -> Any:
        with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, key_name) as key:
            return winreg.QueryValueEx(key, _NAME)[0]
        return None

    def _set_run_key(enabled: bool) -> None:
        line = subprocess.list2cmdline(_command())
        if enabled and len(line) > _MAX_COMMAND_LENGTH:
            raise AppError(tr("The paths of the app and its data folder are too long to start it at login."))
        for key_name in (_RUN_KEY, _APPROVAL_KEY):
            with suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, key_name) as key:
                winreg.DeleteValue(key, _NAME)
        if enabled:
            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, line)
