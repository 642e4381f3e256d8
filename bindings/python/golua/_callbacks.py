"""Python functions, as an engine calls them. What one raises cancels the engine's call, and is raised again after it."""

from __future__ import annotations

import contextlib
import ctypes
import signal
import threading
from collections.abc import Iterator
from types import FrameType
from typing import Any, Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Core, Error
from ._library import FITNESS, PLAYER, c, integer, text
from .games import Game

Player = Callable[[Game], Any]
Fitness = Callable[[NDArray[np.float64]], ArrayLike]


class Forfeit(Error):
    """An agent raises this to lose the game that it is playing, and let the match go on."""


class Callbacks:
    """Those of one engine."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._kept: list[object] = []  # C has pointers to them.
        self._raised: list[BaseException] = []

    def _guard(self, body: Callable[..., None]) -> Callable[..., int | None]:
        raised, cancel = self._raised, self._core.cancel
        reason = ctypes.create_string_buffer(1024)

        def called_from_c(*arguments: object) -> int | None:
            try:
                body(*arguments)
            except Forfeit as forfeit:
                reason.value = str(forfeit).encode("utf-8", "replace")[: len(reason) - 1]
            except BaseException as error:
                raised.append(error)
                cancel()
            else:
                return None
            return ctypes.addressof(reason)

        return called_from_c

    def set_player(self, name: str, player: Player) -> None:
        def choose(address: int, action: Any, _data: None) -> None:
            game = Game._copy_of(address)
            chosen = player(game)
            action[0] = game.action(chosen) if isinstance(chosen, str) else integer(chosen)

        self._kept.append(PLAYER(self._guard(choose)))
        self._core.call(c.golua_set_player, self._core.handle, text(name), self._kept[-1], None)

    def set_fitness(self, name: str, fitness: Fitness) -> None:
        def score(matrix: Any, rows: int, columns: int, scores: Any, _data: None) -> None:
            given = np.asarray(fitness(np.ctypeslib.as_array(matrix, (rows, columns)).copy()), np.float64)
            if given.shape != (rows,):
                raise ValueError(f"fitness must give a number for each of {rows} rows, not a shape of {given.shape}")
            np.ctypeslib.as_array(scores, (rows,))[:] = given

        self._kept.append(FITNESS(self._guard(score)))
        self._core.call(c.golua_set_fitness, self._core.handle, text(name), self._kept[-1], None)

    def forget(self) -> None:
        """For an engine whose Lua will not call them again."""
        self._kept.clear()

    @contextlib.contextmanager
    def _catching_ctrl_c(self) -> Iterator[None]:
        """It may come just as C enters a function, before its `try`, where ctypes would print it and carry on."""
        usual = signal.getsignal(signal.SIGINT)
        if not (self._kept and callable(usual) and threading.current_thread() is threading.main_thread()):
            yield
            return

        def handle(number: int, frame: FrameType | None) -> None:
            try:
                usual(number, frame)
            except BaseException as error:
                if not frame or frame.f_code.co_name != "called_from_c":
                    raise
                self._raised.append(error)
                self._core.cancel()

        signal.signal(signal.SIGINT, handle)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, usual)

    def eval(self, code: str) -> Any:
        """Core.eval, for code that may call them."""
        self._raised.clear()
        with self._catching_ctrl_c():
            try:
                return self._core.eval(code)
            except Error:
                if not self._raised:
                    raise
        raise self._raised.pop(0)
