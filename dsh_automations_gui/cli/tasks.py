"""Commands on the queue."""

import argparse
from argparse import Namespace
from pathlib import Path

import msgspec

from dsh_automations_gui.cli.output import Reply, local_time, remark, table
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.task import Lane, Task
from dsh_automations_gui.service.service import Service
from dsh_automations_gui.service.views import task_json

_ACTIONS = {
    "stop": "cancel its run, or pause it if it waits for its time",
    "rerun": "run it again",
    "archive": "take it off the board",
    "restore": "put it back on the board",
    "delete": "stop and delete it, and keep its history",
}


def add_grammar(task: argparse.ArgumentParser) -> None:
    actions = task.add_subparsers(dest="action", metavar="ACTION", required=True)

    def action(name: str, purpose: str) -> argparse.ArgumentParser:
        sub = actions.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        sub.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON")
        if name != "add":
            sub.add_argument("name", metavar="NAME", help="a task's name or id")
        return sub

    adding = action("add", "queue a Markdown file, or a prompt")
    source = adding.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", metavar="FILE", help="as if it were dropped in the inbox")
    source.add_argument("--prompt", metavar="TEXT", help="it may have the same headers as a file")
    adding.add_argument("--name", default="", help="for a prompt; default its first words")
    action("priority", "change its place in the queue").add_argument("priority", type=int, metavar="1-10")
    for name, purpose in _ACTIONS.items():
        action(name, purpose)


def queue(service: Service, args: Namespace) -> Reply:
    service.presence.is_up()
    board = service.tasks.board()
    lanes = [Lane.ARCHIVED] if args.archived else [Lane.NEEDS_YOU, Lane.RUNNING, Lane.WAITING, Lane.DONE]
    tasks = [task for lane in lanes for task in service.tasks.some(board[lane][: args.limit])]
    set_asides = service.inbox.set_asides()

    def text() -> str:
        rows = [(task.automation.id, task.automation.name, task.lane, _state(service, task)) for task in tasks]
        listed = table([("ID", "NAME", "LANE", "STATE"), *rows]) if rows else "No tasks."
        refused = [f"Set aside: {each.path}: {each.reason}" for each in set_asides]
        return "\n".join([listed, "", f"Inbox: {service.inbox.path}", *refused])

    listed = {"inbox": str(service.inbox.path), "tasks": list(map(task_json, tasks))}
    return Reply(listed | {"setAside": msgspec.to_builtins(set_asides)}, text)


def act(service: Service, args: Namespace) -> Reply:
    tasks = service.tasks
    if args.action == "add":
        task = tasks.get(_add(service, args))
    else:
        task = tasks.find(args.name)
        if args.action == "priority":
            tasks.set_priority(task, args.priority)
        else:
            getattr(tasks, args.action)(task)
    if not service.presence.is_up() and args.action in ("add", "rerun") and not args.json:
        remark("No scheduler is up. Open the app, or run `dsh-automations serve`.")
    automation = task.automation
    if args.action == "delete":
        return Reply({"id": automation.id, "name": automation.name}, lambda: f"Deleted {automation.name}.")
    task = tasks.get(automation.id)
    return Reply(task_json(task), lambda: f"{automation.name} ({automation.id}): {task.lane}. {_state(service, task)}")


def _add(service: Service, args: Namespace) -> str:
    if args.file is None:
        return service.tasks.add(service.tasks.draft(args.prompt, args.name), "command line").id
    if args.name:
        raise InputError("--name goes with --prompt. A file's task has the file's name.")
    return service.tasks.take_file(Path(args.file)).id


def _state(service: Service, task: Task) -> str:
    if task.run and (task.run.is_live or task.lane is not Lane.WAITING):
        return task.run.headline + " (with gaps)" * bool(task.run.progress and task.run.progress.has_gaps)
    if due_at := task.automation.next_run_at:
        return f"Due {local_time(due_at, service.local_zone)}"
    return service.automations.standstill(task.automation)
