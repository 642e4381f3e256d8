-- Detects the character set of a game in an SGF file. Files often name none, or the wrong one. The set
-- matters to the parser too, because in some sets a character's second byte can look like ] or \.
local core = require "golua.internal.core"

local charset = {}

---@class golua.Charset
---@field name string as iconv knows it
---@field leads? string the lead bytes of two-byte characters, for a set whose second byte can be ASCII
---@field lossy? boolean bytes that do not fit are replaced, so that conversion cannot fail

local UTF8, LATIN = { name = "UTF-8" }, { name = "CP1252" }
local JAPANESE = { name = "CP932", leads = "\x81-\x9f\xe0-\xfc" }
local CHINESE = { name = "GB18030", leads = "\x81-\xfe" }
local TRADITIONAL = { name = "BIG5", leads = "\x81-\xfe" }
local KOREAN = { name = "CP949" }

---Patterns for the names of sets. A name maps to the widest set of its family, because that is what
---programs really wrote under the name.
local FAMILIES = {
  { "^UTF8$", UTF8 },
  { "JIS$", JAPANESE },
  { "KANJI", JAPANESE },
  { "932$", JAPANESE },
  { "31J$", JAPANESE },
  { "^GB", CHINESE },
  { "936$", CHINESE },
  { "BIG5", TRADITIONAL },
  { "950$", TRADITIONAL },
  { "^EUCKR$", KOREAN },
  { "^KSC", KOREAN },
  { "949$", KOREAN },
  { "88591$", LATIN },
  { "^LATIN1$", LATIN },
  { "ASCII$", LATIN },
}

---The set named by the CA property of the game that begins at `at`, if that comes before the first move.
---@param text string
---@param at integer
---@return golua.Charset?
local function declared(text, at)
  local head = text:sub(at, at + 8191)
  head = head:sub(1, math.min(head:find ";%s*[BW]%s*%[" or #head, head:find "%]%s*%)" or #head))
  local name = head:match "%f[%a][Cc][Aa]%s*%[%s*([%w_.:-]+)%s*%]"
  if not name or name:upper():find "^UTF.?[13]" then -- UTF-16 and UTF-32 cannot be right for text that reads as bytes
    return nil
  end
  for _, family in ipairs(FAMILIES) do
    if name:upper():gsub("%W", ""):find(family[1]) then
      return family[2]
    end
  end
  return { name = name }
end

---@param text string
---@param pattern string
---@return integer
local function occurrences(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

local MULTIBYTE = "[\xc2-\xf4][\x80-\xbf]+"

---The likeliest set for bytes that are not UTF-8.
---@param text string
---@return golua.Charset
local function guess(text)
  local high = occurrences(text, "[\x80-\xff]")
  local valid = 0
  for sequence in text:gmatch(MULTIBYTE) do
    if utf8.len(sequence) then
      valid = valid + #sequence
    end
  end
  if valid > 0.8 * high then
    return { name = "UTF-8", lossy = true }
  end
  -- Accented Latin letters come one or two at a time inside words, while Asian text comes in longer runs.
  if not text:find "[\x80-\xff][\x80-\xff][\x80-\xff]" and occurrences(text, "[\x81-\x9f][^%s%a]") <= high // 4 then
    return LATIN
  end
  local count, japanese, hangul, traditional = 0, 0, 0, 0
  for lead, trail in text:gmatch "([\x81-\xfe])(.)" do
    count = count + 1
    japanese = japanese + (lead:byte() < 0xa0 and 1 or 0)
    hangul = hangul + (lead:find "[\xa1-\xa4\xb0-\xc8]" and 1 or 0)
    traditional = traditional + (lead:byte() > 0xa0 and trail:byte() < 0x7f and 1 or 0)
  end
  if japanese > count / 2 then
    return JAPANESE
  elseif traditional > count / 5 then
    return TRADITIONAL
  elseif count >= 6 and hangul > 0.95 * count then
    return KOREAN
  end
  return CHINESE
end

---An iterator over the sets to try for the game at `at`, in order. The last set accepts any bytes.
---Pass the iterator the offset of the game's end, if an earlier attempt has found that.
---@param text string
---@param at integer
---@return fun(after?: integer): golua.Charset?
function charset.candidates(text, at)
  local named = declared(text, at)
  local list
  if not named or named == UTF8 then
    list = { UTF8 }
  elseif named == LATIN then
    -- Valid UTF-8 is hardly ever anything else, and "Latin-1" is often only a program's default.
    list = { UTF8, LATIN }
  else
    list = { named, UTF8 }
  end
  local tried, known = 0, #list
  return function(after)
    tried = tried + 1
    if tried == known + 1 then
      list[tried] = guess(text:sub(at, (after or at + 4096) - 1))
      list[tried + 1] = { name = "ISO-8859-1", lossy = true }
    end
    return list[tried]
  end
end

---@param value string
---@param from golua.Charset
---@return string? text in UTF-8; nil if the bytes do not fit the set
function charset.convert(value, from)
  if not value:find "[\x80-\xff]" then
    return value
  elseif from.name ~= "UTF-8" then
    local converted = core.to_utf8(value, from.name)
    if not converted and from.lossy then
      return charset.convert(value, { name = "UTF-8", lossy = true })
    end
    return converted
  elseif from.lossy then
    return (value:gsub("[\x80-\xff][\x80-\xbf]*", function(sequence)
      return utf8.len(sequence) and sequence or "\u{fffd}"
    end))
  end
  return utf8.len(value) and value or nil
end

return charset
