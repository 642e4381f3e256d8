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

---@param stem string
---@return boolean
local function has_both(stem)
  return core.file_kind(stem .. ".sgf") == "file" and core.file_kind(stem .. ".html") == "file"
end

---Whether a file is one of a review's two.
---@param path string
---@return boolean
function saved.is_review(path)
  local stem, extension = path:match "^(.*%-review%-?%d*)%.(%a+)$"
  if extension ~= "sgf" and extension ~= "html" then
    return false
  end
  return has_both(stem) and notes.are_in(files.read(stem .. ".sgf", 1 << 26))
end

---@param reviewed golua.Review which need not have been run
---@return string
local function key_of(reviewed)
  local about = { reviewed.judge.spec, words.judge(reviewed), syntax.format(reviewed.record.root) }
  return core.checksum(table.concat(about, "\n"))
end

---@class golua.ReviewPlace
---@field stem string a path without its extension
---@field holds? "whole"|"part" of this same review
---@field edited? boolean its record has been changed since

---The first place that holds this same review and suits, or else is free.
---@param reviewed golua.Review
---@param wanted string a path without its extension
---@param suits fun(place: golua.ReviewPlace): any
---@return golua.ReviewPlace
local function find_place(reviewed, wanted, suits)
  local key, place, tries = key_of(reviewed), { stem = wanted }, 1
  while core.file_kind(place.stem .. ".html") or core.file_kind(place.stem .. ".sgf") do
    local stamp = has_both(place.stem) and files.read(place.stem .. ".html", 200) or ""
    local holds, checksum = stamp:match("golua review " .. key .. " (%a+) (%w+)")
    place.holds, place.edited = holds, holds and checksum ~= core.checksum(files.read(place.stem .. ".sgf"))
    if holds and suits(place) then
      break
    end
    tries = tries + 1
    place = { stem = ("%s-%d"):format(wanted, tries) }
  end
  return place
end

---Where the whole of a review is saved already, if it is.
---@param reviewed golua.Review
---@param wanted string
---@param taken table<string, true> the stems of other games, which may be copies of this one
---@return string? stem
function saved.find(reviewed, wanted, taken)
  local place = find_place(reviewed, wanted, function(place)
    return place.holds == "whole" and not taken[place.stem]
  end)
  return place.holds and place.stem
end

---Writes a review. It replaces only an earlier copy of itself that nobody has edited, and never a whole one by a part.
---@param reviewed golua.Review
---@param wanted string
---@param taken table<string, true>
---@param name string of the game
---@return string stem
function saved.write(reviewed, wanted, taken, name)
  local record = notes.format(reviewed)
  local place
  repeat -- Another golua may take the name meanwhile.
    place = find_place(reviewed, wanted, function(earlier)
      return not (earlier.edited or taken[earlier.stem]) and (reviewed.whole or earlier.holds == "part")
    end)
  until place.holds or files.check("write", core.create_file(place.stem .. ".sgf", record))
  if place.holds then
    files.write(place.stem .. ".sgf", record)
  end
  local stamp = STAMP:format(key_of(reviewed), reviewed.whole and "whole" or "part", core.checksum(record))
  files.write(place.stem .. ".html", stamp .. page(reviewed, name))
  return place.stem
end

return saved
