"""The tools that chats in the user's own DSH get. They ride on each of the user's requests, so every word counts."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

Text = str | UnsetType
Flag = bool | UnsetType


class Arguments(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class Fields(Arguments, kw_only=True):
    name: Text = UNSET
    prompt: Text = UNSET
    cron: Text = UNSET
    every: Text = UNSET
    at: Text = UNSET
    timezone: Text = UNSET
    permission: Literal["read-only", "workspace-write"] | UnsetType = UNSET
    off_peak: Flag = UNSET
    priority: int | UnsetType = UNSET


class Create(Fields, kw_only=True):
    """Schedule a prompt to run unattended in this workspace, each time in a fresh agent that has not seen this chat.
    Give one of cron (5 fields), every (like 2h) or at (ISO time), or none for on demand. Defaults: the user's
    timezone, read-only, priority 5 of 10. off_peak waits for lower prices; goal works in rounds until done."""

    name: str
    prompt: str
    goal: bool = False


class List(Arguments):
    """List this workspace's automations and tasks, or show one in full."""

    id: Text = UNSET


class Update(Fields, kw_only=True):
    """Change the given fields of an automation or task (see automation_create), or pause it with enabled false."""

    id: str
    enabled: Flag = UNSET


class Delete(Arguments):
    """Delete an automation or task. Its runs are kept."""

    id: str


class RunNow(Arguments):
    """Queue a run of an automation now."""

    id: str


class Runs(Arguments):
    """The latest runs and their answers, of one automation or of this workspace."""

    id: Text = UNSET
    limit: Annotated[int, Meta(ge=1, le=50)] = 10


class Task(Arguments):
    """A task is a goal that an unattended agent works on in rounds. add takes a prompt, and runs it once, as soon as
    possible. The other actions take an id; get gives its state and report."""

    action: Literal["add", "get", "stop", "archive", "restore", "rerun"]
    id: Text = UNSET
    prompt: Text = UNSET
    permission: Literal["read-only", "workspace-write"] | UnsetType = UNSET


TOOLS: dict[str, type[Arguments]] = {
    "automation_create": Create,
    "automation_list": List,
    "automation_update": Update,
    "automation_delete": Delete,
    "automation_run_now": RunNow,
    "automation_runs": Runs,
    "automation_task": Task,
}


def describe_tools() -> list[dict[str, Any]]:
    return [_describe(name, arguments) for name, arguments in TOOLS.items()]


def _describe(name: str, arguments: type[Arguments]) -> dict[str, Any]:
    schema = msgspec.json.schema(arguments)["$defs"][arguments.__name__]
    properties = {
        field: {"type": "string", "enum": kind["enum"]} if "enum" in kind else {"type": kind["type"]}
        for field, kind in schema["properties"].items()
    }
    return {
        "name": name,
        "description": " ".join(schema["description"].split()),
        "parameters": {"type": "object", "properties": properties, "required": schema["required"]},
    }
