-- A problem's `fitness` on all cores. Clones of this process take members as they come free. Each member has random
-- streams of its own, so its fitness does not depend on which clone took it, or on how many there are.
local clones = require "golua.internal.clones"
local context = require "golua.run.context"
local counter = require "golua.play.arena.counter"
local errors = require "golua.internal.errors"
local imprint = require "golua.internal.imprint"
local manifest = require "golua.internal.manifest"

---Long enough to cost nothing, and short enough for an interrupt to be noticed.
local WAIT_SECONDS = 0.1

---@alias golua.ScoreMember fun(member: integer, ctx: golua.Context): number

---What a clone does: it scores each range of members that it is sent, until one is empty.
---@param parent golua.Process
---@param score golua.ScoreMember
---@param ctx golua.Context
---@param fitness function the user's
local function serve(parent, score, ctx, fitness)
  local range, scored = clones.receive(parent), {}
  local before = ctx.generation == 1 and imprint.take({ fitness, ctx.state }, true)
  while range.first do
    local games, moves = counter.read()
    local answer = { values = {} }
    for member = range.first, range.last do
      scored[member] = score(member, context.for_member(ctx, member))
      table.insert(answer.values, scored[member])
    end
    local games_now, moves_now = counter.read()
    answer.games, answer.moves = games_now - games, moves_now - moves
    clones.send(parent, answer)
    range = clones.receive(parent)
  end
  -- It may only have filled a cache, so it is asked again.
  local member = before and not before:is_intact() and next(scored)
  if member and score(member, context.for_member(ctx, member)) ~= scored[member] then
    errors.fail "this fitness depends on its earlier calls, so it cannot be parallel; draw only from ctx.rng"
  end
end

---Every member's fitness. If several members fail, the error is that of the first.
---@param count integer
---@param score golua.ScoreMember
---@param ctx golua.Context
---@param users_fitness function which `score` calls
---@return number[]
return function(count, score, ctx, users_fitness)
  local threads = ctx.settings.threads
  local workers, fitness, dealt = math.min(threads, count), {}, 0
  local group <close>, failure = clones.group(), nil

  -- The ranges shrink as the members run out, so that all clones finish together.
  local function deal(clone)
    if failure or dealt == count then
      return clones.send(clone, {})
    end
    group.task_of[clone] = dealt + 1
    dealt = dealt + math.max(1, (count - dealt) // (2 * workers))
    clones.send(clone, { first = group.task_of[clone], last = dealt })
  end

  local function hear(message, clone)
    if message.values then
      table.move(message.values, 1, #message.values, message.task, fitness)
      counter.add_counts(message.games, message.moves)
      deal(clone)
    elseif not message.problem then
      manifest.add(message.files)
    elseif not failure or message.task < failure.task then
      failure = message
      if not message.files then
        failure.problem = ("fitness failed in generation %d: %s"):format(ctx.generation, message.problem)
      end
    end
  end

  context.settle_schedules(ctx)
  for _ = 1, workers do
    deal(group:start(threads // workers, function(parent)
      serve(parent, score, ctx, users_fitness)
    end))
  end
  while group.running[1] do
    group:listen(WAIT_SECONDS, hear)
  end
  if failure then
    errors.raise(failure.kind, failure.problem)
  end
  return fitness
end
