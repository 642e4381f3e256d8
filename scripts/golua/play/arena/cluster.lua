-- Shares out batches among the ranks of a cluster. Rank 0 sends each batch to all the others, every
-- rank plays an equal share, and the shares come back. Outside a cluster there is just the one share.
local codecs = require "golua.agents.codecs"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local play_share = require "golua.play.arena.share"
local serial = require "golua.internal.serial"

local cluster = {}

---@type golua.Link?
local link

---The process that has that link. An isolated agent's fork must not use it.
local owner = core.process_id()

---True while replies are due. It stays true if the wait for them is interrupted.
local busy = false

---For each job that ranks can share: how a share's result is sent, and how it is added to rank 0's. Training is not
---shared, because its steps are too short to be worth sending.
---@type table<string, { pack: (fun(result: any): string), add: fun(result: any, packed: string) }>
local SHARED = {
  play = { pack = core.pack_share, add = core.add_share },
  self_play = {
    pack = function(episodes)
      return serial.encode(episodes, "the episodes", nil, "message")
    end,
    add = function(episodes, packed)
      for number, episode in next, serial.decode(packed, nil, "message") do
        episodes[number] = episode
      end
    end,
  },
}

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

---The batch as a message for the other ranks; nil if it has to be played here.
---@param description golua.Job
---@return string?
local function message_for(description)
  if not link or link.ranks == 1 or busy or description.games_stay or not SHARED[description.job] then
    return nil
  elseif core.process_id() ~= owner then
    return nil
  end
  for _, stays in ipairs(description.guests) do
    if stays then
      return nil
    end
  end
  -- A batch that cannot be encoded is malformed, and playing it here will say why.
  local encoded, message = errors.try(serial.encode, description, "the batch", codecs, "message")
  if encoded then
    return message
  end
end

---@param description golua.Job
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
function cluster.play(description)
  local message = message_for(description)
  if not link or not message then
    return play_share(description, 0, 1)
  end
  busy = true
  link.broadcast(message)
  description.threads = cluster.threads(description.threads)
  local ok, result, kind = play_share(description, 0, link.ranks)
  for rank = 1, link.ranks - 1 do
    local reply, played = link.receive(rank)
    if ok and played then
      SHARED[description.job].add(result, reply)
    elseif ok then
      local failure = serial.decode(reply, nil, "message")
      ok, result, kind = false, ("rank %d: %s"):format(rank, failure.message), failure.kind
    end
  end
  busy = false
  return ok, result, kind
end

---What every rank but 0 does, until rank 0 has finished.
function cluster.serve()
  local own = assert(link)
  for message in own.listen do
    local description = serial.decode(message, codecs, "message")
    description.threads = cluster.threads(description.threads)
    local ok, result, kind = play_share(description, own.rank, own.ranks)
    if ok then
      own.reply(SHARED[description.job].pack(result), true)
    else
      own.reply(serial.encode({ message = tostring(result), kind = kind }, "the error", nil, "message"), false)
    end
  end
end

return cluster
