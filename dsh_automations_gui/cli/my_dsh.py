"""Commands for the user's own DSH."""

import sys
from argparse import Namespace

from dsh_automations_gui.cli.headless import run_until_signal
from dsh_automations_gui.cli.output import Reply
from dsh_automations_gui.domain.errors import AppError
from dsh_automations_gui.service.service import Service


def connect(service: Service, args: Namespace) -> Reply:
    from dsh_automations_gui.service.my_dsh import LOADING_S

    my_dsh = service.my_dsh
    my_dsh.connect(args.home)
    try:
        message = run_until_signal(service, my_dsh.check(LOADING_S)) or ""
        is_ready = bool(message)
    except AppError as error:
        message, is_ready = str(error), False
    lines = [f"The bridge is installed in {my_dsh.home()}.", message]
    if not my_dsh.is_chosen:
        lines.append("To have runs take place there, run `dsh-automations config host my-dsh`.")
    return Reply({"home": str(my_dsh.home()), "ready": is_ready, "message": message}, lambda: "\n".join(lines))


def disconnect(service: Service, args: Namespace) -> Reply:
    service.presence.is_up()  # Clears up the runs that a crash left running.
    home = service.my_dsh.disconnect(args.home)
    return Reply({"home": str(home)}, lambda: f"The bridge is not in {home} any more.")


def tool(service: Service, args: Namespace) -> Reply:
    from dsh_automations_gui.service import tools  # So that no other command pays for it.

    args.json = True
    return Reply(tools.manifest() if args.action == "list" else tools.answer(service, sys.stdin.buffer.read()), str)
