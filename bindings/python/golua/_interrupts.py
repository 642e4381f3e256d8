"""Ctrl-C, while the main thread is in C.

Python runs its handler only once the call has returned. But it also writes the signal's number to a pipe at once, and a
thread that reads the pipe cancels the call.
"""

from __future__ import annotations

import contextlib
import functools
import os
import signal
import threading
from collections.abc import Iterator
from typing import Callable

# The main thread's calls in progress, outermost first: how to cancel each, and the pipe that it has displaced.
_calls: list[tuple[Callable[[], object], int]] = []


def _watch(pipe: int) -> None:
    while numbers := os.read(pipe, 64):
        calls = _calls.copy()
        if signal.SIGINT in numbers:
            for cancel, _ in calls:
                cancel()
        if calls and calls[0][1] >= 0:
            with contextlib.suppress(OSError):
                os.write(calls[0][1], numbers)  # An event loop is waiting for them too.


@functools.cache
def _pipe(_process: int) -> int:
    """The end to write to. A fork needs its own, since it has no watcher."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    threading.Thread(target=_watch, args=(reader,), name="golua-interrupts", daemon=True).start()
    return writer


@contextlib.contextmanager
def cancelling(cancel: Callable[[], object]) -> Iterator[None]:
    """Within this, Ctrl-C calls `cancel` from another thread."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    depth, displaced = len(_calls), signal.set_wakeup_fd(_pipe(os.getpid()))
    try:
        _calls.append((cancel, displaced))
        yield
    finally:
        signal.set_wakeup_fd(displaced)
        del _calls[depth:]
