-- CSV (RFC 4180) whose cells hold no line break, and the tables of numbers by generation that runs keep in it.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"
local text = require "golua.internal.text"

local csv = {}

---Makes a user's text safe as a cell. A spreadsheet would run text that begins like a formula, so such
---text gets a leading apostrophe.
---@param cell string
---@return string
function csv.text(cell)
  return cell:find "^%s*[=+@-]" and "'" .. cell or cell
end

---@param cells string[]
---@return string
function csv.join(cells)
  local parts = {}
  for i, cell in ipairs(cells) do
    parts[i] = cell:find '[",;]' and '"' .. cell:gsub('"', '""') .. '"' or cell
  end
  return table.concat(parts, ",") .. "\n"
end

---@param names string[]
---@return string line
function csv.heading(names)
  local cells = {}
  for i, name in ipairs(names) do
    cells[i] = csv.text(name)
  end
  return csv.join(cells)
end

---A row's numbers under those names, to ten digits. One that is missing or not finite leaves its cell empty.
---@param names string[]
---@param row table<string, number>
---@return string line
function csv.numbers(names, row)
  local cells = {}
  for i, name in ipairs(names) do
    cells[i] = errors.is_finite(row[name]) and text.number(row[name], 10) or ""
  end
  return table.concat(cells, ",") .. "\n"
end

---A table of text and numbers, with its heading first, in which false is an empty cell. A row with a `series` stands
---for many: it is repeated for each generation of that, with the generation and the value as two more cells.
---@alias golua.Sheet { [integer]: string|number|false, series?: table<integer, number> }[]

---@alias golua.Sheets table<string, golua.Sheet> by name

---@param row (string|number|false)[]
---@return string line without its end
local function line_of(row)
  local cells = {}
  for i, cell in ipairs(row) do
    cells[i] = errors.is_finite(cell) and text.number(cell --[[@as number]]) or ""
    if type(cell) == "string" then
      cells[i] = tonumber(cell) and text.trim(cell) or csv.text(text.printable(cell))
    end
  end
  return csv.join(cells):sub(1, -2)
end

---A sheet's lines, in a short form: for each row its line, and for a series the ends of its lines, with spaces between.
---@param sheet golua.Sheet
---@return [string, string?][]
function csv.blocks(sheet)
  local blocks = {}
  for i, row in ipairs(sheet) do
    local ends = {}
    for generation, value in repeatable.pairs(row.series or {}) do
      ends[#ends + 1] = generation .. "," .. text.number(value)
    end
    blocks[i] = { line_of(row), ends[1] and table.concat(ends, " ") }
  end
  return blocks
end

---@param sheet golua.Sheet
---@return string
function csv.format(sheet)
  local parts = {}
  for i, block in ipairs(csv.blocks(sheet)) do
    parts[i] = block[1] .. "\n"
    if block[2] then
      parts[i] = (block[2] .. " "):gsub("(%S+) ", block[1]:gsub("%%", "%%%%") .. ",%1\n")
    end
  end
  return table.concat(parts)
end

---A line without its byte-order mark, its empty last cells, its end, or the NUL bytes that a crash may leave.
---@param line string
---@return string? nil if it is blank
local function bare(line)
  return line:gsub("^\xef\xbb\xbf", ""):match "^.*[^%s,\0]"
end

---The checksum of a table after one more line. A column that is added later does not change it.
---@param checksum string of the lines before; "" at first
---@param line string
---@return string
function csv.chain(checksum, line)
  return core.checksum(checksum .. bare(line))
end

---For a loop over the bare lines of a file. One that is not there has none.
---@param path string
---@return fun(): string? next_line
---@return nil
---@return nil
---@return file*? file which the loop closes
function csv.lines(path)
  local file = core.file_kind(path) and files.open(path)
  local function next_line()
    local line = file and file:read()
    while line and not bare(line) do
      line = file:read()
    end
    return line and bare(line)
  end
  return next_line, nil, nil, file
end

---@param line string without its line end
---@return string[]
function csv.split(line)
  local cells, at = {}, 1
  while at <= #line + 1 do
    local pieces = {}
    while line:find('^"[^"]*"', at) do
      pieces[#pieces + 1], at = line:match('^"([^"]*)"()', at)
    end
    local plain, after = line:match("^([^,]*)()", at)
    cells[#cells + 1], at = table.concat(pieces, '"') .. plain, after + 1
  end
  return cells
end

---The names of a CSV file's columns. If `generation` has capitals, someone has restyled the headings, and
---so they are all put back in lower case with underscores.
---@param cells string[]
---@param path string
---@return string[] names
---@return integer index of the column `generation`
local function read_heading(cells, path)
  local names, at = {}, nil
  for i, cell in ipairs(cells) do
    names[i] = cell:match "^'(%s*[=+@-].*)" or text.trim(cell)
    if not at and names[i]:lower() == "generation" then
      at = i
    end
  end
  if not at then
    errors.fail("%s has no column 'generation' (columns are separated by commas)", path)
  elseif names[at] ~= "generation" then
    for i, name in ipairs(names) do
      names[i] = name:lower():gsub(" ", "_")
    end
  end
  return names, at --[[@as integer]]
end

---Each column's values by generation.
---@alias golua.Columns table<string, table<integer, number>>

---Adds a CSV file's columns, if the file exists. A last line that a running golua has not finished is left out.
---@param path string
---@param columns golua.Columns
---@return integer last generation
function csv.read_table(path, columns)
  if not core.file_kind(path) then
    return 0
  end
  local names, last, at, number = nil, 0, nil, 0
  for line, ending in files.read_text(path):gmatch "([^\n]*)(\n?)" do
    local cells = line:find "[^%s,]" and csv.split(line)
    number = number + 1
    if cells and not names then
      names, at = read_heading(cells, path)
    elseif cells and names and (ending ~= "" or #cells >= #names) then
      local generation = math.tointeger(tonumber(cells[at] or ""))
      if not generation then
        return errors.fail("%s:%d has no generation; move any row of your own out of the file", path, number)
      end
      last = math.max(last, generation)
      for i, name in ipairs(names) do
        if i ~= at and (cells[i] or ""):find "%S" then
          local value = tonumber(cells[i])
          if not errors.is_finite(value) then
            errors.fail("%s:%d has %s for %s, which is no number", path, number, errors.show(cells[i]), name)
          elseif cells[i] == "-0" then -- Lua reads that as an integer, which has no sign.
            value = -0.0
          end
          columns[name] = columns[name] or {}
          columns[name][generation] = value
        end
      end
    end
  end
  return last
end

return csv
