-- A review as one HTML page that needs nothing else: the graph of the game, beside a board that steps through it.
local analysis = require "golua.play.analysis"
local boards = require "golua.play.page.board"
local graph = require "golua.play.review.graph"
local html = require "golua.internal.html"
local pages = require "golua.play.page"
local replay = require "golua.games.go.sgf.replay"
local text = require "golua.internal.text"
local words = require "golua.play.review.words"

local tag = html.tag

local KEY = "A red ring marks the last move, and a green ring the better one. "
  .. "Step with the buttons or the arrow keys, in the game or in a better line."

---@param pos golua.Position before the move, which is left as it was
---@param points string[]
---@param one golua.ReviewedMove
---@return golua.Step[]
local function better_line(pos, points, one)
  local copy, steps, changes_in = analysis.in_play(pos, one.colour), {}, boards.follower(points, pos)
  for i, move in ipairs(one.line) do
    local title = words.move { colour = copy:to_play(), played = move }
    copy:play(move)
    steps[i] = { title = title, move = move, changes = changes_in(copy) }
  end
  return steps
end

---The main line, as far as it was reviewed. Stones that are set up get a step of their own, and so does a comment on a
---node without a move.
---@param reviewed golua.Review
---@return golua.Step[]
---@return integer[] by_move the step of each move, counting from 0
local function list_steps(reviewed)
  local state, node = replay.start(reviewed.record), reviewed.record.root
  local points, steps, by_move, waiting = state.pos:points(), {}, {}, nil
  local changes_in = boards.follower(points)

  ---Gives the latest move its changes, or else adds a step if there is something to show.
  ---@param comment? string
  local function catch_up(comment)
    local changes, done = changes_in(state.pos), #state.moves
    if waiting then
      waiting.changes, waiting.comment, waiting = changes, comment, nil
    elseif next(changes) or comment or not steps[1] then
      local step = { title = done == 0 and "Before the first move" or "After move " .. done }
      step.changes, step.comment, step.remark = changes, comment, done == 0 and analysis.verdict(reviewed.start) or nil
      steps[#steps + 1] = step
    end
  end

  ---@param pos golua.Position
  local function add_move(pos)
    catch_up()
    local one = reviewed.moves[#state.moves + 1]
    waiting = { title = ("%d. %s"):format(one.move, words.move(one)), move = one.played, remark = words.remark(one) }
    if words.has_loss(one) then
      waiting.better = better_line(pos, points, one)
    end
    by_move[one.move], steps[#steps + 1] = #steps, waiting
  end

  while node and replay.apply(state, node, { visit = add_move, count = #reviewed.moves }) do
    catch_up(node.C and table.concat(node.C, "\n"))
    node = node[1]
  end
  catch_up()
  return steps, by_move
end

---@param reviewed golua.Review
---@param steps integer[] by move
---@return golua.Markup[]
local function list_mistakes(reviewed, steps)
  local items = {}
  for i, one in ipairs(reviewed.worst) do
    local label = ("%d. %s"):format(one.move, words.move(one))
    local better = (" loses %s. Better: %s"):format(words.loss(one), words.advice(one))
    items[i] = tag("li", { tag("button", { data_step = steps[one.move], label }), better })
  end
  local ending = items[1] and (words.others(reviewed) or "") or words.none(reviewed)
  return { tag("ul", { id = "mistakes", items }), tag("p", { ending }) }
end

---@param record golua.Record
---@param property string
---@return string?
local function detail(record, property)
  local value = record.root[property] and text.trim(record.root[property][1])
  return value ~= "" and value or nil
end

---@param record golua.Record
---@return string
local function conditions(record)
  local facts = { ("%dx%d"):format(record.size, record.size), ("komi %g"):format(record.komi or 0) }
  if record.handicap > 0 then
    facts[#facts + 1] = "handicap " .. record.handicap
  end
  local counting = "counted by " .. record:position(0):rules().scoring
  facts[#facts + 1] = detail(record, "RU") and ("%s rules, %s"):format(detail(record, "RU"), counting) or counting
  facts[#facts + 1] = detail(record, "EV")
  facts[#facts + 1] = detail(record, "DT")
  facts[#facts + 1] = record.result and "result " .. record.result or "no result"
  return table.concat(facts, " · ")
end

---@param reviewed golua.Review
---@param source string names the game's file
---@return string its `html` element
return function(reviewed, source)
  local record, steps, by_move = reviewed.record, list_steps(reviewed)
  local black = table.concat({ record.black or "?", detail(record, "BR") }, " ")
  local white = table.concat({ record.white or "?", detail(record, "WR") }, " ")
  local about = ("From %s. %s"):format(source, words.judge(reviewed))
  if #reviewed.moves < reviewed.length then
    about = ("%s The review was stopped after move %d of %d."):format(about, #reviewed.moves, reviewed.length)
  end
  local viewer = boards.viewer(boards.of(record:position(0)), { { opens_at = 0, steps = steps } })
  local overview = { graph(reviewed, by_move), tag("h2", { "The worst mistakes" }), list_mistakes(reviewed, by_move) }
  local main = { class = "figures", tag("div", { viewer, tag("p", { KEY }) }), tag("div", overview) }
  return pages.render {
    title = ("%s (Black) against %s (White)"):format(black, white),
    body = { tag("p", { conditions(record) }), tag("main", main), tag("p", { about }) },
    style = "golua.play.review.page.css",
  }
end
