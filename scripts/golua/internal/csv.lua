-- Lines of CSV (RFC 4180) whose cells hold no line break.
local csv = {}

---Makes a user's text safe as a cell. A spreadsheet would run text that begins like a formula, so such
---text gets a leading apostrophe.
---@param text string
---@return string
function csv.text(text)
  return text:find "^%s*[=+@-]" and "'" .. text or text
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

return csv
