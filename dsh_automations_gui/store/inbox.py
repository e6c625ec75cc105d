"""The inbox folder. A file moves from it to `.taking/KEY/`, and on to `taken/` or `set-aside/`.

The first move makes it ours alone and gives it a key, by which the store knows after a crash whether it was taken.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from dsh_automations_gui.domain.automation import MAX_PROMPT_LENGTH
from dsh_automations_gui.domain.encodings import decode
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.value import Value
from dsh_automations_gui.domain.wording import tr

MAX_FILE_BYTES = 4 * MAX_PROMPT_LENGTH + 65_536

_SUFFIXES = (".md", ".markdown", ".md.txt")
_TEMPORARY_PREFIXES = (".", "~", "#")
_REASON_SUFFIX = ".why"


class SetAside(Value, frozen=True):
    path: str
    reason: str
    at: datetime


class InboxFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._taking, self._taken, self._set_aside = path / ".taking", path / "taken", path / "set-aside"

    def arrivals(self) -> dict[Path, tuple[int, int]]:
        """Each with its size and time of change."""
        found = {}
        with os.scandir(self.path) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):
                    if task_name(entry.name) and not entry.name.startswith(_TEMPORARY_PREFIXES) and not entry.is_dir():
                        status = entry.stat(follow_symlinks=False)
                        found[Path(entry)] = status.st_size, status.st_mtime_ns
        return found

    def claim(self, arrival: Path) -> Path | None:
        """None if it is gone, or on Windows still open."""
        folder = self._taking / os.urandom(8).hex()
        folder.mkdir(parents=True)
        try:
            if arrival.is_symlink():  # Its target may be relative.
                (folder / arrival.name).symlink_to(arrival.resolve())
                arrival.unlink()
                return folder / arrival.name
            return arrival.rename(folder / arrival.name)
        except (FileNotFoundError, PermissionError, RuntimeError):
            (folder / arrival.name).unlink(missing_ok=True)
            folder.rmdir()
            return None

    def claimed(self) -> list[Path]:
        """Those that a crash, or a store that could not be written, left half-way."""
        return [path for folder in self._taking.glob("*/") for path in folder.iterdir() if task_name(path.name)]

    def keep(self, claimed: Path) -> None:
        _move(claimed, _free_path(self._taken, claimed))

    def set_aside(self, claimed: Path, reason: str) -> None:
        target = _free_path(self._set_aside, claimed)
        Path(f"{target}{_REASON_SUFFIX}").write_text(reason + "\n", encoding="utf-8", errors="replace")
        _move(claimed, target)

    def set_asides(self) -> list[SetAside]:
        """Newest first."""
        found = []
        for note in self._set_aside.glob(f"*{_REASON_SUFFIX}"):
            with suppress(OSError):
                if os.path.lexists(path := note.with_suffix("")):
                    at = datetime.fromtimestamp(note.stat().st_mtime, UTC)
                    found.append(SetAside(str(path), note.read_text(encoding="utf-8", errors="replace").strip(), at))
        return sorted(found, key=lambda each: each.at, reverse=True)

    def dismiss(self, set_aside: SetAside) -> None:
        """The file itself stays."""
        Path(set_aside.path + _REASON_SUFFIX).unlink(missing_ok=True)


def task_name(file_name: str) -> str | None:
    """None for a file that is not Markdown."""
    return next((file_name[: -len(suffix)] for suffix in _SUFFIXES if file_name.lower().endswith(suffix)), None)


def read_text(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(tr("It is not a file that can be read."))
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(tr("Cannot read it: {cause}.", cause=error.strerror)) from error
    if len(content) > MAX_FILE_BYTES:
        raise InputError(tr("It is too large: a prompt has at most {limit:,} characters.", limit=MAX_PROMPT_LENGTH))
    if (text := decode(content)) is None:
        raise InputError(tr("It is not text. Save it as UTF-8."))
    return text


def _free_path(folder: Path, claimed: Path) -> Path:
    folder.mkdir(exist_ok=True)
    stem = os.fsencode(claimed.stem)[:200].decode(errors="replace")  # Leaves room for a number and a suffix.
    paths = (folder / f"{stem}{f' ({number})' * (number > 1)}{claimed.suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _move(claimed: Path, target: Path) -> None:
    claimed.rename(target)
    with suppress(OSError):
        claimed.parent.rmdir()
