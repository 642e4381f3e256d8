-- Checks that the source keeps to its layers; doc/architecture.md has the reasons.
--
-- layers.check takes a tree, which is a table of texts by path, so that it can be run on planted faults too. It reads
-- the text with patterns: it catches the ordinary ways of breaking a rule, and is not proof against disguise.
local layers = {}

-- Lowest first. A part may use itself and the parts of lower layers, but not another part of its own layer.
local function heights(list)
  local height = {}
  for number, layer in ipairs(list) do
    for part in layer:gmatch "%S+" do
      height[part] = number
    end
  end
  return height
end

local LUA = heights {
  "internal",
  "games",
  "migrate",
  "models",
  "agents",
  "play",
  "run",
  "learners",
  "papers",
  "gtp",
  "init",
  "cli worker host",
}
local CORE = heights { "os", "base", "games", "models", "search evolve", "arena learn" }
local BINDINGS = heights { "base", "os", "games", "models", "search evolve", "arena", "learn", "host", "app python" }

-- The parts that work with any game and any model.
local GENERAL = { search = true, evolve = true, arena = true, learn = true }

-- The folders in which C may include Go's headers, and those in which Lua may ask whether a game is Go.
local GO_IN_C = { "^core/games/", "^core/models/[^/]+/", "^bindings/games/go/", "^bindings/models/[^/]+/" }
local GO_IN_LUA = { "^scripts/golua/games/go/", "^scripts/golua/papers/" }

local function matches_any(text, patterns)
  for _, pattern in ipairs(patterns) do
    if text:find(pattern) then
      return true
    end
  end
  return false
end

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

local function may_use(height, part, other)
  return part == other or (height[other] ~= nil and height[other] < height[part])
end

