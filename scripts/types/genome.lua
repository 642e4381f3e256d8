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

---All the genes. For bits, `width` decodes each run of that many as a binary number, most significant
---bit first.
---@param width? integer
---@return number[]
function Genome:list(width) end

---@return golua.Genome
function Genome:copy() end

---Mutates each gene with probability `rate`: flips a bit, or adds normal noise to a real.
---@param rate number
---@param rng golua.Rng
---@param spread? number the noise's standard deviation; 1 by default
function Genome:mutate(rate, rng, spread) end

---Crossover: swaps genes with another genome, and so changes both.
---@param mate golua.Genome
---@param rng golua.Rng
---@param way? "point"|"uniform"
function Genome:cross(mate, rng, way) end

---Sets this genome to keep * self + take * other.
---@param keep number
---@param other golua.Genome
---@param take number
function Genome:blend(keep, other, take) end

---The root mean square of the genes.
---@return number
function Genome:size() end

---Mirrored pairs of perturbations of this genome: the population of an evolution strategy.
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

---An estimate of the direction of the fitness gradient. It is scaled so that a gene with no effect on
---fitness has a mean square of 1.
---@param fitness number[] of each member
---@return golua.Genome
function Cloud:direction(fitness) end

---The distribution that CMA-ES adapts. core/evolve/cma.h explains the parts.
---@class golua.CmaStrategy
---@field mean golua.Genome
---@field sigma number
---@field diagonal boolean
---@field covariance golua.Genome
---@field factor golua.Genome
---@field sigma_path golua.Genome
---@field covariance_path golua.Genome
---@field updates integer

---One generation's draws, which serve for one update.
---@class golua.CmaSample: userdata

---The standard deviations of a strategy's steps, over its genes.
---@class golua.CmaSteps
---@field least number
---@field most number
---@field converged boolean every gene's steps are all but lost in its rounding
---@field diverged boolean a gene is near its limit

---@class golua.Core
---@field cma_start fun(mean: golua.Genome, sigma: number, diagonal: boolean): golua.CmaStrategy
---@field cma_draw fun(strategy: golua.CmaStrategy, members: integer, rng: golua.Rng): golua.CmaSample, golua.Genome[]
---@field cma_update fun(strategy: golua.CmaStrategy, sample: golua.CmaSample, fitness: number[], active: boolean)
---@field cma_measure fun(strategy: golua.CmaStrategy): golua.CmaSteps
---@field cma_narrow fun(strategy: golua.CmaStrategy, bounds: golua.Bounds)
---@field reflect_genes fun(bounds: golua.Bounds, genome: golua.Genome): golua.Genome
---@field fold_genes fun(bounds: golua.Bounds, genome: golua.Genome): golua.Genome
---@field unfold_genes fun(bounds: golua.Bounds, genome: golua.Genome): golua.Genome
---@field bound_step fun(bounds: golua.Bounds, to: golua.Genome, from: golua.Genome, size: number, mirrored?: true): any
