import os
import tempfile
import unittest
from pathlib import Path

import numpy as np

NIM = str(Path(__file__).resolve().parents[1] / "support/nim.lua")
GAMES = ["go:size=5", "tictactoe", "clobber", "kolibrat", "connect4", "othello", "hex:size=4"]


def first_legal(game):
    return game.legal_mask().argmax()


def random_actions(legal, rng):
    return (rng.random(legal.shape) + legal).argmax(-1)


def seeded():
    return np.random.default_rng(1)


class InScratch(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
