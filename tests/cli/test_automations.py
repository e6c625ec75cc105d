import pytest

from dsh_automations_gui.domain.automation import Permission
from tests.support.records import add_automation

NEW_YORK = ("--timezone", "America/New_York")


def test_list_has_the_fixed_fields(cli, workspace):
    added = cli.add("Audit", "--daily", "09:00", "--workspace", workspace, *NEW_YORK)
    expected = {
        "id": added["id"],
        "name": "Audit",
        "prompt": "Look around",
        "enabled": True,
        "revision": 1,
        "timezone": "America/New_York",
        "workspace": str(workspace),
        "permission": "read-only",
        "nextRunAt": "2027-01-04T14:00:00Z",
    }
    (listed,) = cli.json("list")
    assert listed.items() >= expected.items()
    assert cli.json("show", "Audit").items() >= listed.items()


def test_an_empty_list_says_what_to_do(cli):
    assert cli.json("list") == []
    assert "add --help" in cli.text("list")


def test_the_life_of_an_automation_in_text(cli):
    status, out, err = cli.call("add", "Audit", "--prompt", "Look around", "--weekly", "mon,fri@09:00")
    assert (status, "Next run: Fri 2027-01-08 09:00" in out, "No scheduler is up" in err) == (0, True, True)
    assert "Mondays and Fridays at 09:00" in cli.text("list")
    assert cli.text("show", "audit").endswith("\nLook around\n")
    assert (
        cli.text("show", "Audit", "--as-rrule") == "DTSTART;TZID=UTC:20270108T090000\nRRULE:FREQ=WEEKLY;BYDAY=MO,FR\n"
    )
    assert cli.text("pause", "Audit").startswith("Paused Audit")
    assert "Fri 2027-01-08 09:00" in cli.text("resume", "Audit")
    assert "On demand" in cli.text("edit", "Audit", "--on-demand")
    assert "no RRULE form" in cli.refusal("show", "Audit", "--as-rrule")
    assert cli.text("remove", "Audit") == "Removed Audit. Its runs are kept.\n"
    assert "no automation named 'Audit'" in cli.refusal("show", "Audit")


@pytest.mark.parametrize(
    ("option", "value", "due_at"),
    [
        ("--at", "2027-03-14 09:30", "2027-03-14T13:30:00Z"),
        ("--every", "2h", "2027-01-04T14:00:00Z"),
        ("--daily", "6am", "2027-01-05T11:00:00Z"),
        ("--weekly", "wed-fri@09:00", "2027-01-06T14:00:00Z"),
        ("--monthly", "last@09:00", "2027-01-31T14:00:00Z"),
        ("--monthly", "1st@09:00", "2027-02-01T14:00:00Z"),
        ("--cron", "30 0 9 * * *", "2027-01-04T14:00:30Z"),
        ("--rrule", "FREQ=MONTHLY;BYDAY=-1FR;BYHOUR=17", "2027-01-29T22:00:00Z"),
    ],
)
def test_add_and_preview_agree_on_every_kind(cli, option, value, due_at):
    assert cli.add("Audit", option, value, *NEW_YORK)["nextRunAt"] == due_at
    assert cli.json("preview", option, value, *NEW_YORK, "--count", 1) == [{"dueAt": due_at, "startAt": due_at}]


def test_an_edit_changes_only_what_it_names(cli, workspace):
    added = cli.add(
        *("Audit", "--workspace", workspace, "--in-place", "--permission", "workspace-write", "--off-peak"),
        *("--timeout", "30m", "--overlap", "queue", "--misfire", "skip", "--priority", 9, "--attempts", 2),
        *("--model", "acme/big/one", "--effort", "high", "--web-tools", "--deadline", "0 7 * * *"),
    )
    assert [added[key] for key in ("timeoutS", "overlap", "misfire", "priority")] == [1800, "queue", "skip", 9]
    assert (added["agent"]["provider"], added["agent"]["model"]) == ("acme", "big/one")
    edited = cli.json("edit", "Audit", "--name", "Review", "--no-off-peak", "--deadline", "", "--workspace", "")
    assert edited == added | {"name": "Review", "offPeak": False, "deadline": None, "workspace": None, "revision": 2}


