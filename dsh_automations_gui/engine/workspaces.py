"""Which folders an agent may be given. Checked when saving, and again at dispatch."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Definition, Permission
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.problem import Code, ProblemError
from dsh_automations_gui.domain.wording import tr


class Workspaces:
    def __init__(self, protected: Callable[[], Sequence[Path]]) -> None:
        """An agent that could write a `protected` folder could give itself any authority."""
        self._protected = protected

    def resolve(self, definition: Definition) -> Definition:
        """The definition with the workspace as typed turned into a real path."""
        if definition.workspace is None:
            return replace(definition, workspace_link=None)
        typed, real = find_folder(definition.workspace, "workspace")
        return replace(definition, workspace=str(real), workspace_link=None if typed == real else str(typed))

    def require_allowed(self, definition: Definition, allowed_roots: Sequence[str]) -> None:
        refusal = definition.workspace and self._refusal(
            Path(definition.workspace), definition.permission, allowed_roots
        )
        if refusal:
            raise InputError(tr("The workspace is not allowed: {refusal}.", refusal=refusal), "workspace")

    def verify(self, definition: Definition, permission: Permission, allowed_roots: Sequence[str]) -> None:
        if definition.workspace is None:
            return
        workspace = Path(definition.workspace)
        for path in filter(None, (definition.workspace_link, definition.workspace)):
            if not os.path.isdir(path):  # noqa: PTH112 (unlike `Path.is_dir`, it never raises)
                raise ProblemError(Code.WORKSPACE_MISSING, path)
            if (real := Path(path).resolve()) != workspace:
                raise ProblemError(Code.WORKSPACE_MOVED, f"{path} → {real}")
        if refusal := self._refusal(workspace, permission, allowed_roots):
            raise ProblemError(Code.WORKSPACE_FORBIDDEN, refusal)

    def _refusal(self, workspace: Path, permission: Permission, allowed_roots: Sequence[str]) -> str | None:
        if allowed_roots and not any(workspace.is_relative_to(root) for root in allowed_roots):
            return tr("{path} is outside the allowed roots ({roots})", path=workspace, roots=", ".join(allowed_roots))
        if permission is not Permission.READ_ONLY:
            for folder in map(Path.resolve, self._protected()):
                if share_files(workspace, folder):
                    return tr(
                        "an agent that can write {path} could change {folder}, which belongs to the app or DSH",
                        path=workspace,
                        folder=folder,
                    )
        return None


def is_in_repository(definition: Definition) -> bool:
    from dsh_automations_gui.git.repository import in_repository  # Slow to import, and few commands ask.

    return definition.workspace is not None and in_repository(Path(definition.workspace))


def uses_worktree(definition: Definition, permission: Permission) -> bool:
    return permission is not Permission.READ_ONLY and not definition.in_place and is_in_repository(definition)


def find_folder(text: str, field: str) -> tuple[Path, Path]:
    """The absolute path as typed, and the real one."""
    try:
        typed = Path(text).expanduser().absolute()
        real = typed.resolve()
        str(real).encode()
        if text.strip() and real.is_dir():
            # "../project" is only a way to spell the folder, not a link to keep an eye on.
            return (real if ".." in typed.parts else typed), real
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(tr("Cannot use {text!r} as a folder: {error}.", text=text, error=error), field) from error
    raise InputError(tr("There is no folder at {text!r}.", text=text), field)


def share_files(one: Path, other: Path) -> bool:
    if sys.platform == "darwin":  # Its disks ignore case, yet a resolved path keeps the case that was typed.
        one, other = Path(str(one).casefold()), Path(str(other).casefold())
    return one.is_relative_to(other) or other.is_relative_to(one)
