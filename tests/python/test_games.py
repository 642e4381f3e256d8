import copy
import pickle
import unittest
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
from numpy.testing import assert_array_equal
from support import GAMES, NIM, random_actions, seeded

import golua
from golua.aec import Env


class Games(unittest.TestCase):
    def test_every_game_agrees_with_lua(self):
        engine, rng = golua.Engine(), seeded()
        for spec in GAMES:
            game = golua.Game(spec)
            engine.eval("pos = golua.game(spec)", spec=spec)
            while True:
                moves, inputs, turn, over = engine.eval("{ pos:moves(), pos:inputs(), pos:to_play(), pos:over() }")
                self.assertEqual(sorted(moves), sorted(map(game.name, np.flatnonzero(game.legal_mask()))))
                self.assertEqual((inputs, turn, over), (game.observation().tolist(), game.to_play(), game.over()))
                if over:
                    break
                action = random_actions(game.legal_mask(), rng)
                engine.eval("assert(pos:play(move))", move=game.name(action))
                game.play(action)
            self.assertEqual(engine.eval("pos:winner()"), game.winner())
            self.assertEqual(engine.eval("{ pos:score() }"), list(game.score()))

    def test_actions_in_go_are_the_points_and_then_the_pass(self):
        game = golua.Game("go:size=9", "A1 pass J9")
        self.assertEqual((82, 81, (9, 9), [0, 81, 80]), (game.actions, game.inputs, game.board, game.history()))
        self.assertEqual((np.bool_, np.int8), (game.legal_mask().dtype, game.observation().dtype))

    def test_a_bad_action_changes_nothing(self):
        game = golua.Game("tictactoe", [4])
        for action, error, words in [
            (4, golua.Error, r"action 4 \(B2\) is illegal"),
            (9, golua.Error, "has 0 to 8"),
            (-1, golua.Error, "no action -1"),
            (2**16, golua.Error, "no action 65536"),
            (2**64, OverflowError, "too large"),
            ("Z9", golua.Error, "no move 'Z9'"),
            ("A1\0", ValueError, "zero"),
            (1.0, TypeError, "float"),
        ]:
            with self.assertRaisesRegex(error, words):
                game.play(action)
        self.assertEqual([4], game.history())

    def test_a_game_without_inputs_plays_and_says_why_it_has_no_observation(self):
        game = golua.Game(NIM + ":heap=2", ["two"])
        self.assertEqual(("black", None), (game.winner(), game._repr_svg_()))
        with self.assertRaisesRegex(golua.Error, "has no function inputs"):
            game.observation()

    def test_copies_are_independent(self):
        game = golua.Game("hex:size=3", ["B2"])
        for other in game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
            other.undo()
            self.assertEqual(([], [4], "hex:size=3"), (other.history(), game.history(), other.spec))
        with self.assertRaisesRegex(TypeError, "only a Game"):
            copy.deepcopy(golua.Batch("go", 1))

    def test_a_board_draws_itself(self):
        for spec in GAMES:
            game = golua.Game(spec)
            game.play(game.legal_mask().argmax())
            circles = ElementTree.fromstring(game._repr_svg_()).iter("{http://www.w3.org/2000/svg}circle")
            pieces = [circle for circle in circles if circle.get("class") != "star"]
            self.assertEqual(np.count_nonzero(game.observation()[: np.prod(game.board)]), len(pieces))

    def test_threads_may_share_the_engine(self):
        def play(seed):
            game, agent = golua.Game("hex:size=4"), golua.Agent("random", seed)
            while not game.over():
                game.play(agent(game))
            return game.history()

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual([play(seed) for seed in range(16)], list(pool.map(play, range(16))))


class Batches(unittest.TestCase):
    def test_a_batch_is_so_many_games_that_start_again(self):
        rng = seeded()
        for spec in GAMES:
            batch, games, ended = golua.Batch(spec, 3), [golua.Game(spec) for _ in range(3)], 0
            while ended < 4:
                assert_array_equal([game.legal_mask() for game in games], batch.legal_mask())
                assert_array_equal([game.observation() for game in games], batch.observation())
                assert_array_equal([game.to_play() == "white" for game in games], batch.to_play())
                actions = random_actions(batch.legal_mask(), rng)
                for i, (reward, done) in enumerate(zip(*batch.step(actions))):
                    mover = games[i].to_play()
                    games[i].play(actions[i])
                    self.assertEqual(({mover: 1, None: 0}.get(games[i].winner(), -1), games[i].over()), (reward, done))
                    if done:
                        games[i], ended = golua.Game(spec), ended + 1

    def test_a_bad_step_plays_nothing(self):
        batch = golua.Batch(golua.Game("tictactoe", [0, 3, 1, 4]), 2)
        for actions, error, words in [
            ([2, 0], golua.Error, "in game 1 of the batch, action 0"),
            ([2, 2**32 + 2], golua.Error, "no action"),
            ([2], ValueError, "takes 2 actions"),
            ([2.0, 2.0], TypeError, "whole numbers"),
        ]:
            with self.assertRaisesRegex(error, words):
                batch.step(actions)
        self.assertEqual([[0, 3, 1, 4]] * 2, [game.history() for game in batch])
        assert_array_equal([[1, -1], [True, True]], batch.step(np.array([2, 9, golua.RESIGN], np.int16)[::2]))

    def test_a_network_judges_each_game(self):
        batch, expert = golua.Batch("go", 2), golua.Agent("expert")
        batch.step([0, 40])
        values, priors = expert.evaluate(batch)
        self.assertGreater(values[0], values[1])
        assert_array_equal(priors > 0, batch.legal_mask())
        assert_array_equal(priors[1], expert.evaluate(batch[1])[1])
        self.assertEqual([expert(batch[0]), expert(batch[-1])], expert(batch).tolist())
        with self.assertRaisesRegex(golua.Error, "plays only go"):
            golua.Agent("novice")(golua.Game("connect4"))


class TurnBased(unittest.TestCase):
    def play(self, env, actions):
        rewards = {}
        env.reset(seed=1)
        for agent in env.agent_iter():
            seen, rewards[agent], ended, _, _ = env.last()
            self.assertEqual(not ended, seen["action_mask"].any())
            env.step(None if ended else actions.pop(0))
        self.assertEqual(([], 0), (actions, env.num_agents))
        return rewards

    def test_each_agent_hears_its_result(self):
        env = Env("tictactoe")
        self.assertEqual({"player_0": 1, "player_1": -1}, self.play(env, [0, 3, 1, 4, 2]))
        self.assertEqual({"player_0": 0, "player_1": 0}, self.play(env, [4, 0, 2, 6, 3, 5, 1, 7, 8]))
        self.assertEqual({"player_0": -1, "player_1": 1}, self.play(env, [golua.RESIGN]))

    def test_only_the_side_to_play_has_actions(self):
        env = Env("tictactoe")
        env.step(4)
        self.assertEqual([-1, -1], [env.observe(agent)["observation"][4] for agent in env.agents])
        self.assertEqual([0, 8], [env.observe(agent)["action_mask"].sum() for agent in env.agents])
