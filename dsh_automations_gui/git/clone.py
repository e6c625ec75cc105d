"""The `.git` folder that the agent gets. Once it has had it, it is read only as plain data."""

import json
import os
import re
import shutil
from pathlib import Path

from dsh_automations_gui.git import files
from dsh_automations_gui.git.command import Git
from dsh_automations_gui.git.repository import Repository

_OBJECT_NAME = re.compile("[0-9a-f]{40,64}")
_MAX_REFS_BYTES = 50_000_000


def make_clone(repository: Repository, base: str, model: Path, clone: Path) -> None:
    """`model` is a git folder of our own, whose index describes the files beside the clone."""
    shutil.copytree(model, clone)
    kinds = "refs/heads", "refs/tags", "refs/remotes"
    refs = repository.git.run("for-each-ref", "--format=%(objectname) %(refname)", *kinds).stdout
    (clone / "packed-refs").write_bytes(refs)
    branch = repository.git("symbolic-ref", "--quiet", "HEAD", may_fail=True)
    is_on_branch = os.fsencode(f"{base} {branch}\n") in refs
    (clone / "HEAD").write_bytes(os.fsencode(f"ref: {branch}\n" if is_on_branch else f"{base}\n"))
    settings = {"core.bare": "false"} | repository.checkout_settings
    for key, value in repository.config.items():
        if re.fullmatch(r"remote\..+\.(url|fetch)|branch\..+\.(remote|merge)", key):
            settings[key] = re.sub(r"^(https?://)[^/]*@", r"\1", value)  # `git remote -v` would show it to the model.
        if remote := re.fullmatch(r"(remote\..+)\.url", key):
            settings[f"{remote[1]}.pushurl"] = "an-unattended-run-does-not-push"
    with (clone / "config").open("a", encoding="utf-8", errors="surrogateescape") as config:
        for key, value in settings.items():
            section, *subsection, name = key.split(".")
            heading = f"{section} {_quoted('.'.join(subsection))}" if subsection else section
            config.write(f"[{heading}]\n\t{name} = {_quoted(value)}\n")
    shutil.copyfile(clone / "config", model / "clone-config")
    shutil.copyfile(clone / "packed-refs", model / "clone-refs")


def side_work(git: Git, model: Path, clone: Path) -> list[str]:
    """The branches and the stash that hold commits which neither the user nor the checked-out files have."""
    if not files.is_folder(clone):
        return []
    refs = _packed_refs(clone / "packed-refs")
    for folder, _, names in os.walk(clone / "refs"):
        refs |= {Path(folder, name).relative_to(clone).as_posix(): _text_of(Path(folder, name)) for name in names}
    head = _text_of(clone / "HEAD")
    own = {name: tip for name, tip in refs.items() if name.startswith(("refs/heads/", "refs/stash"))}
    fetched = [tip for name, tip in refs.items() if name.startswith("refs/remotes/")]
    known = {*_packed_refs(model / "clone-refs").values(), *fetched, refs.get(head.removeprefix("ref: "), head)}
    others = "".join(f"^{tip}\n" for tip in known if _OBJECT_NAME.fullmatch(tip))
    reader = git.with_environment(GIT_OBJECT_DIRECTORY=str(clone / "objects"))
    return [
        name.removeprefix("refs/").removeprefix("heads/")
        for name, tip in own.items()
        if tip not in known
        and _OBJECT_NAME.fullmatch(tip)
        and reader("rev-list", "-1", "--ignore-missing", "--stdin", stdin=f"{tip}\n{others}".encode(), may_fail=True)
    ]


def make_harmless(model: Path, clone: Path) -> None:
    """So that the user can run git in it."""
    if not files.is_folder(clone):
        files.remove(clone)
        return
    for name in ("hooks", "config", "commondir", "modules"):
        files.remove(clone / name)
    shutil.copyfile(model / "clone-config", clone / "config")


def _packed_refs(path: Path) -> dict[str, str]:
    return {name: tip for tip, name in re.findall(r"(?m)^([0-9a-f]+) (.+)$", _text_of(path))}


def _text_of(path: Path) -> str:
    if not path.is_file() or path.stat().st_size > _MAX_REFS_BYTES:
        return ""
    return path.read_text(encoding="utf-8", errors="replace").strip()


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
