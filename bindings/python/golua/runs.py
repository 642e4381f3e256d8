"""Runs of experiments, a generation at a time."""

from __future__ import annotations

import os
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._callbacks import Fitness
from ._core import Core, Error
from .agents import Agent
from .engine import Engine


class Chart:
    """A picture that a notebook shows. `svg` is its text."""

    def __init__(self, svg: str) -> None:
        self.svg = svg

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self.svg, "utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


# By folder. A cell that is run again resumes a run whose variable still holds it.
_runs: weakref.WeakValueDictionary[Path, Run] = weakref.WeakValueDictionary()


def _close(core: Core, process: int) -> None:
    if os.getpid() == process:  # A fork must not write to its parent's run.
        core.eval("run:close()")


class Run:
    """A run of the experiment that a script returns, such as "experiments/td.lua". The settings are its flags.

    It is saved when it is closed or dropped, and when Python exits. After an error or Ctrl-C in a step, the next step
    goes on from the last checkpoint.
    """

    def __init__(self, script: str | os.PathLike[str], /, **settings: object) -> None:
        self._open("of_script", script, settings)

    def _open(self, function: str, what: object, settings: dict[str, object]) -> None:
        resumed = settings.get("resume")
        if isinstance(resumed, (str, os.PathLike)) and (earlier := _runs.get(Path(resumed).resolve())):
            earlier.close()
        settings = {name.removesuffix("_"): value for name, value in settings.items()}  # for from_
        self._engine = Engine()
        code = f"run = require('golua.host.runs').{function}(what, settings) return run.folder"
        self.folder = Path(self._engine.eval(code, what=what, settings=settings))
        weakref.finalize(self, _close, self._engine._core, os.getpid())
        _runs[self.folder.resolve()] = self

    def step(self) -> dict[str, float] | None:
        """Runs a generation, and returns its metrics; None at the end."""
        metrics: dict[str, float] | None = self._engine.eval("run:step()")
        return metrics

    def __iter__(self) -> Iterator[dict[str, float]]:
        """Runs the generations that remain, and gives each one's metrics."""
        return iter(self.step, None)

    def finish(self) -> dict[str, Any]:
        """Runs them all. Returns the `summary`, `verdict`, `report`, latest `metrics` and `champions`' files."""
        for _ in self:
            pass
        result: dict[str, Any] = self._engine.eval("run:result()")
        return result

    def metrics(self) -> dict[str, NDArray[np.float64]]:
        """Each metric's value in each generation so far, with NaN where it was not measured."""
        columns = self._engine.eval("run:metrics()")
        return {name: np.array([np.nan if x is False else x for x in xs], np.float64) for name, xs in columns.items()}

    def best(self) -> NDArray[np.float64]:
        """The genes of the latest champion, in a run from `optimise`."""
        genes = self._engine.eval("run:best()")
        if genes is None:
            raise Error("only a run from golua.optimise has genes, and only after a step")
        return np.array(genes, np.float64)

    def champion(self, side: str | None = None) -> Agent:
        """The latest champion: "black", "white", or by default the one that plays both, if there is one."""
        return Agent(self._engine.eval("run:champion(side)", side=side))

    def plot(self, metric: str | None = None) -> Chart:
        """The chart of a metric, as the run's report has it."""
        svg = self._engine.eval("require('golua.host.pictures').chart(run.folder, metric)", metric=metric)
        if svg is None:
            raise Error("there is nothing to plot before the first step")
        return Chart(svg)

    def close(self) -> None:
        """Saves the run and frees its folder. A later step opens it again."""
        self._engine.eval("run:close()")

    def __enter__(self) -> Run:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<golua.Run in {self.folder}>"

    def _repr_svg_(self) -> str | None:
        svg: str | None = self._engine.eval("require('golua.host.pictures').chart(run.folder)")
        return svg


def optimise(
    fitness: Fitness,
    genes: int | ArrayLike,
    method: str = "cma",
    *,
    lower: ArrayLike | None = None,
    upper: ArrayLike | None = None,
    **settings: object,
) -> Run:
    """A run of "cma", "es" or "ga". `genes` is how many there are, or those to start from.

    `fitness` takes a generation, with a row of genes for each member, and gives a number for each. Higher is better.
    """
    run = Run.__new__(Run)
    problem = {"fitness": fitness, "genes": genes, "method": method, "lower": lower, "upper": upper}
    run._open("of_problem", problem, settings)
    return run
