-- Records of games, as they were read before format 3. A stored run of advisers must go on with just the games that it
-- had, since other games would split into other training and test sets.
local corpora = require "golua.games.go.sgf.corpus"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local reader = require "golua.games.go.sgf.reader"
local record = require "golua.games.go.sgf.record"

local old_records = {}

---Takes out the values that were passed over, and are now read or refused.
---@param bytes string
---@return string
local function without_odd_values(bytes)
  return (
    bytes:gsub("%f[%a](%u%u)%s*%[([^%]]*)%]", function(name, value)
      local odd_handicap = name == "HA" and not (value:find "^%s*%d%d?%s*$")
      if name == "KM" or odd_handicap or (name == "PL" and not value:find "^%s*[BWbw12]") then
        return "XX[]"
      end
    end)
  )
end

---Takes out the text that is not ASCII, which never kept a game from being read.
---@param bytes string
---@return string
local function without_text(bytes)
  return (bytes:gsub("[\x80-\xff]%]([^%s;()%u%[])", "%1"):gsub("[\x80-\xff]+\\?", ""))
end

---A game with a move on a stone was left out.
---@param game golua.Record
local function refuse_move_on_stone(game)
  record.each_move(game, function(pos, move, node)
    if move ~= "pass" and pos:at(move) then
      errors.fail("%s: %s is played on a stone", game.locate(node), move)
    end
  end)
end

---@param bytes string
---@param path string
---@return boolean
local function has_fault(bytes, path)
  for game in reader.games(bytes, path) do
    if not game then
      return true
    end
  end
  return false
end

---Like sgf.games.
---@param path string
---@return golua.RecordSeries
function old_records.games(path)
  local bytes = without_odd_values(files.clean(files.read(path, reader.MAX_BYTES + 1)))
  local games = reader.games(has_fault(bytes, path) and without_text(bytes) or bytes, path)
  return function()
    local game, problem = games()
    if not game then
      return game, problem
    end
    local sound, fault = errors.try(refuse_move_on_stone, game)
    return sound and game, fault
  end
end

---@param bytes string
---@return string
local function with_crlf(bytes)
  return (bytes:gsub("\r?\n", "\r\n"))
end

---Today's fingerprint of some files, if the stored one is of their very bytes, as it was in format 1.
---@param stored string
---@param given any the setting `records`
---@return string
function old_records.fingerprint(stored, given)
  local paths = type(given) == "table" and given or { given }
  for _, convert in ipairs { tostring, with_crlf } do
    if select(2, errors.try(corpora.fingerprint, paths, convert)) == stored then
      return corpora.fingerprint(paths)
    end
  end
  return stored
end

return old_records
