-- From the root of the source: luarocks --lua-version 5.4 make bindings/golua-0.2.0-1.rockspec
rockspec_format = "3.0"
package = "golua"
version = "0.2.0-1"

source = { url = "file://build/golua-0.2.0.tar.gz" } -- what `make dist` writes

description = {
  summary = "An embeddable engine for evolving game players",
  detailed = "A fast C core for Go, networks, genetic operators and search, under agents and experiments in Lua.",
}

supported_platforms = { "linux", "macosx" }
dependencies = { "lua >= 5.4, < 5.5" }

build = {
  type = "make",
  build_target = "golua build/golua.so",
  build_variables = { LUA_CFLAGS = "-I$(LUA_INCDIR)", LUA_DIR = "$(LUA_DIR)" },
  install_pass = false,
  install = { bin = { golua = "golua" }, lib = { golua = "build/golua.so" } },
  copy_directories = { "doc", "experiments", "scripts" },
}
