"""Sends the stored deliveries: one at a time to each webhook, so that a dead one holds up only its own."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from msgspec.structs import replace

from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.delivery import LONGEST_DELAY, Delivery, Fault, TryResult, delay_after
from dsh_automations_gui.domain.errors import InputError, StoreError
from dsh_automations_gui.domain.notice import Notice
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.webhook import Webhook
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.engine.events import Events
from dsh_automations_gui.engine.posting import post
from dsh_automations_gui.store.store import Store

_STORE_RETRY_S = 1.0
_RECORDING_TRIES = 5

log = logging.getLogger(__name__)


class Courier:
    """Only for the holder of the scheduler's role."""

    def __init__(self, store: Store, clock: Clock, events: Events, body_of: Callable[[Webhook, Run], bytes]) -> None:
        self._store = store
        self._clock = clock
        self._events = events
        self._body_of = body_of
        self._alarm = asyncio.Event()
        self._given_up_on: set[str] = set()
        self.sending: dict[str, asyncio.Task[None]] = {}
        """By the webhook's owner."""

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _run(self) -> None:
        """The scheduler reports a change after each ending, edit and sleep, so nothing is polled."""
        with suppress(StoreError):  # Not when the automation is deleted, because that can be undone.
            for owner in self._store.webhooks.orphans():
                self._store.webhooks.delete(owner)
        self._events.change_listeners.append(self._alarm.set)
        try:
            while True:
                self._alarm.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(self.look()):
                        await self._alarm.wait()
        finally:
            self._events.change_listeners.remove(self._alarm.set)
            for task in self.sending.values():
                task.cancel()
            await asyncio.gather(*self.sending.values(), return_exceptions=True)
            self.sending.clear()

    def look(self) -> float | None:
        """Starts the tries that are due, and returns the seconds until the next, if one waits."""
        try:
            deliveries = self._store.deliveries.next_of_each_webhook()
        except StoreError:
            return _STORE_RETRY_S
        waits_s = []
        for delivery in deliveries:
            if delivery.next_try_at and delivery.owner not in self.sending:
                wait_s = (delivery.next_try_at - self._clock.now()).total_seconds()
                if 0 < wait_s <= LONGEST_DELAY.total_seconds():  # Any longer, and the clock was set back.
                    waits_s.append(wait_s)
                else:
                    self.sending[delivery.owner] = asyncio.create_task(self._send(delivery))
        return min(waits_s, default=None)

    async def try_once(self, run_id: str) -> None:
        """A try that the store fails to record is made again later, under the same id."""
        try:
            delivery = self._begin(run_id)
            if delivery:
                result = await self._post(delivery)
                await self._record(run_id, result)
                self._tell_if_given_up(delivery, result)
        except StoreError:
            await asyncio.sleep(_STORE_RETRY_S)

    async def _send(self, delivery: Delivery) -> None:
        try:
            await self.try_once(delivery.run_id)
        finally:
            del self.sending[delivery.owner]
        self._events.changed()

    def _tell_if_given_up(self, delivery: Delivery, result: TryResult) -> None:
        """Once for a webhook, until it works again."""
        if result.fault is None:
            self._given_up_on.discard(delivery.owner)
        elif not delivery.tries_left and delivery.owner not in self._given_up_on:
            self._given_up_on.add(delivery.owner)
            title = tr("A run's result could not be delivered to {host}", host=delivery.host)
            self._events.notify(Notice(title, result.fault.label, delivery.run_id))

    def _begin(self, run_id: str) -> Delivery | None:
        """Counts the try before it is made, so that crashes cannot make the tries endless."""
        with self._store.transaction():
            delivery = self._store.deliveries.get(run_id)
            if delivery is None or delivery.next_try_at is None:
                return None
            webhook = self._store.webhooks.get(delivery.owner)
            if webhook is None or delivery.tries_left <= 0:
                result = delivery.last_try if webhook else TryResult(Fault.NO_WEBHOOK)
                self._store.deliveries.save(replace(delivery, next_try_at=None, last_try=result))
                return None
            tries = max(delivery.tries, 0) + 1
            next_try_at = self._clock.now() + delay_after(tries)
            delivery = replace(
                delivery, host=webhook.host, tries=tries, tries_left=delivery.tries_left - 1, next_try_at=next_try_at
            )
            self._store.deliveries.save(delivery)
            return delivery

    async def _post(self, delivery: Delivery) -> TryResult:
        webhook, run = self._store.webhooks.get(delivery.owner), self._store.runs.get(delivery.run_id)
        if webhook is None or run is None:
            return TryResult(Fault.NO_WEBHOOK)
        try:
            body = self._body_of(webhook, run)
        except InputError as error:
            return TryResult(Fault.UNUSABLE, detail=str(error))
        return await post(webhook, run.id, body, self._clock.now())

    async def _record(self, run_id: str, result: TryResult) -> None:
        log.info("delivery of run %s: %s", run_id, result.fault or "delivered")
        # Another process's write holds the lock for a moment, which is no reason to post twice.
        for _ in range(_RECORDING_TRIES):
            with suppress(StoreError), self._store.transaction():
                if delivery := self._store.deliveries.get(run_id):  # Or its run has been pruned meanwhile.
                    next_try_at = delivery.next_try_at if result.fault and delivery.tries_left else None
                    self._store.deliveries.save(replace(delivery, last_try=result, next_try_at=next_try_at))
                return
            await asyncio.sleep(_STORE_RETRY_S)
