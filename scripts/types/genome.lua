---@meta

---A vector of reals, or of bits.
---@class golua.Genome: userdata
---@operator len: integer
local Genome = {}

---@return "reals"|"bits"
function Genome:kind() end

---@param gene integer
---@return number
function Genome:get(gene) end

---@param gene integer
---@param value number
function Genome:set(gene, value) end

---All the genes; or of bits, the whole numbers that each `width` of them spell, highest first.
---@param width? integer
---@return number[]
function Genome:list(width) end

---@return golua.Genome
function Genome:copy() end

---With this chance for each gene, flips a bit, or adds normal noise to a real.
---@param rate number
---@param rng golua.Rng
---@param spread? number 1 by default
function Genome:mutate(rate, rng, spread) end

---Swaps genes with another genome, and so changes both.
---@param mate golua.Genome
---@param rng golua.Rng
---@param way? "point"|"uniform"
function Genome:cross(mate, rng, way) end

---Becomes keep x itself + take x other.
---@param keep number
---@param other golua.Genome
---@param take number
function Genome:blend(keep, other, take) end

---The square root of the genes' mean square.
---@return number
function Genome:size() end

---@param pairs integer
---@param sigma number
---@param rng golua.Rng
---@param noise? "normal"|"signs"
---@return golua.Cloud
function Genome:cloud(pairs, sigma, rng, noise) end

---Perturbations of a genome. Members 2n - 1 and 2n mirror each other.
---@class golua.Cloud: userdata
---@operator len: integer
local Cloud = {}

---@param member integer
---@return golua.Genome
function Cloud:get(member) end

---The way that fitness rises, scaled so that a gene which does not matter has a mean square of 1.
---@param fitness number[] of each member
---@return golua.Genome
function Cloud:direction(fitness) end
