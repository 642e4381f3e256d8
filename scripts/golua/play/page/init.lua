-- The shell of a page, such as a run's report or a game's review: one file, which needs no network.
local core = require "golua.internal.core"
local html = require "golua.internal.html"

local tag = html.tag

local POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"

---@class golua.Page
---@field title string
---@field body table
---@field style string the name of a file that is compiled into golua, which adds to page.css
---@field script? string the same for page.js
---@field refresh? integer the seconds after which it loads itself again

---@param name string
---@return golua.Markup
local function asset(name)
  return html.trusted((assert(core.source(name))))
end

---@param page golua.Page
---@return string its `html` element, to go after a doctype
return function(page)
  local head = tag("head", {
    tag("meta", { charset = "utf-8" }),
    tag("meta", { name = "viewport", content = "width=device-width, initial-scale=1" }),
    tag("meta", { http_equiv = "Content-Security-Policy", content = POLICY }),
    page.refresh ~= nil and tag("meta", { http_equiv = "refresh", content = page.refresh }),
    tag("title", { page.title, " · golua" }),
    tag("style", { asset "golua.play.page.page.css", asset(page.style) }),
  })
  local body = tag("body", {
    tag("header", { tag("h1", { page.title }), tag("button", { type = "button", id = "theme", "Light or dark" }) }),
    page.body,
    tag("script", { asset "golua.play.page.page.js", page.script and asset(page.script) }),
  })
  return tag("html", { lang = "en", head, body }).source .. "\n"
end
