"""Trains a small network for Connect Four by Q-learning in self-play, and then plays a match with it."""

import numpy as np
from numpy.typing import NDArray

import golua

GAMES, STEPS, HIDDEN, RATE, DISCOUNT, EXPLORE = 256, 5000, 128, 0.01, 0.8, 0.5
Array = NDArray[np.float32]

rng = np.random.default_rng(1)
batch = golua.Batch("connect4", GAMES)
shapes = (2 * batch.inputs + 1, HIDDEN), (HIDDEN, batch.actions)
weights = [0.1 * rng.standard_normal(shape, np.float32) for shape in shapes]
squares = [np.ones_like(layer) for layer in weights]


def forward(games: "golua.Game | golua.Batch") -> tuple[Array, Array, Array]:
    """The network's inputs, its hidden layer, and the value of each action to the side to play."""
    board = games.observation()
    inputs = np.concatenate([board > 0, board < 0, np.ones_like(board[..., :1])], axis=-1).astype(np.float32)
    hidden = np.maximum(inputs @ weights[0], 0)
    return inputs, hidden, np.where(games.legal_mask(), hidden @ weights[1], -np.inf)


inputs, hidden, values = forward(batch)
for step in range(STEPS):
    noise = 100 * rng.random(values.shape) * (rng.random((GAMES, 1)) < EXPLORE)
    actions = (values + noise).argmax(-1)
    rewards, done = batch.step(actions)
    after = forward(batch)
    targets = np.where(done, rewards, -DISCOUNT * after[2].max(-1))  # The next move is the opponent's.

    errors = np.zeros_like(values)
    errors[range(GAMES), actions] = targets - values[range(GAMES), actions]
    gradients = inputs.T @ (errors @ weights[1].T * (hidden > 0)), hidden.T @ errors
    for layer, gradient, square in zip(weights, gradients, squares):  # RMSProp, with a falling rate
        square += 0.01 * (gradient**2 - square)
        layer += RATE * (1 - step / STEPS) * gradient / np.sqrt(square + 1e-8)
    inputs, hidden, values = after


def policy(game: golua.Game) -> int:
    return int(forward(game)[2].argmax())


result = golua.match(policy, "random", game="connect4", games=1000, seed=1)
print(f"The policy won {result['wins']} of {result['games']} games against random.")
