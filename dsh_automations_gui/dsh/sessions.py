"""Sessions as DSH stores them: a folder each, inside one for its working folder. DSH has no call that deletes one.

To make a session, DSH looks for its id under every working folder, at a quarter of a millisecond each. Every run in a
worktree or a fresh folder adds one. So a session that is not in use is kept on a shelf, where DSH does not look.
"""

import secrets
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from dsh_automations_gui.domain.automation import Agent, Permission
from dsh_automations_gui.domain.execution import Assignment

_THROWAWAY_PREFIX = "automation-throwaway-"
_ABANDONED_AFTER_S = 600
_SHELF = "shelved-sessions"


def throwaway_id() -> str:
    """For a session that belongs to no run, and is deleted when it is released."""
    return _THROWAWAY_PREFIX + secrets.token_hex(6)


def throwaway(title: str, prompt: str, folder: str, agent: Agent) -> Assignment:
    return Assignment(
        session_id=throwaway_id(),
        automation_id="none",
        run_id="none",
        scheduled_for=datetime.now(UTC),
        title=title,
        prompt=prompt,
        folder=folder,
        permission=Permission.READ_ONLY,
        agent=agent,
    )


def is_throwaway(session_id: str) -> bool:
    return session_id.startswith(_THROWAWAY_PREFIX)


def is_stored(home: Path, session_id: str) -> bool:
    return (home / _SHELF / session_id).is_dir() or bool(_in_sight(home, session_id))


def shelve(home: Path, session_id: str) -> None:
    for folder in _in_sight(home, session_id):
        with suppress(OSError):  # It is as safe where it is.
            _move(folder, home / _SHELF / session_id / folder.parent.name)


def unshelve(home: Path, session_id: str) -> None:
    for folder in list((home / _SHELF / session_id).glob("*")):
        with suppress(OSError):  # Whoever opens it is told that it is missing.
            _move(folder, home / "sessions" / folder.name / session_id)


def delete_sessions(home: Path, session_ids: Iterable[str]) -> None:
    for session_id in session_ids:
        shutil.rmtree(home / _SHELF / session_id, ignore_errors=True)
        for folder in _in_sight(home, session_id):
            shutil.rmtree(folder, ignore_errors=True)
            _remove_if_empty(folder.parent)
        # The viewer writes one for each session that it opens.
        (home / "storages" / "session_projcache" / "sessions" / f"{session_id}.json").unlink(missing_ok=True)


def sweep_throwaways(home: Path) -> None:
    """Deletes those that a crash left."""
    for folder in _in_sight(home, f"{_THROWAWAY_PREFIX}*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_AFTER_S:  # Another host may be using a new one.
                delete_sessions(home, [folder.name])


def _in_sight(home: Path, id_pattern: str) -> list[Path]:
    return list(home.glob(f"sessions/*/{id_pattern}"))


def _move(folder: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    folder.rename(target)
    _remove_if_empty(folder.parent)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
