from dsh_automations_gui.domain.delivery import DeliveryState
from dsh_automations_gui.domain.run import Run
from dsh_automations_gui.domain.wording import tr
from dsh_automations_gui.ui.context import Context
from dsh_automations_gui.ui.kit.controls import Button, Label, Note
from dsh_automations_gui.ui.kit.layouts import STRETCH, column, panel, row, scrolling
from dsh_automations_gui.ui.kit.theme import Tone
from dsh_automations_gui.ui.runs.parts import Part
from dsh_automations_gui.ui.wording import full_time

_TONES: dict[DeliveryState, Tone] = {
    DeliveryState.PENDING: "warning",
    DeliveryState.DELIVERED: "good",
    DeliveryState.FAILED: "bad",
}


class DeliveryPart(Part):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._webhooks = context.service.webhooks
        self._run_id = ""
        self._state, self._facts, self._result = Label(role="strong"), Note("muted"), Note()
        self._retry = Button(tr("Retry now"), lambda: context.act(self._webhooks.redeliver, self._run_id))
        lines = column(self._state, self._facts, self._result, row(self._retry, STRETCH), STRETCH, spacing=6)
        self.setLayout(column(scrolling(panel(lines, margins=(4, 4)))))

    def title(self, run: Run) -> str | None:
        delivery = self._webhooks.delivery(run.id)
        if delivery is None:
            return None
        has_trouble = delivery.state is DeliveryState.FAILED or (delivery.last_try and delivery.last_try.fault)
        return tr("Not delivered") if has_trouble else tr("Delivery")

    def show_run(self, run: Run) -> None:
        self._run_id = run.id
        if (delivery := self._webhooks.delivery(run.id)) is None:
            return
        facts = [tr("Webhook to {host}", host=delivery.host), tr("tries: {count}", count=delivery.tries)]
        if delivery.next_try_at:
            time = full_time(delivery.next_try_at.astimezone(self._context.service.local_zone))
            facts.append(tr("next try {time}", time=time))
        self._state.show_text(delivery.state.label, _TONES[delivery.state])
        self._facts.show_text(" · ".join(facts))
        self._result.show_text(delivery.last_try.text if delivery.last_try else "")
        self._retry.setVisible(delivery.state is not DeliveryState.DELIVERED)
