"""A private copy of the user's repository for each run.

It is a shared clone rather than one of git's own worktrees. So the agent can commit and stash in the sandbox, and the
user's repository holds no record of it that a crash could leave behind.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from dsh_automations_gui.domain.changes import Changes, Harvest
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.git import clone, files
from dsh_automations_gui.git.command import Git, GitError, join_items, reporting_os_errors, split_items
from dsh_automations_gui.git.diffs import line_counts
from dsh_automations_gui.git.repository import Repository


@dataclass
class _Record:
    repository: str
    base: str
    submodules: list[str]
    copied: list[str]
    baseline: dict[str, str] | None = None
    """The trees that the agent was given: "" for the repository's, and one for each submodule."""
    ignored: list[str] = field(default_factory=list)
    has_stranded_work: bool = False


class _Place:
    """A run's folder. Its agent can write only `copy`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.git, self.copy = folder, folder / "git", folder / "copy"
        self.pack = folder / "changes.pack"
        self.record = folder / "record.json"
        """Written last, so a copy without it is unfinished."""

    def read(self) -> _Record | None:
        return _Record(**json.loads(self.record.read_bytes())) if self.record.exists() else None

    def write(self, record: _Record) -> None:
        draft = self.record.with_suffix(".draft")
        draft.write_text(json.dumps(asdict(record)), encoding="utf-8")
        draft.replace(self.record)

    def submodule_git(self, number: int) -> Path:
        return self.folder / "submodules" / str(number)


class Worktrees:
    """Every method blocks."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def create(self, run_id: str, workspace: Path, copy_in: Sequence[str]) -> Path:
        """The workspace's counterpart in a copy of the latest commit. A retry finds it as it was left."""
        place, repository = _Place(self.root / run_id), Repository(workspace)
        counterpart = place.copy / workspace.relative_to(repository.root)
        with reporting_os_errors():
            if place.read():
                return counterpart
            files.remove(place.folder)
            record = _Record(str(repository.root), repository.head(), [], [])
            _check_out(repository, record.base, place.git, place, record)
            clone.make_clone(repository, record.base, place.git, place.copy / ".git")
            if not files.is_folder(counterpart) or not counterpart.resolve().is_relative_to(place.copy.resolve()):
                raise GitError(
                    tr(
                        "No file of {path} is committed. Commit some, or have the automation edit in place.",
                        path=workspace,
                    )
                )
            copied = files.copy_missing(copy_in, workspace, counterpart)
            record.copied = [path.relative_to(place.copy).as_posix() for path in copied]
            place.write(record)
        return counterpart

    def mark_baseline(self, run_id: str) -> None:
        """Just before the agent first starts. What setup and line-end rules did until then is not its work."""
        place = _Place(self.root / run_id)
        with reporting_os_errors():
            if (record := place.read()) and record.baseline is None:
                repository = Repository(Path(record.repository))
                record.baseline, record.ignored = _snapshot(repository, place, record)
                place.write(record)

    def commit(self, run_id: str, message: str) -> Harvest:
        """Saves what has changed since the baseline as one commit in the user's repository."""
        place = _Place(self.root / run_id)
        with reporting_os_errors():
            record = place.read()
            if record is None or record.baseline is None:
                return Harvest()
            repository = Repository(Path(record.repository))
            git = repository.borrower(place.git, place.copy)
            trees, ignored = _snapshot(repository, place, record)
            entries = _changed_entries(git, record.baseline[""], trees[""])
            # These may hold secrets, and the agent may have edited .gitignore.
            copied = [path for path in entries if _was_copied_in(path, record)]
            filtered = repository.needing_own_filter(git, list(entries))
            for path in {*copied, *filtered}:
                del entries[path]
            edited_submodules = [path for path in record.submodules if trees[path] != record.baseline[path]]
            stranded = [*clone.side_work(git, place.git, place.copy / ".git"), *edited_submodules, *filtered]
            record.has_stranded_work = bool(stranded)
            place.write(record)
            changes = _commit(repository, place, record.base, entries, message) if entries else None
            if changes:
                repository.keep(run_id, changes.commit)
            elif place.pack.exists():  # What was saved before has been undone since.
                repository.release(run_id)
        dropped = [path for path in ignored if path not in record.ignored and "__pycache__" not in path]
        return Harvest(changes, tuple(stranded), (*copied, *dropped))

    def remove(self, run_id: str, refuge: Path) -> None:
        """A copy with work that no commit holds moves to `refuge`."""
        place = _Place(self.root / run_id)
        if (record := place.read()) and record.has_stranded_work and place.copy.exists():
            clone.make_harmless(place.git, place.copy / ".git")
            refuge.parent.mkdir(parents=True, exist_ok=True)
            place.copy.rename(refuge)
        place.record.unlink(missing_ok=True)  # First, or a half-removed copy would pass for changes.
        files.remove(place.folder)

    def run_ids(self) -> list[str]:
        return [folder.name for folder in self.root.glob("*")]


