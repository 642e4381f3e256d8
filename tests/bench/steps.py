"""Steps a second in 9x9 Go, each with an observation and a mask, by each way in. All play the same random games.

make all build/tests/bench/batch && PYTHONPATH=build/python python3 tests/bench/steps.py
"""

import ctypes
import json
import statistics
import subprocess
import time

import numpy as np

import golua

GAMES, STEPS, ROUNDS = 256, 400, 7
rng = np.random.default_rng(1)


def choose(legal):
    return (rng.random(legal.shape, np.float32) + legal).argmax(-1)


def record():
    batch, actions = golua.Batch("go", GAMES), []
    for _ in range(STEPS):
        actions.append(choose(batch.legal_mask()))
        batch.step(actions[-1])
    return np.array(actions)


ACTIONS = record()
NAMES = [golua.Game("go").name(action) for action in range(82)]
NUMBERS = {name: action for action, name in enumerate(NAMES)}

library = ctypes.CDLL("build/libgolua.so")
library.golua_create.restype, library.golua_eval.restype = ctypes.c_void_p, ctypes.c_char_p
engine = ctypes.c_void_p(library.golua_create())
LUA_STEP = b"""function step(move)
  assert(pos:play(move))
  if pos:over() then pos = golua.game "go" end
  return { pos:inputs(), pos:moves() }
end"""


def by_eval():
    """One call for each step, and no more work in Python than making the two arrays."""
    library.golua_eval(engine, LUA_STEP)
    for game in range(8):
        library.golua_eval(engine, b"pos = golua.game 'go'")
        for action in ACTIONS[:, game].tolist():
            inputs, moves = json.loads(library.golua_eval(engine, b"step '%s'" % NAMES[action].encode()))
            np.array(inputs, np.int8)
            np.zeros(82, bool)[[NUMBERS[move] for move in moves]] = True
    return 8 * STEPS


def by_game():
    start = golua.Game("go")
    for number in range(64):
        game = start.copy()
        for action in ACTIONS[:, number].tolist():
            game.observation(), game.legal_mask()
            game.play(action)
            if game.over():
                game = start.copy()
    return 64 * STEPS


def by_batch():
    batch = golua.Batch("go", GAMES)
    for actions in ACTIONS:
        batch.observation(), batch.legal_mask()
        batch.step(actions)
    return ACTIONS.size


def by_batch_choosing():
    batch = golua.Batch("go", GAMES)
    for _ in range(STEPS):
        batch.observation()
        batch.step(choose(batch.legal_mask()))
    return ACTIONS.size


def rate(way):
    began = time.perf_counter()
    return way() / (time.perf_counter() - began)


def in_c():
    command = ["build/tests/bench/batch", str(GAMES), str(STEPS)]
    return float(subprocess.run(command, input=ACTIONS.tobytes(), stdout=subprocess.PIPE, check=True).stdout)


rounds = [[*map(rate, (by_eval, by_game, by_batch, by_batch_choosing)), in_c()] for _ in range(ROUNDS)]
rates = [statistics.median(column) for column in zip(*rounds)]
for name, found in zip(("golua_eval", "Game", "Batch", "Batch, choosing at random", "C alone"), rates):
    print(f"{name:26} {found:12,.0f} steps/s {found / rates[0]:7.1f} x golua_eval {found / rates[-1]:6.2f} x C")
