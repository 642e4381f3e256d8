"""Any game with PettingZoo's turn-based interface. Only the spaces need Gymnasium, and nothing needs PettingZoo."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._core import Error
from ._library import RESIGN
from .games import Game

# PettingZoo's wrappers take only subclasses of its own class.
if TYPE_CHECKING or not importlib.util.find_spec("pettingzoo"):
    _Base = object
else:
    _Base = importlib.import_module("pettingzoo").AECEnv

_AGENTS = {"black": "player_0", "white": "player_1"}
_INPUT_LIMIT = 8


class Env(_Base):
    """`player_0` is Black. Each gets 1 for a win and -1 for a loss, and an illegal action raises Error."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "golua",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, spec: str | os.PathLike[str] | Game, render_mode: str | None = None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self._start = spec.copy() if isinstance(spec, Game) else Game(spec)
        if self._start.over():
            raise Error("an environment cannot start from a game that is over")
        self._start.observation()  # This raises for a game that has none.
        self.render_mode, self.possible_agents = render_mode, list(_AGENTS.values())
        self.reset()

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance, so the seed changes nothing."""
        self.game = self._start.copy()
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = _AGENTS[self.game.to_play()]

    def step(self, action: SupportsIndex | None) -> None:
        """The selected agent's action. Once the game has ended, each takes None, and leaves."""
        if not self.agents:
            raise Error("both agents have left; call reset")
        mover = self.agent_selection
        if self.terminations[mover]:
            self._leave(mover, action)
            return
        if action is None:
            raise TypeError("the action may be None only once the game has ended")
        resigned = action == RESIGN
        if not resigned:
            self.game.play(action)
        self.agent_selection = _AGENTS[self.game.to_play()]
        if resigned or self.game.over():
            winner = self.game.winner()
            lead = -1 if resigned else 0 if winner is None else 1 if _AGENTS[winner] == mover else -1
            self.rewards = {agent: lead if agent == mover else -lead for agent in self.agents}
            self._cumulative_rewards = self.rewards.copy()
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def _leave(self, agent: str, action: object) -> None:
        if action is not None:
            raise ValueError("the game has ended, so the only action is None")
        self.agents.remove(agent)
        del self._cumulative_rewards[agent], self.terminations[agent], self.truncations[agent], self.infos[agent]
        self.rewards = dict.fromkeys(self.agents, 0)
        self.agent_selection = (self.agents or [agent])[0]

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """Both see the position from the side to play, and the other has no legal action."""
        can_act = agent == self.agent_selection and not self.terminations.get(agent, True)
        return {
            "observation": self.game.observation(),
            "action_mask": (self.game.legal_mask() & can_act).view(np.int8),
        }

    def last(self, observe: bool = True) -> tuple[Any, int, bool, bool, dict[str, Any]]:
        agent = self.agent_selection
        seen = self.observe(agent) if observe else None
        return (
            seen,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    @functools.cached_property
    def observation_spaces(self) -> dict[str, Any]:
        spaces = importlib.import_module("gymnasium.spaces")
        return {
            agent: spaces.Dict(
                observation=spaces.Box(-_INPUT_LIMIT, _INPUT_LIMIT, (self.game.inputs,), np.int8),
                action_mask=spaces.Box(0, 1, (self.game.actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    @functools.cached_property
    def action_spaces(self) -> dict[str, Any]:
        spaces = importlib.import_module("gymnasium.spaces")
        return {agent: spaces.Discrete(self.game.actions) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> Env:
        return self

    def render(self) -> str | None:
        if self.render_mode != "human":
            return str(self.game)
        print(self.game)
        return None

    def close(self) -> None:
        """It holds nothing but memory."""
