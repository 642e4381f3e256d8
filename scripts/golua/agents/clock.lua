-- How long a search may take over a move.
local clock = {}

---The part of a game's clock that is kept in reserve, because even an instant move takes a moment.
local RESERVE_SHARE, RESERVE_SECONDS = 0.1, 0.02

---The least that any clock allows, less a margin for stopping; nil if there is no limit.
---@param player golua.SearchPlayer|golua.PuctPlayer
---@return number?
function clock.allowance(player)
  local chosen, seconds = player.options, math.huge
  if player.clock then
    seconds = chosen.share * (player.clock - RESERVE_SHARE * chosen.clock - RESERVE_SECONDS)
  end
  seconds = math.max(0, math.min(seconds, chosen.time or seconds, player.move_time or seconds))
  if seconds >= 1e9 then
    return nil
  end
  return seconds - math.min(seconds / 2, 0.015 + seconds / 20)
end

return clock
