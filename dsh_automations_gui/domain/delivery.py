"""The posting of one run's end to a webhook, over as many tries as it takes."""

from datetime import timedelta
from enum import StrEnum

from dsh_automations_gui.domain.value import Instant, Value
from dsh_automations_gui.domain.wording import tr

TRIES = 8
LONGEST_DELAY = timedelta(hours=12)


class Fault(StrEnum):
    UNREACHABLE = "unreachable"
    CERTIFICATE = "certificate"
    TIMEOUT = "timeout"
    NOT_HTTP = "not-http"
    REDIRECT = "redirect"
    REFUSED = "refused"
    NO_WEBHOOK = "no-webhook"
    UNUSABLE = "unusable"

    @property
    def label(self) -> str:
        return {
            Fault.UNREACHABLE: tr("The receiver could not be reached"),
            Fault.CERTIFICATE: tr("The receiver's certificate is not trusted"),
            Fault.TIMEOUT: tr("The receiver did not answer in time"),
            Fault.NOT_HTTP: tr("The receiver's reply was not HTTP"),
            Fault.REDIRECT: tr("The receiver redirects, which is not followed"),
            Fault.REFUSED: tr("The receiver refused it"),
            Fault.NO_WEBHOOK: tr("The webhook was removed"),
            Fault.UNUSABLE: tr("The webhook cannot be used, so save it again"),
        }[self]


class TryResult(Value, frozen=True):
    """How one try went."""

    fault: Fault | None = None
    http_status: int | None = None
    detail: str = ""
    """The start of the reply, or the system's reason why there was none."""

    @property
    def text(self) -> str:
        verdict = self.fault.label if self.fault else tr("The receiver accepted it")
        if self.http_status:
            verdict = tr("{verdict} (HTTP {status})", verdict=verdict, status=self.http_status)
        return tr("{subject}: {detail}", subject=verdict, detail=self.detail) if self.detail else verdict


class DeliveryState(StrEnum):
    PENDING = "pending"
    DELIVERED = "delivered"
    FAILED = "failed"

    @property
    def label(self) -> str:
        return {
            DeliveryState.PENDING: tr("Not delivered yet"),
            DeliveryState.DELIVERED: tr("Delivered"),
            DeliveryState.FAILED: tr("Delivery failed"),
        }[self]


class Delivery(Value, frozen=True, kw_only=True):
    run_id: str
    """A run has one delivery at most, so this is the delivery's id too."""
    owner: str
    """Whose webhook it goes to. Each try reads that afresh, so mending a webhook mends what waits for it."""
    host: str
    tries: int = 0
    tries_left: int = TRIES
    next_try_at: Instant | None = None
    last_try: TryResult | None = None
    """The latest that ended."""

    @property
    def state(self) -> DeliveryState:
        if self.next_try_at:
            return DeliveryState.PENDING
        return DeliveryState.DELIVERED if self.last_try and not self.last_try.fault else DeliveryState.FAILED


def delay_after(tries: int) -> timedelta:
    return min(timedelta(seconds=30 << 2 * (min(tries, TRIES) - 1)), LONGEST_DELAY)
