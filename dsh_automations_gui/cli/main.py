import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

from dsh_automations_gui.cli.commands import COMMANDS
from dsh_automations_gui.cli.output import remark
from dsh_automations_gui.cli.parser import parse
from dsh_automations_gui.domain.errors import AppError, InputError
from dsh_automations_gui.service.service import Service


def main(
    argv: Sequence[str],
    open_service: Callable[[], AbstractContextManager[Service]],
    run_window: Callable[..., int],
) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console's code page may lack an answer's characters.
    try:
        if any(0xD800 <= ord(char) <= 0xDFFF for argument in argv if not argument.isascii() for char in argument):
            raise InputError(f"An argument is not valid {sys.getfilesystemencoding()} text.")
        args = parse(argv)
        if args.version:
            return _print_version()
        if args.command is None:
            return run_window(minimized=args.minimized, demo=args.demo)
        if args.demo or args.minimized:
            raise InputError("--demo and --minimized are for the window, and take no command.")
        with open_service() as service:
            reply = COMMANDS[args.command].carry_out(service, args)
            reply.print(as_json=args.json)
        return reply.exit_status
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (AppError, OSError) as error:  # An OSError is the surroundings' doing, such as output to a full disk.
        remark(" ".join(f"dsh-automations: {error}".splitlines()))
        return 2
    except KeyboardInterrupt:
        return 130


def _print_version() -> int:
    from importlib.metadata import version  # Slow to import, so no other command pays for it.

    print(f"dsh-automations {version('dsh-automations')}")
    return 0
