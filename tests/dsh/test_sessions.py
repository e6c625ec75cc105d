import os

from dsh_automations_gui.dsh import sessions
from tests.support.real_host import stored_sessions


def test_a_sweep_takes_abandoned_throwaway_sessions_and_no_others(scratch):
    abandoned, in_use = sessions.throwaway_id(), sessions.throwaway_id()
    for session_id in (abandoned, in_use, "automation-0123456789ab-1"):
        folder = scratch / "sessions" / "project" / session_id
        folder.mkdir(parents=True)
        if session_id != in_use:
            os.utime(folder, (0, 0))
    sessions.sweep_throwaways(scratch)
    assert stored_sessions(scratch) == {in_use, "automation-0123456789ab-1"}


def test_a_shelved_session_comes_back_to_its_place_or_is_deleted(scratch):
    logs = {name: scratch / "sessions" / "project" / name / "log" for name in ("wanted", "pruned", "live")}
    for name, log in logs.items():
        log.parent.mkdir(parents=True)
        log.write_text(name)
    sessions.shelve(scratch, "wanted")
    sessions.shelve(scratch, "pruned")
    assert [name for name, log in logs.items() if log.exists()] == ["live"]
    assert all(sessions.is_stored(scratch, name) for name in logs)
    sessions.unshelve(scratch, "wanted")
    sessions.delete_sessions(scratch, ["pruned"])
    assert (logs["wanted"].read_text(), stored_sessions(scratch)) == ("wanted", {"wanted", "live"})
