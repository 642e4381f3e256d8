-- The shell of a page, such as a run's report or a game's review: one file, which needs no network.
local core = require "golua.internal.core"
local errors = require "golua.internal.errors"
local files = require "golua.internal.files"
local html = require "golua.internal.html"

local tag = html.tag
local pages = { REPORT = "report.html" }

local POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"

---How far some work had got when its page was written.
---@class golua.Status
---@field subject string such as "the run"
---@field state "running"|"stopped"|"finished"
---@field progress string such as "at generation 3 of 9"

---@class golua.Page
---@field title string
---@field body table
---@field style string the name of a file that is compiled into golua, which adds to page.css
---@field script? string the same for page.js
---@field statuses? golua.Status[] of the work that it reports
---@field live? boolean that work writes this page again as it goes, so an unfinished one loads itself again
---@field patience? number the seconds within which running work should do so
---@field problem? string why it stopped
---@field whole? boolean nothing was left out for speed

local STATES = { running = "was under way", stopped = "had stopped before its end", finished = "had finished" }
local REFRESH_SECONDS, USUAL_PATIENCE = { running = 5, stopped = 15 }, 60

local OVERDUE = "There has been no news since %s, when %s was %s. It has been killed or paused, or is in a long step."

---@param name string
---@return golua.Markup
local function asset(name)
  return html.trusted((assert(core.source(name))))
end

---Work that is killed cannot say so. So page.js changes this sentence once the page is overdue.
---@param status golua.Status
---@param page golua.Page
---@return golua.Markup
local function show_status(status, page)
  local time = os.date "!%Y-%m-%d %H:%M:%S UTC"
  local words = "When this page was written, at %s, %s %s, %s."
  local paragraph = { class = "status " .. status.state }
  paragraph[1] = words:format(time, status.subject, STATES[status.state], status.progress)
  if page.live and status.state == "running" then
    paragraph.data_due = os.time() + math.ceil(page.patience or USUAL_PATIENCE)
    paragraph.data_overdue = OVERDUE:format(time, status.subject, status.progress)
    paragraph[2] = " The page refreshes itself."
  elseif page.problem then
    paragraph[2] = " The cause: " .. page.problem:match "[^\n]*"
  end
  return tag("p", paragraph)
end

---@param page golua.Page
---@return string its `html` element, to go after a doctype
function pages.render(page)
  local statuses, state = {}, page.statuses and page.statuses[1].state
  for i, status in ipairs(page.statuses or {}) do
    statuses[i] = show_status(status, page)
  end
  local refresh = page.live and REFRESH_SECONDS[state]
  local head = tag("head", {
    tag("meta", { charset = "utf-8" }),
    tag("meta", { name = "viewport", content = "width=device-width, initial-scale=1" }),
    tag("meta", { http_equiv = "Content-Security-Policy", content = POLICY }),
    refresh and tag("meta", { http_equiv = "refresh", content = refresh }) or false,
    tag("title", { page.title, " · golua" }),
    tag("style", { asset "golua.play.page.page.css", asset(page.style) }),
  })
  local body = tag("body", {
    tag("header", { tag("h1", { page.title }), tag("button", { type = "button", id = "theme", "Light or dark" }) }),
    statuses,
    page.body,
    tag("script", { asset "golua.play.page.page.js", page.script and asset(page.script) }),
  })
  return tag("html", { data_final = page.whole and state == "finished", lang = "en", head, body }).source .. "\n"
end

local SIGNATURE = "<!DOCTYPE html>\n<!-- golua report -->\n"

---@param path string
---@return string
local function beginning_of(path)
  return core.file_kind(path) and files.clean(files.read(path, 1)) or SIGNATURE
end

---Raises if a report may not be written there.
---@param path string
function pages.check_place(path)
  if not beginning_of(path):find(SIGNATURE, 1, true) then
    errors.fail("%s is there already, and is no report of golua's; move it, or choose another name", path)
  end
end

---@param path string
---@param page golua.Page
function pages.write_report(path, page)
  pages.check_place(path)
  files.write(path, SIGNATURE .. pages.render(page))
end

---Whether that is the whole report of finished work.
---@param path string
---@return boolean
function pages.is_final(path)
  return beginning_of(path):find(SIGNATURE .. "<html data-final", 1, true) ~= nil
end

---A table that scrolls sideways if it must. Each row begins with its name.
---@param heading any[]
---@param rows table[] each a list of cells, and any attributes
---@param class? string
---@return golua.Markup
function pages.table(heading, rows, class)
  local is_cards = (class or ""):find "cards" ~= nil
  local function row_of(cells, is_heading)
    local row = {}
    for key, cell in pairs(cells) do
      row[key] = cell
      if type(key) == "number" then
        local is_name = is_heading or key == 1
        row[key] = tag(is_name and "th" or "td", { data_label = not is_name and is_cards and heading[key], cell })
      end
    end
    return tag("tr", row)
  end
  local body = {}
  for i, cells in ipairs(rows) do
    body[i] = row_of(cells)
  end
  local parts = { class = class, tag("thead", { row_of(heading, true) }), tag("tbody", body) }
  return tag("div", { class = "wide", tag("table", parts) })
end

return pages
