from dsh_automations_gui.domain.evidence import Report
from dsh_automations_gui.domain.execution import Outcome
from dsh_automations_gui.domain.problem import Code, Problem
from tests.support.repositories import commit
from tests.support.rig import SUCCESS, failure


async def test_a_long_streak_of_skips_is_pointed_out_once(rig):
    rig.executor.exit_statuses["crash"] = 1
    job = rig.add(schedule=rig.every(hours=1), precheck="crash")
    await rig.advance(12, hours=1)
    (shown,) = [run for run in rig.history() if not run.archived]
    assert (shown.unread, "10 runs in a row" in shown.message, rig.started()) == (True, True, [])
    rig.executor.exit_statuses.clear()
    await rig.advance(hours=1)
    assert rig.automations.get(job.id).idle_in_a_row == 0


async def test_a_retry_repeats_neither_the_setup_nor_the_precheck(rig):
    rig.executor.outcome = failure(Code.NETWORK)
    await rig.run_now(rig.add(prompt="{{precheckOutput}}", setup="prepare", precheck="look", check="test"))
    rig.executor.outcome = SUCCESS
    await rig.advance(minutes=1)
    assert rig.executor.commands == ["prepare", "look", "test"]
    assert rig.executor.started[-1].values == {"precheckOutput": "output of look"}


async def test_only_a_passing_check_outweighs_a_refusal(rig):
    rig.executor.outcome = Outcome(Problem(Code.WRITE_REFUSED), "Done anyway.")
    rig.executor.exit_statuses["false"] = 1
    for check in ("true", "false"):
        await rig.run_now(rig.add(check=check))
    assert rig.states() == ["succeeded", "write-refused"]


async def test_nothing_to_report_hides_no_failed_check(rig):
    rig.executor.outcome = Outcome(summary="Fine.", report=Report("nothing-to-report", "All well"))
    rig.executor.exit_statuses["false"] = 1
    run = await rig.run_now(rig.add(check="false"))
    assert (run.problem.code, run.unread, run.archived) == (Code.CHECK_FAILED, True, False)


async def test_the_prompt_can_have_the_previous_answer_and_the_last_success(rig):
    job = rig.add(prompt="{{previousAnswer}} {{lastSuccessAt}} {{other}}", timezone="Asia/Tokyo")
    for rig.executor.outcome in (SUCCESS, Outcome(Problem(Code.OUTPUT_CUT_OFF), "Half"), SUCCESS):
        await rig.run_now(job)
        await rig.advance(hours=1)
    assert [tuple(assignment.values.values()) for assignment in rig.executor.started] == [
        (None, None),
        ("Done.", "2027-01-04T21:00:00+09:00"),
        ("Half", "2027-01-04T21:00:00+09:00"),
    ]


async def test_commits_stay_new_until_a_run_has_succeeded_on_them(rig, workspace):
    commit(workspace, {"a": "1"})
    job = rig.add(workspace=str(workspace), new_commits_only=True)

    async def run(outcome):
        rig.executor.outcome = outcome
        await rig.quit()
        await rig.service.scheduling.wait_for(rig.runs.run_now(job.id).id, lambda _: None)

    for outcome in (SUCCESS, SUCCESS):
        await run(outcome)
    commit(workspace, {"a": "2"})
    for outcome in (failure(Code.EMPTY_ANSWER), SUCCESS, SUCCESS):
        await run(outcome)
    assert rig.states() == ["succeeded", "nothing-to-do", "empty-answer", "succeeded", "nothing-to-do"]
    assert [run.session_id is None for run in rig.history()] == [False, True, False, False, True]


async def test_mornings_that_were_slept_through_make_one_digest(rig):
    rig.service.preferences.change(digest_at="8am")
    await rig.advance(2, minutes=1)
    await rig.run_now(rig.add())
    await rig.advance(hours=19)
    assert rig.notices == []
    await rig.sleep(days=3)
    await rig.advance(minutes=1)
    assert [notice.title for notice in rig.notices] == ["Runs: 1 worked, 0 did not"]
