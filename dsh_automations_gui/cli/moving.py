"""Commands that bring automations in, and take them out."""

import sys
from argparse import Namespace
from typing import TYPE_CHECKING

from dsh_automations_gui.cli.headless import to_its_end
from dsh_automations_gui.cli.output import Reply, remark
from dsh_automations_gui.service.service import Service

if TYPE_CHECKING:
    from dsh_automations_gui.service.import_plan import Plan

_DONE = {"add": "Added", "update": "Updated", "keep": "Already here"}
_PLANNED = {"add": "Would add", "update": "Would update", "keep": "Already here"}


def import_(service: Service, args: Namespace) -> Reply:
    plan = to_its_end(service.moving.preview(args.file, args.workspace))
    if not args.dry_run:
        to_its_end(service.moving.apply(plan))
    runs = plan.run_counts()
    automations = [
        {"id": item.id, "name": item.definition.name, "source": item.source, "action": item.action}
        | {"definition": item.definition, "runs": runs[item.id], "notes": item.notes}
        for item in plan.items
    ]
    view = {"dryRun": args.dry_run, "files": list(map(str, plan.paths)), "automations": automations}
    view |= {"runs": len(plan.runs), "notes": plan.notes, "faults": plan.faults}
    return Reply(view, lambda: _plan_text(service, plan, dry_run=args.dry_run))


def export(service: Service, args: Namespace) -> Reply:
    export = to_its_end(service.moving.export_to(args.file)) if args.file else service.moving.export()
    document, count = export.document, export.count
    if export.warning:
        remark(export.warning)
    if args.file:
        return Reply({"file": str(args.file), "automations": count}, lambda: f"Exported {count:,} to {args.file}.")
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8")  # TOML is UTF-8, whatever the console's code page.
    return Reply(document, lambda: service.moving.export_text(document).removesuffix("\n"))


def backup(service: Service, args: Namespace) -> Reply:
    path = to_its_end(service.moving.back_up(args.file))
    return Reply({"file": str(path)}, lambda: f"Backed up to {path}.")


def restore(service: Service, args: Namespace) -> Reply:
    service.presence.is_up()  # Clears up runs that a crash left running, which would look like a reason to wait.
    restored = to_its_end(service.moving.restore(args.file))
    lines = [f"Restored {args.file}. What it replaced is in {restored.previous}."]
    lines += [
        f"{name} is paused, and has no full access until you give it in the window."
        for name in restored.lost_full_access
    ]
    return Reply(restored, lambda: "\n".join(lines + restored.notes))


def _plan_text(service: Service, plan: "Plan", *, dry_run: bool) -> str:
    verbs, runs = _PLANNED if dry_run else _DONE, plan.run_counts()
    lines = [f"From {path}" for path in plan.paths]
    for item in plan.items:
        definition = item.definition
        facts = [plan.describe(item, "en", service.local_zone), definition.permission]
        facts += [definition.workspace or "a fresh folder", f"runs: {runs[item.id]:,}" if runs[item.id] else ""]
        lines.append(f"{verbs[item.action]}: {definition.name} ({'; '.join(filter(None, facts))})")
        lines += ["  - " + note.replace("\n", "\n    ") for note in item.notes]
    lines += [f"Left out: {' '.join(fault.splitlines())}" for fault in plan.faults]
    counts = [
        f"{verb.lower()}: {sum(item.action == action for item in plan.items):,}" for action, verb in verbs.items()
    ]
    total = ", ".join([*counts, f"runs: {len(plan.runs):,}", f"left out: {len(plan.faults):,}"])
    return "\n".join([*lines, "", total.capitalize() + ".", *plan.notes, *["Nothing was changed."] * dry_run])
