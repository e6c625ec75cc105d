import asyncio
import json
import logging

import msgspec
import pytest

from dsh_automations_gui.domain.delivery import TRIES, Fault
from dsh_automations_gui.domain.errors import StoreError
from dsh_automations_gui.domain.goal import Progress
from dsh_automations_gui.domain.problem import Code
from dsh_automations_gui.domain.webhook import GLOBAL, Webhook
from dsh_automations_gui.engine.courier import Courier
from dsh_automations_gui.service.payload import body_of
from dsh_automations_gui.service.views import run_json
from tests.support.receiver import TOKEN
from tests.support.rig import failure
from tests.support.surroundings import scheduling, until


@pytest.fixture
def webhooks(rig, receiver):
    rig.service.webhooks.save(GLOBAL, Webhook(receiver.url))
    return rig.service.webhooks


async def send_due(rig):
    """With a new courier, as after a restart. Returns the seconds until its next try."""
    courier = Courier(rig.store, rig.clock, rig.service.events, body_of)
    while (wait_s := courier.look(), courier.sending)[1]:
        await asyncio.gather(*courier.sending.values())
    return wait_s


async def test_an_ending_is_stored_and_then_posted_once(rig, webhooks, receiver):
    run = await rig.run_now(rig.add("changelog"))
    assert (webhooks.delivery(run.id).state, receiver.posts) == ("pending", [])
    assert await send_due(rig) is None
    await send_due(rig)
    (post,) = receiver.posts
    assert post.json == {
        "event": "run-ended",
        "key": "changelog",
        "status": "done",
        "result": "done",
        "error": None,
        "attempts": 1,
        "blockedResumes": 0,
        "finishedAt": "2027-01-04T12:00:00.000Z",
        "headline": "Done.",
        "run": json.loads(msgspec.json.encode(run_json(run))),
    }
    assert webhooks.delivery(run.id).state == "delivered"


async def test_failures_and_stops_are_posted_but_skips_and_retried_attempts_are_not(rig, webhooks, receiver):
    job = rig.add()
    rig.executor.outcome = failure(Code.AGENT_ERROR, tool_called=True)
    failed = await rig.run_now(job)
    rig.executor.outcome = failure(Code.NOTHING_TO_DO)
    await rig.run_now(job)
    rig.executor.outcome = failure(Code.NETWORK)
    waiting = await rig.run_now(job)
    await send_due(rig)
    assert [(post.json["status"], post.json["error"]) for post in receiver.posts] == [("failed", failed.message)]
    rig.runs.cancel(waiting.id)
    await send_due(rig)
    assert [post.json["result"] for post in receiver.posts] == ["failed", "stopped"]


async def test_a_run_does_not_end_without_its_delivery(rig, webhooks, monkeypatch):
    def full(_):
        raise StoreError("full")

    run = rig.runs.run_now(rig.add().id)
    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(rig.store.deliveries, "save", full)
        rig.runs.cancel(run.id)
    assert rig.runs.get(run.id).is_live


async def test_tries_back_off_under_one_id_and_end_leaving_the_run_alone(rig, webhooks, receiver, caplog):
    caplog.set_level(logging.DEBUG, "dsh_automations_gui")
    receiver.status = 500
    run = await rig.run_now(rig.add())
    waits_s = []
    while wait_s := await send_due(rig):
        waits_s.append(wait_s)
        rig.clock.advance(seconds=wait_s)
    assert waits_s == [30, 120, 480, 1920, 7680, 30720, 43200]
    assert [post.headers["X-DSH-Delivery"] for post in receiver.posts] == [run.id] * TRIES
    assert (webhooks.delivery(run.id).state, rig.runs.get(run.id)) == ("failed", run)
    assert "delivery of run" in caplog.text
    assert TOKEN not in caplog.text
    (notice,) = rig.notices
    assert (notice.title, notice.run_id) == ("A run's result could not be delivered to 127.0.0.1", run.id)

    webhooks.redeliver(run.id)
    assert await send_due(rig) is None
    receiver.status = 204
    webhooks.redeliver(run.id)
    await send_due(rig)
    assert (webhooks.delivery(run.id).state, webhooks.delivery(run.id).tries) == ("delivered", TRIES + 2)


async def test_a_clock_set_back_or_a_damaged_row_strands_nothing(rig, webhooks, receiver):
    job = rig.add()
    runs = [await rig.run_now(job) for _ in range(2)]
    rig.sql("UPDATE delivery SET next_try_at = '!', last_try = '{' WHERE run_id = ?", runs[0].id)
    rig.clock.jump(days=-400)
    await send_due(rig)
    assert [webhooks.delivery(run.id).state for run in runs] == ["delivered"] * 2


async def test_what_waits_for_a_removed_webhook_goes_to_no_other_unasked(rig, webhooks, receiver, other_receiver):
    job = rig.add()
    webhooks.save(job.id, Webhook(other_receiver.url))
    run = await rig.run_now(job)
    webhooks.remove(job.id)
    await send_due(rig)
    assert (webhooks.delivery(run.id).last_try.fault, receiver.posts) == (Fault.NO_WEBHOOK, [])
    webhooks.redeliver(run.id)
    await send_due(rig)
    assert (len(receiver.posts), other_receiver.posts) == (1, [])


async def test_deliveries_are_pruned_with_their_runs(rig, webhooks):
    rig.store.settings.update(history=10)
    job = rig.add()
    for _ in range(12):
        await rig.run_now(job)
    assert {run_id for (run_id,) in rig.sql("SELECT run_id FROM delivery")} == {run.id for run in rig.history()}
    assert len(rig.history()) == 10


async def test_a_dead_receiver_holds_up_neither_others_nor_quitting(rig, webhooks, receiver, other_receiver):
    await rig.quit()
    receiver.hangs = "status"
    own = rig.add("own")
    webhooks.save(own.id, Webhook(other_receiver.url))
    async with scheduling(rig.service):
        stuck = rig.runs.run_now(rig.add("global").id)
        await until(lambda: receiver.posts)
        run = rig.runs.run_now(own.id)
        await until(lambda: (delivery := webhooks.delivery(run.id)) and delivery.state == "delivered")
    assert (webhooks.delivery(stuck.id).tries, webhooks.delivery(stuck.id).last_try) == (1, None)
    receiver.hangs = None
    async with scheduling(rig.service):
        rig.clock.sleep(hours=1)
        await until(lambda: webhooks.delivery(stuck.id).state == "delivered")
    assert [post.json["key"] for post in receiver.posts + other_receiver.posts] == ["global", "global", "own"]


async def test_a_deleted_automation_keeps_its_webhook_for_an_undo_until_the_next_start(rig, webhooks, receiver):
    await rig.quit()
    kept, gone = rig.add("kept"), rig.add("gone")
    for job in (kept, gone):
        webhooks.save(job.id, Webhook(receiver.url))
        rig.automations.remove(job.id)
    rig.automations.restore(kept)
    async with scheduling(rig.service):
        await until(lambda: webhooks.get(gone.id) is None)
    assert webhooks.get(kept.id) == webhooks.get(GLOBAL) == Webhook(receiver.url)


async def test_a_goal_reports_its_nudges(rig, receiver):
    run = msgspec.structs.replace(await rig.run_now(rig.add()), progress=Progress(round=5, nudges=2))
    assert json.loads(body_of(Webhook(receiver.url), run))["blockedResumes"] == 2
