-- `golua review FILE.sgf...`.
local analysis = require "golua.play.analysis"
local charset = require "golua.games.go.sgf.charset"
local core = require "golua.internal.core"
local corpora = require "golua.games.go.sgf.corpus"
local each_record = require "golua.cli.records"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local go = require "golua.games.go"
local json = require "golua.internal.json"
local messages = require "golua.cli.messages"
local new_progress = require "golua.cli.progress"
local notes = require "golua.play.review.notes"
local options = require "golua.internal.options"
local review = require "golua.play.review"
local saved = require "golua.play.review.saved"
local stopping = require "golua.cli.stopping"
local text = require "golua.internal.text"
local words = require "golua.play.review.words"

---@param path string
---@return any
local function is_hidden_or_review(path)
  return path:find "/%.[^/]*$" or saved.is_review(path)
end

---@param operands string[] files, and folders to search
---@return string[]
local function paths_in(operands)
  local paths = {}
  for _, operand in ipairs(operands) do
    local left_out = { other = {}, unreadable = {} }
    local found = corpora.find_files({ operand }, left_out, is_hidden_or_review)
    for _, path in ipairs(left_out.other) do
      messages.warn(text.printable(path) .. " is not read, since it is not named .sgf")
    end
    if left_out.unreadable[1] then
      errors.fail("cannot read %s", left_out.unreadable[1])
    elseif not found[1] then
      errors.fail("%s has no .sgf files to review", operand)
    end
    table.move(found, 1, #found, #paths + 1, paths)
  end
  return paths
end

---@param reviewed golua.Review
---@return string
local function as_text(reviewed)
  local rows, worst = { { "move", "played", "best", "loss", "Black wins", "score" } }, {}
  for i, one in ipairs(reviewed.moves) do
    local chance, loss = ("%.0f%%"):format(100 * one.win_rate), words.has_loss(one) and words.amount(one) or "-"
    rows[i + 1] = { i, words.move(one), one.best, loss, chance, analysis.lead(one.score) }
  end
  for i, one in ipairs(reviewed.worst) do
    local loss, line = "loses " .. words.amount(one), "better: " .. words.advice(one)
    worst[i] = { "  move " .. one.move, words.move(one), loss, line }
  end
  local heading, others = worst[1] and "The worst mistakes:" or words.none(reviewed), words.others(reviewed)
  local summary = ("%s\n%s\n%s"):format(text.wrap(words.judge(reviewed), ""), heading, text.columns(worst))
  return text.columns(rows) .. summary .. (others and others .. "\n" or "")
end

---@param reviewed golua.Review
---@param origin { file?: string, game?: integer }
---@return string
local function as_json(reviewed, origin)
  local lines = {}
  for i, one in ipairs(reviewed.moves) do
    local line = options.merge(origin, { move = i, played = one.played, best = one.best, mistake = one.mistake })
    for _, figure in ipairs { "win_rate", "score", "loss" } do
      line[figure] = one[figure] and math.floor(one[figure] * 10000 + 0.5) / 10000
    end
    line.judge = reviewed.judge.name
    lines[i] = json.encode(line) .. "\n"
  end
  return table.concat(lines)
end

---Says where a game's review is, and keeps that place for it.
---@param chosen table
---@param lead string
---@param stem string
local function claim(chosen, lead, stem)
  local output, shown = chosen.json and io.stderr or io.stdout, text.printable(stem)
  output:write(("%s %s.sgf and %s.html.\n"):format(lead, shown, shown))
  chosen.taken[stem] = true
end

---Reviews a game, shows the review and saves it. Among `several`, one that was saved before is passed over.
---@param chosen table the flags, whether there are `several` files, and the places that are `taken`
---@param game golua.Record
---@param path string
---@param number integer of the game in that file
local function review_game(chosen, game, path, number)
  local name = text.printable(path) .. (number > 1 and ", game " .. number or "")
  local stem = files.stem(path) .. (number > 1 and "-game" .. number or "") .. "-review"
  stem = chosen.out and chosen.out:gsub("/$", "") .. "/" .. stem or stem
  notes.remove(game)
  local reviewed = review.new(game, chosen)
  local earlier = chosen.several and not chosen.json and saved.find(reviewed, stem, chosen.taken)
  if earlier then
    return claim(chosen, name .. ": reviewed before, in", earlier)
  end

  local progress = new_progress()
  local interrupted, ok, problem, kind = stopping.gently(review.run, reviewed, chosen, function(done)
    progress:update(name .. ": move", done, reviewed.length)
    return core.interrupted()
  end)
  progress:finish()
  local has_results = ok and not interrupted or reviewed.moves[1] ~= nil
  if has_results and not ok then
    review.salvage(reviewed)
  end
  if has_results and chosen.json then
    io.write(as_json(reviewed, (chosen.several or number > 1) and { file = path, game = number } or {}))
  elseif has_results then
    io.write(("%s: %s\n%s"):format(name, game, as_text(reviewed)))
  end
  if has_results and (chosen.out or not chosen.json) then
    claim(chosen, "Wrote", saved.write(reviewed, stem, chosen.taken, name))
  end
  io.stdout:flush()
  stopping.finish(
    interrupted,
    ok,
    not ok and ("%s: %s"):format(name, problem),
    kind,
    has_results and "these are the moves so far"
  )
end

---@type golua.Command
return {
  usage = "FILE|DIR...",
  about = "find the mistakes in games of Go",
  operands = { 1, math.huge },
  flags = options.merge(
    review.options,
    options.declare {
      out = { type = "string", placeholder = " DIR", help = "for NAME-review.sgf and .html; by default this folder" },
      json = { default = false, help = "write a JSON object for each move, and no files unless there is an --out" },
      charset = charset.option,
    }
  ),
  run = function(chosen, operands)
    local paths = paths_in(operands)
    analysis.judge(chosen.agent, go.start()) -- A wrong judge is refused once, and not for each file.
    if chosen.out then
      files.check("make", core.make_folder(chosen.out))
    end
    chosen.several, chosen.taken = #operands > 1 or paths[1] ~= operands[1], {}
    return each_record(paths, chosen.charset, function(game, path, number)
      review_game(chosen, game, path, number)
    end)
  end,
}
