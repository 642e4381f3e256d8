-- A review's two files, NAME-review.sgf and NAME-review.html. The page begins with a stamp, which says what was
-- reviewed and how, whether to the end, and what the record beside it held.
local core = require "golua.internal.core"
local files = require "golua.internal.files"
local notes = require "golua.play.review.notes"
local page = require "golua.play.review.page"
local syntax = require "golua.games.go.sgf.syntax"
local words = require "golua.play.review.words"

local saved = {}

local STAMP = "<!DOCTYPE html>\n<!-- golua review %s %s %s -->\n"

---Whether a file is one of a review's two.
---@param path string
---@return boolean
function saved.is_review(path)
  local stem, extension = path:match "^(.*%-review%-?%d*)%.(%a+)$"
  if extension ~= "sgf" and extension ~= "html" then
    return false
  end
  return core.file_kind(stem .. ".sgf") == "file" and notes.are_in(files.read(stem .. ".sgf", 1 << 26))
end

---Where a review belongs.
---@class golua.ReviewPlace
---@field stem string a path without its extension
---@field key string
---@field holds? "whole"|"part" of this same review

---The place of the same review if there is one, and otherwise the first name that is free. A part of a review is
---replaced only if nobody has edited its record.
---@param reviewed golua.Review which need not have been run
---@param wanted string a path without its extension
---@param source string the game's file
---@return golua.ReviewPlace
function saved.place(reviewed, wanted, source)
  local about = { core.absolute_path(source) or source, words.judge(reviewed), syntax.format(reviewed.record.root) }
  local key, stem, tries = core.checksum(table.concat(about, "\n")), wanted, 1
  while core.file_kind(stem .. ".html") or core.file_kind(stem .. ".sgf") do
    if core.file_kind(stem .. ".html") == "file" and core.file_kind(stem .. ".sgf") == "file" then
      local holds, checksum = files.read(stem .. ".html", 200):match("golua review " .. key .. " (%a+) (%w+)")
      if holds == "whole" or holds and checksum == core.checksum(files.read(stem .. ".sgf")) then
        return { stem = stem, key = key, holds = holds }
      end
    end
    tries = tries + 1
    stem = ("%s-%d"):format(wanted, tries)
  end
  return { stem = stem, key = key }
end

---Writes a review, unless the whole of it is there already.
---@param reviewed golua.Review
---@param wanted string
---@param source string
---@param name string of the game
---@return golua.ReviewPlace
function saved.write(reviewed, wanted, source, name)
  local record = notes.format(reviewed)
  local place
  repeat -- Another golua may take the name meanwhile.
    place = saved.place(reviewed, wanted, source)
  until place.holds or files.check("write", core.create_file(place.stem .. ".sgf", record))
  if place.holds == "part" then
    files.write(place.stem .. ".sgf", record)
  end
  if place.holds ~= "whole" then
    local stamp = STAMP:format(place.key, reviewed.whole and "whole" or "part", core.checksum(record))
    files.write(place.stem .. ".html", stamp .. page(reviewed, name))
  end
  return place
end

return saved
