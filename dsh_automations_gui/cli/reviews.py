"""Commands on the changes that a run made in its worktree."""

from argparse import Namespace

from dsh_automations_gui.cli.headless import to_its_end
from dsh_automations_gui.cli.output import Reply
from dsh_automations_gui.service.service import Service
from dsh_automations_gui.service.views import run_json


def diff(service: Service, args: Namespace) -> Reply:
    run = service.runs.get(args.run)
    files = to_its_end(service.reviews.diff(run))

    def text() -> str:
        assert run.changes
        heading = f"{run.changes.size} on {run.changes.base[:12]} in {run.changes.repository}"
        return "\n\n".join([heading, *("\n".join([file.heading, *file.lines]) for file in files)])

    return Reply({"changes": run.changes, "files": files}, text)


def apply(service: Service, args: Namespace) -> Reply:
    to_its_end(service.reviews.apply(service.runs.get(args.run)))
    return _done(service, args, "Applied to the project's files. Nothing is staged or committed.")


def branch(service: Service, args: Namespace) -> Reply:
    name = to_its_end(service.reviews.keep_as_branch(service.runs.get(args.run), args.branch))
    return _done(service, args, f"Kept as the branch {name}.")


def discard(service: Service, args: Namespace) -> Reply:
    to_its_end(service.reviews.discard(service.runs.get(args.run)))
    return _done(service, args, "Discarded.")


def _done(service: Service, args: Namespace, text: str) -> Reply:
    return Reply(run_json(service.runs.get(args.run)), lambda: text)
