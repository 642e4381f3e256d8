"""Engines, which run Lua and give Python values."""

from __future__ import annotations

import ctypes
import itertools
import math
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._callbacks import Callbacks
from ._core import Core
from ._library import c, integer
from .agents import Agent
from .games import Game

_NUMBERS = itertools.count()
_ESCAPES = {0: r"\000", ord("\n"): r"\n", ord("\r"): r"\r", ord('"'): r"\"", ord("\\"): r"\\"}


def _quote(value: str | bytes | os.PathLike[str]) -> str:
    return '"' + os.fsencode(value).decode("utf-8", "surrogateescape").translate(_ESCAPES) + '"'


class Engine:
    """A Lua state with `golua` loaded. Its globals last from call to call."""

    def __init__(self) -> None:
        self._open(c.golua_create())

    def _open(self, address: int | None) -> None:
        self._core = Core(address)
        self._callbacks = Callbacks(self._core)

    def eval(self, code: str, /, **values: object) -> Any:
        """Runs an expression or a chunk, and gives its first value. The keywords become globals first."""
        with self._core.lock:
            if values:
                lent: dict[int, str] = {}
                lines = []
                for name, value in values.items():
                    made = "golua.agent(%s)" if isinstance(value, Agent) else "%s"
                    lines.append(f"_ENV[{_quote(name)}] = " + made % self._lua(value, name, lent))
                self._core.eval("\n".join(lines + [name + " = nil" for name in lent.values()]))
            return self._callbacks.eval(code)

    def cancel(self) -> None:
        """From any thread: makes the `eval` in progress raise Error."""
        self._core.cancel()

    def _lua(self, value: object, key: object, lent: dict[int, str]) -> str:
        """A value as a Lua expression. That may read globals, which `lent` gets by the id of their object."""
        if isinstance(value, (np.ndarray, np.generic)):
            value = value.tolist()
        if value is None or isinstance(value, bool):
            return {None: "nil", True: "true", False: "false"}[value]
        if isinstance(value, int):
            return hex(integer(value))
        if isinstance(value, float):
            return repr(value) if math.isfinite(value) else f"({np.sign(np.nan_to_num(value))} / 0)"
        if isinstance(value, (str, bytes, os.PathLike)):
            return _quote(value)
        if isinstance(value, Mapping):
            fields = (f"[{self._lua(k, None, lent)}] = {self._lua(item, k, lent)}" for k, item in value.items())
            return "{" + ", ".join(fields) + "}"
        if isinstance(value, (list, tuple, range)):
            return "{" + ", ".join(self._lua(item, key, lent) for item in value) + "}"
        if isinstance(value, Agent):
            return self._lua(value.spec, key, lent)
        if id(value) in lent:
            return lent[id(value)]
        name = lent[id(value)] = f"_lent{next(_NUMBERS)}"
        if isinstance(value, Game):
            with value._core.lock:
                self._core.call(c.golua_set_game, self._core.handle, name.encode(), value._handle)
            return name
        if not callable(value):
            raise TypeError(f"a {type(value).__name__} cannot be given to Lua")
        if key == "fitness":
            self._callbacks.set_fitness(name, value)
            return name
        self._callbacks.set_player(name, value)
        title = getattr(value, "__name__", type(value).__name__)
        return f"rawset({name}, 'name', {_quote(title)})"


class Sandbox(Engine):
    """An engine for code that you do not trust. It can reach no file or program, and each call has `seconds`."""

    def __init__(self, seconds: float = 10, megabytes: int = 512) -> None:
        self._open(c.golua_create_sandboxed())
        self._core.call(c.golua_set_limits, self._core.handle, float(seconds), integer(megabytes, ctypes.c_int))
