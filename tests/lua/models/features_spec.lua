-- Saved weights mean nothing without the features that they were trained on.
local checksum = require "tests.support.checksum"
local golua = require "golua"
local options = require "golua.internal.options"
local record = require "golua.agents.record"
local serial = require "golua.internal.serial"
local support = require "tests.support"

-- When the features change, raise GO_FEATURES_VERSION and add a line. Never change one.
local CHECKSUMS = { [1] = "0c43e34411415bd2" }

local function new_agent(name)
  local design = golua.model(name, "go")
  return design:agent(golua.reals(design.genes))
end

describe("Go's features", function()
  it("are those of their version, on small, medium and large boards", function()
    local seen, rng = {}, golua.rng(1)
    for _, size in ipairs { 9, 13, 21 } do
      local pos = golua.game("go:size=" .. size)
      for move = 1, size * size do
        assert(pos:play(rng:choice(pos:candidates())))
        if move % size == 0 then
          seen[#seen + 1] = { pos:move_features() }
        end
      end
    end
    assert.equal(CHECKSUMS[new_agent("shared").record.go_features], checksum(serial.encode(seen, "the features")))
  end)

  it("of another version are refused", function()
    for _, name in ipairs { "shared", "resnet" } do
      local stored = new_agent(name).record
      assert.equal(name, record.load(stored).name)
      local ok, problem = pcall(record.load, options.merge(stored, { go_features = 99 }))
      assert.is_false(ok)
      support.says(problem, "version 99 of Go's features")
    end
  end)
end)
