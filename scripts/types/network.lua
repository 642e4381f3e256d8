---@meta

---A NEAT genome, whose links never change.
---@class golua.Network: userdata
local Network = {}

---@param inputs number[]
---@return number[] outputs each from 0 to 1
function Network:activate(inputs) end

---Sets every node to 0, as it is before the first activation.
function Network:reset() end

---@return golua.Network
function Network:copy() end

---@return { inputs: integer, outputs: integer, hidden: integer, links: integer }
function Network:shape() end

---@class golua.Core
---@field network_limits { inputs: integer, outputs: integer, hidden: integer, links: integer }
---@field pack_network fun(network: golua.Network): string
---@field unpack_network fun(bytes: string): golua.Network
---@field cross_networks fun(fitter: golua.Network, mate: golua.Network, rng: golua.Rng): golua.Network
---@field network_distance fun(a: golua.Network, b: golua.Network, per_weight: number): number
---@field network_family fun(shape: table, networks: golua.Network[]): golua.Family
---Its arguments after the network are those of NeatMutation, in core/models/neat/genome.h, and then a stream.
---@field perturb_network fun(network: golua.Network, ...: number|golua.Rng): golua.Network
