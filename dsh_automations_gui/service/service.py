"""All that a front end can do.

A part is imported and built when it is first used. Most of a command's time is imports, and it needs few parts.
"""

from __future__ import annotations

import sys
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from dsh_automations_gui.desktop.clock import local_zone
from dsh_automations_gui.desktop.power import Power
from dsh_automations_gui.desktop.role import Role
from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.execution import Executor
from dsh_automations_gui.domain.schedules.describe import describe
from dsh_automations_gui.domain.schedules.phrases import Language
from dsh_automations_gui.dsh.environment import dsh_folders
from dsh_automations_gui.engine.events import Events
from dsh_automations_gui.engine.workspaces import Workspaces
from dsh_automations_gui.resources import INSTALLATION
from dsh_automations_gui.service.authority import Authority
from dsh_automations_gui.service.automations import Automations
from dsh_automations_gui.service.editing import Editing
from dsh_automations_gui.service.preferences import Preferences
from dsh_automations_gui.service.presence import Presence
from dsh_automations_gui.store.store import Store

if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine

    from dsh_automations_gui.desktop.autostart import Autostart
    from dsh_automations_gui.desktop.notifier import Notifier
    from dsh_automations_gui.dsh.built_in_host import BuiltInHost
    from dsh_automations_gui.dsh.my_host import MyHost
    from dsh_automations_gui.engine.procedure import Equipment
    from dsh_automations_gui.service.account import Account
    from dsh_automations_gui.service.api_access import ApiAccess
    from dsh_automations_gui.service.costs import Costs
    from dsh_automations_gui.service.doctor import Doctor
    from dsh_automations_gui.service.host_setup import StoredHostSetup
    from dsh_automations_gui.service.inbox import Inbox
    from dsh_automations_gui.service.moving import Moving
    from dsh_automations_gui.service.my_dsh import MyDsh
    from dsh_automations_gui.service.previews import Previews
    from dsh_automations_gui.service.reviews import Reviews
    from dsh_automations_gui.service.runs import Runs
    from dsh_automations_gui.service.scheduling import Scheduling
    from dsh_automations_gui.service.tasks import Tasks
    from dsh_automations_gui.service.viewer import Viewer
    from dsh_automations_gui.service.webhooks import Webhooks


