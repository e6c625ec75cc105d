"""The stages of an attempt: worktree, setup, pre-check, agent, check and repairs, and the commit of its changes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ParamSpec, TypeVar

from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Definition, Permission
from dsh_automations_gui.domain.changes import Harvest
from dsh_automations_gui.domain.clock import Clock
from dsh_automations_gui.domain.evidence import CommandResult, Stage
from dsh_automations_gui.domain.execution import Assignment, Executor, Outcome, Step, Supervisor
from dsh_automations_gui.domain.goal import Goal, Progress
from dsh_automations_gui.domain.problem import REFUSALS, Code, Problem, ProblemError
from dsh_automations_gui.domain.run import Run, cut, session_id_of
from dsh_automations_gui.domain.title import render_title
from dsh_automations_gui.domain.variables import Recap, variables_in
from dsh_automations_gui.domain.wording import mark, tr
from dsh_automations_gui.engine.workspaces import Workspaces, uses_worktree
from dsh_automations_gui.git.command import GitError
from dsh_automations_gui.git.repository import head_of
from dsh_automations_gui.git.worktrees import Worktrees
from dsh_automations_gui.store.data_folder import DataFolder
from dsh_automations_gui.store.run_folders import set_documents_aside, write_files
from dsh_automations_gui.store.transcripts import append_step

P = ParamSpec("P")
T = TypeVar("T")

_FAILURE_OF = {Stage.SETUP: Code.SETUP_FAILED, Stage.PRECHECK: Code.PRECHECK_FAILED, Stage.CHECK: Code.CHECK_FAILED}


@dataclass(frozen=True)
class Equipment:
    """What every attempt works with."""

    clock: Clock
    executor: Executor
    workspaces: Workspaces
    worktrees: Worktrees
    folder: DataFolder


@dataclass(frozen=True)
class Briefing:
    """What other runs pass on to this one."""

    recap: Recap
    upstream_answer: str | None


class Procedure:
    def __init__(
        self,
        run: Run,
        definition: Definition,
        briefing: Briefing,
        equipment: Equipment,
        supervisor: Supervisor,
        stop: asyncio.Future[Problem],
    ) -> None:
        self._run, self._definition, self._briefing = run, definition, briefing
        self._equipment, self._supervisor, self._stop = equipment, supervisor, stop
        self._in_worktree = uses_worktree(definition, run.permission)
        self._folder = definition.workspace or str(equipment.folder.run_folder(run))
        self.repairs = run.progress.repairs if run.progress else 0
        self.results: dict[Stage, CommandResult] = {
            result.stage: result for result in run.commands if result.stage is not Stage.CHECK
        }
        self.head: str | None = None
        self.harvest: Harvest | None = None
        """Set once the agent's work in a worktree is saved."""

    async def carry_out(self) -> Outcome:
        try:
            await self._prepare()
            outcome = await self._equipment.executor.execute(self._assignment(), self._supervisor, self._stop)
            outcome = replace(outcome, problem=self._verdict(outcome))
        except ProblemError as error:
            outcome = Outcome(error.problem)
        if not self._in_worktree:
            return outcome
        try:
            if self.harvest is None:
                await self._reap()
        except ProblemError as error:
            return replace(outcome, problem=outcome.problem or error.problem)
        stranded = report_leftovers(self._equipment.folder, self._run, self.harvest or Harvest())
        return replace(outcome, problem=outcome.problem or stranded)

    async def check(self, outcome: Outcome) -> CommandResult | None:
        """Runs the check after a turn. Returns its result if that should go back to the agent."""
        if self._definition.check is None or (outcome.problem and outcome.problem.code not in REFUSALS):
            return None
        if self._in_worktree:
            with suppress(ProblemError):  # It is tried again at the end.
                await self._reap()  # First, because what the check writes is not the agent's work.
        result = await self._run_command(Stage.CHECK, self._definition.check)
        if result.passed or self._stop.done() or self.repairs >= self._definition.repairs:
            return None
        self.repairs += 1
        self.harvest = None
        return result

    async def _prepare(self) -> None:
        definition, workspace = self._definition, Path(self._folder)
        has_begun = self._run.progress is not None and self._run.progress.round > 0
        if definition.new_commits_only and not has_begun:
            self.head = await _with_git(head_of, workspace)
            if self.head == self._briefing.recap.success_head:
                raise ProblemError(Code.NOTHING_TO_DO, mark("there are no new commits"))
        if self._in_worktree:
            create = self._equipment.worktrees.create
            self._folder = str(await _with_git(create, self._run.id, workspace, definition.copy_in))
        elif definition.workspace is None:
            try:
                workspace.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise ProblemError(Code.WORKSPACE_MISSING, f"{workspace}: {error.strerror}") from error
        if has_begun:
            return
        if definition.goal:
            texts = {"TASK.md": definition.prompt, "GOAL.md": _goal_note(definition)}
            set_documents_aside(self._equipment.folder.run_folder(self._run))
            write_files(self._equipment.folder.run_folder(self._run), texts)
        for stage, command in ((Stage.SETUP, definition.setup), (Stage.PRECHECK, definition.precheck)):
            # A retry repeats neither: a pre-check may have used up the very news that it found.
            if command and not (stage in self.results and self.results[stage].passed):
                result = await self._run_command(stage, command)
                if stage is Stage.PRECHECK and result.exit_status == 1 and not self._stop.done():
                    raise ProblemError(Code.NOTHING_TO_DO)
                if problem := self._problem_of(result):
                    raise ProblemError(problem.code, problem.detail)
        if self._in_worktree:
            await _with_git(self._equipment.worktrees.mark_baseline, self._run.id)

    async def _reap(self) -> None:
        worktrees = self._equipment.worktrees
        try:
            self.harvest = await asyncio.to_thread(worktrees.commit, self._run.id, commit_message(self._run))
        except GitError as error:
            detail = tr(
                "{error} Any work is kept in {path}, and is saved at the app's next start",
                error=error,
                path=worktrees.root / self._run.id / "copy",
            )
            raise ProblemError(Code.GIT_FAILED, detail) from error

    async def _run_command(self, stage: Stage, command: str) -> CommandResult:
        self._supervisor.on_step(Step("command", f"{stage.label}: {command}"))
        timeout_s = self._definition.command_timeout_s
        result = await self._equipment.executor.run_command(self._assignment(), stage, command, timeout_s, self._stop)
        self._supervisor.on_step(Step("result", f"{result.output}\n[{result.ending}]".lstrip()))
        self.results[stage] = result
        return result

    def _verdict(self, outcome: Outcome) -> Problem | None:
        check = self.results.get(Stage.CHECK)
        if check is None or (outcome.problem and outcome.problem.code not in REFUSALS):
            return outcome.problem
        if check.passed:  # That outweighs a refusal.
            return None if outcome.summary else Problem(Code.EMPTY_ANSWER)
        return self._problem_of(check) if self._stop.done() else outcome.problem or self._problem_of(check)

    def _problem_of(self, result: CommandResult) -> Problem | None:
        if result.passed:
            return None
        return self._stop.result() if self._stop.done() else Problem(_FAILURE_OF[result.stage], result.ending)

    def _assignment(self) -> Assignment:
        run, definition, recap = self._run, self._definition, self._briefing.recap
        success_at = recap.success_at.astimezone(definition.zone) if recap.success_at else None
        values = {
            "previousAnswer": recap.answer,
            "lastSuccessAt": success_at.isoformat(timespec="seconds") if success_at else None,
            "precheckOutput": self.results[Stage.PRECHECK].output if Stage.PRECHECK in self.results else None,
            "upstreamAnswer": self._briefing.upstream_answer,
        }
        return replace(
            plain_assignment(run, definition, self._folder),
            values={name: values[name] for name in variables_in(definition.prompt)},
            copy_of=definition.workspace if self._in_worktree else None,
            goal=self._goal(run.progress) if run.progress else None,
        )

    def _goal(self, progress: Progress) -> Goal:
        definition = self._definition
        return Goal(
            max_rounds=definition.max_rounds,
            max_nudges=definition.max_nudges,
            writes_report=definition.workspace is None and self._run.permission is not Permission.READ_ONLY,
            progress=progress,
        )


