"""Engines, which run Lua and give Python values."""

from __future__ import annotations

import ctypes
import math
import os
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._callbacks import Callbacks, Forfeit, Player
from ._core import Core, Error
from ._library import c, integer
from .agents import Agent
from .games import Game


def _quote(value: bytes) -> str:
    return '"' + re.sub(rb'[^ -~]|["\\]', lambda found: b"\\%03d" % found[0][0], value).decode() + '"'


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
                lent: list[str] = []
                lines = [
                    f"_G[{_quote(name.encode())}] = {self._lua(value, name, lent)}" for name, value in values.items()
                ]
                self._core.eval("\n".join(lines + [name + " = nil" for name in lent]))
            return self._callbacks.eval(code)

    def cancel(self) -> None:
        """From any thread: makes the `eval` in progress raise Error."""
        self._core.cancel()

    def _lua(self, value: object, key: object, lent: list[str]) -> str:
        """A value as a Lua expression. That may read globals, which are added to `lent`."""
        if isinstance(value, (np.ndarray, np.generic)):
            value = value.tolist()
        if value is None or isinstance(value, bool):
            return {None: "nil", True: "true", False: "false"}[value]
        if isinstance(value, int):
            return hex(integer(value))
        if isinstance(value, float):
            return repr(value) if math.isfinite(value) else f"({np.sign(np.nan_to_num(value))} / 0)"
        if isinstance(value, (str, bytes, os.PathLike)):
            return _quote(os.fsencode(value))
        if isinstance(value, Mapping):
            fields = (f"[{self._lua(k, None, lent)}] = {self._lua(item, k, lent)}" for k, item in value.items())
            return "{" + ", ".join(fields) + "}"
        if isinstance(value, (list, tuple, range)):
            return "{" + ", ".join(self._lua(item, key, lent) for item in value) + "}"
        if isinstance(value, Agent):
            return self._lua(value.spec, key, lent)
        name = f"_lent{len(lent)}"
        lent.append(name)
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
        return f"rawset({name}, 'name', {_quote(os.fsencode(title))})"


class Sandbox(Engine):
    """An engine for code that you do not trust. It can reach no file or program, and each call has `seconds`."""

    def __init__(self, seconds: float = 10, megabytes: int = 512) -> None:
        self._open(c.golua_create_sandboxed())
        self._core.call(c.golua_set_limits, self._core.handle, float(seconds), integer(megabytes, ctypes.c_int))


def sandboxed_agent(source: str | bytes, name: str = "agent", seconds: float = 10, megabytes: int = 512) -> Player:
    """An agent from the text of a stranger's Lua file, in a sandbox of its own. Any fault of its forfeits the game."""
    sandbox, loaded = Sandbox(seconds, megabytes), False
    sandbox.eval("0")  # A sandbox that cannot start is no fault of the stranger's.

    def play(game: Game) -> int:
        nonlocal loaded
        try:
            if not loaded:
                sandbox.eval("_agent = golua.agent(assert(load(source, '@' .. name))())", source=source, name=name)
            loaded = True
            return game.action(sandbox.eval("_agent:move(_position)", _position=game))
        except (Error, TypeError, ValueError, RecursionError) as error:  # It can make the answer any JSON.
            loaded = False
            raise Forfeit(error) from None

    play.__name__ = name
    return play
