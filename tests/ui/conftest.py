from datetime import UTC, datetime

import pytest
from PySide6.QtGui import QDesktopServices

from dsh_automations_gui.app import build_service
from tests.support.app_open import app_open
from tests.support.doubles import FakeClock
from tests.support.sample_history import add_week
from tests.support.surroundings import until


@pytest.fixture
def clock():
    return FakeClock(datetime(2027, 1, 12, 8, tzinfo=UTC))  # A Tuesday, in peak hours.


@pytest.fixture
async def service(qapp, store, clock, power, loop_errors):
    built = build_service(store, clock, power)
    built.preferences.remember(welcomed=True)
    yield built
    await built.host.close()


@pytest.fixture
def week(service, store, workspace):
    with store.transaction():  # One wait for the disk, instead of a hundred.
        return add_week(service, store, workspace)


@pytest.fixture
async def user(qapp, qtbot, service):
    async with app_open(qapp, service) as opened:
        # qasync pumps Qt's events once more after a fixture, with no loop running: the loading must not start there.
        await until(lambda: opened.shell.context.peak_hours)
        yield opened


@pytest.fixture
def opened_urls(monkeypatch):
    urls = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: urls.append(url.toString()) or True)
    return urls
