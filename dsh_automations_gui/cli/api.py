"""The command that controls the HTTP API."""

import time
from argparse import Namespace
from typing import TYPE_CHECKING

import msgspec

from dsh_automations_gui.cli.output import Reply, remark
from dsh_automations_gui.service.service import Service

if TYPE_CHECKING:
    from dsh_automations_gui.service.api_access import ApiStatus

_START_PATIENCE_S = 5.0


def control(service: Service, args: Namespace) -> Reply:
    if args.port is not None:
        service.preferences.change(api_port=args.port)
    token = None
    if args.action == "token":
        token = service.api.new_token()
    elif args.action:
        token = service.api.switch(on=args.action == "on")
    status = _settled_status(service)
    facts = msgspec.to_builtins(status) | ({"token": token} if token else {})
    if args.action == "token":  # Alone on the output, for `TOKEN=$(dsh-automations api token)`.
        remark("This token is shown only once. Any earlier one no longer works.")
        return Reply(facts, lambda: str(token))
    shown_once = f"\nToken, shown only once: {token}" if token else ""
    return Reply(facts, lambda: status.message + shown_once, 1 if status.failure else 0)


def _settled_status(service: Service) -> "ApiStatus":
    """Waits for the scheduler to try the port, so that the next line of a script can use it."""
    is_up, give_up_at = service.presence.is_up(), time.monotonic() + _START_PATIENCE_S
    while (status := service.api.status(scheduler_is_up=is_up)).is_starting and is_up and time.monotonic() < give_up_at:
        time.sleep(0.05)
    return status
