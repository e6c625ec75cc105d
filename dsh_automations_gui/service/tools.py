"""Carries out the tool calls of chats in the user's own DSH. The reader is a model, so the texts are in English."""

from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Automation, Definition, Permission
from dsh_automations_gui.domain.errors import InputError, NotFoundError
from dsh_automations_gui.domain.run import SESSION_PREFIX, Run, cut
from dsh_automations_gui.domain.schedules.kinds import Cron, Every, Once
from dsh_automations_gui.domain.times import parse_duration_s, parse_instant, parse_zone
from dsh_automations_gui.domain.value import Value
from dsh_automations_gui.engine.agent_news import BY_AN_AGENT
from dsh_automations_gui.service import tool_schemas as schemas
from dsh_automations_gui.service.authority import Caller, Reach
from dsh_automations_gui.service.automations import only_match, readable_definition
from dsh_automations_gui.service.service import Service
from dsh_automations_gui.service.tasks import first_words
from dsh_automations_gui.service.views import automation_json, run_json

Json = dict[str, Any]

APP_CLOSED = "DSH Automations is closed. Nothing will run until the user starts it: tell them."
ALL_PAUSED = "The user has paused all automations, so schedules are skipped."

_MAX_LISTED = 100
_BRIEF_BYTES = 200
_ANSWER_BYTES = 1000
_FULL_BYTES = 8000
# Parts of the command line's JSON.
_AUTOMATION_FIELDS = ("id", "name", "enabled", "pauseReason", "timezone", "permission", "offPeak", "priority", "goal")
_RUN_FIELDS = ("id", "automationId", "name", "status", "waitingFor", "error", "needsUser", "costUsd", "review")


class Call(Value, frozen=True):
    name: str
    caller: Caller
    arguments: Any = None


def manifest() -> Json:
    return {"tools": schemas.describe_tools(), "reservedPrefix": SESSION_PREFIX}


