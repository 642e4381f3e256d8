local golua = require "golua"
return golua.coevolve {
  generations = 250, komi = 7.5, ko = "positional", opening = 6, inputs = "features", activation = "linear",
  neurons = 1000, links = 200, blueprints = 400, min_size = 8, max_size = 24, spread = 0.4,
  sampling = golua.sampling.random, sample = 1, pretrain = 0, chi = 0.5, carry_over = false,
  crossover = 1, noise = 0.05, mutation = 0, immigration = 0, memory = false, hall_of_fame = 0, exchange = 0.2,
  monitors = "judge",
}
