-- Operating a page in Chromium.
local json = require "golua.internal.json"
local support = require "tests.support"

local BROWSER = [[${CHROMIUM:-chromium} --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
  --disable-background-networking --disable-component-update --user-data-dir=profile \
  $([ "$(id -u)" = 0 ] && echo --no-sandbox) --window-size=1200,900 --dump-dom "file://$PWD/tried.html"]]

-- Opens a page with a script appended, and returns what that script saw.
return function(scratch, page, script)
  scratch:write("tried.html", ("%s<script>%s</script>"):format(scratch:read(page), support.read(script)))
  local seen = assert(scratch:ok(BROWSER).out:match "<output>([^<]*)</output>", "the controls raised an error")
  return json.decode((seen:gsub("%%(%x%x)", function(code)
    return string.char(tonumber(code, 16))
  end)))
end