def test_pausing_one_or_all(cli):
    cli.add("Audit", "--daily", "09:00")
    paused = cli.json("pause", "Audit")
    assert (paused["enabled"], paused["nextRunAt"]) == (False, None)
    assert cli.json("resume", "Audit")["enabled"]
    assert cli.json("pause", "--all")["allPaused"]
    assert "All automations are paused" in cli.text("status")
    assert not cli.json("resume", "--all")["allPaused"]


def test_an_edit_from_a_stale_revision_is_refused(cli):
    cli.add()
    cli.json("edit", "Audit", "--prompt", "Second", "--revision", 1)
    assert "at revision 2, not 1" in cli.refusal("edit", "Audit", "--prompt", "Third", "--revision", 1)
    assert cli.json("show", "Audit")["prompt"] == "Second"


@pytest.mark.parametrize("command", ["show", "edit", "pause", "resume", "remove", "run", "runs"])
def test_an_ambiguous_name_lists_the_ids(cli, command):
    first, second = cli.add()["id"], cli.add()["id"]
    message = cli.refusal(command, "Audit")
    assert first in message
    assert second in message
    assert cli.call(command, first, "--json")[0] == 0


def test_full_access_cannot_be_given(cli):
    assert "only in the window" in cli.refusal("add", "A", "--prompt", "p", "--permission", "danger-full-access")
    cli.add()
    assert "only in the window" in cli.refusal("edit", "Audit", "--permission", "DANGER-FULL-ACCESS")
    assert [automation["permission"] for automation in cli.json("list")] == ["read-only"]


def test_full_access_can_be_taken_away(cli, store):
    add_automation(store, "wide", permission=Permission.FULL_ACCESS)
    assert cli.json("edit", "wide", "--permission", "read-only")["permission"] == "read-only"


def test_an_unreadable_automation_is_listed_and_can_be_removed(cli, store):
    add_automation(store, "broken")
    store.automations.update("broken", revision=7)
    assert "Unreadable" in cli.text("list")
    assert cli.json("list")[0].items() >= {"enabled": False, "prompt": None, "nextRunAt": None}.items()
    assert "cannot be read" in cli.refusal("show", "broken")
    assert cli.json("remove", "broken") == {"id": "broken", "name": "broken"}


def test_a_preview_is_strictly_after_and_shows_the_wait_for_off_peak(cli):
    options = ("--cron", "0 10,13 * * *", "--timezone", "Asia/Shanghai", "--after", "2027-01-04T02:00:00Z")
    assert cli.json("preview", *options, "--count", 2, "--off-peak") == [
        {"dueAt": "2027-01-04T05:00:00Z", "startAt": "2027-01-04T05:00:00Z"},
        {"dueAt": "2027-01-05T02:00:00Z", "startAt": "2027-01-05T04:00:00Z"},
    ]
    assert "Tue 2027-01-05 10:00, starts Tue 2027-01-05 12:00\n" in cli.text("preview", *options, "--off-peak")


def test_a_preview_tells_the_two_repeated_hours_apart(cli):
    text = cli.text("preview", "--cron", "0 * * * *", *NEW_YORK, "--after", "2026-11-01 00:30", "--count", 3)
    assert text.splitlines()[1:] == ["Sun 2026-11-01 01:00 -0400", "Sun 2026-11-01 01:00 -0500", "Sun 2026-11-01 02:00"]


def test_a_preview_uses_the_users_peak_hours(cli, store):
    store.folder.peak_hours.write_text("hours = 9")
    assert str(store.folder.peak_hours) in cli.refusal("preview", "--daily", "9", "--off-peak")


def test_a_preview_of_a_time_that_has_passed_is_empty(cli):
    assert cli.json("preview", "--at", "2020-01-01 09:00") == []


def test_descriptions_follow_the_language(cli, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert cli.text("preview", "--daily", "9").startswith("每天 09:00")
    cli.text("config", "language", "en")
    assert cli.text("preview", "--daily", "9").startswith("Every day at 09:00")


def test_removing_an_upstream_names_what_was_chained_to_it(cli):
    cli.add()
    cli.add("Fix", "--after", "Audit")
    assert "Chained" in cli.text("list")
    assert cli.call("remove", "Audit")[2] == "These were chained to it, and now run only by hand: Fix\n"
    assert "Chain broken" in cli.text("list")
