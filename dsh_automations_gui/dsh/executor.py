"""Carries out an assignment with a fresh DSH agent."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Permission
from dsh_automations_gui.domain.catalog import Model
from dsh_automations_gui.domain.evidence import CommandResult, Stage
from dsh_automations_gui.domain.execution import Assignment, Outcome, Step, Supervisor
from dsh_automations_gui.domain.goal import Progress
from dsh_automations_gui.domain.problem import Code, Problem, ProblemError
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.wording import mark, tr
from dsh_automations_gui.dsh import reaper, sessions
from dsh_automations_gui.dsh.bridge import BridgeError, Json
from dsh_automations_gui.dsh.built_in_host import BuiltInHost
from dsh_automations_gui.dsh.conversation import Conversation, first_of
from dsh_automations_gui.dsh.head_start import HeadStart
from dsh_automations_gui.dsh.host import Host
from dsh_automations_gui.dsh.keeper import Keeper
from dsh_automations_gui.dsh.limits import framed_prompt
from dsh_automations_gui.dsh.my_host import MyHost
from dsh_automations_gui.dsh.pursuit import Pursuit
from dsh_automations_gui.dsh.turn import Turn

MAX_STREAM_BYTES = 16_000

_LOGOUT_GRACE_S = 0.5


class AgentExecutor:
    def __init__(self, built_in: BuiltInHost, mine: MyHost, before_run: Callable[[], Awaitable[None]]) -> None:
        self._built_in = built_in
        self._mine = mine
        self._before_run = before_run
        self._at_work: dict[str, Keeper[Any]] = {}
        """By session id. A check runs where its agent does, even if the user has chosen the other host since."""
        self._head_starts: dict[str, HeadStart] = {}

    def expect_runs(self, expected: bool) -> None:
        on_mine = expected and self._mine.setup.is_chosen()
        self._built_in.expect_runs(expected and not on_mine)
        self._mine.expect_runs(on_mine)

    def can_start(self, run: Run, on_ready: Callable[[], None]) -> bool:
        keeper = self._keeper_for(run.session_id or "", run.permission, run.progress)
        return keeper is not self._mine or self._mine.can_start(on_ready)

    async def anticipate(self, assignment: Assignment) -> None:
        if self._keeper_of(assignment) is self._built_in and self._built_in.is_ready:
            head_start = self._head_starts[assignment.session_id] = HeadStart(self._built_in, assignment)
            await head_start.is_handed_over
            self._head_starts.pop(assignment.session_id, None)

    async def execute(self, assignment: Assignment, supervisor: Supervisor, stop: asyncio.Future[Problem]) -> Outcome:
        turn, is_on_mine = Turn(supervisor), self._keeper_of(assignment) is self._mine
        try:
            async with self._host_for(assignment, stop) as host:
                head_start = self._head_starts.pop(assignment.session_id, None)
                model = await host.model_for(assignment.agent)
                if not (head_start and await head_start.claim(host, assignment)):
                    await _open_session(host, assignment, model)
                turn.model = model.id
                await _drive(host, assignment, turn, supervisor, stop)
                outcome = turn.outcome()
        except ProblemError as error:
            outcome = turn.outcome(stop.result() if stop.done() else error.problem)
        if outcome.problem and outcome.problem.code in (Code.HOST_DIED, Code.AGENT_ERROR):
            # A logout signals the host and the app in any order. That is an interruption, not a failure to retry.
            await asyncio.wait([stop], timeout=_LOGOUT_GRACE_S)
            return turn.outcome(stop.result()) if stop.done() else outcome
        if is_on_mine and outcome.problem and outcome.problem.code in (Code.NO_KEY, Code.KEY_REJECTED):
            whose = mark("your DSH uses the key in its own settings, not the app's")
            return replace(outcome, problem=Problem(outcome.problem.code, whose))
        return outcome

    async def run_command(
        self, assignment: Assignment, stage: Stage, command: str, timeout_s: int, stop: asyncio.Future[Problem]
    ) -> CommandResult:
        async with self._host_for(assignment, stop) as host:
            session_id = assignment.session_id
            running = asyncio.create_task(
                host.run_command(session_id, command, assignment.folder, assignment.permission, timeout_s)
            )
            await first_of(running, stop)
            if not running.done():
                with suppress(ProblemError):  # A host that has died fails the command too.
                    await host.call("stopShell", sessionId=session_id)
            result = await running
        output = "\n".join(filter(None, (_tail(result["stdout"]), _tail(result["stderr"]))))
        # A command that traps the signal can still exit with 0.
        exit_status = None if result["timedOut"] or result["aborted"] else result["exitCode"]
        return CommandResult(stage, command, exit_status, output, result["timedOut"])

    def end_processes(self, session_ids: Sequence[str]) -> None:
        reaper.end_processes(session_ids)

    def delete_sessions(self, session_ids: Sequence[str]) -> None:
        """Those in the user's own DSH are theirs: they may have gone on with one."""
        sessions.delete_sessions(self._built_in.home, session_ids)

    def _keeper_of(self, assignment: Assignment) -> Keeper[Any]:
        goal = assignment.goal
        return self._keeper_for(assignment.session_id, assignment.permission, goal.progress if goal else None)

    def _keeper_for(self, session_id: str, permission: Permission, progress: Progress | None) -> Keeper[Any]:
        setup = self._mine.setup
        if permission is Permission.FULL_ACCESS or sessions.is_throwaway(session_id):
            return self._built_in
        if keeper := self._at_work.get(session_id):
            return keeper
        if progress and progress.round and (home := setup.home()):  # A goal goes on where its session is.
            return self._mine if sessions.is_stored(home, session_id) else self._built_in
        return self._mine if setup.is_chosen() else self._built_in

    @asynccontextmanager
    async def _host_for(self, assignment: Assignment, stop: asyncio.Future[Problem]) -> AsyncIterator[Host]:
        """One that can confine the assignment. Whatever is started inside the block ends with it."""
        async with AsyncExitStack() as stack:
            session_id, keeper = assignment.session_id, self._keeper_of(assignment)
            if session_id not in self._at_work:
                self._at_work[session_id] = keeper
                stack.callback(self._at_work.pop, session_id)
            starting: asyncio.Future[Host] = await stack.enter_async_context(keeper.borrow())
            if not starting.done():
                await first_of(starting, stop)
            await self._before_run()
            if stop.done():
                raise ProblemError(stop.result().code)
            host = starting.result()
            if assignment.permission is Permission.FULL_ACCESS:
                await stack.enter_async_context(reaper.reaping(assignment.session_id))
            elif host.sandbox_trouble is not None:
                raise ProblemError(Code.NO_SANDBOX, host.sandbox_trouble)
            try:
                yield host
            except BridgeError as error:
                raise ProblemError(Code.AGENT_ERROR, str(error)) from error


