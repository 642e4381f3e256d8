"""Games and batches of them, as NumPy arrays."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Iterable, Iterator
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import shared
from ._library import NAME_BYTES, Handle, c, integer, text

Colour = Literal["black", "white"]
_COLOURS: tuple[Colour, Colour, None] = ("black", "white", None)
_BYTES = ctypes.c_char * 0


def _address(array: Any) -> ctypes.Array[ctypes.c_char]:
    """Where an array is, for C. This is three times as quick as `array.ctypes`."""
    return _BYTES.from_buffer(array)


class Game:
    """A position with its history. Its moves are *actions*, which are numbered from 0.

    `actions` is the length of a mask, and `inputs` that of an observation. `board` is (rows, columns), or None.
    """

    def __init__(self, spec: str | os.PathLike[str], moves: Iterable[SupportsIndex | str] = ()) -> None:
        core = shared()
        self._own(core.call_long(c.golua_game_create, core.handle, text(spec)))
        for move in moves.split() if isinstance(moves, str) else moves:
            self.play(move)

    def _own(self, address: int) -> None:
        self._core, self._handle = shared(), Handle(address, c.golua_game_destroy)
        shape = c.golua_game_shape(address)
        self.actions: int = shape.actions
        self.inputs: int = shape.inputs
        self.board: tuple[int, int] | None = (shape.rows, shape.columns) if shape.rows else None

    @classmethod
    def _copy_of(cls, address: int | Handle) -> Game:
        copy, core = cls.__new__(cls), shared()
        copy._own(core.call(c.golua_game_copy, core.handle, address))
        return copy

    def play(self, action: SupportsIndex | str) -> None:
        """Plays an action, or the move of that name. An illegal one raises Error, and changes nothing."""
        number = self.action(action) if isinstance(action, str) else integer(action)
        self._core.call(c.golua_game_play, self._handle, number)

    def undo(self) -> None:
        self._core.call(c.golua_game_undo, self._handle)

    def legal_mask(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal."""
        legal = np.empty(self.actions, np.bool_)
        with self._core.lock:
            c.golua_game_legal_mask(self._handle, _address(legal))
        return legal

    def observation(self) -> NDArray[np.int8]:
        """The position from the side to play: on a board, 1 for an own piece and -1 for an opposing one."""
        inputs = np.empty(self.inputs, np.int8)
        self._core.call(c.golua_game_observation, self._handle, _address(inputs))
        return inputs

    def _read(self, function: Any, *arguments: object) -> Any:
        with self._core.lock:
            return function(self._handle, *arguments)

    def to_play(self) -> Colour:
        return "white" if self._read(c.golua_game_to_play) else "black"

    def over(self) -> bool:
        return bool(self._read(c.golua_game_over))

    def winner(self) -> Colour | None:
        """None for a draw or an unfinished game."""
        return _COLOURS[int(self._read(c.golua_game_winner))]

    def score(self) -> tuple[float, float]:
        """Black's points and White's. In Go every stone counts as alive."""
        points = (ctypes.c_double * 2)()
        self._read(c.golua_game_score, points)
        return points[0], points[1]

    def history(self) -> list[int]:
        """The actions so far."""
        with self._core.lock:
            actions = (ctypes.c_int64 * self._read(c.golua_game_history, None))()
            self._read(c.golua_game_history, actions)
        return list(actions)

    def name(self, action: SupportsIndex) -> str:
        """An action's move, such as "E5"."""
        name = ctypes.create_string_buffer(NAME_BYTES)
        self._core.call(c.golua_game_name, self._handle, integer(action), name)
        return name.value.decode("utf-8", "surrogateescape")

    def action(self, name: str) -> int:
        """A move's action."""
        action = ctypes.c_int64()
        self._core.call(c.golua_game_action, self._handle, text(name), ctypes.byref(action))
        return action.value

    def _ask(self, code: str) -> Any:
        with self._core.lock:
            self._core.call(c.golua_set_game, self._core.handle, b"_position", self._handle)
            return self._core.eval("local pos = _position _position = nil return " + code)

    @property
    def spec(self) -> str:
        return str(self._ask("pos:spec()"))

    def copy(self) -> Game:
        return Game._copy_of(self._handle)

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, _memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[type[Game], tuple[str, list[int]]]:
        if self._ask("pos:beginning():hash() ~= golua.game(pos:spec()):hash()"):
            raise TypeError("a Game that begins with a position of its own cannot be pickled")
        return Game, (self.spec, self.history())

    def __str__(self) -> str:
        return str(self._ask("pos"))

    def __repr__(self) -> str:
        return f"golua.Game({self.spec!r}, {[self.name(action) for action in self.history()]!r})"

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_svg_(self) -> str | None:
        svg: str | None = self._ask("require('golua.host.pictures').board(pos)")
        return svg


class Batch:
    """Games that go forward together. Each array has an item or a row for each, and a finished game starts again."""

    def __init__(self, spec: str | os.PathLike[str] | Game, count: int) -> None:
        start = spec if isinstance(spec, Game) else Game(spec)
        self._core, self._count = shared(), integer(count, ctypes.c_int)
        self._handle = Handle(self._core.call(c.golua_batch_create, start._handle, self._count), c.golua_batch_destroy)
        self.actions, self.inputs, self.board = start.actions, start.inputs, start.board

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """Plays an action in each game, or raises Error and plays none. Returns the rewards, and which games ended.

        A reward is 1 if the side that has just played won by it, -1 if that side lost, and otherwise 0.
        """
        given = np.asarray(actions)
        if given.shape != (self._count,):
            raise ValueError(
                f"a batch of {self._count} games takes {self._count} actions, not a shape of {given.shape}"
            )
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {given.dtype}")
        rewards, done = np.empty(self._count, np.int8), np.empty(self._count, np.bool_)
        numbers = given.astype(np.int64, order="C")
        self._core.call_long(c.golua_batch_step, self._handle, _address(numbers), _address(rewards), _address(done))
        return rewards, done

    def legal_mask(self) -> NDArray[np.bool_]:
        legal = np.empty((self._count, self.actions), np.bool_)
        with self._core.lock:
            c.golua_batch_legal_mask(self._handle, _address(legal))
        return legal

    def observation(self) -> NDArray[np.int8]:
        inputs = np.empty((self._count, self.inputs), np.int8)
        self._core.call_long(c.golua_batch_observation, self._handle, _address(inputs))
        return inputs

    def to_play(self) -> NDArray[np.int8]:
        """0 where Black is to play, and 1 where White is. The sides need not alternate."""
        colours = np.empty(self._count, np.int8)
        with self._core.lock:
            c.golua_batch_to_play(self._handle, _address(colours))
        return colours

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: SupportsIndex) -> Game:
        """A copy of one of the games."""
        return Game._copy_of(c.golua_batch_game(self._handle, range(self._count)[integer(index)]))

    def __iter__(self) -> Iterator[Game]:
        return (self[index] for index in range(self._count))
