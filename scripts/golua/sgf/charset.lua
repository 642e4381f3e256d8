-- Which character set a game is in. Files often do not say, or say the wrong one, and in some sets
-- the answer decides where a value ends.
local core = require "golua.internal.core"

local charset = {}

---@class golua.Charset
---@field name string as iconv knows it
---@field leads? string the bytes that begin a pair, if a pair's second byte can be ASCII
---@field lossy? boolean

local UTF8, LATIN = { name = "UTF-8" }, { name = "CP1252" }
local JAPANESE = { name = "CP932", leads = "\x81-\x9f\xe0-\xfc" }
local CHINESE = { name = "GB18030", leads = "\x81-\xfe" }
local TRADITIONAL = { name = "BIG5", leads = "\x81-\xfe" }
local KOREAN = { name = "CP949" }

---Names lead to the widest set of their family, which is what the programs that wrote them used.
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

---The set that the game beginning at `at` names, if it does so before its first move.
---@param text string
---@param at integer
---@return golua.Charset?
local function declared(text, at)
  local head = text:sub(at, at + 8191)
  head = head:sub(1, math.min(head:find ";%s*[BW]%s*%[" or #head, head:find "%]%s*%)" or #head))
  local name = head:match "%f[%a][Cc][Aa]%s*%[%s*([%w_.:-]+)%s*%]"
  if not name or name:upper():find "^UTF.?[13]" then -- wide text has been converted by now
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
  local sound = 0
  for sequence in text:gmatch(MULTIBYTE) do
    sound = sound + (utf8.len(sequence) and #sequence or 0)
  end
  if sound > 0.8 * high then
    return { name = "UTF-8", lossy = true }
  end
  -- Accented letters stand by ones and twos inside words; Asian text comes in runs.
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
  return japanese > count / 2 and JAPANESE
    or traditional > count / 5 and TRADITIONAL
    or count >= 6 and hangul > 0.95 * count and KOREAN
    or CHINESE
end

---The sets to try for the game at `at`, in order. The last takes any bytes.
---@param text string
---@param at integer
---@return fun(after?: integer): golua.Charset? takes where the game ends, if an earlier try has shown that
function charset.candidates(text, at)
  local named = declared(text, at)
  -- Text that is sound UTF-8 hardly ever is anything else, and "Latin-1" is often a mere default.
  local list = (not named or named == UTF8) and { UTF8 } or named == LATIN and { UTF8, LATIN } or { named, UTF8 }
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
    return core.to_utf8(value, from.name) or from.lossy and charset.convert(value, { name = "UTF-8", lossy = true })
      or nil
  elseif from.lossy then
    return (value:gsub("[\x80-\xff][\x80-\xbf]*", function(sequence)
      return utf8.len(sequence) and sequence or "\u{fffd}"
    end))
  end
  return utf8.len(value) and value or nil
end

return charset
