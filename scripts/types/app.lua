---@meta golua.internal.app
-- The functions that the executable has and the library does not.

---@class golua.Editor
---@field read fun(self: golua.Editor, prompt: string, complete?: function): string?
---@field remember fun(self: golua.Editor, line: string)
---@field load fun(self: golua.Editor, path: string)
---@field save fun(self: golua.Editor, path: string)

---This process as one rank of a cluster. Rank 0 broadcasts and receives; the others listen and reply.
---@class golua.Link
---@field rank integer
---@field ranks integer
---@field cores integer this rank's share of its machine's cores
---@field broadcast fun(message: string)
---@field receive fun(): string, integer, boolean the next reply, its rank, and whether that rank succeeded
---@field dealer fun(threads: integer): lightuserdata for one job; every rank must give the same number
---@field tell fun(note: string, rank: integer)
---@field hear fun(): string?, integer a note and its rank, without waiting
---@field listen fun(): string? nil once rank 0 has finished
---@field reply fun(message: string, ok: boolean)

---@class golua.App
---@field cluster? golua.Link under mpiexec
---@field editor? fun(): golua.Editor if golua was built with libedit
---@field patient fun(patient: boolean) sets whether the first interrupt only asks the running work to stop
---@field clear_interrupt fun(): boolean clears a pending interrupt, and says whether there was one
---@field must_end fun(): boolean whether an interrupt has come that was not Ctrl-C, so nobody wants another prompt
---@field hit_programs fun(): boolean whether the interrupt may also have reached programs that a script has started
---@field columns fun(file: file*): integer?, integer? the terminal's width and height, if the file is one
---@field input_ready fun(seconds: number): boolean waits so long at most for standard input, which is unbuffered
---@field with_mouse fun(f: fun(): any): any calls f while the terminal sends each key and click at once
local app = {}

return app
