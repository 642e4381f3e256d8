"""The functions of golua.h, as ctypes calls them."""

from __future__ import annotations

import ctypes
import functools
import operator
import os
from ctypes import c_bool, c_char_p, c_double, c_int, c_int64, c_void_p
from typing import Any, Callable


class Shape(ctypes.Structure):
    _fields_ = (("actions", c_int), ("inputs", c_int), ("rows", c_int), ("columns", c_int))


PLAYER = ctypes.CFUNCTYPE(c_void_p, c_void_p, ctypes.POINTER(c_int64), c_void_p)
FITNESS = ctypes.CFUNCTYPE(c_void_p, ctypes.POINTER(c_double), c_int, c_int, ctypes.POINTER(c_double), c_void_p)
RESIGN = -100
NAME_BYTES = 16

# By name, the result's type and then the arguments'.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "create": (c_void_p,),
    "create_sandboxed": (c_void_p,),
    "destroy": (None, c_void_p),
    "eval": (c_char_p, c_void_p, c_char_p),
    "error": (c_char_p, c_void_p),
    "cancel": (None, c_void_p),
    "set_limits": (c_bool, c_void_p, c_double, c_int),
    "set_game": (c_bool, c_void_p, c_char_p, c_void_p),
    "set_player": (c_bool, c_void_p, c_char_p, PLAYER, c_void_p),
    "set_fitness": (c_bool, c_void_p, c_char_p, FITNESS, c_void_p),
    "game_create": (c_void_p, c_void_p, c_char_p),
    "game_copy": (c_void_p, c_void_p, c_void_p),
    "game_destroy": (None, c_void_p),
    "game_shape": (Shape, c_void_p),
    "game_play": (c_bool, c_void_p, c_int64),
    "game_undo": (c_bool, c_void_p),
    "game_legal_mask": (None, c_void_p, c_void_p),
    "game_observation": (c_bool, c_void_p, c_void_p),
    "game_to_play": (c_int, c_void_p),
    "game_over": (c_bool, c_void_p),
    "game_winner": (c_int, c_void_p),
    "game_score": (None, c_void_p, c_void_p),
    "game_history": (c_int, c_void_p, c_void_p),
    "game_name": (c_bool, c_void_p, c_int64, c_char_p),
    "game_action": (c_bool, c_void_p, c_char_p, c_void_p),
    "batch_create": (c_void_p, c_void_p, c_int),
    "batch_destroy": (None, c_void_p),
    "batch_step": (c_bool, c_void_p, c_void_p, c_void_p, c_void_p),
    "batch_legal_mask": (None, c_void_p, c_void_p),
    "batch_observation": (c_bool, c_void_p, c_void_p),
    "batch_to_play": (None, c_void_p, c_void_p),
    "batch_game": (c_void_p, c_void_p, c_int),
    "agent_create": (c_void_p, c_void_p, c_char_p, c_int64),
    "agent_destroy": (None, c_void_p),
    "agent_act": (c_bool, c_void_p, c_void_p, c_void_p),
    "agent_evaluate": (c_bool, c_void_p, c_void_p, c_void_p, c_void_p),
}

c = ctypes.CDLL(os.path.join(os.path.dirname(os.path.abspath(__file__)), "libgolua.so"))
for _name, (_result, *_arguments) in _SIGNATURES.items():
    _function = getattr(c, "golua_" + _name)
    _function.restype, _function.argtypes = _result, _arguments
    if _twin := getattr(c, "interruptible_golua_" + _name, None):  # See interrupts.c.
        _twin.restype, _twin.argtypes = _result, [c_void_p, *_arguments]


class Handle(c_void_p):
    """A pointer that destroys what it points to when nothing refers to it any more."""

    def __init__(self, address: int, destroy: Callable[[int], object]) -> None:
        super().__init__(address)
        self._destroy = functools.partial(destroy, address)

    # Ctrl-C that came during a __del__ in Python would be printed and ignored, so this one runs no Python.
    __del__ = property(operator.attrgetter("_destroy"))

    def __reduce__(self) -> str:
        raise TypeError("of golua's objects, only a Game can be copied or pickled")


def text(value: str | os.PathLike[str]) -> bytes:
    """A string or a path for C, which would see nothing after a zero."""
    encoded = os.fspath(value).encode("utf-8", "surrogateescape")
    if b"\0" in encoded:
        raise ValueError("golua takes no text with a zero character in it")
    return encoded


def integer(value: Any, kind: type[c_int] | type[c_int64] = c_int64) -> int:
    """A whole number for C. ctypes would drop the bits that do not fit."""
    number = operator.index(value)
    if kind(number).value != number:
        raise OverflowError(f"{number} is too large for golua")
    return number
