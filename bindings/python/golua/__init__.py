"""golua from Python: games as NumPy arrays, agents, matches and runs. doc/python.md is the manual."""

from ._callbacks import Forfeit
from ._core import Error
from ._library import RESIGN
from .agents import Agent
from .engine import Engine, Sandbox
from .games import Batch, Game
from .matches import match, tournament
from .runs import Chart, Run, optimise

__version__ = "0.2.0"

__all__ = [
    "RESIGN",
    "Agent",
    "Batch",
    "Chart",
    "Engine",
    "Error",
    "Forfeit",
    "Game",
    "Run",
    "Sandbox",
    "match",
    "optimise",
    "tournament",
]
