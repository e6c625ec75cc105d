from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from typing import NoReturn

from dsh_automations_gui.cli.commands import COMMANDS
from dsh_automations_gui.domain.errors import InputError


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def parse(argv: Sequence[str]) -> Namespace:
    parser = _Parser(
        prog="dsh-automations",
        allow_abbrev=False,
        description="Run DSH coding agents on a schedule. With no command, opens the window, tray and scheduler.",
    )
    parser.add_argument("--minimized", action="store_true", help="start in the tray")
    parser.add_argument("--demo", action="store_true", help="try it with a scripted model: no key, nothing kept")
    parser.add_argument("--version", action="store_true", help="print the version")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in _commands_needed_for(argv):
        command = COMMANDS[name]
        subparser = subparsers.add_parser(name, help=command.purpose, description=command.purpose, allow_abbrev=False)
        subparser.add_argument("--json", action="store_true", help="print JSON")
        for add_to in command.grammar:
            add_to(subparser)
    return parser.parse_args(argv)


def _commands_needed_for(argv: Sequence[str]) -> Iterable[str]:
    """Building every command's grammar takes longer than most commands do."""
    if set(argv) <= {"--minimized", "--demo"}:
        return ()
    return argv[:1] if argv[0] in COMMANDS else COMMANDS
