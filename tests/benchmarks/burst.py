"""A thousand automations that come due in the same second, beside 100, 1,000 or 10,000 others.

The scheduler runs in a new process, built as `serve` builds it, on a store with 10,000 runs and with the real host. A
task on its loop asks to be woken every 2 ms. Admission lasts from the due time until that task finds no automation
still due, each having its committed run. A stall is how late the task is woken. The longest is taken from the start
of the scheduler, through the start of the host and the admission, to the end of the first 3 s of runs.
"""

import asyncio
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

from dsh_automations_gui.app import build_service
from dsh_automations_gui.desktop.clock import SystemClock
from dsh_automations_gui.desktop.power import SystemPower
from dsh_automations_gui.domain.automation import Automation, Definition
from dsh_automations_gui.domain.schedules.kinds import Cron, Daily, Every
from dsh_automations_gui.start import load_app
from dsh_automations_gui.store.data_folder import DataFolder, default_root
from dsh_automations_gui.store.store import Store
from tests.benchmarks.figure import Figure
from tests.benchmarks.rig import PROMPT, fill_data_folder, surroundings
from tests.support.surroundings import scheduling

DUE = 1000
_BEAT_S = 0.002


def measure():
    for others in (100, 1000, 10_000):
        with surroundings() as (_, model):
            fill_data_folder(others, 10_000)
            due_at = _add_due_automations()
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                admission_s, stall_s = process.submit(_schedule, due_at).result()
            assert model.requests, "no run started"
        yield Figure(f"Admitting {DUE:,} due at once, beside {others:,} others", admission_s, "s", 1)
        yield Figure("  longest stall of the loop", 1000 * stall_s, "ms", 50)


def _add_due_automations():
    now = datetime.now(UTC)
    due_at = now.replace(microsecond=0) + timedelta(seconds=8)
    schedules = (Daily(due_at.time()), Every(3600, due_at), Cron(f"{due_at.second} {due_at.minute} * * * *"))
    store = Store(DataFolder(default_root()))
    with closing(store.database), store.transaction():
        for number in range(DUE):
            name = f"due-{number}"
            definition = Definition(name=name, prompt=PROMPT, timezone="UTC", schedule=schedules[number % 3])
            times = {"created_at": now, "planned_at": now, "due_at": due_at}
            store.automations.add(
                Automation(id=name, revision=1, name=name, definition=definition, created_by="window", **times)
            )
    return due_at


def _schedule(due_at):
    load_app()
    store = Store(DataFolder(default_root()))
    with closing(store.database):
        return asyncio.run(_watch(store, due_at))


async def _watch(store, due_at):
    assert datetime.now(UTC) < due_at, "the machine is too busy: the automations came due before the scheduler started"
    service = build_service(store, SystemClock(), SystemPower())
    admitted_at, stall_s = None, 0
    async with scheduling(service):
        while admitted_at is None or time.time() < admitted_at + 3:
            asked_at = time.monotonic()
            await asyncio.sleep(_BEAT_S)
            stall_s = max(stall_s, time.monotonic() - asked_at - _BEAT_S)
            if admitted_at is None and time.time() > due_at.timestamp() and not store.automations.due_ids(due_at, 1):
                admitted_at = time.time()
    await service.host.close()
    assert all(store.runs.has_occurrence(f"due-{number}", due_at) for number in range(DUE))
    return admitted_at - due_at.timestamp(), stall_s
