-- The character set of an SGF file. Its text stays the bytes that it was, unless a byte-order mark, or else the user,
-- or else a game's CA property names a set other than UTF-8. Such text is converted to UTF-8.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local syntax = require "golua.games.go.sgf.syntax"

local charset = {}

---The flag of each command that reads SGF.
---@type golua.Option
charset.option = { type = "string", placeholder = " NAME", help = "the character set of SGF files, such as EUC-JP" }

---How a message about text that cannot be read ends.
charset.ADVICE = "name its character set with --charset, or `charset` in Lua: try Shift_JIS, EUC-JP, GBK, Big5, "
  .. "EUC-KR or Latin1, or UTF-8 to keep the bytes as they are"

---Under these names, programs really wrote a wider set.
local WIDER = {
  SHIFTJIS = "CP932",
  SJIS = "CP932",
  XSJIS = "CP932",
  MSKANJI = "CP932",
  GB2312 = "GB18030",
  GBK = "GB18030",
  EUCKR = "CP949",
  KSC5601 = "CP949",
  KSC56011987 = "CP949",
  ISO88591 = "CP1252",
  LATIN1 = "CP1252",
}

---@param bytes string
---@param name string
---@return string? text
---@return string? fitted the text before a byte that does not fit; nil if there is no such set
local function convert(bytes, name)
  local plain = name:upper():gsub("%W", "")
  if plain == "UTF8" then
    return bytes
  elseif WIDER[plain] or name:find "^[%w_.:-]+$" then
    return core.to_utf8(bytes, WIDER[plain] or name)
  end
end

---Raises unless there is a character set of this name.
---@param name string
function charset.check(name)
  if not convert("", name) then
    errors.misuse("there is no character set %s; `iconv --list` names them, such as EUC-JP", errors.show(name))
  end
end

---The set that a game's CA property names, if that comes before the first move.
---@param game string
---@return string?
local function declared(game)
  local head = game:sub(1, (game:find ";%s*[BW]%s*%["))
  local name = head:match "%f[%a][Cc][Aa]%s*%[%s*(%w[%w _.:/-]*)%s*%]"
  name = name and name:sub(1, 40):match ".*%w"
  -- An editor that saves UTF-16, UCS-2 or "Unicode" as UTF-8 leaves CA as it was.
  if name and not (name:upper():find "^UTF" or name:upper():find "^UCS" or name:upper():find "^UNICODE") then
    return name
  end
end

---Where the game after the one at `at` begins, since each has a CA of its own.
---@param bytes string
---@param at integer
---@return integer?
local function next_game(bytes, at)
  local start = syntax.find_game(bytes, at)
  if not (start and syntax.find_root(bytes, start + 1)) then
    return nil
  end
  -- What looks like a root may be a variation or a comment, so this game is parsed as far as its bytes allow.
  local tree, fault = syntax.parse(bytes, start)
  if fault and fault.final then
    return nil
  end
  return syntax.find_root(bytes, fault and fault.at or assert(tree).after)
end

---Where a game stops fitting its set. Its text is blanked, so that it is not read and later lines keep their numbers.
---But a game that an editor has saved as UTF-8, leaving its CA as it was, is `kept`.
---@alias golua.Misfit { at: integer, problem: string, kept?: boolean }

---@param text string
---@return string blank
---@return integer lines
local function blank_out(text)
  local blank = files.clean(text):gsub("[^\n]", " ")
  return blank, select(2, blank:gsub("\n", "\n"))
end

---@param name string
---@param known boolean
---@param marked boolean
---@return string
local function describe_misfit(name, known, marked)
  if not known then
    return ("there is no character set %s; %s"):format(errors.show(name), charset.ADVICE)
  elseif marked then
    return ("the text here is not %s, as its byte-order mark says; without the mark, %s"):format(name, charset.ADVICE)
  end
  return ("the text here is not %s; %s"):format(name, charset.ADVICE)
end

---@param bytes string
---@param given? string the user's choice of set
---@return string text with \n at the ends of lines
---@return golua.Misfit[] in order
function charset.decode(bytes, given)
  local marked = files.marked_charset(bytes)
  local whole, pieces, misfits, length, at = marked or given, {}, {}, 0, 1
  while at <= #bytes do
    local after = not whole and next_game(bytes, at) or #bytes + 1
    local game = bytes:sub(at, after - 1)
    local name = whole or declared(game) or "UTF-8"
    local text, fitted = convert(game, name)
    if text then
      text = files.clean(text)
    elseif not whole and utf8.len(game) then
      text = files.clean(game)
      local problem = ("its text is read as UTF-8, since it is not %s; --charset names another set"):format(name)
      misfits[#misfits + 1] = { at = length + (syntax.find_game(text, 1) or 1), problem = problem, kept = true }
    else
      local blank, lines = blank_out(fitted or "")
      local problem = describe_misfit(name, fitted ~= nil, marked ~= nil)
      misfits[#misfits + 1] = { at = length + #blank + 1, problem = problem }
      text = blank .. " " .. ("\n"):rep(whole and 0 or select(2, blank_out(game)) - lines)
    end
    pieces[#pieces + 1], length, at = text, length + #text, after
  end
  return table.concat(pieces), misfits
end

return charset
