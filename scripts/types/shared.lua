---@meta

---A network with shared weights, or a cloud of them, as the C side reads it.
---@class golua.SharedEntry
---@field shape_neurons integer
---@field fact_neurons integer
---@field senses integer a bit for each
---@field genes? golua.Genome|golua.Cloud
---@field temperature number

---@class golua.SharedNetwork
---@field move fun(self: golua.SharedNetwork, pos: golua.Position, rng: golua.Rng): string
---@field rank fun(self: golua.SharedNetwork, pos: golua.Position): table<string, number>
