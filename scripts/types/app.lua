---@meta golua.internal.app
-- What only the executable has.

---@class golua.Editor
---@field read fun(self: golua.Editor, prompt: string, complete?: function): string?
---@field remember fun(self: golua.Editor, line: string)
---@field load fun(self: golua.Editor, path: string)
---@field save fun(self: golua.Editor, path: string)

---This process as one rank of a cluster. Rank 0 broadcasts and receives; the others listen and reply.
---@class golua.Link
---@field rank integer
---@field ranks integer
---@field cores integer its part of its machine's
---@field broadcast fun(message: string)
---@field receive fun(rank: integer): string, boolean
---@field listen fun(): string? nil once rank 0 has finished
---@field reply fun(message: string, ok: boolean)

---@class golua.App
---@field cluster? golua.Link under mpiexec
---@field editor? fun(): golua.Editor if golua was built with libedit
---@field patient fun(patient: boolean) whether an interrupt first only asks
---@field clear_interrupt fun(): boolean whether there had been one
---@field columns fun(file: file*): integer? the terminal's width, if the file is one
local app = {}

return app
