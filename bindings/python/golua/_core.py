"""A golua_Engine, and the rules for calling one: one thread at a time, errors as exceptions, and Ctrl-C."""

from __future__ import annotations

import functools
import json
import os
import re
import threading
from typing import Any, Callable

from ._library import Handle, c, text


class Error(RuntimeError):
    """Whatever golua refuses, or fails to do."""


def in_main_thread() -> bool:
    """Only that one hears Ctrl-C."""
    return threading.current_thread() is threading.main_thread()


class Core:
    def __init__(self, address: int | None) -> None:
        if not address:
            raise MemoryError
        self.handle = Handle(address, c.golua_destroy)
        self.lock = threading.RLock()

    def failure(self) -> Error:
        """The latest, for a caller that has the lock. A stranger's message must not steer a terminal."""
        message = c.golua_error(self.handle).decode("utf-8", "replace")
        return Error(re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", message))

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        """The result of a function that gives NULL or false if it fails."""
        with self.lock:
            result = function(*arguments)
            if not result:
                raise self.failure()
            return result

    def cancel(self) -> None:
        c.golua_cancel(self.handle)

    def call_long(self, function: Callable[..., Any], *arguments: object) -> Any:
        """The same, for one that may take any time, so that Ctrl-C must cancel it."""
        if not in_main_thread():
            return self.call(function, *arguments)
        return self.call(getattr(c, "interruptible_" + function.__name__), self.handle, *arguments)

    def eval(self, code: str) -> Any:
        return json.loads(self.call_long(c.golua_eval, self.handle, text(code)))


@functools.cache
def shared() -> Core:
    """The engine of every Game, Batch and Agent. It never calls Python, so nobody waits for its lock for ever."""
    core = Core(c.golua_create())
    # A fork waits for any other thread's call, or it would have half of that and nobody to finish it.
    os.register_at_fork(before=core.lock.acquire, after_in_parent=core.lock.release, after_in_child=core.lock.release)
    return core
