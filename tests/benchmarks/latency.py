"""From a run's due time to its first model request, and that request's size.

The scripted model notes when each request arrives, on the same wall clock as the due time. Runs come one a second,
one at a time, read-only, in an empty folder. Each median is of 25 runs, after one that is left out.

- The app: `dsh-automations serve`, with a six-field cron. The first run after idle is the median of three one-offs,
  each added 13 s ahead to a new `serve` that has no host, so the scheduler starts one by itself. It makes each
  session just before it is due.
- The floor: the same host and preset with no scheduler or store, from just before `create` to the request.
- The peer: DSH's own `schedule` plugin, with the stock preset. It can only prompt a session that exists, so each
  reminder gets a new one beforehand, outside the time. Its host is ours, without the web server, browser interface
  and session-log upload. All of that favours it. Its memory is read 10 s after it starts, with its reminders set.
"""

import asyncio
import time
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median, quantiles

import psutil
from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Agent
from dsh_automations_gui.dsh.environment import host_environment
from dsh_automations_gui.dsh.host_process import HostProcess
from dsh_automations_gui.dsh.process import DshProcess
from dsh_automations_gui.dsh.sessions import throwaway
from tests.benchmarks.figure import Figure
from tests.benchmarks.rig import PROMPT, command, memory_mb, serving, surroundings, wait_until

RUNS = 25


class PeerHost(DshProcess):
    arguments = (*HostProcess.arguments, "--patch", Path(__file__).with_name("peer") / "patch.yml")


def measure():
    with surroundings() as (scratch, model):
        delays_ms = _every_second(model, "--workspace", _folder(scratch))
        yield Figure("First model request", model.requests[0].size_bytes / 1000, "KB", 12)
    yield Figure("Due time to first model request, median", median(delays_ms), "ms", 35)
    yield Figure("  nine in ten", quantiles(delays_ms, n=10)[-1], "ms")
    yield Figure("  the first run after idle", median(_after_idle() for _ in range(3)), "ms", 100)
    with surroundings() as (scratch, model):
        yield Figure("  in a fresh folder, median", median(_every_second(model)), "ms", 35)
    with surroundings() as (scratch, model):
        delays_ms = _every_second(model, "--precheck", "true")
        yield Figure("  after a pre-check, which rules out a session made ahead", median(delays_ms), "ms")

    with surroundings() as (scratch, model):
        delays_ms = asyncio.run(_bare_bridge(scratch, model))
    yield Figure("Floor: the bare bridge, create and prompt, median", median(delays_ms[1:]), "ms")
    yield Figure("  the first run on a new host", delays_ms[0], "ms")

    with surroundings() as (scratch, model):
        delays_ms, waiting_mb = asyncio.run(_peer(scratch, model))
    yield Figure("Peer: DSH's schedule plugin, median", median(delays_ms[1:]), "ms")
    yield Figure("  the first run after idle", delays_ms[0], "ms")
    yield Figure("  first model request", model.requests[0].size_bytes / 1000, "KB")
    yield Figure("  memory while waiting", waiting_mb, "MB")


def _every_second(model, *options):
    with serving():
        command("add", "Tick", "--prompt", PROMPT, "--cron", "* * * * * *", *options)
        wait_until(lambda: len(model.requests) > RUNS + 1)  # One more, so that the last of those has ended.
    return _delays_ms(model, _due_times())[1 : RUNS + 1]


def _after_idle():
    with surroundings() as (scratch, model), serving():
        due_at = (datetime.now(UTC) + timedelta(seconds=13)).isoformat(timespec="seconds")
        command("add", "Once", "--prompt", PROMPT, "--workspace", _folder(scratch), "--at", due_at)
        wait_until(lambda: model.requests)
        wait_until(_due_times)
        return _delays_ms(model, _due_times())[0]


def _due_times():
    """By session id, of the runs that succeeded."""
    runs = [run for run in command("runs", "--limit", "1000") if run["status"] == "succeeded"]
    return {run["sessionId"]: datetime.fromisoformat(run["scheduledFor"]).timestamp() for run in runs}


async def _bare_bridge(scratch, model):
    folder, agent, started_at = _folder(scratch), Agent(), {}
    async with _running(HostProcess, scratch) as host:
        assignment, chosen = throwaway("Floor", PROMPT, folder, agent), host.catalog.model_for(agent)
        for number in range(RUNS + 1):
            await asyncio.sleep(1 - time.time() % 1)
            session_id = f"automation-floor-{number}"
            started_at[session_id] = time.time()
            await host.open_session(replace(assignment, session_id=session_id), chosen)
            await host.call("prompt", sessionId=session_id, text=PROMPT, source={"kind": "automation"})
            await asyncio.sleep(0.3)
            await host.release_session(session_id)
    return _delays_ms(model, started_at)


async def _peer(scratch, model):
    folder, due_at = _folder(scratch), {}
    async with _running(PeerHost, scratch) as host:
        first_at = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=13)
        for number in range(RUNS + 1):
            at = first_at + timedelta(seconds=number)
            due_at[await host.call("remind", cwd=folder, at=at, prompt=PROMPT)] = at.timestamp()
        await asyncio.sleep(first_at.timestamp() - 3 - time.time())
        waiting_mb = memory_mb(psutil.Process(host.pid))
        await asyncio.to_thread(wait_until, lambda: len(model.requests) > RUNS)
    return _delays_ms(model, due_at), waiting_mb


@asynccontextmanager
async def _running(kind, scratch):
    home = scratch / "dsh"
    host = await kind.start(home, host_environment(home, (), None))
    try:
        yield host
    finally:
        await host.stop()


def _delays_ms(model, due_at):
    """In the order in which the runs came due."""
    first_request_at = {request.session_id: request.received_at for request in reversed(model.requests)}
    return [1000 * (first_request_at[session] - due_at[session]) for session in sorted(due_at, key=due_at.get)]


def _folder(scratch):
    (scratch / "project").mkdir()
    return str(scratch / "project")
