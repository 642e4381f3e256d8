-- Advisers that only sort points into kinds, and leave it to a gene to say what each kind is worth.

---@param kinds integer
---@param sort fun(pos: golua.Position, mark: fun(point: string, kind: integer))
---@return golua.Adviser
return function(kinds, sort)
  return {
    genes = kinds,
    advise = function(pos)
      local boards = {}
      sort(pos, function(point, kind)
        local board = boards[kind] or {}
        boards[kind], board[point] = board, (board[point] or 0) + 1
      end)
      return boards
    end,
  }
end
