import logging
import threading
from typing import Protocol

log = logging.getLogger(__name__)


class Power(Protocol):
    def on_battery(self) -> bool: ...

    def keep_awake(self, wanted: bool) -> None: ...


class SystemPower:
    def __init__(self) -> None:
        self._release: threading.Event | None = None

    def on_battery(self) -> bool:
        import psutil

        try:
            battery = psutil.sensors_battery()
        except OSError:  # A container may have no folder of power supplies.
            return False
        return battery is not None and battery.power_plugged is False

    def keep_awake(self, wanted: bool) -> None:
        if wanted and self._release is None:
            self._release = threading.Event()
            # In a thread, because asking the desktop can block.
            threading.Thread(target=_stay_awake_until, args=(self._release,), daemon=True).start()
        elif not wanted and self._release:
            self._release.set()
            self._release = None


def _stay_awake_until(release: threading.Event) -> None:
    from wakepy import keep

    try:
        with keep.running(on_fail="pass") as mode:
            if not mode.active:
                log.info("this desktop offers no way to stay awake")
            release.wait()
    except Exception as error:  # The desktop went away, or restarted and forgot the request.
        log.info("staying awake ended with %s", type(error).__name__)
