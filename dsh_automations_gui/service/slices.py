"""Many changes in short transactions, so that neither the window nor a scheduler waits for them."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import TypeVar

from dsh_automations_gui.domain.errors import AppError, StoreError
from dsh_automations_gui.service.editing import Editing

T = TypeVar("T")

# How long one transaction may hold up the loop.
_SLICE_S = 0.005
# The scheduler's look and the window's refresh each cost as much as several slices.
_ANNOUNCE_EVERY_S = 0.5
# With no pause at all, the next slice would run in the same turn of the loop as the scheduler's look.
_PAUSE_S = 0.005


async def in_slices(editing: Editing, subjects: Iterable[T], change: Callable[[T], object]) -> list[tuple[T, AppError]]:
    """Returns those that were refused. `change` must refuse before it writes, because its slice is committed."""
    left, refused, announced_at = deque(subjects), [], time.monotonic()
    try:
        while left:
            await asyncio.sleep(_PAUSE_S)
            with editing(more_to_come=True):
                end_at = time.monotonic() + _SLICE_S
                while left and time.monotonic() < end_at:
                    try:
                        change(subject := left.popleft())
                    except StoreError:
                        raise
                    except AppError as error:
                        refused.append((subject, error))
            if left and time.monotonic() - announced_at > _ANNOUNCE_EVERY_S:
                await asyncio.sleep(_PAUSE_S)
                announced_at = time.monotonic()
                editing.announce()
        await asyncio.sleep(_PAUSE_S)
    finally:
        editing.announce()
    return refused
