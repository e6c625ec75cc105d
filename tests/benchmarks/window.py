"""The window on Xvfb with a tray, at 1,000 automations and 100,000 or 1,000,000 runs.

Launch is the median of five, from starting the command until its window shows on the screen. Memory is resident size,
after one run and with the host stopped again. An action lasts until the window has been painted; of each group, the
slowest action's median of five is given. The scheduler runs meanwhile.
"""

import asyncio
import multiprocessing
import os
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from dsh_automations_gui.app import build_service
from dsh_automations_gui.desktop.clock import SystemClock
from dsh_automations_gui.desktop.power import SystemPower
from dsh_automations_gui.domain.execution import Step
from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.domain.run import RunFilter
from dsh_automations_gui.store.data_folder import DataFolder, default_root
from dsh_automations_gui.store.store import Store
from dsh_automations_gui.store.transcripts import append_step
from tests.benchmarks.figure import Figure
from tests.benchmarks.rig import COMMAND, command, cpu_s, fill_data_folder, memory_mb, surroundings, wait_until
from tests.support.big_store import RARE_WORDS
from tests.support.repositories import commit
from tests.support.sample_history import add_run
from tests.support.sample_results import add_changes
from tests.support.x_desktop import x_desktop

REPEATS = 5
PAGES = ("automations", "runs", "settings", "today")


def measure():
    for runs in (100_000, 1_000_000):
        with surroundings(), x_desktop() as desktop:
            os.environ.update(desktop.environment)
            fill_data_folder(1000, runs)
            command("config", "history", "10000")
            yield Figure(f"Launch, {runs:,} runs", median(_launch_s(desktop) for _ in range(REPEATS)), "s", 0.6)
            yield from _at_rest("in the tray", 95, "--minimized")
            yield from _at_rest("with the window open", 130)
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                yield from process.submit(_in_window).result()


@contextmanager
def _running(*argv):
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as app:
        try:
            yield app
        finally:
            app.terminate()
            app.communicate()


def _launch_s(desktop):
    wait_until(lambda: not desktop.is_painted())
    started_at = time.monotonic()
    with _running(COMMAND) as app:
        while not desktop.is_painted():
            assert app.poll() is None, "the app quit"
            time.sleep(0.005)
        return time.monotonic() - started_at


def _at_rest(where, target_mb, *arguments):
    with _running(COMMAND, *arguments) as app:
        process = psutil.Process(app.pid)
        time.sleep(2)
        command("run", command("add", "Once", "--prompt", "@say Done.")["id"], "--wait")
        wait_until(lambda: not process.children())
        time.sleep(2)
        yield Figure(f"  memory {where}", memory_mb(process), "MB", target_mb)
        if arguments:
            before_s = cpu_s(process)
            time.sleep(20)
            yield Figure("  idle CPU there", 100 * (cpu_s(process) - before_s) / 20, "%", 0.05)


def _in_window():
    from PySide6.QtWidgets import QApplication
    from qasync import QEventLoop

    from tests.support.app_open import app_open

    async def use(store):
        async with app_open(app, build_service(store, SystemClock(), SystemPower()), scheduling=True) as user:
            await asyncio.sleep(2)
            figures = [*await _actions(user.window), *await _spend_chart(user)]
            for measure_more in (_long_transcript, _long_diff, _big_answers):
                figures += await measure_more(user.window, store)
            return figures

    app, store = QApplication([]), Store(DataFolder(default_root()))
    with closing(store.database), QEventLoop(app) as loop:
        return loop.run_until_complete(use(store))


async def _actions(window):
    async def slowest(name, target_ms, actions):
        times = {label: [] for label in actions}
        for _ in range(REPEATS):
            for label, action in actions.items():
                started_at = time.monotonic()
                action()
                window.layout().activate()
                window.repaint()
                times[label].append(1000 * (time.monotonic() - started_at))
                await asyncio.sleep(0.12)
        label = max(times, key=lambda label: median(times[label]))
        return Figure(f"  {name} (slowest: {label})", median(times[label]), "ms", target_ms)

    def scroll(table):
        bar = table.verticalScrollBar()
        return lambda: bar.setValue(bar.value() + 3 * bar.pageStep())

    def search(text):
        filters.search.setText(text)
        filters.changed.emit()  # Without the pause that waits for more typing.

    figures = [await slowest("page switch", 50, {name: partial(window.show_page, name) for name in PAGES})]
    page = window.show_page("automations")
    actions = {view: partial(page.view.set_value, view) for view in ("active", "failing", "all")}
    actions |= {f"by {order}": partial(page.order.set_value, order) for order in ("next", "name")}
    actions |= {"search": partial(page.search.setText, "billing"), "clear": page.search.clear}
    figures.append(await slowest("automations: filter, scroll", 50, actions | {"scroll": scroll(page.table)}))
    page = window.show_page("runs")
    filters = page.filters
    actions = {view: partial(filters.view.set_value, view) for view in reversed(filters.view.buttons)}
    for choice, value in ((filters.status, "blocked"), (filters.period, "30"), (filters.automation, f"a{7:011x}")):
        actions |= {value: partial(choice.set_value, value), f"not {value}": partial(choice.set_value, "")}
    figures.append(await slowest("runs: filter", 50, actions))
    figures.append(await slowest("runs: scroll", 50, {"three screens": scroll(page.table)}))
    words = (*RARE_WORDS, "依赖", "t", "outdated secur", "zebra")
    figures.append(await slowest("runs: search", 200, {word: partial(search, word) for word in words}))
    return figures


