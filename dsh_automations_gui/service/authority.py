"""What a caller that is not the user in person may do: HTTP, an agent's tool, the inbox or an import."""

from collections.abc import Iterator
from pathlib import Path

from dsh_automations_gui.domain.automation import Automation, Definition, Permission
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.evidence import Stage
from dsh_automations_gui.domain.run import SESSION_PREFIX, Run, RunFilter
from dsh_automations_gui.domain.value import Value
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.store.store import Store


class FullAccessError(InputError):
    code = "full-access"


class Caller(Value, frozen=True, kw_only=True):
    """From DSH's session. The model has no say in it."""

    session_id: str
    parent_session: str = ""
    workspace: str = ""
    permission: Permission


class Authority:
    """Such a caller may read, pause and cancel anything. It asks here before it edits, deletes, resumes or runs."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def require_confined(self, automation_id: str) -> None:
        """Also refuses the upstream of an agent with full access, which starts that agent and feeds its prompt."""
        if (automation := self._store.automations.get(automation_id)) and _has_full_access(automation.definition):
            raise _only_in_person(automation.name)
        for other in _set_off_by(automation_id, self._store):
            if _has_full_access(other):
                raise FullAccessError(
                    tr(
                        "It sets off {name}, which has full access, so only the window or the command line can "
                        "change it.",
                        name=other.name,
                    )
                )

    def require_confined_run(self, run: Run) -> None:
        """A run keeps its permission when its automation is edited or deleted."""
        if run.permission is Permission.FULL_ACCESS:
            raise _only_in_person(run.name)
        self.require_confined(run.automation_id)

    def reach_of(self, caller: Caller) -> "Reach":
        return Reach(self._store, caller)


class Reach:
    """A chat is held further, to its own workspace and permission. A model reads these texts, so they stay English."""

    def __init__(self, store: Store, caller: Caller) -> None:
        if caller.session_id.startswith(SESSION_PREFIX) or caller.parent_session.startswith(SESSION_PREFIX):
            raise InputError("A session that an automation started cannot manage automations.")
        if not Path(caller.workspace).is_absolute():
            raise InputError("This session has no workspace.")
        self._store = store
        self.workspace = str(Path(caller.workspace).resolve())
        # Only the window gives full access, or touches what has it.
        self._permission = caller.permission.stricter(Permission.WORKSPACE_WRITE)

    def automations(self) -> list[Automation]:
        return self._store.automations.in_workspace(self.workspace)

    def runs(self, automation_ids: list[str], limit: int) -> list[Run]:
        """Newest first."""
        wanted = [RunFilter(automation_id=each) for each in automation_ids]
        positions = [at for each in wanted for at in self._store.history.positions(each, limit)]
        return list(filter(self.sees, self._store.runs.at(sorted(positions, reverse=True)[:limit])))

    def runs_named(self, name_or_id: str, limit: int) -> list[Run]:
        """Of automations that have since been deleted, renamed or moved."""
        ids = self._store.runs.automation_ids_named(name_or_id)
        return self.runs([each for each in ids if self.runs([each], limit)], limit)

    def sees(self, run: Run) -> bool:
        """Its automation may have had another workspace then."""
        return self._is_here(self._store.automations.snapshot(run))

    def hides_upstream_of(self, definition: Definition) -> bool:
        upstream = self._store.automations.get(definition.upstream_id) if definition.upstream_id else None
        return upstream is not None and not self._is_here(upstream.definition)

    def require_permission(self, permission: Permission) -> None:
        if not self._has(permission):
            raise InputError(f"That needs the permission {permission}, and this session can use {self._permission}.")

    def require_control(self, automation: Automation) -> None:
        """Of its live runs too, and of all that a run of it would set off, and hand its answer to."""
        assert automation.definition
        self.require_permission(automation.definition.permission)
        for other in _set_off_by(automation.id, self._store):
            if not (self._is_here(other) and self._has(other.permission)):
                raise InputError("It sets off an automation beyond this session's reach. Ask the user.")
        for run in self._store.runs.live([automation.id]):
            if not (self.sees(run) and self._has(run.permission)):
                raise InputError("It has a run under way that is beyond this session's reach. Ask the user.")

    def require_no_reuse(self, before: Definition, after: Definition) -> None:
        """What only the user can grant was granted for one job."""
        if self.hides_upstream_of(before) and after.prompt != before.prompt:
            raise InputError("It gets the answers of another workspace, so only the user can change its prompt.")
        granted = any(getattr(before, stage) for stage in Stage) or before.copy_in or before.agent.web_tools
        if granted and (after.prompt, after.permission) != (before.prompt, before.permission):
            raise InputError(
                "It has commands, files or tools that the user gave it, so only they can change its prompt or "
                "permission."
            )

    def _is_here(self, definition: Definition | None) -> bool:
        return definition is not None and definition.workspace == self.workspace

    def _has(self, permission: Permission) -> bool:
        return permission.stricter(self._permission) is permission


def require_confirmation(definition: Definition, previous: Definition | None, confirmed: bool) -> None:
    if _has_full_access(definition) and not _has_full_access(previous) and not confirmed:
        raise FullAccessError(
            tr("danger-full-access can be given only in the window, after a confirmation."), "permission"
        )


def _has_full_access(definition: Definition | None) -> bool:
    return definition is not None and definition.permission is Permission.FULL_ACCESS


def _only_in_person(name: str) -> FullAccessError:
    return FullAccessError(
        tr("{name} has full access, so only the window or the command line can change it.", name=name)
    )


def _set_off_by(automation_id: str, store: Store) -> Iterator[Definition]:
    """All that come after it, at any distance."""
    chain = [automation_id]
    for link in chain:
        for other in store.automations.downstream_of(link):
            if other.id not in chain:
                chain.append(other.id)
                if other.definition:
                    yield other.definition
