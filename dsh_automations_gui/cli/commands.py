"""Every command: what carries it out, its purpose, and its arguments."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from dsh_automations_gui.cli.grammar import add_definition_options, add_schedule_options
from dsh_automations_gui.cli.output import Reply
from dsh_automations_gui.service.service import Service

Grammar = Callable[[ArgumentParser], object]


class Command:
    def __init__(self, function: str, purpose: str, *grammar: Grammar) -> None:
        """`function` is named, as `module.function`, so that a command imports no other's module."""
        self._function, self.purpose, self.grammar = function, purpose, grammar

    @property
    def carry_out(self) -> Callable[[Service, Namespace], Reply]:
        return cast("Callable[[Service, Namespace], Reply]", _find(self._function))


def _find(name: str) -> Any:
    module, function = name.split(".")
    return getattr(import_module(f"{__package__}.{module}"), function)


def _its_own(module: str) -> Grammar:
    return lambda parser: _find(f"{module}.add_grammar")(parser)


def _argument(name: str, **options: Any) -> Grammar:
    return lambda parser: parser.add_argument(name, **options)


def _flag(name: str, meaning: str) -> Grammar:
    return _argument(name, action="store_true", help=meaning)


def _number(name: str, default: int, meaning: str = "") -> Grammar:
    return _argument(name, type=_count, default=default, metavar="N", help=f"{meaning}default {default}")


def _optional_file(default: str) -> Grammar:
    return _argument("file", nargs="?", type=Path, metavar="FILE", help=f"default: {default}")


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1_000_000:
        raise ArgumentTypeError(f"{text!r} is not a number from 1 to 1000000")
    return int(text)


_NAME = _argument("name", metavar="NAME", help="an automation's name or id")
_OPTIONAL_NAME = _argument("name", metavar="NAME", help="an automation's name or id", nargs="?")
_RUN = _argument("run", metavar="RUN", help="a run's id")
_HOME = _argument("--home", metavar="DIR", help="default $DSH_HOME, or else ~/.dsh")

COMMANDS = {
    "serve": Command("system.serve", "run the scheduler alone, without a window"),
    "status": Command("status.status", "say whether a scheduler is up, and what is running, waiting or held"),
    "add": Command("automations.add", "create an automation", _NAME, partial(add_definition_options, editing=False)),
    "list": Command("automations.list_all", "list the automations"),
    "show": Command(
        "automations.show", "show an automation", _NAME, _flag("--as-rrule", "print only its schedule, as an RRULE")
    ),
    "edit": Command("automations.edit", "change an automation", _NAME, partial(add_definition_options, editing=True)),
    "pause": Command(
        "automations.pause",
        "pause an automation, or all",
        _OPTIONAL_NAME,
        _flag("--all", "pause the scheduler as a whole"),
    ),
    "resume": Command(
        "automations.resume",
        "resume an automation, or all",
        _OPTIONAL_NAME,
        _flag("--all", "resume the scheduler as a whole"),
    ),
    "remove": Command("automations.remove", "delete an automation and keep its history", _NAME),
    "run": Command(
        "runs.run",
        "run an automation now",
        _NAME,
        _flag("--wait", "wait for the result; with no scheduler up, carry the run out here"),
    ),
    "runs": Command(
        "runs.list_all",
        "list runs, newest first",
        _OPTIONAL_NAME,
        _number("--limit", 100),
        _flag("--needs-you", "only problems that are still open"),
        _flag("--to-review", "only those whose changes await a decision"),
        _argument("--search", default="", metavar="TEXT", help="words in the name, answer or error"),
    ),
    "result": Command(
        "runs.result", "show a run and its answer", _RUN, _flag("--transcript", "print every step instead")
    ),
    "cancel": Command("runs.cancel", "cancel a queued or running run", _RUN),
    "start": Command("runs.start", "start a waiting run now, even at peak prices", _RUN),
    "dismiss": Command("runs.dismiss", "say that the problems of a run's automation need you no more", _RUN),
    "skip-catch-ups": Command("runs.skip_catch_ups", "skip the late runs that are catching up"),
    "steer": Command("runs.steer", "send a message to a running agent", _RUN, _argument("message", metavar="TEXT")),
    "queue": Command(
        "tasks.queue",
        "list the tasks by lane, and the files that the inbox set aside",
        _flag("--archived", "only the archived ones"),
        _number("--limit", 100, "for each lane; "),
    ),
    "task": Command("tasks.act", "add a task, or act on one; `edit` changes it", _its_own("tasks")),
    "diff": Command("reviews.diff", "show the changes that a run made in its worktree", _RUN),
    "apply": Command("reviews.apply", "apply a run's changes to the project's files; a conflict changes nothing", _RUN),
    "branch": Command(
        "reviews.branch", "keep a run's changes as a branch", _RUN, _argument("branch", nargs="?", metavar="BRANCH")
    ),
    "discard": Command("reviews.discard", "drop a run's changes", _RUN),
    "webhook": Command(
        "webhooks.webhook", "show, set, remove or test where the ends of runs are posted", _its_own("webhooks")
    ),
    "redeliver": Command("webhooks.redeliver", "post a run's end to its webhook again", _RUN),
    "spend": Command("summaries.spend", "show the estimated spend of the last 30 days, by day and by automation"),
    "digest": Command("summaries.digest", "sum up the last 24 hours: results, changes to review, misses and spend"),
    "preview": Command(
        "automations.preview",
        "list the next occurrences of a schedule",
        partial(add_schedule_options, required=True),
        _argument("--after", metavar="INSTANT", help="default now"),
        _number("--count", 5),
    ),
    "import": Command(
        "moving.import_",
        "import another scheduler's automations and history, or an export",
        _optional_file("the stores in your DSH home"),
        _argument("--workspace", metavar="DIR", help="for records that have no folder"),
        _flag("--dry-run", "only show what it would do"),
    ),
    "export": Command(
        "moving.export", "write the automations as TOML that can be edited and imported", _optional_file("print it")
    ),
    "backup": Command("moving.backup", "copy the whole store", _optional_file("a new one in the data folder")),
    "restore": Command(
        "moving.restore", "replace the whole store with a backup", _argument("file", type=Path, metavar="FILE")
    ),
    "config": Command(
        "system.config",
        "show or change settings",
        _argument("key", nargs="?", metavar="KEY"),
        _argument("value", nargs="?", metavar="VALUE"),
    ),
    "key": Command(
        "system.key",
        "say where the API key is; `set` reads a new one from the terminal or stdin",
        _argument("action", nargs="?", choices=["set", "remove"]),
    ),
    "api": Command(
        "api.control",
        "say how the HTTP API stands, switch it, or make a new token",
        _argument("action", nargs="?", choices=["on", "off", "token"]),
        _argument("--port", type=int, metavar="N", help="on 127.0.0.1"),
    ),
    "connect": Command("my_dsh.connect", "install the bridge in your own DSH", _HOME),
    "disconnect": Command("my_dsh.disconnect", "remove the bridge from your own DSH", _HOME),
    "tool": Command(
        "my_dsh.tool",
        "for the bridge: list the agent tools, or carry out the call on stdin",
        _argument("action", choices=["list", "call"]),
    ),
    "doctor": Command("system.doctor", "check the host, sandbox, key and store"),
}
