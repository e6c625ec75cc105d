"""Calls git so that it runs no program that an agent could have named."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.domain.wording import tr

_TIMEOUT_S = 1800
# Even the user's global settings can point into a checkout, as `core.hooksPath = .githooks` does.
_SETTINGS = {"core.hooksPath": os.devnull, "core.fsmonitor": "false", "core.splitIndex": "false"}
_ENVIRONMENT = {
    "LC_ALL": "C",
    "GIT_ALLOW_PROTOCOL": "none",  # A partial clone would fetch what it lacks, by a command from its config.
    "GIT_LFS_SKIP_DOWNLOAD_ERRORS": "1",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_DEFAULT_REF_FORMAT": "files",
    **{f"GIT_{role}_NAME": "DSH Automations" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "automations@localhost" for role in ("AUTHOR", "COMMITTER")},
}


class GitError(AppError):
    code = "git"


@contextmanager
def reporting_os_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GitError(str(error)) from error


@dataclass(frozen=True)
class Git:
    folder: Path
    environment: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, *arguments: str | Path, stdin: bytes = b"", may_fail: bool = False) -> str:
        """Its output, without the last line end."""
        return os.fsdecode(self.run(*arguments, stdin=stdin, may_fail=may_fail).stdout).removesuffix("\n")

    def run(
        self,
        *arguments: str | Path,
        stdin: bytes | IO[bytes] = b"",
        stdout: IO[bytes] | None = None,
        may_fail: bool = False,
    ) -> "subprocess.CompletedProcess[bytes]":
        program = shutil.which("git")
        # Windows looks in the working folder first, which an agent may have written.
        if program is None or not Path(program).is_absolute():
            raise GitError(tr("git is not installed. Install it, or have the automation edit in place."))
        try:
            done = subprocess.run(
                [program, "-C", self.folder, *arguments],
                input=stdin if isinstance(stdin, bytes) else None,
                stdin=None if isinstance(stdin, bytes) else stdin,
                stdout=stdout or subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=self._whole_environment(),
                timeout=_TIMEOUT_S,
                start_new_session=True,  # Ctrl-C is for the app, which must still save a run's changes.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except (OSError, ValueError, subprocess.TimeoutExpired) as error:
            raise GitError(tr("git says: {complaint}", complaint=error)) from error
        if done.returncode and not may_fail:
            complaint = " ".join(done.stderr[-500:].decode(errors="replace").split())
            raise GitError(tr("git says: {complaint}", complaint=complaint))
        return done

    def with_environment(self, **variables: str) -> "Git":
        return Git(self.folder, {**self.environment, **variables}, self.settings)

    def _whole_environment(self) -> dict[str, str]:
        # An app started from a hook or an alias inherits variables that name another repository.
        whole = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        settings = _SETTINGS | dict(self.settings)
        for number, (key, value) in enumerate(settings.items()):
            whole |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
        return whole | _ENVIRONMENT | {"GIT_CONFIG_COUNT": str(len(settings)), **self.environment}


def split_items(output: str) -> list[str]:
    """Of a command that was given `-z`."""
    return output.split("\0")[:-1]


def join_items(items: Iterable[str]) -> bytes:
    return b"".join(os.fsencode(item) + b"\0" for item in items)