async def _long_transcript(window, store):
    (run,) = store.runs.at(store.history.positions(RunFilter(statuses=(Status.SUCCEEDED,)), 1))
    path = store.folder.transcript(run.id)
    path.unlink(missing_ok=True)
    while not path.exists() or path.stat().st_size < 10_000_000:
        append_step(path, Step("tool", "bash pytest -v"))
        append_step(path, Step("result", "tests/orders/test_checkout.py::test_totals PASSED 通过\n" * 60))
    window.show_run(run.id)
    await asyncio.sleep(0.3)  # The page switch has a figure of its own.
    detail, started_at = window.page("runs").detail, time.monotonic()
    stall_ms = await _longest_stall_ms(
        partial(detail.tabs.set_value, "transcript"), lambda: not detail.transcript.is_reading
    )
    assert detail.transcript.document().characterCount() > 8_000_000
    return [
        Figure("  10 MB transcript: longest stall of the loop", stall_ms, "ms", 50),
        Figure("  10 MB transcript: read to its end", time.monotonic() - started_at, "s"),
    ]


async def _longest_stall_ms(action, is_done):
    asked_at, stall_s = time.monotonic(), 0
    action()
    while True:
        await asyncio.sleep(0.002)
        stall_s, asked_at = max(stall_s, time.monotonic() - asked_at), time.monotonic()
        if is_done():
            return 1000 * stall_s


async def _spend_chart(user):
    service, card = user.shell.context.service, user.window.show_page("today").spend
    times_s, stalls_s = [], []
    for currency in ("cny", "usd") * 3:  # Or the card would see that it has nothing to redraw.
        await asyncio.sleep(0.2)
        service.preferences.change(currency=currency)
        started_at = time.monotonic()
        statement = service.costs.statement(service.local_now())
        queried_s = time.monotonic() - started_at  # The card draws in a later turn.
        card.show_statement(statement)
        card.layout().activate()
        card.grab()
        times_s.append(time.monotonic() - started_at)
        stalls_s.append(max(queried_s, times_s[-1] - queried_s))
    assert card.chart.accessibleDescription().count(";") >= 28
    return [
        Figure("  spend chart: queried and drawn", 1000 * median(times_s), "ms", 100),
        Figure("  spend chart: longest stall of the loop", 1000 * median(stalls_s), "ms", 50),
    ]


async def _long_diff(window, store):
    def files(word):
        line = "    total_{0} = {1}(order.lines[{0}], currency)  # 合计\n".format
        return {f"src/part_{part}.py": "".join(line(n, word) for n in range(250)) for part in range(40)}

    project, automation = Path.home() / "project", store.automations.get(f"a{0:011x}")
    commit(project, files("before"))
    diff, opened_ms, whole_ms, stalls_ms = window.page("runs").detail.changes.diff, [], [], []
    for number in range(REPEATS):
        run = add_changes(store, automation, datetime.now(UTC), project, files(f"after_{number}"))
        await asyncio.sleep(0.3)
        started_at = time.monotonic()
        stall_ms = await _longest_stall_ms(partial(window.show_run, run.id), lambda: diff.blockCount() > 1)
        window.repaint()
        opened_ms.append(1000 * (time.monotonic() - started_at))
        stalls_ms.append(max(stall_ms, await _longest_stall_ms(lambda: None, lambda: not diff.feeder.is_feeding)))
        whole_ms.append(1000 * (time.monotonic() - started_at))
        assert diff.blockCount() > 20_000
    return [
        Figure("  20,000-line diff: from the click to its first screen", median(opened_ms), "ms", 300),
        Figure("  20,000-line diff: to its last line", median(whole_ms), "ms"),
        Figure("  20,000-line diff: longest stall of the loop", median(stalls_ms), "ms", 50),
    ]


async def _big_answers(window, store):
    def table(columns, rows):
        return "|" + "h|" * columns + "\n|" + "-|" * columns + "\n" + ("|" + "x|" * columns + "\n") * rows

    answers = {
        "120 by 250 table": table(120, 250),
        "6 by 75 table": table(6, 75),
        "9,000 bullets": "- word\n" * 9000,
        "900 bullets": "- word\n" * 900,
        "64 KB line": "x" * 64_000,
    }
    automation, view = store.automations.get(f"a{0:011x}"), window.page("runs").detail.answer
    runs = {name: add_run(store, automation, datetime.now(UTC), answer) for name, answer in answers.items()}
    stalls_ms = {name: [] for name in runs}
    for _ in range(REPEATS):
        for name, run in runs.items():
            await asyncio.sleep(0.2)
            show = partial(window.page("runs").detail.show_run, run, "result")
            stalls_ms[name].append(await _longest_stall_ms(show, lambda: not view.feeder.is_feeding))
    name = max(runs, key=lambda name: median(stalls_ms[name]))
    return [Figure(f"  big answers: longest stall (slowest: {name})", median(stalls_ms[name]), "ms", 50)]
