---@meta golua.internal.app
-- What only the executable has.

---@class golua.Editor
---@field read fun(self: golua.Editor, prompt: string, complete?: function): string?
---@field remember fun(self: golua.Editor, line: string)
---@field load fun(self: golua.Editor, path: string)
---@field save fun(self: golua.Editor, path: string)

---@class golua.App
---@field editor? fun(): golua.Editor if golua was built with libedit
---@field patient fun(patient: boolean) whether an interrupt first only asks
---@field clear_interrupt fun(): boolean whether there had been one
---@field columns fun(file: file*): integer? the terminal's width, if the file is one
local app = {}

return app
