-- What counts as a finding, besides a crash: an error that golua did not mean to raise.
local judge = {}

-- Lua's own errors begin with a place in golua's library, and golua's never do.
function judge.message(message)
  if type(message) ~= "string" or message:find "^[?%d ]*golua/[%w_/]+%.lua:%d+: " then
    error("an unexplained error: " .. tostring(message), 0)
  end
end

-- Like pcall, but gives just the result, or nil after a proper refusal.
function judge.try(f, ...)
  local ok, result = pcall(f, ...)
  if not ok then
    judge.message(result)
  end
  return ok and result or nil
end

-- Whether a text could name a file or a program, which the fuzzer must leave alone.
function judge.reaches_out(text)
  for word in ("lua agent gtp gnugo sgf"):gmatch "%S+" do
    if text:gsub("%c", ""):lower():find(word, 1, true) then
      return true
    end
  end
  return false
end

return judge
