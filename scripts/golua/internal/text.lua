-- Numbers and words for people and for other programs.
local text = {}

---@param format string
---@param value number
---@return string
local function with_point(format, value)
  return (format:format(value):gsub(",", ".")) -- whatever the host's locale
end

---The shortest digits that read back as the same number, or at most `digits` of them.
---@param value number
---@param digits? integer
---@return string
function text.number(value, digits)
  if math.type(value) == "integer" then
    return tostring(value)
  end
  for precision = digits or 15, 17 do
    local shown = with_point("%." .. precision .. "g", value)
    if digits or tonumber(shown) == value then
      return shown
    end
  end
  return tostring(value)
end

---A whole number with commas between thousands.
---@param value integer
---@return string
function text.thousands(value)
  return (tostring(value):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^(%-?),", "%1"))
end

---Such as "1 game" or "2,000 games".
---@param count integer
---@param noun string
---@return string
function text.count(count, noun)
  return ("%s %s%s"):format(text.thousands(count), noun, count == 1 and "" or "s")
end

---Such as "0:07" or "1:02:03".
---@param seconds number
---@return string
function text.duration(seconds)
  local whole = math.floor(seconds + 0.5)
  if whole < 3600 then
    return ("%d:%02d"):format(whole // 60, whole % 60)
  end
  return ("%d:%02d:%02d"):format(whole // 3600, whole // 60 % 60, whole % 60)
end

---@param line string
---@return string
function text.trim(line)
  return line:match(".*%S", line:find "%S" or #line + 1) or ""
end

---@param word string
---@return string
function text.capitalise(word)
  return (word:gsub("^%l", string.upper))
end

---Text from a file, with nothing left in it that a terminal would obey.
---@param line string
---@return string
function text.printable(line)
  return (line:gsub("[\0-\31\127]", " "):gsub("\xc2[\x80-\x9f]", " "))
end

---Words filled into lines that each begin with `indent`.
---@param words string
---@param indent string
---@return string
function text.wrap(words, indent)
  local lines = {}
  for word in words:gmatch "%S+" do
    if lines[1] and #lines[#lines] + #word < 99 then
      lines[#lines] = lines[#lines] .. " " .. word
    else
      lines[#lines + 1] = indent .. word
    end
  end
  return table.concat(lines, "\n")
end

---Rows of cells, padded so that the columns line up.
---@param rows any[][]
---@return string
function text.columns(rows)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for i, cell in ipairs(row) do
      widths[i] = math.max(widths[i] or 0, utf8.len(tostring(cell)) or #cell)
    end
  end
  for r, row in ipairs(rows) do
    local cells = {}
    for i, cell in ipairs(row) do
      cells[i] = cell .. (" "):rep(i < #row and widths[i] - (utf8.len(tostring(cell)) or #cell) or 0)
    end
    lines[r] = table.concat(cells, "  ") .. "\n"
  end
  return table.concat(lines)
end

---A word that a shell would read back unchanged.
---@param word string
---@return string
function text.shell_word(word)
  return word:find "^[%w_./:=,+@%%-]+$" and word or "'" .. word:gsub("'", [['\'']]) .. "'"
end

return text