-- Reports each cycle that a depth-first search closes. `uses` has, for each module, the set of modules that it uses.
local function check_cycles(uses, report)
  local path, place, finished = {}, {}, {}
  local function visit(module)
    if place[module] then
      report("cycle: %s -> %s", table.concat(path, " -> ", place[module]), module)
    elseif not finished[module] then
      path[#path + 1] = module
      place[module] = #path
      for _, used in ipairs(sorted_keys(uses[module] or {})) do
        visit(used)
      end
      path[#path], place[module], finished[module] = nil, nil, true
    end
  end
  for _, module in ipairs(sorted_keys(uses)) do
    visit(module)
  end
end

-- C --------------------------------------------------------------------------------------------------------------

local function normalise(path)
  local folders = {}
  for name in path:gmatch "[^/]+" do
    if name == ".." then
      folders[#folders] = nil
    elseif name ~= "." then
      folders[#folders + 1] = name
    end
  end
  return table.concat(folders, "/")
end

-- The file that an #include names, looked for where the compiler looks. A system header gives nil.
local function find_header(tree, path, name)
  for _, folder in ipairs { path:match ".*/", "core/", "" } do
    local header = normalise(folder .. name)
    if tree[header] then
      return header
    end
  end
end

local function check_include(path, header, report)
  local root, part = path:match "^(%a+)/([^/]+)"
  local header_root, header_part = header:match "^(%a+)/([^/]+)"
  if root == "core" and header_root ~= "core" then
    report("%s includes %s, which is outside the core", path, header)
  elseif root == header_root and not may_use(root == "core" and CORE or BINDINGS, part, header_part) then
    report("%s includes %s, which is not in a lower layer", path, header)
  end

  -- The headers directly in bindings/games and bindings/models serve every game and model, so any part may use them.
  if GENERAL[part] and header:find "^core/games/" then
    report("%s includes %s, a game's header", path, header)
  elseif GENERAL[part] and header:find "^core/models/" and header ~= "core/models/model.h" then
    report("%s includes %s, a particular model's header", path, header)
  elseif GENERAL[part] and header:find "^bindings/models/[^/]+/" then
    report("%s includes %s, a particular model's header", path, header)
  elseif header:find "^%a+/games/go/" and not matches_any(path, GO_IN_C) then
    report("%s includes %s, one of Go's headers", path, header)
  end
end

local function check_c(tree, report)
  local uses = {}
  for _, path in ipairs(sorted_keys(tree)) do
    local root, part = path:match "^(%a+)/([^/]+).*%.[ch]$"
    local height = ({ core = CORE, bindings = BINDINGS })[root]
    if height and not height[part] then
      report("%s is in no layer", path)
    elseif height then
      local module = path:sub(1, -3) -- x.c and x.h are one module
      uses[module] = uses[module] or {}
      for name in ("\n" .. tree[path]):gmatch '\n[ \t]*#%s*include%s*["<]([^">]+)' do
        local header = find_header(tree, path, name)
        if header then
          check_include(path, header, report)
          if header:sub(1, -3) ~= module then
            uses[module][header:sub(1, -3)] = true
          end
        elseif root == "core" and matches_any("/" .. name, { "/lua[%w]*%.h$", "/lauxlib%.h$" }) then
          report("%s includes %s, which is outside the core", path, name)
        end
      end
    end
  end
  check_cycles(uses, report)
end

-- Lua ------------------------------------------------------------------------------------------------------------

-- The text without its comments, and with every string in double quotes.
local function code_of(text)
  local pieces, at = {}, 1
  while true do
    local start = text:find("[-\"'[]", at)
    if not start then
      return table.concat(pieces) .. text:sub(at)
    end
    pieces[#pieces + 1] = text:sub(at, start - 1)
    local quote = text:match("^[\"']", start)
    local contents, after
    if quote then
      after = start + 1
      while after <= #text and text:sub(after, after) ~= quote do
        after = after + (text:sub(after, after) == "\\" and 2 or 1)
      end
      contents, after = text:sub(start + 1, after - 1), after + 1
    elseif text:find("^%-%-", start) then
      after = select(2, text:match("^%-%-%[(=*)%[.-%]%1%]()", start)) or text:match("^[^\n]*()", start)
    elseif text:find("^%[=*%[", start) then
      contents, after = select(2, text:match("^%[(=*)%[(.-)%]%1%]()", start))
    else
      pieces[#pieces + 1], after = text:sub(start, start), start + 1
    end
    if contents then
      -- Only a string that could be a name is kept, so that the code in a message is not taken for code.
      pieces[#pieces + 1] = '"' .. (contents:match "^[%w_./]*$" or "?") .. '"'
    end
    at = after
  end
end

local function module_name(path)
  return (path:match "^scripts/(.*)%.lua$":gsub("/init$", ""):gsub("/", "."))
end

-- The names that some code requires, directly or through a call such as pcall(require, NAME). Where a name is
-- computed, as in require("golua.cli." .. command), it ends in a dot.
local function required_names(code)
  local names = {}
  for name in code:gmatch '%f[%w_]require[%s(,]*"([%w_./]+)"' do
    names[#names + 1] = name:gsub("/", "."):gsub("%.init$", "")
  end
  return names
end

local function check_requires(modules, report)
  local uses = {}
  for _, name in ipairs(sorted_keys(modules)) do
    local module = modules[name]
    uses[name] = {}
    for _, required in ipairs(module.requires) do
      local part = required == "golua" and "init" or required:match "^golua%.([%w_]*)"
      if part and not may_use(LUA, module.part, part) then
        report('%s requires "%s", which is not in a lower layer', module.path, required)
      end
      if required:find "%.$" then
        -- A computed name may be that of any other module in its folder.
        for other in pairs(modules) do
          if other ~= name and other:match ".*%." == required then
            uses[name][other] = true
          end
        end
      else
        uses[name][required] = true
      end
    end
    if LUA[module.part] < LUA.init and module.takes_golua then
      report("%s takes the golua table from above", module.path)
    end
  end
  check_cycles(uses, report)
end

-- A table constructor's named fields, as a line of assignment each.
local function as_assignments(owner, constructor)
  local lines = {}
  for field in constructor:gmatch "[{,]%s*([%w_]+) =" do
    lines[#lines + 1] = ("\n%s.%s = _"):format(owner, field)
  end
  return table.concat(lines)
end

-- Rewrites code so that a shared table has one name in every module: <golua.run.store> for a module's table, and
-- <golua.Position> for a class's methods. A local that is bound to one, or to a field of one, is replaced by it.
local function with_shared_names(name, code)
  code = code:gsub('require%s*%(%s*"([%w_.]+)"%s*%)', "<%1>"):gsub('require%s*"([%w_.]+)"', "<%1>")
  code = code:gsub('[%w_.<>]+%.methods%["([%w_.]+)"%]', "<%1>"):gsub('%["([%a_][%w_]*)"%]', ".%1")
  code = code:gsub('rawset%(%s*([%w_.<>]+)%s*,%s*"([%w_]+)"%s*,', "\n%1.%2 =")
  local shared = { golua = "<golua>" }
  shared[code:match "\nreturn ([%w_]+)%s*$" or ""] = "<" .. name .. ">"
  for class, variable in code:gmatch "\n(<golua%.%u%w*>) = ([%w_]+)%f[\n]" do
    shared[variable] = class
  end
  for variable, value in code:gmatch "local ([%w_]+) = ([%w_.<>]+)%f[\n]" do
    local first, fields = value:match "^([%w_]+)(.*)"
    if not first then
      shared[variable] = value
    elseif shared[first] then
      shared[variable] = shared[first] .. fields
    end
  end
  for variable, fields in code:gmatch "\nlocal ([%w_]+) = (%b{})" do
    if shared[variable] then
      code = code .. as_assignments(shared[variable], fields)
    end
  end
  code = code .. as_assignments("<" .. name .. ">", code:match "\nreturn (%b{})" or "")
  return (code:gsub("([^%w_.:<])([%a_][%w_]*)%f[.:]", function(before, variable)
    return before .. (shared[variable] or variable)
  end))
end

-- The set of fields of shared tables, such as "<golua.Position>.play", that a module defines or assigns to.
local function assigned_fields(name, code)
  local fields = {}
  code = with_shared_names(name, "\n" .. code .. "\n")
  for field in code:gmatch "function%s+(<[%w_.]+>[%w_.:]+)" do
    fields[field:gsub(":", ".")] = true
  end
  for field in code:gmatch "(<[%w_.]+>%.[%w_.]+)%s*=[^=]" do
    fields[field] = true
  end
  for targets in code:gmatch "\n([%w_.<>, ]+)=[^=]" do
    for field in targets:gmatch "(<[%w_.]+>%.[%w_.]+)," do
      fields[field] = true
    end
  end
  return fields
end

-- By field, the bindings that define it: a method in a list that is given to define_type or add_methods, or else a
-- function of the module golua.internal.core.
local function fields_from_c(tree)
  local bindings, classes, fields = {}, {}, {}
  for path, text in pairs(tree) do
    if path:find "^bindings/" then
      bindings[path] = text
    end
  end
  for _, text in pairs(bindings) do
    for macro, class in text:gmatch '#define ([%u_]+) "(golua%.%w+)"' do
      classes[macro] = class
    end
  end
  for path, text in pairs(bindings) do
    for list, entries in text:gmatch "luaL_Reg ([%w_]+)%[%] =%s*(%b{})" do
      local macro = text:match("%(L, ([%u_]+),[^;]-%f[%w_]" .. list .. "%);")
      for name in entries:gmatch '{"([%w_]+)"' do
        fields[("<%s>.%s"):format(classes[macro] or "golua.internal.core", name)] = path
      end
    end
  end
  return fields
end

-- A module may add a method to another's class, but no field of a shared table has two definers.
local function check_replacements(tree, modules, report)
  local definers = {}
  for field, path in pairs(fields_from_c(tree)) do
    definers[field] = { [path] = true }
  end
  for _, module in pairs(modules) do
    for field in pairs(module.assigns) do
      definers[field] = definers[field] or {}
      definers[field][module.path] = true
    end
  end
  for _, field in ipairs(sorted_keys(definers)) do
    local paths = sorted_keys(definers[field])
    if #paths > 1 then
      report("%s is replaced: it is set by %s", field:gsub("[<>]", ""), table.concat(paths, " and "))
    end
  end
end

-- By path. Reading a module is slow, and most of them are the same from one tree to the next.
local last_read = {}

local function read_module(path, part, text)
  if not last_read[path] or last_read[path].text ~= text then
    local code = code_of(text)
    last_read[path] = {
      path = path,
      part = part,
      text = text,
      requires = required_names(code),
      assigns = assigned_fields(module_name(path), code),
      takes_golua = matches_any(code, { "loaded%.golua%f[^%w_]", 'loaded%["golua"%]', "_G%.golua%f[^%w_]" }),
      asks_for_go = matches_any(code, { '[=~]=%s*"go"', '"go"%s*[=~]=' }),
    }
  end
  return last_read[path]
end

local function check_lua(tree, report)
  local modules = {}
  for _, path in ipairs(sorted_keys(tree)) do
    local part = path:match "^scripts/golua/([%w_]+).*%.lua$"
    if part and not LUA[part] then
      report("%s is in no layer", path)
    elseif part then
      local module = read_module(path, part, tree[path])
      modules[module_name(path)] = module
      if module.asks_for_go and not matches_any(path, GO_IN_LUA) then
        report("%s asks whether the game is Go", path)
      end
    end
  end
  check_requires(modules, report)
  check_replacements(tree, modules, report)
end

-- A sentence for each fault in the tree.
function layers.check(tree)
  local faults = {}
  local function report(format, ...)
    faults[#faults + 1] = format:format(...)
  end
  check_c(tree, report)
  check_lua(tree, report)
  return faults
end

return layers
