"""The boundary between the scheduler, which decides when, and an executor, which decides how."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Literal, Protocol

from dsh_automations_gui.domain.automation import Agent, Permission
from dsh_automations_gui.domain.evidence import CommandResult, Report, Stage
from dsh_automations_gui.domain.goal import Goal, Progress
from dsh_automations_gui.domain.money import Usage
from dsh_automations_gui.domain.problem import Problem
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.value import Value

if TYPE_CHECKING:
    from asyncio import Future


class Assignment(Value, frozen=True, kw_only=True):
    session_id: str
    automation_id: str
    run_id: str
    scheduled_for: datetime
    """In the automation's zone."""
    title: str
    prompt: str
    folder: str
    permission: Permission
    agent: Agent
    values: dict[str, str | None] = {}  # noqa: RUF012 (msgspec copies it)
    """Of the variables in the prompt."""
    copy_of: str | None = None
    """The workspace, if the folder is a worktree of it."""
    goal: Goal | None = None


class Step(Value, frozen=True):
    """One entry of a transcript."""

    kind: Literal["prompt", "agent", "tool", "result", "note", "command"]
    text: str


class Request(Value, frozen=True):
    """One that the model has answered."""

    model: str
    """As `provider/model`."""
    usage: Usage
    is_last: bool
    """The agent has done its work, and at most its answer is to come."""


class Outcome(Value, frozen=True):
    problem: Problem | None = None
    summary: str = ""
    model: str | None = None
    tool_called: bool = False
    report: Report | None = None


class Supervisor:
    """Follows an agent at work. This one lets it be."""

    def on_step(self, step: Step) -> None:
        """The first is the prompt."""

    def on_request(self, request: Request) -> None:
        """Comes before the steps of its answer."""

    def on_progress(self, progress: Progress) -> None:
        """Every few seconds while a goal is worked on."""

    async def steering(self) -> str:
        """The user's next message for the agent."""
        import asyncio  # Slow to import, and many commands do without.

        never: Future[str] = asyncio.Future()
        return await never

    async def follow_up(self, outcome: Outcome) -> str | None:
        """A further prompt for the agent, whose turn has ended by itself."""
        return None


class Executor(Protocol):
    def expect_runs(self, expected: bool) -> None:
        """Get ready because a run is near, or let go of everything because none is."""

    def can_start(self, run: Run, on_ready: Callable[[], None]) -> bool:
        """False while the run's host is out of reach. Each call then tries once, and calls back if that succeeds."""

    async def anticipate(self, assignment: Assignment) -> None:
        """It will probably be executed in a moment. Do what can be undone, and return once it is used or undone."""

    async def execute(self, assignment: Assignment, supervisor: Supervisor, stop: Future[Problem]) -> Outcome:
        """Have a fresh agent carry it out. `stop` ends the attempt with its problem."""

    async def run_command(
        self, assignment: Assignment, stage: Stage, command: str, timeout_s: int, stop: Future[Problem]
    ) -> CommandResult:
        """In the assignment's folder, as confined as its agent. Raises `ProblemError` if it cannot be started."""

    def end_processes(self, session_ids: Sequence[str]) -> None:
        """End whatever these sessions left running. Blocks."""

    def delete_sessions(self, session_ids: Sequence[str]) -> None:
        """Blocks."""
