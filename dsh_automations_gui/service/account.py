"""The API key, and what the host offers with it."""

import asyncio
import os
import re
import tempfile
from typing import Literal

from dsh_automations_gui.desktop import os_keyring
from dsh_automations_gui.domain.automation import DEEPSEEK, Agent
from dsh_automations_gui.domain.catalog import Catalog
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.execution import Executor, Supervisor
from dsh_automations_gui.domain.problem import Code, Problem
from dsh_automations_gui.domain.settings import KeyPlace
from dsh_automations_gui.domain.wording import mark, tr
from dsh_automations_gui.dsh.built_in_host import BuiltInHost
from dsh_automations_gui.dsh.home import holds_key
from dsh_automations_gui.dsh.sessions import throwaway
from dsh_automations_gui.service.editing import Editing
from dsh_automations_gui.service.host_setup import StoredHostSetup
from dsh_automations_gui.service.my_dsh import MyDsh
from dsh_automations_gui.store.store import Store

_CHEAPEST_MODEL = "deepseek-flash"
_TEST_TIMEOUT_S = 45.0

KeySource = KeyPlace | Literal["environment"]
KEY_SOURCES: dict[KeySource | None, str] = {
    "keyring": mark("The API key is in the system keyring."),
    "file": mark("The API key is in DSH's credential file, in the data folder."),
    "environment": mark("The API key comes from DEEPSEEK_API_KEY."),
    None: mark("There is no API key yet."),
}


class Account:
    def __init__(
        self,
        store: Store,
        setup: StoredHostSetup,
        host: BuiltInHost,
        my_dsh: MyDsh,
        executor: Executor,
        editing: Editing,
    ) -> None:
        self._executor = executor
        self._store = store
        self._setup = setup
        self._keyring_account = setup.keyring_account
        self._host = host
        self._my_dsh = my_dsh
        self._editing = editing

    def key_source(self) -> KeySource | None:
        """In the order in which DSH looks. The viewer can also put a key in the file, or take it out."""
        if holds_key(self._host.home):
            return "file"
        if self._store.state.get().key_place == "keyring":
            return "keyring"
        return "environment" if os.environ.get("DEEPSEEK_API_KEY") else None

    async def save_key(self, typed: str) -> None:
        key = typed.strip().strip("\ufeff\"'")
        if not re.fullmatch(r"[!-~]{1,512}", key):
            raise InputError(tr("An API key is one word of letters, digits and punctuation, such as sk-…."), "key")
        if await asyncio.to_thread(os_keyring.store_secret, self._keyring_account, key):
            self._note_key("keyring")
            await self._forget_file_key()  # DSH would prefer it.
        else:
            if self._store.state.get().key_place == "keyring":
                self._note_key(None)  # Or the host would wait for the keyring that just failed.
            await self._store_in_file(key)
            self._note_key("file")

    async def remove_key(self) -> None:
        if self._store.state.get().key_place == "keyring":
            await asyncio.to_thread(os_keyring.delete_secret, self._keyring_account)
        self._note_key(None)
        await self._forget_file_key()

    async def test_key(self) -> Problem | None:
        """Has an agent say one word, for a fraction of a cent. That tries the key, the balance and the sandbox."""
        stop: asyncio.Future[Problem] = asyncio.get_running_loop().create_future()
        with tempfile.TemporaryDirectory() as folder:
            agent = Agent(provider=DEEPSEEK, model=_CHEAPEST_MODEL, effort="off")
            assignment = throwaway("Key test", "Call no tool. Answer with the one word: ready", folder, agent)
            patience = asyncio.get_running_loop().call_later(_TEST_TIMEOUT_S, stop.set_result, Problem(Code.NETWORK))
            try:
                outcome = await self._executor.execute(assignment, Supervisor(), stop)
            finally:
                patience.cancel()
        if outcome.problem is None:
            with self._editing():
                self._store.state.update(account_hold=None)
        return outcome.problem

    def known_catalog(self) -> Catalog | None:
        """Of the host that is chosen for runs."""
        state = self._store.state.get()
        return state.my_dsh_catalog if self._my_dsh.is_chosen else state.catalog

    async def fetch_catalog(self) -> Catalog:
        if self._my_dsh.is_chosen:
            return await self._my_dsh.fetch_catalog()
        async with self._host.borrow() as starting:
            catalog = await (await starting).read_catalog()
        self._setup.remember(catalog)
        return catalog

    async def _forget_file_key(self) -> None:
        if holds_key(self._host.home):
            await self._store_in_file(None)

    async def _store_in_file(self, key: str | None) -> None:
        async with self._host.borrow() as starting:
            await (await starting).store_key(key)

    def _note_key(self, place: KeyPlace | None) -> None:
        with self._editing():
            state = self._store.state.get()
            hold = None if place else state.account_hold
            self._store.state.update(key_place=place, key_revision=state.key_revision + 1, account_hold=hold)
