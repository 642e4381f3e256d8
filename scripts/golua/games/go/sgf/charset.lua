-- Turns an SGF file's bytes into UTF-8. The character set is the one that a byte-order mark names, or else the user,
-- or else each game's CA property. Without any of them it is UTF-8.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local syntax = require "golua.games.go.sgf.syntax"

local charset = {}

---The flag of each command that reads SGF.
---@type golua.Option
charset.option = { type = "string", placeholder = " NAME", help = "the character set of SGF files, such as EUC-JP" }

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
---@return string? text nil if there is no such set
---@return boolean? fits
local function convert(bytes, name)
  local wider = WIDER[name:upper():gsub("%W", "")]
  return core.to_utf8(bytes, wider and core.to_utf8("", wider) and wider or name)
end

---Raises unless there is a character set of this name.
---@param name string
function charset.check(name)
  if not (name:find "^[%w_.:-]+$" and convert("", name)) then
    errors.misuse("there is no character set %s; `iconv --list` names them, such as EUC-JP", errors.show(name))
  end
end

---The set that a game's CA property names, if that comes before the first move.
---@param game string
---@return string?
local function declared(game)
  local head = game:sub(1, (game:find ";%s*[BW]%s*%["))
  local name = head:match "%f[%a][Cc][Aa]%s*%[%s*([%w_.:-]+)%s*%]"
  if name and not name:upper():find "^UTF" then -- an editor that saves UTF-16 as UTF-8 leaves CA as it was
    return name
  end
end

---The second byte of a character that was not understood may look like ] or \. So there, a bracket closes its value
---only if what follows it is SGF.
---@param text string
---@return string
local function mend_brackets(text)
  return (
    text:gsub("([\x80-\xff])\\*%]()", function(before, after)
      local closes = text:find("^%s*[;()%[]", after) or text:find("^%s*%a+%s*%[", after) or text:find("^%s*$", after)
      return before .. (closes and "]" or "\\]")
    end)
  )
end

---@param bytes string
---@param name? string
---@return string text
---@return string? problem
local function decode(bytes, name)
  local text, fits = convert(bytes, name or "UTF-8")
  local problem = ("some of its text is not %s"):format(name or "UTF-8")
  if not text then
    text, fits = convert(bytes, "UTF-8")
    problem = ("there is no character set %s"):format(errors.show(name))
  end
  text = files.clean(assert(text))
  if fits then
    return text
  end
  return mend_brackets(text), problem .. ", so name its character set with --charset, or `charset` in Lua"
end

---A stretch of a text that did not fit its set.
---@alias golua.Misfit { first: integer, last: integer, problem: string }

---@param bytes string
---@param given? string the user's choice of set
---@return string text with \n at the ends of lines, and U+FFFD for each byte that does not fit
---@return golua.Misfit[] in order
function charset.decode(bytes, given)
  local whole = files.marked_charset(bytes) or given
  local pieces, misfits, length, at = {}, {}, 0, 1
  while at <= #bytes do
    local after = #bytes + 1
    if not whole then
      after = syntax.find_root(bytes, (syntax.find_game(bytes, at) or at) + 1) or after
    end
    local game = bytes:sub(at, after - 1)
    local text, problem = decode(game, whole or declared(game))
    if problem then
      misfits[#misfits + 1] = { first = length + 1, last = length + #text, problem = problem }
    end
    pieces[#pieces + 1], length, at = text, length + #text, after
  end
  return table.concat(pieces), misfits
end

return charset
