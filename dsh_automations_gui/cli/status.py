"""How the scheduler and its queue stand."""

from argparse import Namespace

import msgspec

from dsh_automations_gui.cli.output import Reply
from dsh_automations_gui.domain.problem import Problem
from dsh_automations_gui.service.service import Service

ALL_PAUSED = "All automations are paused. End that with `dsh-automations resume --all`."


def status(service: Service, args: Namespace) -> Reply:
    is_up = service.presence.is_up()
    overview = service.scheduling.overview()
    lines = [
        "A scheduler is up." if is_up else "No scheduler is up, so nothing runs.",
        f"{overview.running} running, {overview.queued} queued. Automations that need you: {overview.needing_user}.",
    ]
    if overview.to_review:
        lines.append(f"{overview.to_review} with changes to review. See `dsh-automations runs --to-review`.")
    if overview.cap:
        lines.append(f"{overview.cap.headline}. Runs wait until {overview.cap.lifts_on}.")
    if overview.all_paused:
        lines.append(ALL_PAUSED)
    if overview.account_hold:
        lines.append(f"Scheduled runs wait. {Problem(overview.account_hold).message}")
    if overview.catch_ups:
        lines.append(f"{overview.catch_ups} catching up. Skip them with `dsh-automations skip-catch-ups`.")
    return Reply({"schedulerUp": is_up} | msgspec.to_builtins(overview), lambda: "\n".join(lines))
