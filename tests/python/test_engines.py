import functools
import gc
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
import unittest
import warnings
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from support import NIM, InScratch, first_legal

import golua


class Engines(unittest.TestCase):
    def test_values_go_in_and_come_out(self):
        engine = golua.Engine()
        value = {"text": 'é"\\\n]]\0' + "1", "list": [1, -2.5, True, [], -(2**63)], "deep": {"a b": [0.1]}}
        self.assertEqual(value, engine.eval("value", value=value))
        self.assertEqual([[0, 1], "a/b"], engine.eval("{ array, path }", array=np.arange(2), path=Path("a/b")))
        self.assertTrue(engine.eval("a == -math.huge and b ~= b", a=-math.inf, b=math.nan))
        self.assertEqual([[], {}], engine.eval("{ (pos:history()), pos:captures() }", pos=golua.Game("go")))
        self.assertIsNone(engine.eval("pos", pos=None))

    def test_an_engine_keeps_only_the_functions_that_lua_can_call(self):
        engine, references = golua.Engine(), []
        engine.eval("kept = f", f=first_legal)
        for _ in range(40):
            function = functools.partial(first_legal)
            references.append(weakref.ref(function))
            engine.eval("f:move(pos)", f=function, pos=golua.Game("tictactoe"))
        gc.collect()
        self.assertLess(sum(reference() is not None for reference in references), 15)
        self.assertEqual(["A1", "random"], engine.eval("{ kept:move(pos), a.name }", a=golua.Agent("random")))

    def test_a_fork_waits_for_another_threads_call(self):
        with ThreadPoolExecutor(1) as thread, warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            thread.submit(golua.Agent("mcts:playouts=10000"), golua.Game("go"))
            time.sleep(0.02)
            with multiprocessing.get_context("fork").Pool(1) as pool:
                self.assertEqual([4], pool.apply_async(golua.Game, ("tictactoe", [4])).get(60).history())

    def test_errors_are_exceptions_and_stay_text(self):
        engine = golua.Engine()
        with self.assertRaisesRegex(golua.Error, r"^code:1: \ufffd\[2J$"):
            engine.eval("error '\\27[2J'")
        with self.assertRaisesRegex(TypeError, "a set cannot"):
            engine.eval("x", x={1})
        self.assertEqual(2, engine.eval("1 + 1"))


class Matches(InScratch):
    def test_a_function_plays_as_its_twin_in_lua_does(self):
        options = {"game": "connect4", "games": 20, "seed": 1}
        found = golua.match(first_legal, golua.Agent("random"), **options)
        twin = golua.Engine().eval("golua.match(function(pos) return pos:moves()[1] end, 'random', o)", o=options)
        self.assertEqual((twin["wins"], "first_legal", 0), (found["wins"], found["a"], found["forfeits"]))

    def test_a_function_may_keep_its_game_and_use_golua(self):
        kept = []

        def busy(game):
            kept.append(game)
            golua.match(first_legal, "random", game="tictactoe", games=1)
            return game.name(golua.Agent("greedy")(game))

        result = golua.tournament([busy, first_legal, "random"], game="hex:size=2", games=2, opening=0, anchor=busy)
        self.assertEqual((3, []), (len(result["matches"]), kept[0].history()))

    def test_an_exception_ends_the_match_and_an_illegal_action_forfeits(self):
        with self.assertRaises(ZeroDivisionError):
            golua.match(lambda _: 1 // 0, "random")
        with self.assertRaisesRegex(TypeError, "NoneType"):
            golua.match(lambda _: None, "random")
        with self.assertRaisesRegex(golua.Error, "did you mean 'games'"):
            golua.match("random", "random", gamees=2)

        def gives_up(_):
            raise golua.Forfeit("no time")

        for agent, reason in (lambda _: 82, "no action 82"), (lambda _: "Z99", "no move"), (gives_up, "no time"):
            result = golua.match(agent, "random", games=2)
            self.assertEqual([2, 0], result["forfeits_by"])
            self.assertIn(reason, result["forfeit_notes"][0])
        resigned = golua.match(lambda _: golua.RESIGN, "random", games=2)
        self.assertEqual((2, 0), (resigned["losses"], resigned["forfeits"]))


class Strangers(unittest.TestCase):
    def test_a_sandbox_takes_any_game(self):
        sandbox = golua.Sandbox()
        for spec in "go:handicap=2", "hex:size=3", NIM:
            game = golua.Game(spec)
            game.play(first_legal(game))
            self.assertEqual(str(game), sandbox.eval("pos", pos=game))

    def test_a_strangers_answers_are_errors_at_worst(self):
        sandbox = golua.Sandbox(seconds=0.2)
        for code, reason in [
            ("io.open 'x'", "global 'io'"),
            ("golua.agent 'gnugo'", "starts no programs"),
            ("while true do end", "time limit"),
            ("local t = {} for _ = 1, 2000 do t = { t } end return t", "100 deep"),
        ]:
            with self.assertRaisesRegex(golua.Error, reason):
                sandbox.eval(code)


class Interrupts(unittest.TestCase):
    def assert_interrupted(self, work, delay=0.2):
        ignored = []
        self.addCleanup(setattr, sys, "unraisablehook", sys.unraisablehook)
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        sys.unraisablehook = ignored.append
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(delay, os.kill, (os.getpid(), signal.SIGINT)).start()
            work()
        self.assertEqual(([], signal.default_int_handler), (ignored, signal.getsignal(signal.SIGINT)))

    def test_ctrl_c_cancels_whatever_takes_long(self):
        slow, game = "mcts:time=1000", golua.Game("go")
        for engine in golua.Engine(), golua.Sandbox(seconds=1000):
            engine.eval("x = 1")
            self.assert_interrupted(lambda engine=engine: engine.eval("while true do end"))
            self.assertEqual(1, engine.eval("x"))
        self.assert_interrupted(lambda: golua.Agent(slow)(game))
        self.assert_interrupted(lambda: golua.match(slow, "random"))
        self.assert_interrupted(lambda: golua.match(golua.Agent(slow).__call__, "random"))
        batch = golua.Batch("hex:size=19", 20000)
        self.assert_interrupted(lambda: batch.step(np.zeros(20000, int)), 0.05)
        self.assertEqual([], batch[0].history())
        self.assertIn(golua.Agent("random")(game), range(82))

    def test_ctrl_c_may_come_at_any_point_of_a_python_agent(self):
        for trial in range(15):
            self.assert_interrupted(lambda: golua.match(first_legal, "random", games=10**6), 0.06 + trial / 997)
