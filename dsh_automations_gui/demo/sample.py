import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import time, timedelta
from pathlib import Path

from dsh_automations_gui.demo.scripted_model import ScriptedModel
from dsh_automations_gui.domain.automation import Definition, Permission
from dsh_automations_gui.domain.schedules.kinds import After, Daily, Every, Once, Schedule, Weekly
from dsh_automations_gui.git.command import Git, GitError
from dsh_automations_gui.service.service import Service

_FILES = {
    "README.md": "# Shop\n\nA sample project for the demo.\n",
    "CHANGELOG.md": "# Changelog\n",
    "cart.py": "def total(prices):\n    # TODO: apply discounts\n    return sum(prices)\n",
}
_ANY_PROMPT = (
    "@wait 1",
    '@tool bash {"description": "List the files", "command": "ls -l"}',
    "@wait 1",
    "@say This answer comes from the demo's **scripted model**, which cannot read your prompt. "
    "It had the real DSH agent list the workspace: see the transcript.",
)
_CHANGELOG = """Add today's entry to the changelog.

The demo's scripted model follows these lines:
@wait 1
@tool read {"file_path": "CHANGELOG.md"}
@wait 2
@tool bash {"description": "Add an entry", "command": "date '+- %F: tidied the cart' >> CHANGELOG.md; cat CHANGELOG.md"}
@wait 1
@tool report_outcome {"outcome": "done", "headline": "One new entry in the changelog"}
@say Added one entry to `CHANGELOG.md`.\\n\\n*This answer is scripted. The edit is real.*"""
_DISCOUNTS = """Apply discounts in the cart. The agent claims success, and the check finds that it is not so.

The demo's scripted model follows these lines:
@tool bash {"description": "Start on the discounts", "command": "echo 'DISCOUNT = 0.1' >> cart.py"}
@tool report_outcome {"outcome": "done", "headline": "Discounts are applied"}
@say Discounts are applied. *(A scripted claim. The check tells the truth.)*"""
_TODOS = """List the open TODOs.

The demo's scripted model follows these lines:
@wait 1
@tool grep {"pattern": "TODO"}
@say One open TODO:\\n\\n- `cart.py`: apply discounts\\n\\n*This answer is scripted.*"""
_REFUSED = """Rewrite the README, without the permission to. The sandbox refuses, and the run says so.

The demo's scripted model follows these lines:
@tool bash {"description": "Rewrite the README", "command": "echo new > README.md"}
@say All done! *(A scripted claim. The run's status tells the truth.)*"""
_RELEASE = """Draft the release notes, and publish them.

The demo's scripted model follows these lines:
@wait 2
@tool bash {"description": "Start the notes", "command": "echo '# Shop 1.1' > NOTES.md"}
@say The notes have a title.
@wait 2
@tool bash {"description": "List the changes", "command": "echo '- A tidier cart' >> NOTES.md"}
@say The changes are listed.
@wait 2
@tool write {"file_path": "GAP.md", "content": "The notes are **not published**: there is no token for the site."}
@tool write {"file_path": "REPORT.md", "content": "## Release notes\\n\\nThey are in `NOTES.md`. *This is scripted.*"}
@goal
@complete
@say The notes are drafted, but not published."""


@contextmanager
def demo_surroundings() -> Iterator[Path]:
    """A throw-away folder, with every host of this process pointed at the scripted model."""
    with tempfile.TemporaryDirectory(prefix="dsh-demo-") as scratch, ScriptedModel(_ANY_PROMPT) as model:
        os.environ.update(DEEPSEEK_BASE_URL=model.url, DEEPSEEK_API_KEY="demo", NO_PROXY="127.0.0.1")
        os.environ["no_proxy"] = "127.0.0.1"
        yield Path(scratch)


def add_samples(service: Service, project: Path) -> None:
    _make_project(project)
    now = service.clock.now().replace(microsecond=0)

    def add(name: str, prompt: str, schedule: Schedule, check: str | None = None) -> str:
        definition = Definition(
            name=name,
            prompt=prompt,
            timezone=service.local_zone.key,
            schedule=schedule,
            workspace=str(project),
            permission=Permission.WORKSPACE_WRITE if check else Permission.READ_ONLY,
            check=check,
        )
        return service.automations.add(definition, created_by="demo").id

    first = add("Refresh the changelog", _CHANGELOG, Once(now + timedelta(seconds=8)), "grep tidied CHANGELOG.md")
    add("Apply discounts", _DISCOUNTS, After(first), "! grep -n TODO cart.py")
    add("Open TODOs", _TODOS, Every(300, now))
    add("Refused edit", _REFUSED, Weekly((4,), time(17)))
    add("Health report", "Summarise the state of this project.", Daily(time(9)))
    service.tasks.add(service.tasks.draft(_RELEASE, "Draft the release notes"), created_by="demo")


def _make_project(project: Path) -> None:
    project.mkdir()
    for name, text in _FILES.items():
        (project / name).write_text(text, encoding="utf-8")
    git = Git(project)
    try:
        git("init", "--quiet")
        git("add", "--all")
        git("commit", "--quiet", "--no-gpg-sign", "--message", "Open the shop")
    except GitError:  # Without git, the agents edit in place.
        shutil.rmtree(project / ".git", ignore_errors=True)