async def _drive(
    host: Host, assignment: Assignment, turn: Turn, supervisor: Supervisor, stop: asyncio.Future[Problem]
) -> None:
    """Raises `ProblemError` unless the agent's last turn ended by itself."""
    host.bridge.listeners[assignment.session_id] = turn.on_event
    conversation = Conversation(host, assignment, turn, supervisor, stop)
    steering = asyncio.create_task(conversation.pass_on_steering())
    try:
        if assignment.goal:
            await Pursuit(conversation, assignment.goal).to_its_end()
        else:
            await conversation.ask(framed_prompt(assignment), assignment.prompt)
        while (further := await supervisor.follow_up(turn.outcome())) is not None:
            await conversation.ask(further, further)
    finally:
        steering.cancel()
        for text in turn.unread_steering:
            supervisor.on_step(Step("note", tr("The agent stopped before it read your message: {text}", text=text)))
        try:
            await host.release_session(assignment.session_id)  # A run whose record is not saved has not succeeded.
        finally:
            del host.bridge.listeners[assignment.session_id]


async def _open_session(host: Host, assignment: Assignment, model: Model) -> None:
    agent, goal = assignment.agent, assignment.goal
    if goal and agent.preset == "minimal":
        raise ProblemError(Code.UNKNOWN_PRESET, mark("minimal has no tools for goals"))
    if goal:
        try:
            await host.open_session(assignment, model, resume=True)
            return
        except BridgeError as error:
            if goal.progress.round > 1 or "NotFound" not in error.code:  # It may not have begun yet.
                raise ProblemError(Code.SESSION_LOST, str(error)) from error
    await host.open_session(assignment, model)


def _tail(stream: Json) -> str:
    """The end of a command's output says the most."""
    text: str = stream["text"].rstrip()
    kept = text.encode()[-MAX_STREAM_BYTES:].decode(errors="ignore")
    return text if kept == text else f"…{kept}"
