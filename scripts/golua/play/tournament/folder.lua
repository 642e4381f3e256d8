-- The entrants in a folder, as a class hands them in: a file each, or a folder each.
local agents = require "golua.agents"
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local repeatable = require "golua.internal.repeatable"
local spec = require "golua.internal.spec"

---The names in a folder that are not hidden, in order, whatever their letter case.
---@param folder string
---@return string[]
local function names_in(folder)
  local names = {}
  for _, name in ipairs(files.check("list", core.list_folder(folder))) do
    if not name:find "^%." and name ~= "__MACOSX" then
      names[#names + 1] = name
    end
  end
  repeatable.sort(names, function(a, b)
    return a:lower() < b:lower() or (a:lower() == b:lower() and a < b)
  end)
  return names
end

---@param path string
---@return boolean
local function is_agent(path)
  local parsed, name, _, extension = errors.try(spec.parse, path)
  return parsed and extension ~= nil and name == path and core.file_kind(path) ~= "folder"
end

---A folder that is called `random` is entered as `random/`.
---@param name string
---@return boolean
local function is_shipped(name)
  for _, shipped in ipairs(agents.shipped) do
    if name == shipped then
      return true
    end
  end
  return false
end

local MAIN_FILES = { "agent.lua", "main.lua", "best.agent" }
local MOST_DEPTH = 3

---The agent in one student's folder, which may hold modules too, or only another folder.
---@param folder string
---@param depth? integer how far down that already is
---@return string? path
---@return string? why there is none
---@return boolean? is_main its name shows it to be the agent
local function agent_in(folder, depth)
  local found, named, folders = {}, {}, {}
  for _, name in ipairs(core.list_folder(folder) and names_in(folder) or {}) do
    local path = folder .. "/" .. name
    if is_agent(path) then
      found[#found + 1], named[name:lower()] = path, path
    elseif core.file_kind(path) == "folder" then
      folders[#folders + 1] = path
    end
  end
  for _, name in ipairs(MAIN_FILES) do
    if named[name] then
      return named[name], nil, true
    end
  end
  if #found == 1 then
    return found[1]
  elseif found[1] then
    return nil, "it has several files that may be the agent; call that one agent.lua"
  elseif #folders == 1 and (depth or 0) < MOST_DEPTH then
    return agent_in(folders[1], (depth or 0) + 1)
  end
  return nil, "it has no .lua or .agent file of its own"
end

---A list of entrants, with each folder replaced by the agents in it.
---@param list golua.AgentLike[]
---@param out? string the tournament's own folder
---@return golua.AgentLike[]
---@return { name: string, reason: string }[] passed_over
return function(list, out)
  local entrants, passed_over, own = {}, {}, out and core.absolute_path(out)
  local function enter(path)
    local found, reason = is_agent(path) and path, "it is no .lua or .agent file" ---@type string|false|nil, string?
    if core.file_kind(path) == "folder" then
      found, reason = agent_in(path)
    end
    if found then
      entrants[#entrants + 1] = found
    elseif not own or (core.absolute_path(path) ~= own and core.absolute_path(files.folder_of(path)) ~= own) then
      passed_over[#passed_over + 1] = { name = path, reason = reason }
    end
  end
  local function is_folder(value)
    return type(value) == "string" and core.file_kind(value) == "folder" and not is_shipped(value)
  end
  local folders = 0
  for _, value in ipairs(list) do
    folders = folders + (is_folder(value) and 1 or 0)
  end
  for _, value in ipairs(list) do
    ---@cast value any
    if is_folder(value) and folders > 1 and select(3, agent_in(value)) then -- one student's, as from class/*
      enter(files.without_slash(value))
    elseif is_folder(value) then
      local before, folder = #entrants, files.without_slash(value)
      for _, name in ipairs(names_in(folder)) do
        enter(folder .. "/" .. name)
      end
      if #entrants == before then
        errors.fail("%s has no agent in it: no .lua or .agent file, and no folder with one", value)
      end
    else
      entrants[#entrants + 1] = value
    end
  end
  return entrants, passed_over
end