def _check_out(repository: Repository, commit: str, git_folder: Path, place: _Place, record: _Record) -> None:
    """With each submodule that the user has checked out."""
    target = place.copy / repository.root.relative_to(record.repository)
    target.mkdir(parents=True, exist_ok=True)
    repository.lend_objects(git_folder)
    git = repository.borrower(git_folder, target, is_checkout=True)
    git("read-tree", "--reset", "-u", commit)
    entries = (item.partition("\t") for item in split_items(git("ls-files", "-z", "--stage")))
    for pinned, path in [(entry.split()[1], path) for entry, _, path in entries if entry.startswith("160000")]:
        own_git = place.submodule_git(len(record.submodules))
        record.submodules.append((target / path).relative_to(place.copy).as_posix())
        with suppress(GitError):  # It may lack that commit. The folder then stays empty, as in any new clone.
            if (submodule := Repository(repository.root / path)).root != repository.root:
                _check_out(submodule, pinned, own_git, place, record)
        if not own_git.exists():
            repository.lend_objects(own_git)


def _snapshot(repository: Repository, place: _Place, record: _Record) -> tuple[dict[str, str], list[str]]:
    """The trees of the files as they are, and the paths that git ignores."""
    files.remove_inner_repositories(place.copy)
    git = repository.borrower(place.git, place.copy, is_checkout=True)
    git("add", "--all", *["--sparse"] * repository.is_sparse)
    trees = {"": git("write-tree", "--missing-ok")}
    for number, path in enumerate(record.submodules):
        trees[path] = ""
        if (folder := place.copy / path).is_dir() and folder.resolve().is_relative_to(place.copy.resolve()):
            inner = repository.borrower(place.submodule_git(number), folder)
            inner("add", "--all")
            trees[path] = inner("write-tree", "--missing-ok")
    return trees, split_items(git("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"))


def _changed_entries(git: Git, before: str, after: str) -> dict[str, str]:
    """The new mode and object of each path. The mode of a deleted one is 0."""
    items = split_items(git("diff-tree", "-r", "-z", before, after))
    return {path: " ".join(item.split()[1:4:2]) for item, path in zip(items[::2], items[1::2], strict=True)}


def _was_copied_in(path: str, record: _Record) -> bool:
    is_inside = any(path == copied or path.startswith(f"{copied}/") for copied in record.copied)
    return is_inside and (path in record.copied or Path(record.repository, path).exists())


def _commit(repository: Repository, place: _Place, base: str, entries: dict[str, str], message: str) -> Changes | None:
    git = Git(place.git, {"GIT_DIR": str(place.git), "GIT_INDEX_FILE": str(place.folder / "changes.index")})
    git("read-tree", base)
    lines = (f"{entry}\t{path}" for path, entry in entries.items())
    git("update-index", "-z", "--replace", "--index-info", stdin=join_items(lines))
    tree = git("write-tree", "--missing-ok")
    commit = git("commit-tree", "--no-gpg-sign", "-p", base, tree, stdin=message.encode() + b"\n")
    if not (counts := line_counts(git, base, commit)):
        return None
    # The user's repository gets the objects of this commit, and no others.
    with place.pack.open("w+b") as pack:
        git.run("pack-objects", "--revs", "--window=0", "--stdout", stdin=f"{commit}\n^{base}\n".encode(), stdout=pack)
    with place.pack.open("rb") as pack:
        receiver = Git(place.git, {"GIT_DIR": str(place.git), "GIT_OBJECT_DIRECTORY": str(repository.objects)})
        receiver.run("index-pack", "--stdin", stdin=pack)
    return Changes(
        repository=str(repository.root),
        base=base,
        commit=commit,
        files=len(counts),
        added_lines=sum(count[0] for count in counts if count),
        removed_lines=sum(count[1] for count in counts if count),
    )
