"""Python functions, as an engine calls them. What one raises cancels the engine's call, and is then raised again."""

from __future__ import annotations

import ctypes
import signal
from types import FrameType
from typing import Any, Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Core, Error, in_main_thread
from ._library import FITNESS, PLAYER, c, integer, text
from .games import Game

Player = Callable[[Game], Any]
Fitness = Callable[[NDArray[np.float64]], ArrayLike]


class Forfeit(Error):
    """An agent raises this to lose the game that it is playing, and let the match go on."""


class _CtrlC:
    """Ctrl-C may come just as C enters a function, before its `try`, where ctypes would print it and carry on."""

    def __init__(self, usual: Callable[[int, FrameType | None], object]) -> None:
        self._usual = usual

    def __call__(self, number: int, frame: FrameType | None) -> None:
        try:
            self._usual(number, frame)
        except BaseException as error:
            if not frame or frame.f_code.co_name != "called_from_c":
                raise
            frame.f_locals["raised"].append(error)


class Callbacks:
    """Those of one engine."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._kept: dict[str, object] = {}  # C has pointers to them.
        self._most_kept = 8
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
            try:
                action[0] = game.action(chosen) if isinstance(chosen, str) else integer(chosen)
            except (Error, OverflowError, ValueError) as error:  # As in Lua, a move that does not exist is illegal.
                raise Forfeit(error) from None

        self._kept[name] = PLAYER(self._guard(choose))
        self._core.call(c.golua_set_player, self._core.handle, text(name), self._kept[name], None)

    def set_fitness(self, name: str, fitness: Fitness) -> None:
        def score(matrix: Any, rows: int, columns: int, scores: Any, _data: None) -> None:
            given = np.asarray(fitness(np.ctypeslib.as_array(matrix, (rows, columns)).copy()), np.float64)
            if given.shape != (rows,):
                raise ValueError(f"fitness must give a number for each of {rows} rows, not a shape of {given.shape}")
            np.ctypeslib.as_array(scores, (rows,))[:] = given

        self._kept[name] = FITNESS(self._guard(score))
        self._core.call(c.golua_set_fitness, self._core.handle, text(name), self._kept[name], None)

    def release(self) -> None:
        """Lets go of those that Lua can no longer call."""
        if self._kept:
            live = self._core.eval("require('golua.host').live_callbacks()")
            self._kept = {name: self._kept[name] for name in live}
        self._most_kept = 8 + 2 * len(self._kept)

    def eval(self, code: str) -> Any:
        """Core.eval, for code that may call them."""
        self._raised.clear()
        if len(self._kept) > self._most_kept:
            self.release()
        usual: Any = signal.getsignal(signal.SIGINT)
        replaces = self._kept and in_main_thread() and callable(usual) and not isinstance(usual, _CtrlC)
        try:
            if replaces:
                signal.signal(signal.SIGINT, _CtrlC(usual))
            return self._core.eval(code)
        except Error:
            if not self._raised:
                raise
        finally:
            if replaces:
                signal.signal(signal.SIGINT, usual)
        raise self._raised.pop(0)
