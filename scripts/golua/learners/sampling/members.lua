local context = require "golua.run.context"

---How many members each side has, which a user's own experiment may give as a setting. Like `context.expect`, this
---raises unless `ctx` has all else that the scheme reads.
---@param ctx any
---@param scheme string its name
---@param settings string
---@param fields string
---@return integer
return function(ctx, scheme, settings, fields)
  local given = context.expect(ctx, scheme .. " sampling", settings, fields)
  local count = ctx.members or given.blueprints or given.population
  context.expect({ members = count }, scheme .. " sampling", "", "members")
  return count
end
