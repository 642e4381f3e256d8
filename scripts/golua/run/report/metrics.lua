-- What each known metric means, for its chart.
local metrics = {}

---@class golua.MetricNotes
---@field title string
---@field unit string
---@field caption string
---@field even? number|"half the score"|"half the games" where the break-even line goes
---@field order integer

local SHARE = "share of games won"

---A pattern, a title, a unit and a caption, in the order that the charts appear. A %s is what the pattern captures.
local KNOWN = {
  { "^test_accuracy$", "Moves predicted in the test games", "share of moves", "Games that it never trained on." },
  { "^train_accuracy$", "Moves predicted in the training games", "share of moves", "These flatter it." },
  { "^rival_rate$", "Strength: against the rival", "win rate", "A fixed opponent, so a rise is real.", even = 0.5 },
  { "^policy_loss$", "Loss of the policy", "cross-entropy", "How badly it predicts its search's moves." },
  { "^value_loss$", "Loss of the value", "mean squared error", "How badly it predicts the winner." },
  { "^ownership_loss$", "Loss of the ownership", "mean squared error", "How badly it predicts the final board." },
  { "^examples$", "New positions to learn from", "positions", "From each generation's games." },
  { "^replay$", "Size of the replay", "positions", "The positions that training draws from." },
  { "^wins$", "Wins for each side", "games won", "This shows balance, and not strength.", even = "half the games" },
  { "^best_score$", "The champion's score in training", "points", "In its own games.", even = "half the score" },
  { "^streak$", "The best network's wins running", "generations", "A side is done when this reaches ten." },
  { "^random_wins$", "Against random blueprints", SHARE, "These are very weak, so a rise says little.", even = 0.5 },
  { "^past_wins$", "Against earlier champions", SHARE, "Near the line, it forgets as fast as it learns.", even = 0.5 },
  { "^equal_wins$", "Against equal weights", "win rate", "Above the line, the weights have helped.", even = 0.5 },
  { "^(%l+)_score$", "Score against %s", "mean points", "A fixed opponent; a rise is real.", even = "half the score" },
  { "^(%l+)_wins$", "Wins against %s", SHARE, "Above the line, the champion is the stronger.", even = 0.5 },
  { "^generalization$", "Generalization", "share of test players beaten", "They are fixed, but weak.", even = 0.5 },
  { "^diversity$", "Diversity of neurons", "mean distance", "It falls as the neurons become alike." },
  { "^mean_size$", "Blueprint size", "mean neurons", "Crossover changes how many neurons a network has." },
  { "^immigration$", "Immigration", "% of worse neurons replaced", "The side that is winning takes in more." },
  { "^opening_line$", "The first seven moves", "mean line from the edge", "Good openings are on lines 3 to 5." },
  { "^best_fitness$", "The champion's fitness", "fitness", "If the opponents change too, this is not strength." },
  { "^best_result$", "The champion's result in training", "from -1, lost, to 1, won", "A mean of games.", even = 0 },
  { "^weight_(.+)$", "The weight of %s", "weight", "In the champion." },
  { "^max_fitness$", "The highest fitness", "fitness", "Among each generation's members." },
  { "^mean_fitness$", "The mean fitness", "fitness", "Of each generation's members." },
  { "^median_fitness$", "The median fitness", "fitness", "Of each generation's members." },
  { "^min_fitness$", "The lowest fitness", "fitness", "Among each generation's members." },
  { "^fitness_deviation$", "The spread of fitness", "standard deviation", "At 0, there is nothing to select by." },
  { "^f$", "Variance, over the first generation's", "F", "Below the line, the members have grown alike.", even = 1 },
  { "^f_p$", "F-test against the first generation", "p", "Below 0.05, the change in variance is significant." },
  { "^t$", "Mean, against the first generation's", "t", "In standard errors.", even = 0 },
  { "^t_p$", "t-test against the first generation", "p", "Below 0.05, the change in the mean is significant." },
  { "^step$", "Step size", "sigmas", "How far a generation moves the genes." },
  { "^gene_size$", "Size of the genes", "root mean square", "Steady growth may call for more decay." },
  { "^draws$", "Draws", "games drawn", "Among the games of training." },
  { "^moves$", "Work", "moves played", "In each generation's games." },
}

---These measure a run against something outside it, so their charts come first.
local FIRST = { ["^test_accuracy$"] = true, ["^train_accuracy$"] = true, ["^rival_rate$"] = true }
FIRST["^(%l+)_score$"] = true

---@param metric string a column's name, without its colour
---@return golua.MetricNotes
function metrics.describe(metric)
  for order, known in ipairs(KNOWN) do
    local name = metric:match(known[1])
    if name then
      local notes = { title = known[2]:format(name), unit = known[3], caption = known[4], even = known.even }
      notes.order = FIRST[known[1]] and 0 or order
      return notes
    end
  end
  return { title = metric, unit = "value", caption = "A metric of the experiment's own.", order = #KNOWN - 2 }
end

return metrics