def plain_assignment(run: Run, definition: Definition, folder: str) -> Assignment:
    scheduled_for = run.scheduled_for.astimezone(definition.zone)
    return Assignment(
        session_id=session_id_of(run.id, run.attempt),
        automation_id=run.automation_id,
        run_id=run.id,
        scheduled_for=scheduled_for,
        title=render_title(definition.title, name=run.name, run_id=run.id, scheduled_at=scheduled_for),
        prompt=definition.prompt,
        folder=folder,
        permission=run.permission,
        agent=definition.agent,
    )


def _goal_note(definition: Definition) -> str:
    return f"# {definition.name}\n\nCarry out TASK.md, in at most {definition.max_rounds} rounds."


def commit_message(run: Run) -> str:
    return f"{run.name}\n\nRun {run.id} of DSH Automations."


def report_leftovers(folder: DataFolder, run: Run, harvest: Harvest) -> Problem | None:
    """Notes in the transcript what the commit lacks. Returns a problem if that is more than ignored files."""

    def some(names: tuple[str, ...]) -> str:
        return cut(", ".join(names), 500)

    if harvest.dropped:
        note = tr("Not kept, because git ignores them or they were copied in: {paths}", paths=some(harvest.dropped))
        append_step(folder.transcript(run.id), Step("note", note))
    if not harvest.stranded:
        return None
    detail = tr(
        "{names}. The whole copy is kept in {path}", names=some(harvest.stranded), path=folder.kept_worktree(run)
    )
    append_step(folder.transcript(run.id), Step("note", Problem(Code.WORK_STRANDED, detail).cause))
    return Problem(Code.WORK_STRANDED, detail)


async def _with_git(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    try:
        return await asyncio.to_thread(work, *args, **kwargs)
    except GitError as error:
        raise ProblemError(Code.GIT_FAILED, str(error)) from error