def answer(service: Service, request: bytes) -> Json:
    try:
        call = msgspec.json.decode(request, type=Call)
        if call.name not in schemas.TOOLS:
            raise InputError(f"There is no tool {call.name!r}.")
        given = call.arguments or {}
        if isinstance(given, dict):  # Models fill in what they mean to leave out.
            given = {name: value for name, value in given.items() if value is not None and value != ""}
        arguments = msgspec.convert(given, schemas.TOOLS[call.name], strict=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise InputError(f"The call is not valid: {error}.") from error
    result = _Tools(service, service.authority.reach_of(call.caller)).carry_out(arguments)
    if not service.presence.is_up():
        return result | {"note": APP_CLOSED}
    return result | {"note": ALL_PAUSED} if service.preferences.state().all_paused else result


class _Tools:
    def __init__(self, service: Service, reach: Reach) -> None:
        self._service, self._reach = service, reach
        self._automations = service.automations

    def carry_out(self, given: schemas.Arguments) -> Json:
        match given:
            case schemas.List(id=str(key)):
                return self._automation_json(self._find(key), _FULL_BYTES)
            case schemas.List():
                found = self._reach.automations()
                listed = [self._automation_json(each, _BRIEF_BYTES) for each in found[:_MAX_LISTED]]
                return {"automations": listed, "total": len(found)}
            case schemas.Runs():
                return {"runs": [self._run_json(run, _ANSWER_BYTES) for run in self._runs(given)]}
            case schemas.Task(action="get"):
                return self._task_json(self._find(_id_of(given)).id)
        # In one transaction, so that what was checked is what is changed, and a refused call changes nothing.
        with self._service.editing():
            return self._change(given)

    def _change(self, given: schemas.Arguments) -> Json:
        match given:
            case schemas.Create():
                definition = replace(self._with_fields(self._draft(), given), goal=given.goal)
                return self._automation_json(self._automations.add(definition, BY_AN_AGENT), _BRIEF_BYTES)
            case schemas.Update():
                return self._automation_json(self._update(self._controlled(given.id), given), _BRIEF_BYTES)
            case schemas.Delete():
                automation = self._controlled(given.id)
                if readable_definition(automation).goal:
                    self._service.tasks.delete(self._service.tasks.get(automation.id))
                else:
                    self._automations.remove(automation.id)
                return {"deleted": automation.id}
            case schemas.RunNow():
                return self._run_json(self._run_now(self._controlled(given.id)), _ANSWER_BYTES)
        assert isinstance(given, schemas.Task)
        return self._task_json(self._add_task(given).id if given.action == "add" else self._act_on_task(given))

    def _find(self, name_or_id: str) -> Automation:
        """One in another workspace is missing in just the same way as one that does not exist."""
        visible = {each.id: each for each in self._reach.automations()}
        exact = [key for key, each in visible.items() if each.name == name_or_id]
        loose = [key for key, each in visible.items() if each.name.casefold() == name_or_id.strip().casefold()]
        if name_or_id not in visible and not loose:
            raise NotFoundError(f"This workspace has no automation {name_or_id!r}.")
        return visible.get(name_or_id) or visible[only_match(name_or_id, exact or loose)]

    def _controlled(self, name_or_id: str) -> Automation:
        automation = self._find(name_or_id)
        self._reach.require_control(automation)
        return automation

    def _run_now(self, automation: Automation) -> Run:
        self._require_no_pause()
        runs = self._service.runs
        for run in runs.live(automation.id):  # One that the chat has since corrected must not run as well.
            if run.start_now and not run.attempt and run.revision != automation.revision:
                runs.cancel(run.id)
        return runs.run_now(automation.id)

    def _require_no_pause(self) -> None:
        """A run that is started by hand overrides it, and that is for the user alone."""
        if self._service.preferences.state().all_paused:
            raise InputError("The user has paused all automations. Ask them to resume first.")

    def _draft(self) -> Definition:
        draft = self._automations.draft("", "", self._service.local_zone.key)
        return replace(draft, workspace=self._reach.workspace)

    def _with_fields(self, base: Definition, given: schemas.Fields) -> Definition:
        plain = {field: getattr(given, field) for field in ("name", "prompt", "off_peak", "priority")}
        changes: Json = {field: value for field, value in plain.items() if value is not UNSET}
        zone = base.zone if given.timezone is UNSET else parse_zone(given.timezone)
        if sum(text is not UNSET for text in (given.cron, given.every, given.at)) > 1:
            raise InputError("Give only one of cron, every and at.")
        if given.cron is not UNSET:
            changes["schedule"] = Cron(given.cron.strip())
        elif given.at is not UNSET:
            changes["schedule"] = Once(parse_instant(given.at, zone))
        elif given.every is not UNSET:
            interval_s = parse_duration_s(given.every)
            if not (isinstance(base.schedule, Every) and base.schedule.interval_s == interval_s):
                changes["schedule"] = Every(interval_s, self._service.clock.now().replace(microsecond=0))
        if given.permission is not UNSET:
            changes["permission"] = Permission(given.permission)
            self._reach.require_permission(changes["permission"])
        return replace(base, timezone=zone.key, **changes)

    def _update(self, automation: Automation, given: schemas.Update) -> Automation:
        before = readable_definition(automation)
        if (after := self._with_fields(before, given)) != before:
            self._reach.require_no_reuse(before, after)
            automation = self._automations.edit(automation.id, automation.revision, after)
        if given.enabled is UNSET:
            return automation
        return (self._automations.resume if given.enabled else self._automations.pause)(automation.id)

    def _runs(self, given: schemas.Runs) -> list[Run]:
        if given.id is UNSET:
            return self._reach.runs([each.id for each in self._reach.automations()], given.limit)
        try:
            return self._reach.runs([self._find(given.id).id], given.limit)
        except NotFoundError:
            if runs := self._reach.runs_named(given.id, given.limit):
                return runs
            raise

    def _add_task(self, given: schemas.Task) -> Automation:
        if given.prompt is UNSET:
            raise InputError("add needs a prompt.")
        fields = schemas.Fields(name=first_words(given.prompt), prompt=given.prompt, permission=given.permission)
        return self._service.tasks.add(self._with_fields(self._draft(), fields), BY_AN_AGENT)

    def _act_on_task(self, given: schemas.Task) -> str:
        tasks = self._service.tasks
        task = tasks.get(self._controlled(_id_of(given)).id)
        if task.run and not self._reach.sees(task.run) and given.action in ("archive", "restore"):
            raise InputError("It has no run in this workspace.")
        if given.action == "rerun":
            self._require_no_pause()
        actions = {"stop": tasks.stop, "archive": tasks.archive, "restore": tasks.restore, "rerun": tasks.rerun}
        actions[given.action](task)
        return task.automation.id

    def _task_json(self, automation_id: str) -> Json:
        task = self._service.tasks.get(automation_id)
        shown = self._automation_json(task.automation, _BRIEF_BYTES) | {"lane": task.lane}
        if task.run and self._reach.sees(task.run):
            shown["run"] = self._run_json(task.run, _FULL_BYTES)
        return shown

    def _automation_json(self, automation: Automation, prompt_bytes: int) -> Json:
        definition, whole = readable_definition(automation), automation_json(automation)
        is_hidden = self._reach.hides_upstream_of(definition)  # The description would name it.
        return {field: whole[field] for field in _AUTOMATION_FIELDS if whole[field] is not None} | {
            "prompt": cut(definition.prompt, prompt_bytes),
            "description": "After another automation" if is_hidden else self._service.describe(definition, "en"),
            "nextRunAt": automation.next_run_at and automation.next_run_at.astimezone(definition.zone),
        }

    def _run_json(self, run: Run, answer_bytes: int) -> Json:
        whole = run_json(run)
        # A model repeats an hour as it reads it, so it gets the user's own.
        times = {"scheduledFor": run.scheduled_for, "finishedAt": run.finished_at}
        shown = {field: whole[field] for field in _RUN_FIELDS} | {"summary": cut(run.summary, answer_bytes)}
        shown |= {field: at.astimezone(self._service.local_zone) for field, at in times.items() if at}
        return {field: value for field, value in shown.items() if value}


def _id_of(given: schemas.Task) -> str:
    if given.id is UNSET:
        raise InputError(f"{given.action} needs an id.")
    return given.id
