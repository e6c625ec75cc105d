"""Over a simulated year of edits, pauses, sleeps, clock changes, restarts and crashes, an occurrence makes one run,
and nothing vanishes."""

import sys
import tempfile
from datetime import time, timedelta
from itertools import product
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from dsh_automations_gui.domain.automation import Misfire, Overlap
from dsh_automations_gui.domain.problem import Code, Status
from dsh_automations_gui.domain.schedules.kinds import Daily
from tests.engine.world import ZONE, World
from tests.support.rig import SUCCESS, failure

ENGINES_COMMITS = [
    *("Occurrences.admit", "Occurrences._replan", "Occurrences._write_off_pause", "Occurrences._forget_pause"),
    *("Scheduler._look", "Scheduler._settle", "Dispatcher._start", "Dispatcher._record", "Settlement.settle"),
    *("recover", "Pruner._prune"),
]
USERS_COMMITS = [
    *("Runs.run_now", "Runs.start_now", "Runs.cancel", "Runs.skip_catch_ups"),
    *(f"Automations.{name}" for name in ("add", "edit", "pause", "resume", "remove", "restore")),
    *("Automations.pause_all", "Automations.resume_all"),
]
COMMIT_KINDS = ENGINES_COMMITS + USERS_COMMITS
CRASH_POINTS = list(product(COMMIT_KINDS, ("before", "after")))
OUTCOMES = [
    SUCCESS,
    None,
    failure(Code.NETWORK),
    failure(Code.NETWORK, tool_called=True),
    failure(Code.NO_BALANCE),
    failure(Code.NO_BALANCE, tool_called=True),
]

schedules = st.sampled_from(["every 7 h", "every 50 h", "repeated time", "skipped time", "once"])
policies = st.fixed_dictionaries(
    {"overlap": st.sampled_from(Overlap), "misfire": st.sampled_from(Misfire), "attempts": st.sampled_from([1, 2])}
)
which = st.integers(0, 5)


