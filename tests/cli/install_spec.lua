local golua = require "golua"
local support = require "tests.support"
local says = support.says

local FLAGS = "--neurons 50 --blueprints 4 --pretrain 1 --generations 2 --seed 1"
local PLAY = [[ -c 'import golua; print(golua.__version__, golua.match("expert", "random", games=2)["wins"])']]

describe("installing from the tarball", function()
  it("#long gives a program, a library, a module and a package that work with the source gone", function()
    local scratch <close> = support.scratch()
    scratch:ok(support.copy_source "source" .. ' && make -C source install PREFIX="$PWD/to" && rm -r source')
    scratch:ok(("$G experiments/coevo_cfsa.lua %s --out built"):format(FLAGS))
    for out, script in pairs { inside = "experiments", copy = "../to/share/golua/experiments" } do
      scratch:ok(("mkdir %s && cd $_ && ../to/bin/golua %s/coevo_cfsa.lua %s --out run"):format(out, script, FLAGS))
      scratch:assert_same_run("built", out .. "/run")
    end
    says(scratch:ok("to/bin/golua match expert random --games 2").out, "2 won")
    local flags = "$(PKG_CONFIG_PATH=to/lib/pkgconfig pkg-config --cflags --libs golua)"
    says(scratch:ok(("${CC:-cc} to/share/golua/doc/examples/host.c %s && ./a.out"):format(flags)).out, "0 forfeits")
    local module = [[LUA_CPATH='to/lib/lua/5.4/?.so' lua5.4 -e 'io.write(require("golua").version)']]
    assert.equal(golua.version, scratch:ok(module).out)
    assert.is_true(scratch:has "to/share/golua/scripts/types/app.lua")
    local package = "PYTHONPATH=$(echo to/lib/python3*/site-packages) " .. support.python .. PLAY
    assert.equal(golua.version .. " 2\n", scratch:ok(package).out)
  end)

  it("#long gives a package that pip installs with nothing to download", function()
    local scratch <close> = support.scratch()
    local pip = " -m pip install --quiet --no-index --no-deps --no-cache-dir --target to ./source/bindings/python"
    scratch:ok(support.copy_source "source" .. " && " .. support.python .. pip .. " && rm -r source")
    assert.equal(golua.version .. " 2\n", scratch:ok("PYTHONPATH=to " .. support.python .. PLAY).out)
  end)

  it("#long stays under DESTDIR, and uninstalls all but the user's files", function()
    local scratch <close> = support.scratch()
    -- The prefix is in the scratch folder too, in case DESTDIR is ignored.
    local prefix = scratch:path "prefix"
    local make = ('make -C source PREFIX=%s "DESTDIR=$PWD/a stage" '):format(support.word(prefix))
    local staged = "a stage" .. prefix
    scratch:ok(support.copy_source "source" .. " && " .. make .. "install")
    says(scratch:read(staged .. "/lib/pkgconfig/golua.pc"), "\nlibdir=" .. prefix .. "/lib\n")
    assert.is_true(scratch:has(staged .. "/share/man/man1/golua.1"))
    assert.is_false(scratch:has "prefix")
    scratch:write(staged .. "/share/golua/experiments/mine.lua", "")
    scratch:ok("unset MAKEFLAGS; " .. make .. "uninstall")
    assert.equal(staged .. "/share/golua/experiments/mine.lua\n", scratch:ok("find 'a stage' -type f").out)
  end)

  it("has a man page with every command, and one version", function()
    local scratch <close> = support.scratch()
    local page, commands = support.read "doc/golua.1", 0
    for command in scratch:ok("$G --help").out:gmatch "\n  golua (%l+)" do
      says(page, "\n.B golua " .. command)
      commands = commands + 1
    end
    assert.is_true(commands > 10)
    says(page, '"golua ' .. golua.version)
    says(support.read "bindings/python/golua/__init__.py", ('__version__ = "%s"'):format(golua.version))
    says(support.read(("bindings/golua-%s-1.rockspec"):format(golua.version)), 'version = "' .. golua.version)
  end)
end)
