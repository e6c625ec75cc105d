"""What an import would do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from zoneinfo import ZoneInfo

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.schedules.describe import describe
from dsh_automations_gui.domain.schedules.phrases import Language
from dsh_automations_gui.domain.wording import tr

# These bound how long the write lock is held.
_RUNS_AT_ONCE = 2000
_BYTES_AT_ONCE = 2_000_000


class Action(StrEnum):
    ADD = "add"
    UPDATE = "update"
    KEEP = "keep"


@dataclass(frozen=True)
class Item:
    id: str
    source: str
    action: Action
    definition: Definition
    notes: Sequence[str] = ()
    created_at: datetime | None = None
    revision: int = 0
    """Of the automation that an update is based on."""
    pauses: bool = False


@dataclass(repr=False)  # `asyncio.run` spells out its result, which takes a second over a long history.
class Plan:
    paths: Sequence[Path]
    items: list[Item] = field(default_factory=list)
    runs: list[tuple[Run, Definition]] = field(default_factory=list)
    """Those not yet imported, oldest first, with their snapshots."""
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """Each names a record or file that is left out."""
    takes_workspace: bool = False
    names: dict[str, str] = field(default_factory=dict)
    """By id, of all that an item may come after."""

    def count(self, action: Action) -> int:
        return sum(item.action is action for item in self.items)

    def changes(self) -> list[Item]:
        return [item for item in self.items if item.action is not Action.KEEP]

    def refuse(self, item: Item, error: Exception) -> None:
        """Its runs wait for an import that takes it."""
        self.items.remove(item)
        self.runs = [pair for pair in self.runs if pair[0].automation_id != item.id]
        self.faults.append(tr("{subject}: {detail}", subject=item.definition.name, detail=error))

    def describe(self, item: Item, language: Language, reader_zone: ZoneInfo) -> str:
        """Its schedule in words."""
        definition = item.definition
        upstream = self.names.get(definition.upstream_id or "")
        return describe(definition.schedule, definition.zone, language, reader_zone, upstream)

    def batches_of_runs(self) -> Iterator[list[tuple[Run, Definition]]]:
        start = length = 0
        for end, (run, _) in enumerate(self.runs, 1):
            length += len(run.summary.encode())
            if end - start == _RUNS_AT_ONCE or length > _BYTES_AT_ONCE or end == len(self.runs):
                yield self.runs[start:end]
                start, length = end, 0

    def run_counts(self) -> Counter[str]:
        return Counter(run.automation_id for run, _ in self.runs)

    @property
    def changes_anything(self) -> bool:
        return bool(self.runs or self.changes())