class Service:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        power: Power,
        serve_api: Callable[[Service], Coroutine[None, None, None]],
        executor: Executor | None = None,
    ) -> None:
        self._store, self._power, self._serve_api, self._executor = store, power, serve_api, executor
        self._workspaces = Workspaces(lambda: [*self._own_folders, self.my_dsh.home(), store.inbox_path()])
        self.clock = clock
        self.events = Events()
        self.window_role = Role(store.folder.root, "window")
        self.presence = Presence(store, clock, lambda: self._equipment.executor)
        self.editing = Editing(store, self.presence.scheduler, self.events)
        self.authority = Authority(store)
        self.automations = Automations(store, clock, self._workspaces, self.editing)
        self.preferences = Preferences(store, self.editing)

    @cached_property
    def local_zone(self) -> ZoneInfo:
        return local_zone()

    def local_now(self) -> datetime:
        return self.clock.now().astimezone(self.local_zone)

    def describe(self, definition: Definition, language: Language, *, names_any_zone: bool = False) -> str:
        """Its schedule in words."""
        upstream = self.automations.upstream_of(definition)
        reader_zone = None if names_any_zone else self.local_zone
        return describe(
            definition.schedule, definition.zone, language, reader_zone, upstream.name if upstream else None
        )

    @cached_property
    def account(self) -> Account:
        from dsh_automations_gui.service.account import Account

        return Account(self._store, self._host_setup, self.host, self.my_dsh, self._equipment.executor, self.editing)

    @cached_property
    def api(self) -> ApiAccess:
        from dsh_automations_gui.service.api_access import ApiAccess

        return ApiAccess(self._store, self.clock, self.editing, self.events)

    @cached_property
    def autostart(self) -> Autostart:
        from dsh_automations_gui.desktop.autostart import Autostart

        return Autostart()

    @cached_property
    def costs(self) -> Costs:
        from dsh_automations_gui.service.costs import Costs

        return Costs(self._store)

    @cached_property
    def doctor(self) -> Doctor:
        from dsh_automations_gui.service.doctor import Doctor

        return Doctor(self._store, self.host, self.account, self.my_dsh)

    @cached_property
    def host(self) -> BuiltInHost:
        from dsh_automations_gui.dsh.built_in_host import BuiltInHost

        return BuiltInHost(self._store.folder.dsh_home, self._host_setup, self.events.changed)

    @cached_property
    def inbox(self) -> Inbox:
        from dsh_automations_gui.service.inbox import Inbox

        return Inbox(self._store, self.clock, self.tasks, self.editing, self.events)

    @cached_property
    def moving(self) -> Moving:
        from dsh_automations_gui.service.moving import Moving

        return Moving(self._store, self.clock, self._workspaces, self.automations, self.authority, self.editing)

    @cached_property
    def my_dsh(self) -> MyDsh:
        from dsh_automations_gui.service.my_dsh import MyDsh

        return MyDsh(self._store, self._my_host, self.editing)

    @cached_property
    def notifier(self) -> Notifier:
        from dsh_automations_gui.desktop.notifier import Notifier

        return Notifier()

    @cached_property
    def previews(self) -> Previews:
        from dsh_automations_gui.service.previews import Previews

        return Previews(self._store)

    @cached_property
    def reviews(self) -> Reviews:
        from dsh_automations_gui.service.reviews import Reviews

        return Reviews(self._store, self.editing)

    @cached_property
    def runs(self) -> Runs:
        from dsh_automations_gui.service.runs import Runs

        return Runs(self._store, self.clock, self.automations, self.editing)

    @cached_property
    def scheduling(self) -> Scheduling:
        from dsh_automations_gui.service.scheduling import Scheduling

        return Scheduling(
            self._store,
            self._equipment,
            self._power,
            self.events,
            self.presence,
            self.runs,
            self.inbox,
            lambda: self._serve_api(self),
        )

    @cached_property
    def tasks(self) -> Tasks:
        from dsh_automations_gui.service.tasks import Tasks

        return Tasks(self._store, self.clock, self.automations, self.runs, self.authority, self.editing)

    @cached_property
    def viewer(self) -> Viewer:
        from dsh_automations_gui.service.viewer import Viewer

        folder = self._store.folder
        return Viewer(folder.dsh_home, self._host_setup, Role(folder.root, "viewer"), self.events)

    @cached_property
    def webhooks(self) -> Webhooks:
        from dsh_automations_gui.service.webhooks import Webhooks

        return Webhooks(self._store, self.clock, self.automations, self.editing)

    @cached_property
    def _equipment(self) -> Equipment:
        from dsh_automations_gui.dsh.executor import AgentExecutor
        from dsh_automations_gui.engine.procedure import Equipment
        from dsh_automations_gui.git.worktrees import Worktrees

        folder = self._store.folder
        executor = self._executor or AgentExecutor(self.host, self._my_host, self.viewer.make_way)
        return Equipment(self.clock, executor, self._workspaces, Worktrees(folder.worktrees), folder)

    @cached_property
    def _host_setup(self) -> StoredHostSetup:
        from dsh_automations_gui.service.host_setup import StoredHostSetup

        return StoredHostSetup(self._store, self.events.changed)

    @cached_property
    def _my_host(self) -> MyHost:
        from dsh_automations_gui.dsh.my_host import MyHost
        from dsh_automations_gui.service.my_host_setup import StoredMyHostSetup

        return MyHost(StoredMyHostSetup(self._store, self.events.changed), self.events.changed)

    @cached_property
    def _own_folders(self) -> list[Path]:
        return [self._store.folder.root, INSTALLATION, Path(sys.prefix), *dsh_folders()]
