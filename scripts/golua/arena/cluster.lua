-- Shares out batches among the ranks of a cluster. Rank 0 sends each batch to all the others, every
-- rank plays an equal share, and the shares come back. Outside a cluster there is just the one share.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local play_here = require "golua.arena.venue"
local wire = require "golua.arena.wire"

local cluster = {}

---@type golua.Link?
local link

---True while replies are due, which it stays if the wait for them is interrupted.
local busy = false

---Only the executable has a link to give.
---@param given? golua.Link
function cluster.join(given)
  link = given
end

---@return integer
function cluster.ranks()
  return link and link.ranks or 1
end

---The threads that one rank really uses, since those on one machine divide its cores.
---@param threads integer
---@return integer
function cluster.threads(threads)
  return link and math.min(threads, link.cores) or threads
end

---@param description golua.BatchDescription
---@return boolean
local function can_travel(description)
  for _, stays in ipairs(description.guests) do
    if stays then
      return false
    end
  end
  return not description.games_stay
end

---@param description golua.BatchDescription
---@return boolean ok
---@return golua.Games|string games or the error
function cluster.play(description)
  local travels, message = false, ""
  if link and link.ranks > 1 and not busy and can_travel(description) then
    travels, message = errors.try(wire.encode, description) -- playing it here will say better what is wrong
  end
  if not link or not travels then
    return play_here(description, 0, 1)
  end
  busy = true
  link.broadcast(message)
  description.threads = cluster.threads(description.threads)
  local ok, result = play_here(description, 0, link.ranks)
  for rank = 1, link.ranks - 1 do
    local reply, played = link.receive(rank)
    if ok and played then
      core.add_share(result --[[@as golua.Games]], reply)
    elseif ok then
      ok, result = false, ("rank %d: %s"):format(rank, reply)
    end
  end
  busy = false
  return ok, result
end

---What every rank but 0 does, until rank 0 has finished.
function cluster.serve()
  local own = assert(link)
  for message in own.listen do
    local description = wire.decode(message)
    description.threads = cluster.threads(description.threads)
    local ok, result = play_here(description, own.rank, own.ranks)
    own.reply(ok and core.pack_share(result --[[@as golua.Games]]) or tostring(result), ok)
  end
end

return cluster
