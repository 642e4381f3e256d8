-- Which users' files have been loaded. A run keeps a manifest, and so knows all the code behind it.
local manifest = {}

---@class golua.Manifest
---@field hashes table<string, string> by absolute path, of each file as it was first loaded
---@field varied table<string, true> the files that were later loaded with other contents

---@type table<golua.Manifest, true>
local open = setmetatable({}, { __mode = "k" })

local class = {
  __close = function(self)
    open[self] = nil
  end,
}

---A manifest of every file that is loaded from now until it is closed.
---@return golua.Manifest
function manifest.open()
  local self = setmetatable({ hashes = {}, varied = {} }, class)
  open[self] = true
  return self
end

---Opens a closed manifest again.
---@param closed golua.Manifest
---@return golua.Manifest
function manifest.reopen(closed)
  open[closed] = true
  return closed
end

---@param path string absolute
---@param hash string
function manifest.note(path, hash)
  for one in next, open do
    local first = one.hashes[path]
    if not first then
      one.hashes[path] = hash
    elseif first ~= hash then
      one.varied[path] = true
    end
  end
end

---Notes all that another process has loaded.
---@param other golua.Manifest
function manifest.add(other)
  for path, hash in next, other.hashes do
    manifest.note(path, hash)
    if other.varied[path] then
      manifest.note(path, "")
    end
  end
end

return manifest
