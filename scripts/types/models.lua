---@meta

---What the core says of a kind of model. core/models/model.h explains the parts.
---@class golua.ModelDescription
---@field name string
---@field about string
---@field has_value boolean
---@field has_ownership? boolean
---@field has_scores boolean
---@field has_logits boolean
---@field has_genes boolean
---@field has_gradient boolean
---@field go_features? integer the version of Go's features, if it sees them
---@field shape table<string, golua.Option>
---@field from_game table<string, golua.Option>
---@field options table<string, golua.Option>

---Models of one design; `#family` counts them.
---@class golua.Family: userdata
---@operator len: integer
---@field misfit fun(self: golua.Family, pos: golua.Position): string? why they cannot play that game
---@field evaluator fun(self: golua.Family, member: integer): golua.Evaluator

---One compiled model.
---@class golua.Evaluator: userdata
---@field move fun(self: golua.Evaluator, pos: golua.Position, rng: golua.Rng): string
---@field evaluate fun(self: golua.Evaluator, pos: golua.Position): number, table<string, number>
---@field rank fun(self: golua.Evaluator, pos: golua.Position): table<string, number>
