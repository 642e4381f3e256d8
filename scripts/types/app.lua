---@meta golua.internal.app
-- What only the executable has.

---@class golua.App
---@field patient fun(patient: boolean) whether an interrupt first only asks
---@field clear_interrupt fun(): boolean whether there had been one
---@field columns fun(file: file*): integer? the terminal's width, if the file is one
local app = {}

return app
