"""For tests on the real DSH binary."""

import asyncio
import json
import secrets
import sys
import urllib.error
import urllib.request
from contextlib import suppress

import psutil
from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Permission
from tests.support.surroundings import until

QUICK_RETRIES = {
    "id": "llm-deepseek",
    "config": {"retryPolicy": {"mode": "normal", "maxRetries": 1, "backoff": {"initialDelayMs": 1}}},
}
BROKEN_SANDBOX = {
    "id": "sandbox",
    "config": {"runnerCommand": ["sh", "-c", "echo broken runner >&2; exit 1"], "runnerFailureSignatures": ["broken"]},
}
COMMAND = (sys.executable, "-m", "dsh_automations_gui")


def patch_dsh(home, *rows):
    """Sets the home's own patch layer, for hosts that start later. JSON is YAML."""
    home.mkdir(exist_ok=True)
    (home / "cordis.patch.yml").write_text(json.dumps(rows))


def tool(name, /, **arguments):
    """A line of the scripted model's script."""
    return f"@tool {name} {json.dumps(arguments)}"


def add(service, *script, **fields):
    draft = service.automations.draft("Audit", "\n".join(script) or "@say Fine.", "UTC")
    confirmed = fields.get("permission") is Permission.FULL_ACCESS
    return service.automations.add(replace(draft, **fields), "test", full_access_confirmed=confirmed)


def start(service, *script, **fields):
    return service.runs.run_now(add(service, *script, **fields).id)


async def ended(service, run):
    return await service.scheduling.wait_for(run.id, lambda _: None)


async def carry_out(service, *script, **fields):
    return await ended(service, start(service, *script, **fields))


async def host_process(service):
    async with service.host.borrow() as starting:
        return psutil.Process((await starting).pid)


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def listening_addresses(process):
    return [link.laddr.ip for link in process.net_connections() if link.status == psutil.CONN_LISTEN]


def stored_sessions(home):
    """The ids of which anything is left."""
    paths = [
        *home.glob("sessions/*/*"),
        *home.glob("shelved-sessions/*"),
        *home.glob("storages/session_projcache/sessions/*"),
    ]
    return {path.stem for path in paths}


class Sleepers:
    """Four processes that one command starts, each harder to find than the one before."""

    def __init__(self):
        self._seconds = f"300.{secrets.randbelow(10**9)}"
        sleep = f"sleep {self._seconds} >/dev/null 2>&1"
        self.command = f"{sleep} & nohup {sleep} & setsid {sleep} & (env -i setsid {sleep} &)"

    def alive(self):
        wanted = ["sleep", self._seconds]
        return [process for process in psutil.process_iter(["cmdline"]) if process.info["cmdline"] == wanted]

    async def started(self):
        await until(lambda: len(self.alive()) == 4)

    async def gone(self):
        await until(lambda: not self.alive(), timeout_s=10)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.alive():
            with suppress(psutil.Error):
                process.kill()


class Browser:
    """Does with a viewer's link what its page does, and then makes the calls of DSH's interface."""

    def __init__(self, link):
        self._link = link
        self._origin = link.partition("/automation-open")[0]
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor)

    async def sign_in(self):
        self.page = await self.get(self._link)
        self.sign_in_url = json.loads(self.page.partition("location.replace(")[2].partition(")")[0])
        await self.get(self.sign_in_url)
        return self

    async def get(self, request):
        def fetch():
            try:
                with self._opener.open(request, timeout=30) as response:
                    return response.read().decode()
            except urllib.error.HTTPError as error:
                error.close()
                raise

        return await asyncio.to_thread(fetch)

    async def call(self, method, **args):
        body = {"type": "client-request", "rpcId": "1", "method": method, "payload": {"args": args}}
        headers = {"content-type": "application/json"}
        request = urllib.request.Request(f"{self._origin}/api/{method}", json.dumps(body).encode(), headers)
        result = json.loads(await self.get(request))["result"]
        assert result["ok"], result
        return result.get("value")

    async def prompt(self, session_id, text):
        request = {"requestId": secrets.token_hex(4), "sessionId": session_id, "mode": "queue"}
        await self.call("session/prompt", request=request | {"content": [{"type": "text", "text": text}]})
