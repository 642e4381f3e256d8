-- What an agent's author most likely has to mend, for errors whose own words do not say.

---Patterns in an error's first line, each with its hint.
local HINTS = {
  { "played %S+, but", "pos:moves() lists the moves that are legal." },
  { "bad argument #1 to .*golua%.%a+ expected", "Call a method with a colon, as in pos:moves() and rng:choice(list)." },
  { "near '<\\%d+>'", "That character is not ASCII. A word processor may have put in a curly quote or a dash." },
  { "No such file", "io.open starts from the folder that golua runs in; require and dofile look beside the agent." },
}

---An error with a hint after its first line, if there is one to give.
---@param problem string
---@param own? string the agent's, which comes before any other
---@return string
return function(problem, own)
  local reason, rest = problem:match "([^\n]*)(.*)"
  local hint = own
  for _, known in ipairs(HINTS) do
    hint = hint or reason:find(known[1]) and known[2]
  end
  return reason .. (hint and "\n" .. hint or "") .. rest
end
