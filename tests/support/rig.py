"""The real store, service and scheduler on a fake clock, with an executor that does as the test says."""

import asyncio
from datetime import timedelta

from msgspec.structs import replace

from dsh_automations_gui.app import build_service
from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.evidence import CommandResult
from dsh_automations_gui.domain.execution import Outcome, Request, Step
from dsh_automations_gui.domain.money import Usage
from dsh_automations_gui.domain.problem import Problem
from dsh_automations_gui.domain.run import RunFilter
from dsh_automations_gui.domain.schedules.kinds import Every, Once
from dsh_automations_gui.engine.procedure import Equipment
from dsh_automations_gui.engine.scheduler import Scheduler
from dsh_automations_gui.engine.workspaces import Workspaces
from dsh_automations_gui.git.worktrees import Worktrees

SUCCESS = Outcome(summary="Done.", tool_called=True)


def failure(code, *, tool_called=False):
    return Outcome(Problem(code), tool_called=tool_called)


class ScriptedExecutor:
    def __init__(self):
        self.outcome = SUCCESS
        """How each attempt ends, at once. With None, it goes on until its future in `working` is set."""
        self.host_is_up = True
        self.started = []
        self.working = {}
        self.supervisors = {}
        self.exit_statuses = {}
        """By command. Any other exits 0."""
        self.commands = []
        self.expecting = False
        self.reaped = []
        self.deleted = []

    def expect_runs(self, expected):
        self.expecting = expected

    def can_start(self, run, on_ready):
        return True

    async def anticipate(self, assignment):
        pass

    async def execute(self, assignment, supervisor, stop):
        if not self.host_is_up:
            return Outcome(await stop)
        if stop.done():
            return Outcome(stop.result())
        self.started.append(assignment)
        self.supervisors[assignment.run_id] = supervisor
        supervisor.on_step(Step("prompt", assignment.prompt))
        outcome = self.outcome or await self._work(assignment.run_id, stop)
        if outcome.tool_called:
            supervisor.on_step(Step("tool", "bash"))
        while not stop.done() and (further := await supervisor.follow_up(outcome)):
            supervisor.on_step(Step("prompt", further))
        return outcome

    async def run_command(self, assignment, stage, command, timeout_s, stop):
        self.commands.append(command)
        return CommandResult(stage, command, self.exit_statuses.get(command, 0), f"output of {command}")

    async def _work(self, run_id, stop):
        ending = self.working[run_id] = asyncio.get_running_loop().create_future()
        try:
            await asyncio.wait([ending, stop], return_when=asyncio.FIRST_COMPLETED)
        finally:
            del self.working[run_id]
        return ending.result() if ending.done() else Outcome(stop.result(), tool_called=True)

    def end_processes(self, session_ids):
        self.reaped += session_ids

    def delete_sessions(self, session_ids):
        self.deleted += session_ids


class Rig:
    def __init__(self, store, clock, power, executor=None):
        self.store, self.clock, self.power = store, clock, power
        self.executor = executor or ScriptedExecutor()
        self.service = build_service(store, clock, power, self.executor)
        self.automations, self.runs = self.service.automations, self.service.runs
        self.notices = []
        self.changes = []
        self.scheduler = None
        self.service.events.change_listeners.append(lambda: self.changes.append(clock.now()))
        self.service.events.notice_listeners.append(self.notices.append)
        self.service.events.edit_listeners.append(lambda: self.scheduler and self.scheduler.wake())
        self._tasks_before = asyncio.all_tasks()

    def open(self):
        folder = self.store.folder
        equipment = Equipment(
            self.clock, self.executor, Workspaces(lambda: [folder.root]), Worktrees(folder.worktrees), folder
        )
        self.scheduler = Scheduler(self.store, equipment, self.power, self.service.events)

    async def quit(self):
        scheduler, self.scheduler = self.scheduler, None
        if scheduler:
            await scheduler.shut_down()

    async def kill(self):
        self.scheduler = None
        tasks = asyncio.all_tasks() - self._tasks_before - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def tick(self):
        """Until all is done that can be without time passing. Returns the nap that the scheduler then asks for."""
        for _ in range(500):
            await self.scheduler.tick()
            self.changes.clear()
            await self.scheduler.pruner.finish()
            for _ in range(5):  # From a stop to its ending takes a few turns of the loop.
                await asyncio.sleep(0)
            nap_s = await self.scheduler.tick()
            if nap_s and not self.changes:
                return nap_s
        raise AssertionError("the scheduler spins")

    async def advance(self, times=1, **amount):
        for _ in range(times):
            self.clock.advance(**amount)
            await self.tick()

    async def sleep(self, **amount):
        self.clock.sleep(**amount)
        await self.tick()

    async def jump(self, **amount):
        self.clock.jump(**amount)
        await self.tick()

    async def end(self, outcome=SUCCESS):
        """Ends the oldest attempt under way."""
        next(iter(self.executor.working.values())).set_result(outcome)
        await self.tick()

    async def spend(self, run, model="deepseek-official/deepseek-flash", *, is_last=False, **tokens):
        """The model answers one request of a run under way."""
        self.executor.supervisors[run.id].on_request(Request(model, Usage(**tokens), is_last))
        await self.tick()
        return self.runs.get(run.id)

    async def run_now(self, automation):
        run = self.runs.run_now(automation.id)
        await self.tick()
        return self.runs.get(run.id)

    def every(self, **amount):
        return Every(int(timedelta(**amount).total_seconds()), self.clock.now())

    def once_in(self, **amount):
        return Once(self.clock.now() + timedelta(**amount))

    def add(self, name="job", schedule=None, **fields):
        definition = Definition(name=name, schedule=schedule, **{"prompt": name, "timezone": "UTC"} | fields)
        return self.automations.add(definition, "test", full_access_confirmed=True)

    def edit(self, automation, **fields):
        current = self.automations.get(automation.id)
        return self.automations.edit(current.id, current.revision, replace(current.definition, **fields))

    def history(self, automation=None):
        """Oldest first."""
        return self.runs.newest(RunFilter(automation_id=automation and automation.id), 100_000)[::-1]

    def states(self, automation=None):
        """For each run: what it waits for, else its problem's code, else its status."""
        return [_state(run) for run in self.history(automation)]

    def started(self):
        """The prompts, which by default are the automations' names."""
        return [assignment.prompt for assignment in self.executor.started]

    def sql(self, statement, *values):
        """On the app's own connection, to which some pragmas are tied."""
        return self.store.database._sqlite.execute_sql(statement, values).fetchall()


def _state(run):
    if run.status == "queued":
        return f"waits:{run.wait}"
    return str(run.problem.code if run.problem else run.status)
