from itertools import islice

from PySide6.QtWidgets import QFrame

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.durations import duration_text
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.automations.variables import mention
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Note
from dsh_automations_gui.ui.kit.layouts import column, frame_around
from dsh_automations_gui.ui.wording import full_time

_SHOWN = 3
_SAMPLED = 14


class SchedulePreview(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.description, self.peak = Note(role="strong"), Note()
        self.next_runs, self._usual = Note("muted"), Note("muted")
        layout = column(self.description, self.peak, self.next_runs, self._usual, spacing=4)
        frame_around(self, layout, "well", (14, 12))

    def show_for(self, definition: Definition, automation_id: str | None) -> None:
        context, peak_hours = self._context, self._context.peak_hours
        usual = context.service.previews.usual_duration(automation_id)
        due = list(islice(definition.timetable.occurrences_after(context.service.clock.now()), _SAMPLED))
        off_peak = [peak_hours.off_peak_start(instant, usual) for instant in due] if peak_hours else due
        in_peak = {
            "count": sum(start != instant for start, instant in zip(off_peak, due, strict=True)),
            "total": len(due),
        }
        self.description.show_text(context.describe(definition))
        if not in_peak["count"]:
            self.peak.show_text("")
        elif definition.off_peak:
            self.peak.show_text(tr("{count} of the next {total} will wait for half price.", **in_peak), "good")
        else:
            self.peak.show_text(
                tr("▲ {count} of the next {total} fall in peak hours, at double price.", **in_peak), "warning"
            )
        starts = list(dict.fromkeys(off_peak if definition.off_peak else due))[:_SHOWN]
        if starts:
            times = " · ".join(full_time(start.astimezone(context.service.local_zone)) for start in starts)
            is_local = definition.zone == context.service.local_zone
            self.next_runs.show_text(
                tr("Next: {times}", times=times) if is_local else tr("Next, in your time: {times}", times=times)
            )
        elif definition.upstream_id:
            self.next_runs.show_text(
                tr("The prompt can use that run's answer as {variable}.", variable=mention("upstreamAnswer"))
            )
        else:
            self.next_runs.show_text(tr("No run to come.") if definition.schedule else tr("It runs only when you ask."))
        duration = duration_text(max(1, usual.total_seconds()))
        takes = tr("A run usually takes {duration}.", duration=duration) if usual else ""
        self._usual.show_text(f"{takes} {self._cost_text(definition, automation_id, has_timetable=bool(due))}".strip())

    def _cost_text(self, definition: Definition, automation_id: str | None, *, has_timetable: bool) -> str:
        service = self._context.service
        cost = automation_id and service.costs.monthly_projection(automation_id, definition, service.local_now())
        if not cost:
            return ""
        amount = cost.text(service.preferences.get().currency)
        if has_timetable:
            return tr("Projected monthly cost: {amount}", amount=amount)
        return tr("Cost of the last 30 days: {amount}", amount=amount)
