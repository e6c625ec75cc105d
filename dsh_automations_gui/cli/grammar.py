"""The options that spell a schedule and a definition. `options` reads them."""

import argparse

from dsh_automations_gui.domain.automation import Misfire, Overlap, Permission


def add_schedule_options(parser: argparse.ArgumentParser, *, required: bool, editing: bool = False) -> None:
    group = parser.add_argument_group("schedule")
    kinds = group.add_mutually_exclusive_group(required=required)
    kinds.add_argument("--at", metavar="INSTANT", help="once, such as '2027-03-14 09:30'")
    kinds.add_argument("--every", metavar="DURATION", help="such as 2h; at least 1m")
    kinds.add_argument("--daily", metavar="TIME", help="such as 09:00")
    kinds.add_argument("--weekly", metavar="DAYS@TIME", help="such as mon,fri@09:00")
    kinds.add_argument("--monthly", metavar="DAY@TIME", help="such as 31@09:00")
    kinds.add_argument("--cron", metavar="EXPR", help="five fields, six with seconds first, or @daily and its kin")
    kinds.add_argument("--rrule", metavar="RULE", help="such as 'FREQ=MONTHLY;BYDAY=-1FR;BYHOUR=17'")
    if not required:
        kinds.add_argument("--after", dest="upstream", metavar="NAME", help="when a run of another automation ends")
        group.add_argument("--on", type=str.lower, choices=["success", "failure", "either"], help="default success")
    if editing:
        kinds.add_argument("--on-demand", action="store_true", help="remove the schedule")
    group.add_argument("--timezone", metavar="ZONE", help="an IANA name; default this machine's")
    group.add_argument("--off-peak", action=argparse.BooleanOptionalAction, help="wait out DeepSeek's peak hours")


def add_definition_options(parser: argparse.ArgumentParser, *, editing: bool) -> None:
    parser.add_argument("--prompt", metavar="TEXT", required=not editing, help="what the agent should do")
    if editing:
        parser.add_argument("--name", dest="new_name", metavar="NAME", help="rename it")
        parser.add_argument("--revision", type=int, metavar="N", help="refuse the edit unless it is still at N")
    parser.add_argument("--workspace", metavar="DIR", help="default, or '': a fresh folder for each run")
    parser.add_argument("--permission", type=str.lower, choices=list(map(str, Permission)), help="default read-only")
    add_schedule_options(parser, required=False, editing=editing)
    agent = parser.add_argument_group("agent")
    agent.add_argument("--model", metavar="[PROVIDER/]MODEL", help="'' for the host's default")
    agent.add_argument("--effort", help="reasoning effort; default, or '': the model's default")
    agent.add_argument("--preset", help="default unattended")
    agent.add_argument("--web-tools", action=argparse.BooleanOptionalAction, help="allow web search and fetch")
    agent.add_argument("--title", metavar="TEMPLATE", help="session title, such as '{{name}} {{scheduledAt:MM-DD}}'")
    goal = parser.add_argument_group("goal mode")
    goal.add_argument("--goal", action=argparse.BooleanOptionalAction, help="work in rounds until it is done")
    goal.add_argument("--max-rounds", type=int, metavar="N", help="default 40")
    goal.add_argument("--max-nudges", type=int, metavar="0-10", help="when blocked or stalled; default 3")
    worktree = parser.add_argument_group("edits to a git repository")
    place = worktree.add_mutually_exclusive_group()
    place.add_argument("--worktree", action="store_true", help="in a private copy, for you to review; the default")
    place.add_argument("--in-place", action="store_true", help="in the workspace itself")
    worktree.add_argument("--copy-in", action="append", metavar="PATH", help="an ignored file for the copy; repeatable")
    commands = parser.add_argument_group("commands, run in the sandbox; '' removes one")
    commands.add_argument("--setup", metavar="CMD", help="prepares the folder")
    commands.add_argument("--precheck", metavar="CMD", help="before the agent: exit 0 goes on, exit 1 skips the run")
    commands.add_argument("--new-commits", action=argparse.BooleanOptionalAction, help="skip unless there are any")
    commands.add_argument("--check", metavar="CMD", help="after the agent: decides whether the run succeeded")
    commands.add_argument("--repairs", type=int, metavar="0-10", help="hand a failing check back so often; default 0")
    commands.add_argument("--command-timeout", metavar="DURATION", help="for each of them; default 10m")
    policy = parser.add_argument_group("policies")
    policy.add_argument("--max-cost", metavar="USD", help="for each run; default 2")
    policy.add_argument("--timeout", metavar="DURATION", help="awake time; default 60m")
    policy.add_argument("--deadline", metavar="CRON", help="stop a run at this time; '' for none")
    policy.add_argument("--overlap", type=str.lower, choices=list(map(str, Overlap)), help="default skip")
    policy.add_argument("--misfire", type=str.lower, choices=list(map(str, Misfire)), help="default run-once")
    policy.add_argument("--catch-up", metavar="DURATION", help="how late run-once may be; default 7d")
    policy.add_argument("--priority", type=int, metavar="1-10", help="higher first; default 5")
    policy.add_argument("--attempts", type=int, metavar="1-10", help="default 1")
