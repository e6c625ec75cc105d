import asyncio
import os
import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest
import pytestqt.plugin
from hypothesis import HealthCheck, settings

from dsh_automations_gui.app import build_service
from dsh_automations_gui.demo.scripted_model import ScriptedModel
from dsh_automations_gui.desktop.clock import SystemClock
from dsh_automations_gui.store.data_folder import DataFolder
from dsh_automations_gui.store.store import Store
from tests.support.doubles import FakeClock, FakePower
from tests.support.surroundings import SCRATCH_ROOT, isolated_environment

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["QT_API"] = "pyside6"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# pytest-qt 4.5 pumps Qt's events between a test's phases, where qasync would step tasks with no loop running.
pytestqt.plugin._process_events = lambda: None


def pytest_asyncio_loop_factories(config, item):
    """Tests that use Qt run on the loop that the window uses."""
    if "qapp" not in item.fixturenames and "qtbot" not in item.fixturenames:
        return {"asyncio": asyncio.new_event_loop}

    def qt_loop():
        import qasync
        from PySide6.QtWidgets import QApplication

        return qasync.QEventLoop(QApplication.instance() or QApplication([]))

    return {"qt": qt_loop}


@pytest.fixture
def scratch():
    folder = Path(tempfile.mkdtemp(prefix="dsh-test-", dir=SCRATCH_ROOT)).resolve()
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def _model_server():
    with ScriptedModel() as server:
        yield server


@pytest.fixture
def model(_model_server):
    _model_server.requests.clear()
    _model_server.refuse_with = None
    return _model_server


@pytest.fixture(autouse=True)
def _isolation(monkeypatch, scratch, model):
    for name, value in isolated_environment(scratch, model.url).items():
        monkeypatch.setenv(name, value)
    if os.name == "posix":
        time.tzset()


@pytest.fixture
def workspace(scratch):
    folder = scratch / "project"
    folder.mkdir()
    return folder


@pytest.fixture(scope="session")
def _empty_database(tmp_path_factory):
    """Copying it takes a tenth of the time of migrating."""
    made = Store(DataFolder(tmp_path_factory.mktemp("empty")))
    made.database.close()
    return made.folder.database


@pytest.fixture
def store(scratch, _empty_database):
    folder = DataFolder(scratch / "data")
    shutil.copy(_empty_database, folder.database)
    opened = Store(folder)
    with closing(opened.database):
        yield opened


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def power():
    return FakePower()


@pytest.fixture
async def loop_errors():
    """An exception in a callback, or in a task that nobody awaits, fails the test."""
    errors = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: errors.append(context))
    yield
    assert errors == []


@pytest.fixture
async def service(store, power, loop_errors):
    """On the real clock and the real DSH host. Nothing schedules until a test starts `service.scheduling.run()`."""
    built = build_service(store, SystemClock(), power)
    yield built
    await built.my_dsh.close()
    await built.host.close()
