import asyncio
import os
import subprocess
import sys

import psutil
import pytest

from dsh_automations_gui.desktop.notifier import Notifier
from tests.support.surroundings import until
from tests.support.x_desktop import session_bus, x_desktop


@pytest.fixture
def desktop(monkeypatch):
    with x_desktop(tray=False, button="Skip all") as started:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", started.environment["DBUS_SESSION_BUS_ADDRESS"])
        yield started


@pytest.fixture
async def bus_connections():
    """Counts the sockets that this process has opened since the test began."""

    def sockets():
        return {os.fstat(each.fd).st_ino for each in psutil.Process().net_connections("unix")}

    earlier = sockets()
    return lambda: len(sockets() - earlier)


@pytest.fixture
async def notifier(loop_errors, bus_connections):
    made = Notifier()
    yield made
    made.close()
    await until(lambda: not bus_connections())


async def send(notifier, title="Audit failed", body="The key was rejected."):
    return await notifier.send(title, body, lambda: None, {})


async def test_a_click_on_a_notification_calls_back(desktop, notifier):
    heard = []
    assert await notifier.send(
        "Audit failed", "", lambda: heard.append("click"), {"Skip": lambda: heard.append("skip")}
    )
    desktop.run("dunstctl", "action")
    assert await until(lambda: heard) == ["click"]


async def test_a_button_of_a_notification_calls_back(desktop, notifier):
    heard = []
    buttons = {"Open": lambda: heard.append("open"), "Skip all": lambda: heard.append("skip")}
    assert await notifier.send("Catching up", "", lambda: heard.append("click"), buttons)
    desktop.run("dunstctl", "context")
    assert await until(lambda: heard) == ["skip"]


async def test_an_agents_text_is_shown_as_it_is_and_never_as_markup(desktop, notifier):
    assert await send(notifier, "依赖审计 <b>", "List<String> & <a href='x'>链接</a>")
    desktop.run("dunstctl", "close-all")
    server = ("--dest=org.freedesktop.Notifications", "/org/freedesktop/Notifications")
    history = desktop.run("dbus-send", "--print-reply", *server, "org.dunstproject.cmd0.NotificationListHistory")
    assert 'string "依赖审计 <b>"' in history
    assert "List&lt;String&gt; &amp; &lt;a href='x'&gt;链接&lt;/a&gt;" in history


async def test_notifications_sent_at_once_share_one_connection(bus_connections, desktop, notifier):
    assert all(await asyncio.gather(*(send(notifier, f"Run {number}") for number in range(3))))
    assert desktop.run("dunstctl", "count", "displayed").strip() == "3"
    assert bus_connections() == 1


async def test_a_bus_with_no_notification_server_shows_nothing_and_keeps_no_connection(
    bus_connections, monkeypatch, notifier
):
    with session_bus() as address:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        assert [await send(notifier) for _ in range(3)] == [False] * 3
        await until(lambda: not bus_connections())


async def test_a_backend_that_only_pretends_shows_nothing(monkeypatch, notifier):
    monkeypatch.setattr("platform.system", lambda: "Plan 9")
    assert not await send(notifier)


def test_with_no_bus_nothing_is_shown_and_nothing_printed():
    program = (
        "import asyncio; from dsh_automations_gui.desktop.notifier import Notifier;"
        "print(asyncio.run(Notifier().send('Audit failed', '', print, {})))"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("False\n", "")
