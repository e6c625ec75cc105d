"""What the user can do with a run's changes. Every function blocks."""

import os
import stat
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from dsh_automations_gui.domain.changes import Changes, FileChange
from dsh_automations_gui.domain.errors import ConflictError, InputError
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.git.command import Git, GitError, join_items, reporting_os_errors, split_items
from dsh_automations_gui.git.diffs import file_changes
from dsh_automations_gui.git.files import is_folder
from dsh_automations_gui.git.repository import Repository

_FILE_MODES = {"100644", "100755"}
_NAMED_CONFLICTS = 10


def read_diff(changes: Changes, scratch: Path) -> list[FileChange]:
    with _borrowing(changes, scratch) as (repository, git_folder):
        return file_changes(repository.borrower(git_folder), changes.base, changes.commit)


def apply(changes: Changes, scratch: Path) -> None:
    """Merges them into the project's files as they are now. Nothing is staged, and a conflict changes nothing."""
    with _borrowing(changes, scratch) as (repository, git_folder):
        git = repository.borrower(git_folder, repository.root)
        paths = set(split_items(git("diff-tree", "-r", "-z", "--name-only", changes.base, changes.commit)))
        _refuse([path for path in paths if _is_obstructed(repository.root, path, paths)])
        git("read-tree", changes.base)
        present = {path for path in paths if _is_file(repository.root, path)}
        git("update-index", "-z", "--force-remove", "--stdin", stdin=join_items(paths - present))
        git("update-index", "-z", "--add", "--replace", "--stdin", stdin=join_items(present))
        current = git("write-tree", "--missing-ok")
        merging = git.with_environment(GIT_INDEX_FILE=str(git_folder / "merging"))
        merging("read-tree", "-i", "-m", "--aggressive", changes.base, current, changes.commit)
        _refuse([path for path, sides in _unmerged(merging).items() if not _merge(merging, git_folder, path, sides)])
        modes = {file: file.lstat().st_mode for file in map(repository.root.joinpath, present)}
        git("read-tree", "-m", "-u", current, merging("write-tree", "--missing-ok"))
        for file, mode in modes.items():  # Git writes a private file anew, for all to read.
            if stat.S_ISREG(mode) and os.path.lexists(file) and stat.S_ISREG(new_mode := file.lstat().st_mode):
                file.chmod(mode & 0o666 | new_mode & (mode & 0o444) >> 2)


def keep_as_branch(changes: Changes, name: str, scratch: Path) -> None:
    with _borrowing(changes, scratch) as (repository, _):
        git, ref = repository.git, f"refs/heads/{name}"
        if name.startswith("-") or name in ("HEAD", "@") or git.run("check-ref-format", ref, may_fail=True).returncode:
            raise InputError(tr("git does not allow {name!r} as the name of a branch.", name=name), "branch")
        existing = git("rev-parse", "--verify", "--quiet", ref, may_fail=True)
        if not existing:
            git("update-ref", "--no-deref", ref, changes.commit, "")
        elif existing != changes.commit:
            raise ConflictError(tr("There is already a branch named {name}. Choose another name.", name=name))


def release(changes: Changes, run_id: str) -> None:
    """Lets git collect the commit in due course, unless a branch holds it."""
    Repository(Path(changes.repository)).release(run_id)


@contextmanager
def _borrowing(changes: Changes, scratch: Path) -> Iterator[tuple[Repository, Path]]:
    """`scratch` must be out of every agent's reach, which the system's temporary folder is not."""
    repository = Repository(Path(changes.repository))
    with reporting_os_errors(), TemporaryDirectory(prefix="review-", dir=scratch) as folder:
        git_folder = Path(folder, "git")
        repository.lend_objects(git_folder)
        if repository.borrower(git_folder).run("cat-file", "-e", changes.commit, may_fail=True).returncode:
            raise GitError(tr("These changes are no longer in {path}.", path=changes.repository))
        yield repository, git_folder


def _is_file(root: Path, path: str) -> bool:
    """As git sees it: a link counts, but not what lies behind one."""
    inside_folders = all(is_folder(root / parent) for parent in PurePosixPath(path).parents)
    return inside_folders and os.path.lexists(root / path) and not is_folder(root / path)


def _is_obstructed(root: Path, path: str, changed: set[str]) -> bool:
    """By a file where a folder must go, or the reverse. Git would delete an ignored one to make room."""
    in_the_way = [str(parent) for parent in PurePosixPath(path).parents if _is_file(root, str(parent))]
    if not in_the_way and is_folder(root / path):
        inside = (entry for entry in (root / path).rglob("*") if not is_folder(entry))
        return any(entry.relative_to(root).as_posix() not in changed for entry in inside)
    return not changed.issuperset(in_the_way)


def _unmerged(git: Git) -> dict[str, list[tuple[str, str]]]:
    """For each path, the mode and object of the base's version, the user's and the run's, as far as they exist."""
    sides = defaultdict(list)
    for item in split_items(git("ls-files", "-z", "--unmerged")):
        entry, _, path = item.partition("\t")
        mode, blob, _ = entry.split()
        sides[path].append((mode, blob))
    return sides


def _merge(git: Git, scratch: Path, path: str, sides: list[tuple[str, str]]) -> bool:
    """Line by line. Says whether that worked."""
    modes = [mode for mode, _ in sides]
    if len(sides) == 1:  # A file takes the place of a folder, or the reverse, and nothing is in its way.
        git("update-index", "--cacheinfo", *sides[0], path)
        return True
    if len(sides) < 3 or not _FILE_MODES.issuperset(modes):
        return False
    base, users, runs = versions = [scratch / name for name in ("base", "users", "runs")]
    for version, (_, blob) in zip(versions, sides, strict=True):
        with version.open("wb") as file:
            git.run("cat-file", "blob", blob, stdout=file)
    if git.run("merge-file", "--quiet", users, base, runs, may_fail=True).returncode:
        return False
    mode = modes[1] if modes[2] == modes[0] else modes[2]
    git("update-index", "--cacheinfo", mode, git("hash-object", "-w", "--no-filters", users), path)
    return True


def _refuse(conflicts: list[str]) -> None:
    if conflicts:
        named = ", ".join(sorted(conflicts)[:_NAMED_CONFLICTS]) + ", …" * (len(conflicts) > _NAMED_CONFLICTS)
        raise ConflictError(
            tr(
                "Nothing was applied, because the project has other changes in the same places: {paths}. Keep the "
                "run's changes as a branch, and merge that.",
                paths=os.fsencode(named).decode(errors="replace"),
            )
        )
