"""Matches between golua's agents and Python's."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Union

from ._callbacks import Player
from .engine import Engine

AgentLike = Union[str, "os.PathLike[str]", Player]

# Each match has an engine to itself, so that its Python agents may play matches too. A new one takes 50 ms.
_idle: list[Engine] = []


def _hold(function: str, *arguments: object) -> dict[str, Any]:
    try:
        engine = _idle.pop()
    except IndexError:
        engine = Engine()
    code = f"local list = given given = nil return golua.{function}(table.unpack(list, 1, {len(arguments)}))"
    result: dict[str, Any] = engine.eval(code, given=arguments)
    engine._callbacks.release()
    _idle.append(engine)
    return result


def match(a: AgentLike, b: AgentLike, **options: object) -> dict[str, Any]:
    """Plays A against B. An agent is a spec, or a function from a Game to an action.

    The options are the flags of `golua match`, such as game="connect4" and games=200. The result is its JSON.
    """
    return _hold("match", a, b, options)


def tournament(agents: Iterable[AgentLike] | str | os.PathLike[str], **options: object) -> dict[str, Any]:
    """Plays each against each. The options and the result are those of `golua tournament`."""
    if isinstance(agents, Mapping):
        raise TypeError("a tournament takes a list of agents; a function is called by its __name__")
    entrants = agents if isinstance(agents, (str, os.PathLike)) else list(agents)
    return _hold("tournament", entrants, options)
