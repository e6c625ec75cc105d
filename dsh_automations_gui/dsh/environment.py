"""The environment of agents' commands, and of the built-in host, from which they inherit it."""

import os
from collections.abc import Collection
from pathlib import Path

from dsh_automations_gui.resources import RESOURCES

TOOL_HOMES = ("JAVA_HOME", "GOPATH", "GOROOT", "CARGO_HOME", "RUSTUP_HOME", "PYENV_ROOT", "NVM_DIR")
# What tools need to find themselves and the network. Nothing that grants access, such as an SSH agent's
# socket, the session bus or a database URL.
_ALLOWED = (
    *("PATH", "HOME", "USER", "LOGNAME", "SHELL", "TMPDIR", "TZ", "LANG"),
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE"),
    *TOOL_HOMES,
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "TEMP", "TMP", "USERNAME", "USERPROFILE"),
    *("APPDATA", "LOCALAPPDATA", "PROGRAMDATA", "PSMODULEPATH"),
    *("DEEPSEEK_API_KEY", "DEEPSEEK_BASE_URL"),
)
_ALLOWED_PREFIXES = ("LC_", "PROGRAMFILES")


def host_environment(home: Path, extra_names: Collection[str], key: str | None) -> dict[str, str]:
    shell = shell_changes(os.environ, os.environ.get("LC_ALL"), extra_names)
    own = {"DSH_HOME": str(home), "DSH_TELEMETRY_DISABLED": "1", **({"DEEPSEEK_API_KEY": key} if key else {})}
    return {name: value for name, value in {**os.environ, **shell, **own}.items() if value is not None}


def shell_changes(names: Collection[str], locale: str | None, extra_names: Collection[str]) -> dict[str, str | None]:
    """What turns an environment with these names, and this LC_ALL, into an agent's. None removes a variable."""
    changes: dict[str, str | None] = {
        name: None
        for name in names
        if name not in extra_names and name.upper() not in _ALLOWED and not name.upper().startswith(_ALLOWED_PREFIXES)
    }
    if locale:  # It would overrule LC_MESSAGES.
        changes |= {name: None for name in names if name.startswith("LC_")} | {"LANG": locale}
    return changes | {
        "LC_MESSAGES": "C",  # A refused write is recognised by its English complaint.
        "BASH_ENV": str(RESOURCES / "host" / "shell-start.sh"),
    }


def usual_home() -> Path:
    """Where the user's own DSH keeps its files."""
    return real_home(os.environ.get("DSH_HOME") or "~/.dsh")


def real_home(typed: str) -> Path:
    return Path(os.path.realpath(os.path.expanduser(typed)))  # noqa: PTH111 (`Path` raises for an unknown user)


def dsh_folders() -> list[Path]:
    """DSH's program and the user's own DSH homes: an agent that could write these could leave its sandbox."""
    from importlib.util import find_spec

    runtime = find_spec("deepseek_harness_runtime")
    folders = [
        Path.home() / ".dsh",
        Path.home() / ".cache" / "pkg",  # Where DSH unpacks the native code that it loads.
        os.environ.get("DSH_HOME"),
        runtime and Path(runtime.origin or "").parent,
    ]
    return [Path(folder) for folder in folders if folder]
