-- Inputs for local neurons from a user's file, which returns function(pos). That gives a list of numbers for each move
-- to consider, by move. What is stored has only the file's name and hash, and plays once the file has been given again.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"
local source = require "golua.internal.source"

local inputs = {}

local MOST_INPUTS = core.population_shape.inputs.max

---@alias golua.InputsFile { name: string, hash: string }

---The files that the caller has given, by hash, name and path. A file that was edited during a run has only its name
---left.
---@type table<string, golua.Source>
local given_files = {}

---@param path any
---@return golua.InputsFile
---@return golua.Source
function inputs.read(path)
  if type(path) ~= "string" or not files.has_extension(path, "lua") then
    errors.misuse("inputs must be features, rings or a FILE.lua, not %s", errors.show(path))
  end
  local code, name = source.read(path), path:match "[^/]*$"
  local returned = source.run(code)
  if type(returned) ~= "function" then
    errors.fail("%s, given for inputs, must return a function, not %s", path, errors.show(returned))
  end
  given_files[code.hash], given_files[name], given_files[code.path] = code, code, code
  return { name = name, hash = code.hash }, code
end

---@param given any
---@return "features"|"rings"|nil name of the inputs that need no file, if it gives one
function inputs.shipped(given)
  local name = type(given) == "string" and given:lower()
  return (name == "features" or name == "rings") and name or nil
end

---@type golua.Option
inputs.setting = {
  type = "inputs",
  help = "what local neurons see of a move: features, rings or FILE.lua",
  prepare = function(given)
    if inputs.shipped(given) then
      return { given = inputs.shipped(given), value = inputs.shipped(given) }
    end
    local _, code = inputs.read(given)
    return { given = given, value = code.path, code = code }
  end,
}

---@param file golua.InputsFile
---@return golua.Source? code if it has been given
function inputs.code_of(file)
  return given_files[file.hash] or given_files[file.name]
end

---Whether the caller has given just that text.
---@param file golua.InputsFile
---@return boolean
function inputs.is_given(file)
  return given_files[file.hash] ~= nil
end

---Has a population see by the file in a run's setting, even if it was inherited, or the file has been edited.
---@param population golua.Population
---@param path string the setting's value
function inputs.attach(population, path)
  core.inputs_file(population, { name = path:match "[^/]*$", hash = given_files[path].hash })
end

---@param list any
---@return string
local function show_list(list)
  if not errors.is_list(list) then
    return type(list) == "table" and "a table that is no list" or errors.show(list)
  end
  local items = {}
  for i = 1, math.min(#list, 8) do
    items[i] = errors.show(list[i])
  end
  return ("{ %s%s }"):format(table.concat(items, ", "), #list > 8 and (", ... %d in all"):format(#list) or "")
end

---@param name string the file's
---@param by_move any what its function gave
---@return table<string, any>
local function check_table(name, by_move)
  if type(by_move) ~= "table" then
    errors.fail("%s must give a table with a list of numbers for each move, not %s", name, errors.show(by_move))
  end
  return by_move
end

---What a file says of a position's moves.
---@param file golua.InputsFile
---@param pos golua.Position
---@return table<string, number[]>
function inputs.of(file, pos)
  return check_table(file.name, source.call(source.run(assert(inputs.code_of(file))), pos:copy()))
end

---How many numbers a file gives for each move.
---@param file golua.InputsFile
---@param pos golua.Position where games start
---@return integer
function inputs.count(file, pos)
  local by_move = inputs.of(file, pos)
  local move = repeatable.keys(by_move)[1]
  local list = by_move[move]
  if move == nil then
    errors.fail("%s gives no move to consider at the start of %s", file.name, pos:game())
  elseif not errors.is_list(list) or #list < 1 or #list > MOST_INPUTS then
    local wanted = ("a list of 1 to %d numbers for each move"):format(MOST_INPUTS)
    errors.fail("%s must give %s, but gives %s for %s", file.name, wanted, show_list(list), errors.show(move))
  end
  return #list
end

---A player that makes the move with the highest logit, drawing lots among equals. It passes if the file lists no move.
---@param name string the file's
---@param code golua.Source
---@param evaluator golua.Evaluator
---@param count integer its inputs
---@return golua.Player
function inputs.new_player(name, code, evaluator, count)
  local player, describe = {}, source.compile(code)()

  function player.rank(_, pos)
    local logits, legal = {}, {}
    for _, move in ipairs(pos:moves()) do
      legal[move] = true
    end
    for move, list in repeatable.pairs(check_table(name, describe(pos:copy()))) do
      if not legal[move] then
        errors.fail("%s gives inputs for %s, which is not a legal move", name, errors.show(move))
      end
      logits[move] = core.given_logit(evaluator, list)
      if not logits[move] then
        local wanted = ("the network's %d inputs for every move, each a number within 1e15 of 0"):format(count)
        errors.fail("%s must give %s, but gives %s for %s", name, wanted, show_list(list), move)
      end
    end
    return logits
  end

  function player:move(pos, rng)
    local best, highest = {}, -math.huge
    for move, logit in repeatable.pairs(self:rank(pos)) do
      if logit > highest then
        best, highest = { move }, logit
      elseif logit == highest then
        best[#best + 1] = move
      end
    end
    if not best[1] and not pos:copy():play "pass" then
      errors.fail("%s gives no move to consider, and a pass is not legal", name)
    end
    return best[1] and rng:choice(best) or "pass"
  end

  return player
end

return inputs
