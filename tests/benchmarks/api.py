"""How long the HTTP API takes to answer, and how long loading it holds up the loop.

Each read is the median of 21, from sending the request to the last byte, on one connection to `dsh-automations serve`.
The store holds 100,000 runs, and a page has 100 entries.
"""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from statistics import median

from tests.benchmarks.figure import Figure
from tests.benchmarks.rig import command, cpu_s, fill_data_folder, serving, surroundings
from tests.support.api_client import free_port

READS = 21
RUNS = 100_000


def measure():
    for count in (100, 1000):
        with surroundings():
            fill_data_folder(count, RUNS)
            port = free_port()
            with serving() as server, closing(HTTPConnection("127.0.0.1", port)) as connection:
                yield from _reads(server, connection, command("api", "on", "--port", str(port))["token"], count)
    stall_ms = float(subprocess.check_output([sys.executable, "-m", __name__]))
    yield Figure("Longest stall of the loop while aiohttp loads", stall_ms, "ms", 50)


def _reads(server, connection, token, count):
    def read(path):
        started_at = time.perf_counter()
        connection.request("GET", f"/api/automations{path}", headers={"Authorization": f"Bearer {token}"})
        response = connection.getresponse()
        body = response.read()
        assert response.status == 200, body
        return 1000 * (time.perf_counter() - started_at), body

    run = json.loads(read("/runs")[1])["runs"][0]
    for name, path in {
        "One run": f"/runs/{run['id']}",
        "Newest runs": "/runs",
        "Oldest runs": "/runs?cursor=101",
        "Runs of one job": f"/runs?jobId={run['jobId']}",
        "Failed runs": "/runs?status=failed",
        "Runs with a word": "/runs?search=heisenbug",
        "A page of jobs": "/jobs",
        "Every job and the newest runs": "",
    }.items():
        if not path:
            yield Figure(f"Every job for the first time, {count:,} automations", read(path)[0], "ms")
        spent_s = cpu_s(server)
        yield Figure(f"{name}, {count:,} automations", median(read(path)[0] for _ in range(READS)), "ms", 20)
        yield Figure("  the server's processor time, mean", 1000 * (cpu_s(server) - spent_s) / READS, "ms")


async def _longest_stall_ms():
    import dsh_automations_gui.app  # noqa: F401 (what the app has loaded by then)
    from dsh_automations_gui.api.switch import _load_server

    loading, longest_s = asyncio.create_task(asyncio.to_thread(_load_server)), 0.0
    while not loading.done():
        started_at = time.perf_counter()
        await asyncio.sleep(0.001)
        longest_s = max(longest_s, time.perf_counter() - started_at)
    return 1000 * longest_s


if __name__ == "__main__":
    print(asyncio.run(_longest_stall_ms()))
