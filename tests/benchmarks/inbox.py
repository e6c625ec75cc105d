"""Files that arrive in the inbox, under the loop of `serve` and with the window open on the Queue page.

Another process copies them in. A time lasts until the last is a task, and includes the wait for files to stop changing.
Real agents start on the first tasks meanwhile. The window is on Xvfb.
"""

import asyncio
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median

from dsh_automations_gui.app import build_service
from dsh_automations_gui.desktop.clock import SystemClock
from dsh_automations_gui.desktop.power import SystemPower
from dsh_automations_gui.start import load_app
from dsh_automations_gui.store.data_folder import DataFolder, default_root
from dsh_automations_gui.store.store import Store
from tests.benchmarks.figure import Figure
from tests.benchmarks.rig import surroundings
from tests.support.x_desktop import x_desktop

FILES = 500
TASK = "<!-- priority: 5 -->\n# Review\n\n" + "Read the changelog, and say what is missing. 请检查。\n" * 20 + "@hang\n"


def measure():
    for front_end in (_under_serve, _in_window):
        with surroundings(), x_desktop() as desktop:
            os.environ.update(desktop.environment)
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                yield from process.submit(front_end).result()
            yield Figure("  load average", os.getloadavg()[0], "")


def _under_serve():
    load_app()

    async def serve(service):
        scheduling = asyncio.create_task(service.scheduling.run())
        try:
            return await _arrivals("serve", service, store)
        finally:
            scheduling.cancel()
            await asyncio.wait([scheduling])
            await service.host.close()

    store = Store(DataFolder(default_root()))
    with closing(store.database):
        return asyncio.run(serve(build_service(store, SystemClock(), SystemPower())))


def _in_window():
    load_app()
    from PySide6.QtWidgets import QApplication
    from qasync import QEventLoop

    from tests.support.app_open import app_open
    from tests.support.dropping import drop_files

    async def use(service):
        async with app_open(app, service, scheduling=True) as user:
            page = user.window.show_page("queue")
            figures = await _arrivals("Queue page", service, store)
            paths = _write("dropped", FILES)
            asyncio.get_running_loop().call_soon(drop_files, page, paths)
            took_s, stalls = await _taking(store, FILES)
            await asyncio.sleep(0.5)
            return [
                *figures,
                Figure(f"  {FILES} files dropped on the window", took_s, "s"),
                *stalls,
                Figure(f"  a refresh with {2 * FILES:,} tasks, painted", await _refresh_ms(user.window), "ms", 50),
            ]

    app, store = QApplication([]), Store(DataFolder(default_root()))
    with closing(store.database), QEventLoop(app) as loop:
        return loop.run_until_complete(use(build_service(store, SystemClock(), SystemPower())))


async def _arrivals(where, service, store):
    async def copy_in(name, count):
        copying = await asyncio.create_subprocess_exec("cp", *_write(name, count), service.inbox.path)
        figures = await _taking(store, count)
        assert await copying.wait() == 0
        return figures

    await asyncio.sleep(2)
    took_s, stalls = await copy_in("many", FILES)
    await asyncio.sleep(1)
    return [
        Figure(f"{where}: {FILES} files at once", took_s, "s", 5),
        *stalls,
        Figure("  one file", (await copy_in("one", 1))[0], "s", 2),
    ]


def _write(name, count):
    paths = [Path.home() / name / f"{name} {number}.md" for number in range(count)]
    paths[0].parent.mkdir(parents=True)
    for path in paths:
        path.write_text(TASK, encoding="utf-8")
    return paths


async def _taking(store, count):
    """The seconds until there are that many more tasks, and the figures for the longest stall."""

    def tasks():
        return store.database._sqlite.execute_sql("SELECT count(*) FROM automation").fetchone()[0]

    wanted, started_at, stall_s, busy_s = tasks() + count, time.monotonic(), 0, 0
    while tasks() < wanted:
        asked_at, worked_s = time.monotonic(), time.thread_time()
        assert asked_at - started_at < 90, "the files were never taken"
        await asyncio.sleep(0.002)
        stall_s = max(stall_s, time.monotonic() - asked_at)
        busy_s = max(busy_s, time.thread_time() - worked_s)
    return time.monotonic() - started_at, [
        Figure("  longest stall meanwhile", 1000 * stall_s, "ms", 50),
        Figure("  longest without waits for the disk or a core", 1000 * busy_s, "ms"),
    ]


async def _refresh_ms(window):
    times_s = []
    for _ in range(9):
        await asyncio.sleep(0.1)
        started_at = time.monotonic()
        window.refresh()
        window.repaint()
        times_s.append(time.monotonic() - started_at)
    return 1000 * median(times_s)
