"""Builds everything, and shuts everything down."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from dsh_automations_gui.cli import main as cli
from dsh_automations_gui.desktop import frozen
from dsh_automations_gui.desktop.clock import SystemClock
from dsh_automations_gui.desktop.power import Power, SystemPower
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.execution import Executor
from dsh_automations_gui.log_file import logging_to
from dsh_automations_gui.service.service import Service
from dsh_automations_gui.store.data_folder import DataFolder, default_root
from dsh_automations_gui.store.store import Store


def main(argv: Sequence[str] | None = None) -> int:
    return cli.main(sys.argv[1:] if argv is None else argv, _open_service, _run_window)


def build_service(store: Store, clock: Clock, power: Power, executor: Executor | None = None) -> Service:
    return Service(store, clock, power, _serve_api, executor)


async def _serve_api(service: Service) -> None:
    from dsh_automations_gui.api.switch import serve_while_on

    await serve_while_on(service)


@contextmanager
def _open_service(root: Path | None = None) -> Iterator[Service]:
    folder = DataFolder(root or default_root())
    store = Store(folder)
    with closing(store.database), logging_to(folder.log):
        yield build_service(store, SystemClock(), SystemPower())


def _run_window(*, minimized: bool, demo: bool) -> int:
    from dsh_automations_gui.ui.launch import launch

    frozen.hide_qt_from_children()

    @contextmanager
    def open_demo() -> Iterator[Service]:
        from dsh_automations_gui.demo import sample

        with ExitStack() as stack:
            scratch = stack.enter_context(sample.demo_surroundings())
            service = stack.enter_context(_open_service(scratch / "data"))
            sample.add_samples(service, scratch / "sample-project")
            yield service

    return launch(open_demo if demo else _open_service, minimized=minimized, demo=demo)
