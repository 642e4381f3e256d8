-- Builds an adviser that only puts points into classes. It has a gene for each class, so evolution decides
-- what each class is worth.

---@param classes integer how many there are
---@param classify fun(pos: golua.Position, mark: fun(point: string, class: integer)) may mark a point many times
---@return golua.Adviser
return function(classes, classify)
  return {
    genes = classes,
    advise = function(pos)
      local boards = {}
      classify(pos, function(point, class)
        local board = boards[class] or {}
        board[point] = (board[point] or 0) + 1
        boards[class] = board
      end)
      return boards
    end,
  }
end
