-- `golua sgf FILE...`.
local charset = require "golua.games.go.sgf.charset"
local each_record = require "golua.cli.records"
local json = require "golua.internal.json"
local options = require "golua.internal.options"
local text = require "golua.internal.text"

---@param record golua.Record
---@param path string
---@param number integer
---@param chosen table
local function show(record, path, number, chosen)
  local pos = record:position(chosen.move)
  local summary = { file = path, game = number, to_play = pos:to_play(), black_stones = 0, white_stones = 0 }
  summary.moves = chosen.move or #record:moves()
  for _, name in ipairs { "size", "komi", "handicap", "black", "white", "result", "winner" } do
    summary[name] = record[name]
  end
  for _, chain in ipairs(pos:chains()) do
    summary[chain.colour .. "_stones"] = summary[chain.colour .. "_stones"] + #chain.stones
  end
  if chosen.json then
    io.write(json.encode(summary), "\n")
    return
  end
  local line = ("%s%s: %s, %s, %s%s; %d black and %d white stones"):format(
    path,
    number > 1 and ", game " .. number or "",
    record,
    text.count(summary.moves, "move"),
    record.komi and "komi " .. text.number(record.komi) or "no komi given",
    record.handicap > 0 and ", handicap " .. record.handicap or "",
    summary.black_stones,
    summary.white_stones
  )
  io.write(text.printable(line), "\n")
  if chosen.show or chosen.move then
    io.write(tostring(pos), "\n\n")
  end
end

---@type golua.Command
return {
  usage = "FILE...",
  about = "summarise or show game records",
  operands = { 1, math.huge },
  flags = options.declare {
    show = { default = false, help = "draw the board at the end of the main line" },
    move = { type = "integer", min = 0, help = "draw it after this move instead" },
    json = { default = false, help = "write a JSON object for each game" },
    charset = charset.option,
  },
  run = function(chosen, paths)
    return each_record(paths, chosen.charset, function(record, path, number)
      show(record, path, number, chosen)
    end)
  end,
}
