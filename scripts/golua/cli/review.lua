-- `golua review FILE.sgf...`.
local analysis = require "golua.play.analysis"
local annotate = require "golua.play.review.annotate"
local charset = require "golua.games.go.sgf.charset"
local core = require "golua.internal.core"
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

---Adds the SGF files in a folder and below it, other than reviews.
---@param folder string
---@param found string[]
---@param seen table<string, true> the folders so far, since a link may lead back to one
local function add_folder(folder, found, seen)
  local real = core.absolute_path(folder) or folder
  if seen[real] then
    return
  end
  seen[real] = true
  local names = files.check("read", core.list_folder(folder))
  table.sort(names)
  for _, name in ipairs(names) do
    local path, hidden = folder:gsub("/$", "") .. "/" .. name, name:find "^%."
    if not hidden and core.file_kind(path) == "folder" then
      add_folder(path, found, seen)
    elseif not hidden and files.has_extension(name, "sgf") and not name:find "%-review%-?%d*%.sgf$" then
      found[#found + 1] = path
    end
  end
end

---@param operands string[]
---@return string[]
local function paths_in(operands)
  local paths = {}
  for _, operand in ipairs(operands) do
    local before = #paths
    if core.file_kind(operand) == "folder" then
      add_folder(operand, paths, {})
    else
      paths[#paths + 1] = operand
    end
    if #paths == before then
      errors.fail("%s has no .sgf files to review", operand)
    end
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
---@param origin? { file: string, game: integer }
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
  if chosen.json and (chosen.several or origin.game > 1) then
    io.write(as_json(reviewed, origin))
  elseif chosen.json then
    io.write(as_json(reviewed))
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
      stopping.finish(interrupted, ok and not interrupted, result, kind, reviewed and "these are the moves so far")
    end)
  end,
}
