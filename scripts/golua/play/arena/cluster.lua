-- Shares out batches among the ranks of a cluster. Rank 0 sends each batch to all the others, every rank takes games
-- as it comes free, and their shares come back.
local chunks = require "golua.internal.chunks"
local codecs = require "golua.agents.codecs"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local manifest = require "golua.internal.manifest"
local options = require "golua.internal.options"
local serial = require "golua.internal.serial"

local cluster = {}

---Runs the part of a job that its dealer gives this process.
---@alias golua.PlayShare fun(description: golua.Job): boolean, any, golua.ErrorKind?

---@type golua.Link?
local link

---The process that has that link. An isolated agent's fork must not use it.
local owner = core.process_id()

---Another build might read rank 0's messages, and play the games, differently.
local build = ""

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
  link, cluster.is_joined = given, given ~= nil
  build = given and tostring(core.file_checksum "/proc/self/exe") or ""
end

---@return integer
function cluster.ranks()
  return link and core.process_id() == owner and link.ranks or 1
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
  if cluster.ranks() == 1 or busy or description.games_stay or not SHARED[description.job] then
    return nil
  end
  for _, stays in ipairs(description.local_agents) do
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

---Sends a job to the other ranks, does rank 0's part of it, and waits for theirs.
---@param message string
---@param own_part fun(link: golua.Link): boolean, any, golua.ErrorKind?
---@param add? fun(result: any, reply: string, rank: integer)
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
local function lead(message, own_part, add)
  local own = assert(link)
  busy = true
  own.broadcast(string.pack("s", build) .. message)
  local ok, result, kind = own_part(own)
  for _ = 2, own.ranks do
    local reply, rank, succeeded = own.receive()
    if ok and not succeeded then
      local failure = serial.decode(reply, nil, "message")
      ok, result, kind = false, ("rank %d: %s"):format(rank, failure.message), failure.kind
    elseif ok and add then
      local added, problem, its_kind = errors.catch(add, result, reply, rank)
      if not added then
        ok, result, kind = false, problem, its_kind
      end
    end
  end
  busy = false
  return ok, result, kind
end

---@param description golua.Job
---@param own golua.Link
---@param play_share golua.PlayShare
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
local function play_as_dealt(description, own, play_share)
  local dealing = { dealer = own.dealer(description.threads_of_rank_0), threads = cluster.threads(description.threads) }
  return play_share(options.merge(description, dealing))
end

---Refuses a share for which another rank read anything but what this one would have read.
---@param read golua.Manifest
---@param rank integer
---@param here golua.Manifest of this rank's share
local function check_inputs(read, rank, here)
  for name, hash in next, read.hashes do
    local _, path = manifest.split(name)
    local written = hash == true or read.written[path] or here.written[path]
    if not written and (read.varied[name] or hash ~= chunks.present_hash(name)) then
      local problem = "rank %d and rank 0 do not see the same %s, so the results would depend on which plays a game"
      errors.fail(problem, rank, manifest.label(name))
    end
  end
  manifest.add(read)
end

---@param description golua.Job
---@param play_share golua.PlayShare
---@return boolean ok
---@return any result or the error
---@return golua.ErrorKind? kind of the error
function cluster.play(description, play_share)
  description.threads_of_rank_0 = cluster.threads(description.threads)
  description.folder = link and core.absolute_path "."
  local message = message_for(description)
  if not message then
    return play_share(description)
  end
  local here <close> = manifest.open()
  return lead(message, function(own)
    return play_as_dealt(description, own, play_share)
  end, function(result, reply, rank)
    local read, share = string.unpack("ss", reply)
    check_inputs(manifest.unpack(read), rank, here)
    SHARED[description.job].add(result, share)
  end)
end

---Has every other rank call its `assist` with `request`, while this one calls `direct`. They talk through the link.
---@param request table
---@param direct fun(link: golua.Link): any it must leave no rank waiting for it
---@return any result
function cluster.confer(request, direct)
  local ok, result, kind = lead(serial.encode({ request = request }, "the request", nil, "message"), function(own)
    return true, direct(own)
  end)
  return (errors.unwrap(ok, result, kind))
end

---What every rank but 0 does, until rank 0 has finished.
---@param play_share golua.PlayShare
---@param assist fun(request: table, link: golua.Link) answers cluster.confer
function cluster.serve(play_share, assist)
  local own = assert(link)
  for message in own.listen do
    local its_build, start = string.unpack("s", message)
    if its_build ~= build then
      errors.fail "this is another build of golua than rank 0 has; give every rank the same program"
    end
    local description = serial.decode(message:sub(start), codecs, "message")
    if description.request then
      busy = true
      assist(description.request, own)
      own.reply("", true)
    else
      -- A relative path must mean what it means on rank 0. Without that folder, check_inputs sees any difference.
      core.change_folder(description.folder or ".")
      local read <close> = manifest.open()
      local ok, result, kind = play_as_dealt(description, own, play_share)
      if ok then
        own.reply(string.pack("ss", manifest.pack(read), SHARED[description.job].pack(result)), true)
      else
        own.reply(serial.encode({ message = tostring(result), kind = kind }, "the error", nil, "message"), false)
      end
    end
  end
end

return cluster
