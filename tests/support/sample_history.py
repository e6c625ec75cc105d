"""A made-up week of automations and runs, for pictures of the window and for its tests."""

from datetime import time, timedelta

from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Definition, Permission
from dsh_automations_gui.domain.execution import Step
from dsh_automations_gui.domain.money import Cost, Usage
from dsh_automations_gui.domain.problem import Code, Problem, Status
from dsh_automations_gui.domain.run import Run, Trigger, Wait
from dsh_automations_gui.domain.schedules.kinds import Daily, Every, Weekly
from dsh_automations_gui.engine.admission import new_id
from dsh_automations_gui.store.transcripts import append_step

AUDIT = """No urgent problems: 1 low-severity advisory, 2 major releases behind.

## Advisories

| Package | Installed | Fixed in | Severity |
|---|---|---|---|
| `tinyparse` | 2.4.0 | 2.4.3 | low |

## Major releases not yet taken

- **queuekit** 5 drops the `sync=` argument, which `worker.py` uses twice.
- **stylesheet-lint** 9 needs no change.

I could not check the Docker base image."""
STEPS = [
    Step("prompt", "Audit this project's dependencies. Change nothing."),
    Step("agent", "I will start with the lock file."),
    Step("tool", "read uv.lock"),
    Step("result", "version = 1\nrequires-python = '>=3.12'"),
    Step("tool", "bash uv tree --outdated --depth 1"),
    Step("result", "shop-api v3.1.0\n├── queuekit v4.8.1 (latest: v5.0.2)\n└── tinyparse v2.4.0 (latest: v2.4.3)"),
]


def add_automation(service, name, **fields):
    definition = Definition(**{"name": name, "prompt": "Say hello.", "timezone": service.local_zone.key} | fields)
    return service.automations.add(definition, "test")


def add_run(store, automation, at, summary="", code=None, *, detail="", ended=True, steps=(), **fields):
    run = Run(
        id=fields.pop("id", None) or new_id(),
        created_at=at,
        automation_id=automation.id,
        revision=automation.revision,
        name=automation.name,
        priority=5,
        permission=automation.definition.permission,
        trigger=Trigger.SCHEDULE,
        scheduled_for=at,
    )
    problem = Problem(code, detail) if code else None
    worked = ended and (problem is None or problem.status is not Status.SKIPPED)
    usd = 0.03 + len(summary) / 5000
    work = {"attempt": 1, "started_at": at, "duration_s": 260.0, "model": "deepseek-flash", "cost": Cost(usd, 7 * usd)}
    started = work if worked else {}
    with store.transaction():
        store.runs.add(replace(run, **started | fields))
        if ended:
            usage = Usage(4000, 30_000 + 97 * len(summary), 2100) if worked else Usage()
            store.runs.finish(store.runs.get(run.id), problem, at + timedelta(minutes=4), summary=summary, usage=usage)
    for step in steps:
        append_step(store.folder.transcript(run.id), step)
    return store.runs.get(run.id)


def add_week(service, store, workspace):
    """Returns the automations and the interesting runs, by short names."""
    now = service.clock.now()
    editing = {"workspace": str(workspace), "permission": Permission.WORKSPACE_WRITE}
    prompt = (
        "Audit this project's dependencies. Change nothing. Start with one line that says whether anything is urgent."
    )
    made = {
        "audit": add_automation(
            service,
            "Dependency audit",
            prompt=prompt,
            schedule=Weekly((0, 1, 2, 3, 4), time(2, 30)),
            workspace=str(workspace),
        ),
        "flaky": add_automation(service, "Fix flaky tests", schedule=Daily(time(5)), off_peak=True, **editing),
        "triage": add_automation(service, "Triage new issues", schedule=Every(6 * 3600, now.replace(minute=0, hour=5))),
        "health": add_automation(service, "Health report", schedule=Weekly((0,), time(19))),
        "changelog": add_automation(service, "Refresh the changelog", schedule=Weekly((4,), time(17))),
    }
    seen = []
    for days in range(9, 0, -1):
        for hours, name in enumerate(made):
            at = now - timedelta(days=days, hours=6 - hours)
            code = {("flaky", 3): Code.TIMEOUT, ("flaky", 7): Code.NETWORK, ("triage", 4): Code.OVERLAP}.get(
                (name, days)
            )
            seen.append(add_run(store, made[name], at, "" if code else "Nothing new to report.", code).id)
    store.runs.flag(seen, unread=False, needs_user=False)

    def ago(hours):
        return now - timedelta(hours=hours)

    add_run(store, made["triage"], ago(14), code=Code.MISFIRE, detail="the computer was asleep", occurrences=2)
    add_run(store, made["health"], ago(12), "Healthy: 412 tests pass, and lint is clean.")
    made["blocked"] = add_run(
        store, made["changelog"], ago(9), "All done!", Code.WRITE_REFUSED, detail="edit CHANGELOG.md"
    )
    made["answer"] = add_run(store, made["audit"], ago(5.5), AUDIT, steps=[*STEPS, Step("agent", AUDIT)])
    made["timed out"] = add_run(store, made["flaky"], ago(3), code=Code.TIMEOUT, wait=Wait.OFF_PEAK)
    made["running"] = add_run(
        store,
        made["triage"],
        ago(0.05),
        ended=False,
        status=Status.RUNNING,
        attempt=1,
        started_at=ago(0.05),
        steps=STEPS,
    )
    service.automations.pause(made["changelog"].id)
    return made