class Laptop(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self._scratch = tempfile.TemporaryDirectory()
        self.world = World(Path(self._scratch.name))
        self.year_end = self.world.clock.now() + timedelta(days=366)
        self.removed = []

    @property
    def rig(self):
        return self.world.rig

    def teardown(self):
        self.world.dispose()
        self._scratch.cleanup()

    def schedule(self, kind):
        return {
            "every 7 h": self.rig.every(hours=7),
            "every 50 h": self.rig.every(hours=50),
            "repeated time": Daily(time(1, 30)),
            "skipped time": Daily(time(2, 30)),
            "once": self.rig.once_in(hours=9),
        }[kind]

    def with_job(self, index, action):
        if jobs := self.rig.automations.all():
            self.world.act(lambda: action(jobs[index % len(jobs)]))

    @initialize(kinds=st.lists(schedules, min_size=2, max_size=3), policy=policies, fragile=st.booleans())
    def begin(self, kinds, policy, fragile):
        for kind in kinds:
            self.add(kind, policy)
        if fragile:
            self.world.armed.update(CRASH_POINTS)

    @invariant()
    def promises_hold(self):
        self.world.check_promises()

    @precondition(lambda self: len(self.rig.automations.all()) < 4)
    @rule(kind=schedules, policy=policies)
    def add(self, kind, policy):
        name = f"job {len(self.rig.automations.all()) + len(self.removed)}"
        self.world.act(lambda: self.rig.add(name, self.schedule(kind), timezone=ZONE.key, timeout_s=86_400, **policy))

    @rule(index=which, kind=st.none() | schedules, policy=policies)
    def edit(self, index, kind, policy):
        retimed = {"schedule": self.schedule(kind)} if kind else {}
        self.with_job(index, lambda job: self.rig.edit(job, **policy, **retimed))

    @rule(index=which)
    def pause_or_resume(self, index):
        automations = self.rig.automations
        self.with_job(index, lambda job: (automations.resume if job.paused else automations.pause)(job.id))

    @rule()
    def pause_or_resume_all(self):
        automations = self.rig.automations
        self.world.act(automations.resume_all if self.rig.store.state.get().all_paused else automations.pause_all)

    @rule(index=which)
    def remove_or_restore(self, index):
        if self.removed:
            self.world.act(lambda: self.rig.automations.restore(self.removed[0]))
            if any(job.id == self.removed[0].id for job in self.rig.automations.all()):
                self.removed.clear()
        else:
            before = self.rig.automations.all()
            self.with_job(index, lambda job: self.rig.automations.remove(job.id))
            left = {job.id for job in self.rig.automations.all()}
            self.removed = [job for job in before if job.id not in left]

    @rule(index=which)
    def run_now(self, index):
        self.with_job(index, lambda job: self.rig.runs.run_now(job.id))

    @rule()
    def skip_catch_ups(self):
        self.world.act(self.rig.runs.skip_catch_ups)

    @rule(action=st.sampled_from(["cancel", "start_now"]))
    def meddle_with_the_queue(self, action):
        wanted = (Status.QUEUED,) if action == "start_now" else (Status.QUEUED, Status.RUNNING)
        if live := [run.id for run in self.rig.history() if run.status in wanted]:
            self.world.act(lambda: getattr(self.rig.runs, action)(live[-1]))

    @rule(outcome=st.sampled_from(OUTCOMES), steps=st.integers(1, 6), hours=st.sampled_from([0.1, 1, 7, 24]))
    def stay_up(self, outcome, steps, hours):
        self.world.executor.outcome = outcome
        for _ in range(steps):
            if outcome and self.world.executor.working:
                self.world.act(lambda: self.rig.end(outcome))
            self.world.act(lambda: self.world.clock.advance(hours=hours))

    @rule(how=st.sampled_from(["sleep", "jump"]), hours=st.sampled_from([2, 9, 60, 400, 1500]))
    def lose_time(self, how, hours):
        self.world.act(lambda: getattr(self.world.clock, how)(hours=hours))

    @rule(hours=st.sampled_from([0.01, 2, 8, 30, 500]))
    def set_clock_back(self, hours):
        self.world.set_clock_back(hours)

    @rule(cleanly=st.booleans(), stays_closed=st.booleans())
    def restart(self, cleanly, stays_closed):
        was_open = self.world.is_open
        self.world.close_app(cleanly=cleanly)
        if not (was_open and stays_closed):
            self.world.open_app()

    @rule(points=st.sets(st.sampled_from(CRASH_POINTS), min_size=4, max_size=12))
    def grow_fragile(self, points):
        self.world.armed |= points

    def live_out_the_year(self, hours_a_step):
        """Whatever has happened, everything gets its record and every run ends."""
        self.world.open_app()
        while self.rig.store.state.get().all_paused:
            self.pause_or_resume_all()
        while self.world.clock.now() < self.year_end:
            self.stay_up(SUCCESS, 1, hours_a_step)
        while paused := [job.id for job in self.rig.automations.all() if job.paused]:
            self.world.act(lambda: self.rig.automations.resume(paused[0]))
        for _ in range(5):
            self.stay_up(SUCCESS, 1, 0.5)
        self.promises_hold()
        assert [run for run in self.rig.history() if run.is_live] == []


class LaptopForAYear(Laptop):
    def teardown(self):
        try:
            if sys.exception() is None:
                self.live_out_the_year(hours_a_step=24 * 70)
        finally:
            super().teardown()


TestRandomYears = LaptopForAYear.TestCase
TestRandomYears.settings = settings(max_examples=80, stateful_step_count=40, phases=[Phase.generate])


def test_the_promises_survive_a_crash_just_before_and_just_after_every_kind_of_commit():
    laptop = Laptop()
    policy = {"overlap": Overlap.QUEUE, "misfire": Misfire.RUN_ONCE, "attempts": 1}
    tour = [
        lambda: laptop.add("skipped time", policy),
        lambda: laptop.edit(0, "every 7 h", policy),
        lambda: laptop.stay_up(SUCCESS, 6, 7),
        lambda: laptop.set_clock_back(8),
        lambda: laptop.stay_up(None, 3, 7),
        *[lambda action=action: laptop.meddle_with_the_queue(action) for action in ("start_now", "cancel")],
        laptop.skip_catch_ups,
        lambda: laptop.restart(cleanly=False, stays_closed=False),
        *[laptop.pause_or_resume_all, lambda: laptop.lose_time("sleep", 60), laptop.pause_or_resume_all],
        *[lambda: laptop.pause_or_resume(0)] * 2,
        *[lambda: laptop.remove_or_restore(0)] * 2,
        lambda: laptop.stay_up(failure(Code.NO_BALANCE), 2, 7),
        lambda: laptop.restart(cleanly=True, stays_closed=False),
        lambda: laptop.stay_up(SUCCESS, 2, 7),
        lambda: laptop.run_now(0),
    ]
    try:
        laptop.add("repeated time", policy)
        for side in (None, "after", "before"):
            laptop.world.armed.update((kind, side) for kind in COMMIT_KINDS)
            for step in tour:
                known = set(laptop.world.crashes)
                step()
                if side == "before" and any(kind in USERS_COMMITS for kind, _ in laptop.world.crashes - known):
                    step()  # The user does again what the crash undid.
                laptop.promises_hold()
        laptop.live_out_the_year(hours_a_step=48)
    finally:
        laptop.teardown()
    assert laptop.world.commit_kinds == set(COMMIT_KINDS)
    assert laptop.world.crashes == set(CRASH_POINTS)
