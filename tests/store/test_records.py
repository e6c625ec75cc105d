from datetime import time, timedelta
from zoneinfo import ZoneInfo

import pytest
from peewee import SQL

from dsh_automations_gui.domain.errors import InputError, StoreError
from dsh_automations_gui.domain.problem import Code, Problem, Status
from dsh_automations_gui.domain.run import RunFilter, Trigger
from dsh_automations_gui.domain.schedules.kinds import Weekly
from dsh_automations_gui.domain.settings import Settings
from tests.support.records import CREATED, a_run, add_automation, add_ended_run

BROKEN_BYTES = "CAST(x'7b22ff' AS TEXT)"


def test_all_automations_come_by_name_and_follow_every_change(store):
    for name in ("b", "Ä", "C", "a"):
        add_automation(store, name)
    assert [each.id for each in store.automations.all()] == list(store.automations.names()) == ["a", "b", "C", "Ä"]
    store.database.write(SQL("UPDATE revision SET definition = json_set(definition, '$.prompt', 'New')"))
    store.automations.update("b", paused="user")
    store.automations.delete("C")
    found = [(each.id, each.paused, each.definition.prompt) for each in store.automations.all()]
    assert found == [("a", None, "New"), ("b", "user", "New"), ("Ä", None, "New")]


def test_a_column_that_has_lost_its_name_is_reported_as_damage(store):
    store.database.write(SQL("ALTER TABLE automation RENAME noticed TO noticex"))
    with pytest.raises(StoreError, match=r"is damaged \(no such column: noticed\)"):
        store.automations.all()


def test_an_automation_reads_back_as_it_was_saved(store):
    saved = add_automation(store, "a1", schedule=Weekly((0, 4), time(9)))
    assert store.automations.all() == [saved]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE revision SET definition = '{' WHERE automation_id = 'bad'",
        f"UPDATE revision SET definition = {BROKEN_BYTES} WHERE automation_id = 'bad'",
        "UPDATE revision SET definition = json_set(definition, '$.colour', 1) WHERE automation_id = 'bad'",
        "UPDATE revision SET definition = json_set(definition, '$.timezone', 'Mars') WHERE automation_id = 'bad'",
        "UPDATE revision SET definition = json_set(definition, '$.schedule.weekdays', 9) WHERE automation_id = 'bad'",
        "DELETE FROM revision WHERE automation_id = 'bad'",
        "UPDATE automation SET due_at = 'soon' WHERE id = 'bad'",
        "UPDATE automation SET paused = 'why' WHERE id = 'bad'",
    ],
)
def test_an_unreadable_automation_does_not_hide_the_others(store, damage):
    _, good = (add_automation(store, name, schedule=Weekly((0,), time(9))) for name in ("bad", "good"))
    store.database.write(SQL(damage))
    bad, other = store.automations.all()
    assert (bad.name, bad.definition, bad.next_run_at, other) == ("bad", None, None, good)


@pytest.mark.parametrize(
    "damage", ["status = 'odd'", "usage = '['", f"problem = {BROKEN_BYTES}", "created_at = 'x'", "attempt = 'x'"]
)
def test_an_unreadable_run_does_not_hide_the_others(store, damage):
    good, _ = add_ended_run(store, "good"), add_ended_run(store, "bad")
    store.database.write(SQL(f"UPDATE run SET {damage} WHERE id = 'bad'"))
    bad, other = store.runs.at(store.history.positions(RunFilter(), 10))
    assert (bad.id, bad.problem.code, other) == ("bad", Code.UNREADABLE, good)


@pytest.mark.parametrize("value", ["'{'", "'0'", "'\"two\"'", BROKEN_BYTES, "x'22ff22'"])
def test_an_unreadable_setting_costs_only_itself_until_it_is_set_again(store, value):
    store.settings.update(concurrency=4, theme="dark")
    store.database.write(SQL(f"UPDATE setting SET value = {value} WHERE name = 'concurrency'"))
    assert (store.settings.get(), store.settings.unreadable) == (Settings(theme="dark"), ["concurrency"])
    store.settings.update(concurrency=3)
    assert (store.settings.get().concurrency, store.settings.unreadable) == (3, [])


def test_a_refused_setting_saves_none_of_the_change(store):
    with pytest.raises(InputError, match="from 1 to 32"):
        store.settings.update(theme="dark", concurrency=33)
    assert store.settings.get() == Settings()


def test_an_occurrence_gets_one_run_in_whatever_zone_it_is_given(store):
    elsewhere = CREATED.astimezone(ZoneInfo("Asia/Tokyo"))
    assert store.runs.add(a_run("first", trigger=Trigger.SCHEDULE))
    assert not store.runs.add(a_run("again", trigger=Trigger.SCHEDULE, scheduled_for=elsewhere))
    assert store.runs.get("again") is None
    assert store.runs.add(a_run("later", trigger=Trigger.SCHEDULE, scheduled_for=CREATED + timedelta(seconds=1)))
    assert store.runs.add(a_run("other", trigger=Trigger.SCHEDULE, automation_id="a2"))
    assert store.runs.add(a_run("by hand"))


@pytest.mark.parametrize("code", [None, Code.NETWORK, Code.WRITE_REFUSED, Code.CANCELLED, Code.APP_QUIT, Code.OVERLAP])
def test_a_final_state_never_changes(store, code):
    ended = add_ended_run(store, "r1", "Answer", code and Problem(code))
    for known in (ended, a_run("r1"), a_run("r1", status=Status.RUNNING)):
        assert not store.runs.update(known, status=Status.RUNNING)
        store.runs.finish(known, Problem(Code.TIMEOUT), CREATED, summary="Other")
    assert store.runs.get("r1") == ended
