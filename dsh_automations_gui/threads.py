import asyncio
import gc
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_SWITCH_INTERVAL_S = 0.0001


async def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For work that keeps Python busy.

    The loop gives up the interpreter's lock at every call into Qt. Waiting the usual 5 ms to get it back each time
    would stretch one repaint to half a second. And parsing sets off full collections, which stop every thread.
    """
    usual_s = sys.getswitchinterval()
    if usual_s < 2 * _SWITCH_INTERVAL_S:  # Another call is under way, and will put things back.
        return await asyncio.to_thread(work, *args, **kwargs)
    gc.disable()
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    try:
        return await asyncio.to_thread(work, *args, **kwargs)
    finally:
        sys.setswitchinterval(usual_s)
        gc.enable()
