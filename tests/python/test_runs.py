import gc
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from support import InScratch, first_legal

import golua

SMALL = {"size": 3, "neurons": 30, "blueprints": 4, "generations": 3, "seed": 1, "monitor_every": 2}


def bowl(genes):
    return -((genes - [3, -1]) ** 2).sum(1)


class Runs(InScratch):
    def test_each_method_climbs_a_python_fitness(self):
        for method in "cma", "es", "ga":
            run = golua.optimise(bowl, 2, method, upper=2, generations=100, seed=1, out=method)
            self.assertEqual(100, run.finish()["generation"])
            assert_allclose([2, -1], run.best(), atol=0.2)
            self.assertLess(run.metrics()["max_fitness"][0], run.metrics()["max_fitness"][-1])

    def test_a_run_is_stepped_and_plotted(self):
        with golua.optimise(bowl, [5, 5], generations=4, seed=1) as run:
            with self.assertRaisesRegex(golua.Error, "before the first step"):
                run.plot()
            rows = [run.step(), *run]
        self.assertIsNone(run.step())
        assert_array_equal([1, 2, 3, 4], run.metrics()["generation"])
        assert_allclose([row["max_fitness"] for row in rows], run.metrics()["max_fitness"], 1e-5)
        (line,) = ElementTree.fromstring(run.plot("max_fitness").svg).iter("{http://www.w3.org/2000/svg}polyline")
        self.assertEqual(4, len(line.get("points").split()))
        with self.assertRaisesRegex(golua.Error, "did you mean 'max_fitness'"):
            run.plot("max_fitnes")

    def test_a_run_goes_on_after_an_exception_as_if_there_had_been_none(self):
        calls = []

        def flaky(genes):
            calls.append(genes)
            if len(calls) == 4:
                raise KeyboardInterrupt
            return bowl(genes)

        run, straight = (golua.optimise(fitness, 2, generations=8, seed=1) for fitness in (flaky, bowl))
        with self.assertRaises(KeyboardInterrupt):
            run.finish()
        self.assertEqual(straight.finish()["metrics"], run.finish()["metrics"])

    def test_a_run_is_saved_when_python_exits(self):
        code = "import golua; run = golua.optimise(lambda x: x[:, 0], 2, out='a'); [run.step() for _ in range(5)]"
        subprocess.run([sys.executable, "-B", "-c", code], check=True)
        with golua.optimise(lambda genes: genes[:, 0], 2, resume="a") as run:
            self.assertEqual(6, run.step()["generation"])

    def test_a_cell_that_is_run_again_takes_its_run_over(self):
        first = golua.optimise(bowl, 2, out="a")
        first.step(), first.step()
        with golua.optimise(bowl, 2, resume="a") as second:
            assert_array_equal(first.best(), second.best())
        with self.assertRaisesRegex(golua.Error, "has 2 genes, not 3"):
            golua.optimise(bowl, 3, resume="a")

    def test_a_run_writes_only_to_its_own_folder(self):
        old = golua.optimise(bowl, 2, out="a")
        os.mkdir("elsewhere")
        os.chdir("elsewhere")
        old.step(), old.step()
        self.assertEqual([], os.listdir())
        os.chdir("..")
        shutil.rmtree("a")
        with golua.optimise(bowl, 2, "ga", out="a") as new:
            new.step()
            before = {path: path.read_bytes() for path in new.folder.iterdir()}
            for _ in range(2):
                with self.assertRaisesRegex(golua.Error, "no longer this run's folder"):
                    old.step()
            old.close()
            self.assertEqual(before, {path: path.read_bytes() for path in new.folder.iterdir()})

    def test_a_dropped_run_is_saved_though_its_fitness_refers_to_it(self):
        def leave_run():
            run = golua.optimise(lambda genes: run and bowl(genes), 2, out="a")
            run.step(), run.step()

        leave_run()
        gc.collect()
        self.assertFalse(os.path.exists("a/.golua-lock"))

    def test_each_step_has_its_own_champion(self):
        with golua.Run("experiments/coevo_thesis.lua", pretrain=0, **SMALL) as run:
            champions = [run.champion("white") for _ in run]
        self.assertEqual([1, 2, 3], [golua.Engine().eval("a.generation", a=agent) for agent in champions])

    def test_a_bad_fitness_is_named(self):
        for fitness, error, words in [
            (lambda genes: 1, ValueError, "a number for each of 6 rows"),
            (lambda genes: genes[:, 0] * np.nan, golua.Error, "member 1 in generation 1 is NaN"),
        ]:
            with self.assertRaisesRegex(error, words), golua.optimise(fitness, 2) as run:
                run.step()

    def test_a_script_takes_python_functions_as_its_fitness_and_its_opponent(self):
        shapes = []

        def wins(results):
            shapes.append(results.shape)
            return (results == 1).sum(1)

        run = golua.Run("experiments/coevo_thesis.lua", fitness=wins, pretrain=0, **SMALL)
        champion = run.finish()["champions"]["black"]
        self.assertEqual([(4, 4)] * 6, shapes)
        self.assertTrue(np.isnan(run.metrics()["black_novice_wins"][2]))
        self.assertEqual(0, golua.match(champion, first_legal, games=2)["forfeits"])
        result = golua.Run("experiments/evolve_fixed.lua", opponent=first_legal, **SMALL).finish()
        self.assertEqual(3, result["generation"])
