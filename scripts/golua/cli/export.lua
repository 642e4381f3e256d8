-- `golua export RUN...`, and `golua export AGENT --json`.
local agents = require "golua.agents"
local core = require "golua.internal.core"
local csv = require "golua.internal.csv"
local describe = require "golua.play.explain.description"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local findings = require "golua.run.report.findings"
local json = require "golua.internal.json"
local messages = require "golua.cli.messages"
local options = require "golua.internal.options"
local repeatable = require "golua.internal.repeatable"
local sheets_of_contest = require "golua.play.tournament.sheets"
local sheets_of_runs = require "golua.run.report.export"
local terms = require "golua.play.tournament.terms"

local FLAGS = options.merge(
  findings.options,
  options.declare {
    out = { type = "string", placeholder = " DIR", help = "by default export, in the folder if there is only one" },
    json = { default = false, help = "print an agent's weights, in place of the tables of runs" },
  }
)

---It has the checksum of each file that was written, so that no other is ever replaced.
local INDEX = "export.json"

---@param paths string[]
---@param chosen table
---@return golua.Sheets
local function sheets_of(paths, chosen)
  if #paths == 1 and terms.are_in(paths[1]) then
    local path = paths[1] .. "/" .. terms.RESULT
    local ok, sheets = errors.try(sheets_of_contest.all, json.read_file(path))
    return ok and sheets or errors.fail("%s is damaged; resuming writes it again", path)
  end
  local found = findings.gather(paths, chosen)
  for _, group in ipairs(found.groups) do
    for _, run in ipairs(group.runs) do
      if run.fault and core.file_kind(run.folder .. "/champions") then
        messages.warn(("%s: %s"):format(run.folder, run.fault))
      end
    end
  end
  return sheets_of_runs(found)
end

---@param folder string
---@param contents table<string, string> by the files' names
local function write_all(folder, contents)
  local index = folder .. "/" .. INDEX
  local before, after = core.file_kind(index) and json.read_file(index) or {}, {}
  local function is_own(name)
    local found = core.checksum(files.read_text(folder .. "/" .. name))
    return found == before[name] or found == after[name]
  end
  for name, bytes in repeatable.pairs(contents) do
    after[name] = core.checksum(bytes)
    if core.file_kind(folder .. "/" .. name) and not is_own(name) then
      errors.fail(
        "%s/%s is not as an export left it, and would be replaced; move it, or give another --out",
        folder,
        name
      )
    end
  end
  files.check("make the folder", core.make_folder(folder))
  for name in next, before do -- A table of an earlier export must not pass for one of this.
    local is_table = not after[name] and tostring(name):find "^[%l_]+%.csv$"
    if is_table and core.file_kind(folder .. "/" .. name) and is_own(name) then
      os.remove(folder .. "/" .. name)
    end
  end
  for name, bytes in repeatable.pairs(contents) do
    files.write(folder .. "/" .. name, bytes)
  end
  files.write(index, json.encode(after, "") .. "\n")
end

---@param operands string[]
---@param chosen table
local function print_agent(operands, chosen)
  if operands[2] or core.file_kind(operands[1]) == "folder" then
    errors.misuse "--json prints one agent, such as RUN/best.agent; without it, a run's tables are written as CSV"
  elseif chosen.out then
    errors.misuse "--json prints the agent, and takes no --out"
  end
  io.write(json.encode(describe(agents.new(operands[1]))), "\n")
end

---@type golua.Command
return {
  usage = "RUN... | AGENT --json",
  about = "write a report's figures as CSV, or an agent as JSON",
  operands = { 1, math.huge },
  flags = FLAGS,
  own_checks = true,
  run = function(_, operands, given)
    local chosen, contents = findings.prepare("export", FLAGS, given), {}
    if chosen.json then
      return print_agent(operands, chosen)
    elseif files.has_extension(operands[1], "agent") then
      errors.misuse("%s is an agent; give --json to print it", operands[1])
    end
    errors.expect(chosen.out ~= "", "out", "a folder's name", chosen.out)
    local folder = chosen.out or (#operands == 1 and files.without_slash(operands[1]) .. "/" or "") .. "export"
    for name, sheet in pairs(sheets_of(operands, chosen)) do
      contents[name .. ".csv"] = csv.format(sheet)
    end
    write_all(folder, contents)
    for name in repeatable.pairs(contents) do
      messages.show(("%s/%s\n"):format(folder, name))
    end
  end,
}
