-- `golua review FILE.sgf...`.
local analysis = require "golua.play.analysis"
local annotate = require "golua.play.review.annotate"
local charset = require "golua.games.go.sgf.charset"
local core = require "golua.internal.core"
local corpora = require "golua.games.go.sgf.corpus"
local each_record = require "golua.cli.records"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local json = require "golua.internal.json"
local new_progress = require "golua.cli.progress"
local options = require "golua.internal.options"
local page = require "golua.play.review.page"
local review = require "golua.play.review"
local stopping = require "golua.cli.stopping"
local text = require "golua.internal.text"

local SHOWN_MISTAKES = 5

---@param name string
---@return any
local function is_hidden_or_review(name)
  return name:find "^%." or name:find "%-review%-?%d*%.sgf$"
end

---@param operands string[] files, and folders to search
---@return string[]
local function paths_in(operands)
  local paths, left_out = {}, { other = {}, unreadable = {} }
  for _, operand in ipairs(operands) do
    local found = corpora.find_files({ operand }, left_out, is_hidden_or_review)
    if left_out.unreadable[1] then
      errors.fail("cannot read %s", left_out.unreadable[1])
    elseif not found[1] then
      errors.fail("%s has no .sgf files to review", operand)
    end
    table.move(found, 1, #found, #paths + 1, paths)
  end
  return paths
end

---Writes the annotated record and the page, under a name that neither has yet.
---@param reviewed golua.Review
---@param wanted string a path without its extension
---@return string the one that was used
local function save(reviewed, wanted)
  local stem, tries, record = wanted, 1, annotate(reviewed)
  while core.file_kind(stem .. ".html") or not files.check("write", core.create_file(stem .. ".sgf", record)) do
    tries = tries + 1
    stem = ("%s-%d"):format(wanted, tries)
  end
  files.write(stem .. ".html", page(reviewed))
  return stem
end

---@param reviewed golua.Review
---@return string
local function as_text(reviewed)
  local rows, worst = { { "move", "played", "best", "loss", "Black wins", "score" } }, {}
  for i, one in ipairs(reviewed.moves) do
    local chance = ("%.0f%%"):format(100 * one.win_rate)
    rows[i + 1] = { i, review.name(one), one.best, ("%.1f"):format(one.loss), chance, analysis.lead(one.score) }
  end
  for i = 1, math.min(SHOWN_MISTAKES, #reviewed.worst) do
    local one = reviewed.worst[i]
    local loss, line = ("loses %.1f"):format(one.loss), review.advice(one)
    worst[i] = { "  move " .. one.move, review.name(one), loss, "better: " .. line }
  end
  local heading = worst[1] and "The worst mistakes:\n" or "No mistake was found.\n"
  return text.columns(rows) .. heading .. text.columns(worst)
end

---@param reviewed golua.Review
---@param origin { file?: string, game?: integer }
---@return string
local function as_json(reviewed, origin)
  local lines = {}
  for i, one in ipairs(reviewed.moves) do
    local line = options.merge(origin, { move = i, played = one.played, best = one.best })
    for _, figure in ipairs { "win_rate", "score", "loss" } do
      line[figure] = math.floor(one[figure] * 10000 + 0.5) / 10000
    end
    lines[i] = json.encode(line) .. "\n"
  end
  return table.concat(lines)
end

---Shows a review, and saves it.
---@param reviewed golua.Review
---@param name string of the game
---@param origin { file: string, game: integer }
---@param chosen table the flags, and whether there are `several` files
local function show(reviewed, name, origin, chosen)
  if chosen.json then
    io.write(as_json(reviewed, (chosen.several or origin.game > 1) and origin or {}))
  else
    io.write(("%s: %s\n%s"):format(name, reviewed.record, as_text(reviewed)))
  end
  if chosen.out or not chosen.json then
    local stem = files.stem(origin.file) .. (origin.game > 1 and "-game" .. origin.game or "") .. "-review"
    stem = text.printable(save(reviewed, chosen.out and chosen.out:gsub("/$", "") .. "/" .. stem or stem))
    local output = chosen.json and io.stderr or io.stdout
    output:write(("Wrote %s.sgf and %s.html.\n"):format(stem, stem))
  end
  io.stdout:flush()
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
    analysis.new(chosen.agent) -- A wrong agent is refused once, and not for each file.
    if chosen.out then
      files.check("make", core.make_folder(chosen.out))
    end
    chosen.several = #operands > 1 or paths[1] ~= operands[1]
    return each_record(paths, chosen.charset, function(game, path, number)
      local name = text.printable(path) .. (number > 1 and ", game " .. number or "")
      local progress, so_far = new_progress(), nil
      local interrupted, ok, result, kind = stopping.gently(review.run, game, chosen, function(done, total, latest)
        so_far = done > 0 and latest
        progress:update(name .. ": move", done, total)
        stopping.check()
      end)
      progress:finish()
      local reviewed = ok and result or interrupted and so_far and so_far()
      if reviewed then
        show(reviewed, name, { file = path, game = number }, chosen)
      end
      stopping.finish(interrupted, ok, result, kind, reviewed and "these are the moves so far")
    end)
  end,
}
