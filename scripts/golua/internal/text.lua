-- Formatting numbers and text, for people and for other programs.
local text = {}

---A number in the fewest digits that read back exactly or, if `digits` is given, in at most that many.
---@param value number
---@param digits? integer
---@return string
function text.number(value, digits)
  if math.type(value) == "integer" then
    return tostring(value)
  end
  for precision = digits or 15, 17 do
    local shown = ("%." .. precision .. "g"):format(value)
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

---Such as "generation 3" or "generations 3 to 9".
---@param noun string
---@param first integer
---@param last integer
---@return string
function text.range(noun, first, last)
  return first == last and ("%s %d"):format(noun, first) or ("%ss %d to %d"):format(noun, first, last)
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

---Replaces each byte that is not part of UTF-8 with U+FFFD.
---@param bytes string
---@return string
function text.as_utf8(bytes)
  local pieces, at = {}, 1
  while true do
    local valid, fault = utf8.len(bytes, at)
    pieces[#pieces + 1] = bytes:sub(at, valid and -1 or fault - 1)
    if valid then
      return table.concat(pieces, "\u{FFFD}")
    end
    at = fault + 1
  end
end

---Replaces control characters with spaces, and other bytes as text.as_utf8 does, so that text from a file cannot send
---commands to a terminal.
---@param line string
---@return string
function text.printable(line)
  return (text.as_utf8(line):gsub("[\0-\31\127]", " "):gsub("\xc2[\x80-\x9f]", " "))
end

---The same for text of several lines, which keeps its line feeds and tabs.
---@param lines string
---@return string
function text.printable_lines(lines)
  return (lines:gsub("[^\n\t]+", text.printable))
end

---Wraps a paragraph into lines that each begin with `indent`.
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

---@param cell any
---@return integer characters or bytes, if the cell is not UTF-8
local function width_of(cell)
  return utf8.len(tostring(cell)) or #cell
end

---Rows of cells, padded so that the columns line up.
---@param rows any[][]
---@return string
function text.columns(rows)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for i, cell in ipairs(row) do
      widths[i] = math.max(widths[i] or 0, width_of(cell))
    end
  end
  for r, row in ipairs(rows) do
    local cells = {}
    for i, cell in ipairs(row) do
      local padding = i < #row and widths[i] - width_of(cell) or 0
      cells[i] = text.printable_lines(tostring(cell)) .. (" "):rep(padding)
    end
    lines[r] = table.concat(cells, "  ") .. "\n"
  end
  return table.concat(lines)
end

---Quotes a word, if need be, so that a shell reads it back unchanged. Control characters are spelled out.
---@param word string
---@return string
function text.shell_word(word)
  if word:find "^[%w_./:,+@%%-][%w_./:=,+@%%-]*$" then
    return word
  elseif text.printable_lines(word) == word then
    return "'" .. word:gsub("'", [['\'']]) .. "'"
  end
  return "$'" .. word:gsub("[^%w ./_-]", function(byte)
    return ("\\%03o"):format(byte:byte())
  end) .. "'"
end

---A flag and its value for a shell, in a form that works even if the value looks like a flag.
---@param flag string such as "--out"
---@param value string
---@return string
function text.shell_flag(flag, value)
  return flag .. (value:find "^%-" and "=" or " ") .. text.shell_word(value)
end

---A file or a spec as an argument that cannot be taken for a flag.
---@param name string
---@return string
function text.shell_operand(name)
  return text.shell_word((name:gsub("^%-.", "./%0")))
end

return text
