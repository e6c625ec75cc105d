"""Commands on runs."""

import time
from argparse import Namespace
from collections.abc import Sequence
from functools import cache

from dsh_automations_gui.cli.headless import run_until_signal
from dsh_automations_gui.cli.output import Reply, local_time, remark, table
from dsh_automations_gui.cli.webhooks import delivery_json, delivery_text
from dsh_automations_gui.domain.execution import Step
from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.domain.run import Run, RunFilter, Wait
from dsh_automations_gui.service.service import Service
from dsh_automations_gui.service.views import run_json

_CANCEL_PATIENCE_S = 5.0


def run(service: Service, args: Namespace) -> Reply:
    scheduler_is_up = service.presence.is_up()
    run_id = service.runs.run_now(service.automations.find(args.name).id).id
    if not args.wait:
        if not scheduler_is_up:
            remark("No scheduler is up, so the run waits for one. Use --wait to carry it out here.")
        return _details(service, service.runs.get(run_id))
    remark_once = cache(remark)

    def on_progress(waiting: Run) -> None:
        if waiting.status is Status.QUEUED and waiting.wait is not Wait.SLOT:
            remark_once(_message(service, waiting))

    ended = run_until_signal(service, service.scheduling.wait_for(run_id, on_progress))
    if ended is None:
        if not service.presence.is_up() and service.runs.get(run_id).is_live:
            service.runs.cancel(run_id)  # Or it would go on by surprise when the app next opens.
            service.presence.is_up()
        return _details(service, service.runs.get(run_id), exit_status=130)
    return _details(service, ended, exit_status=0 if ended.status is Status.SUCCEEDED else 1)


def list_all(service: Service, args: Namespace) -> Reply:
    service.presence.is_up()
    automation_id = None if args.name is None else service.runs.history_id(args.name)
    runs = service.runs.newest(
        RunFilter(automation_id=automation_id, needing_user=args.needs_you, to_review=args.to_review, text=args.search),
        args.limit,
    )

    def text() -> str:
        return runs_table(service, runs) if runs else "No runs."

    return Reply([run_json(run) for run in runs] if args.json else None, text)


def result(service: Service, args: Namespace) -> Reply:
    service.presence.is_up()
    found = service.runs.get(args.run)
    if not args.transcript:
        delivery = service.webhooks.delivery(found.id)
        json = run_json(found) | ({"delivery": delivery_json(delivery)} if delivery else {})
        return Reply(json, _details(service, found).text)
    steps: list[Step] = []
    offset = None
    next_offset = 0
    while offset != next_offset:
        offset = next_offset
        page, next_offset = service.runs.transcript(found.id, offset)
        steps += page
    return Reply(steps, lambda: "\n\n".join(f"[{step.kind}] {step.text}" for step in steps))


def cancel(service: Service, args: Namespace) -> Reply:
    service.presence.is_up()
    cancelled = service.runs.cancel(args.run)
    service.presence.is_up()  # With none, this ends a goal that waits to go on.
    give_up_at = time.monotonic() + _CANCEL_PATIENCE_S
    while cancelled.is_live and time.monotonic() < give_up_at:
        time.sleep(0.02)
        cancelled = service.runs.get(args.run)
    return _details(service, cancelled)


def start(service: Service, args: Namespace) -> Reply:
    return _details(service, service.runs.start_now(args.run))


def steer(service: Service, args: Namespace) -> Reply:
    service.presence.is_up()
    steered = service.runs.steer(args.run, args.message)
    return Reply(run_json(steered), lambda: "Sent. The agent reads it before its next request.")


def dismiss(service: Service, args: Namespace) -> Reply:
    return _details(service, service.runs.dismiss(args.run))


def skip_catch_ups(service: Service, args: Namespace) -> Reply:
    count = service.runs.skip_catch_ups()
    return Reply({"skipped": count}, lambda: f"Catch-ups skipped: {count}")


def runs_table(service: Service, runs: Sequence[Run]) -> str:
    currency = service.preferences.get().currency
    rows = [
        (
            *(run.id, run.name, local_time(run.scheduled_for, service.local_zone), run.status),
            run.cost.text(currency) if run.usage.total_tokens else "-",
            run.headline,
        )
        for run in runs
    ]
    return table([("ID", "NAME", "DUE", "STATUS", "COST", "RESULT"), *rows])


def _details(service: Service, run: Run, exit_status: int = 0) -> Reply:
    documents = service.runs.documents(run)

    def text() -> str:
        cost = run.cost.text(service.preferences.get().currency)
        spent = f", {run.usage.total_tokens:,} tokens, cost {cost}" if run.usage.total_tokens else ""
        parts = [f"{run.name}: {run.status} (run {run.id}{spent})", _message(service, run), run.summary]
        if documents.report != run.summary:
            parts.append(documents.report)
        parts.append(documents.gaps and f"Gaps:\n{documents.gaps}")
        for result in run.commands:
            output = "" if result.passed else f"\n{result.output}".rstrip()
            parts.append(f"{result.stage.label}: {result.command} ({result.ending}){output}")
        if run.changes and run.review:
            parts.append(f"{run.review.label}: {run.changes.size}. See `dsh-automations diff {run.id}`.")
        if delivery := service.webhooks.delivery(run.id):
            parts.append(delivery_text(service, delivery))
        return "\n\n".join(filter(None, parts))

    written = {"documents": documents, "folder": str(service.runs.fresh_folder(run))} if run.progress else {}
    return Reply(run_json(run) | written, text, exit_status)


def _message(service: Service, run: Run) -> str:
    if run.wait_until is None:
        return run.message
    label = "Starts" if run.wait in (Wait.OFF_PEAK, Wait.BUDGET) else "Next try"
    return f"{run.message} {label}: {local_time(run.wait_until, service.local_zone)}."
