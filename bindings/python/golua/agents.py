"""golua's agents and networks, as opponents."""

from __future__ import annotations

import ctypes
import os
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from ._core import shared
from ._library import Handle, c, integer, text
from .games import Batch, Game

# Agents that are no longer referred to. The collector may not wait for the engine, so the next call destroys them.
_abandoned: list[int] = []


def _addresses(games: Game | Batch) -> list[Any]:
    if isinstance(games, Batch):
        return [c.golua_batch_game(games._handle, index) for index in range(len(games))]
    if isinstance(games, Game):
        return [games._handle]
    raise TypeError(f"an agent takes a Game or a Batch, not {type(games).__name__}")


class Agent:
    """The agent that a spec names, such as "mcts:playouts=100", "expert" or a file. Call it for its action."""

    def __init__(self, spec: str | os.PathLike[str], seed: int = 0) -> None:
        self.spec, self._core = os.fspath(spec), shared()
        with self._core.lock:
            while _abandoned:
                c.golua_agent_destroy(_abandoned.pop())
        address = self._core.call_long(c.golua_agent_create, self._core.handle, text(spec), integer(seed))
        self._handle = Handle(address, _abandoned.append)

    @overload
    def __call__(self, games: Game) -> int: ...
    @overload
    def __call__(self, games: Batch) -> NDArray[np.int64]: ...
    def __call__(self, games: Game | Batch) -> int | NDArray[np.int64]:
        """Its action in a game, or in each of a batch's. That is legal, or RESIGN."""
        action, actions = ctypes.c_int64(), []
        for game in _addresses(games):
            self._core.call_long(c.golua_agent_act, self._handle, game, ctypes.byref(action))
            actions.append(action.value)
        return np.array(actions, np.int64) if isinstance(games, Batch) else actions[0]

    @overload
    def evaluate(self, games: Game) -> tuple[float, NDArray[np.float64]]: ...
    @overload
    def evaluate(self, games: Batch) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...
    def evaluate(self, games: Game | Batch) -> tuple[float | NDArray[np.float64], NDArray[np.float64]]:
        """A network's value for the side to play, from -1 to 1, and its prior for each action."""
        addresses = _addresses(games)
        values, priors = np.empty(len(addresses)), np.empty((len(addresses), games.actions))
        for row, game in enumerate(addresses):
            self._core.call(c.golua_agent_evaluate, self._handle, game, values[row:].ctypes, priors[row].ctypes)
        if isinstance(games, Batch):
            return values, priors
        return float(values[0]), priors[0]

    def __repr__(self) -> str:
        return f"golua.Agent({self.spec!r})"
