# make        builds ./golua and the libraries
# make run    runs the main job (ARGS="--generations 100" passes flags)
# make test   runs the tests
# make test-browser  tries the report in Chromium
# make sanitize  runs them under the sanitizers
# make lint   checks format, lint and types
#
# `run`, `test` and `lint` first install the packages they lack; plain `make` installs nothing.

BUILD ?= build
PROGRAM ?= golua
CFLAGS ?= -O3 -g
CORES := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
JOBS := $(if $(findstring -j,$(MAKEFLAGS)),,-j$(CORES))
SPECS ?= tests/lua tests/cli

LUA_PACKAGE := $(shell for name in lua5.4 lua-5.4 lua54 lua; do \
                 pkg-config --exists $$name 2>/dev/null && echo $$name && break; done)
LUA_CFLAGS ?= $(if $(LUA_PACKAGE),$(shell pkg-config --cflags $(LUA_PACKAGE)),-I/usr/include/lua5.4)
LUA_LIBS ?= $(if $(LUA_PACKAGE),$(shell pkg-config --libs $(LUA_PACKAGE)),-llua5.4)

# Line editing in the REPL, if libedit is there.
EDIT_LIBS ?= $(shell pkg-config --libs libedit 2>/dev/null)
VERSION := $(shell sed -n 's/.*GOLUA_VERSION "\(.*\)"/\1/p' bindings/app/golua.h)

# Fused multiply-adds would make results depend on the processor.
LANGUAGE = -std=c11 -D_GNU_SOURCE -ffp-contract=off -pthread -Icore
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
BINDING_FLAGS = -Ibindings $(patsubst -I%,-isystem %,$(LUA_CFLAGS)) $(if $(EDIT_LIBS),-DGOLUA_LIBEDIT)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -fPIC -fvisibility=hidden $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread

objects = $(patsubst %.c,$(BUILD)/%.o,$1)
SCRIPTS := $(sort $(shell find scripts/golua -type f)) doc/reference.md
CORE := $(call objects,$(wildcard core/*/*.c))
LIBRARY := $(CORE) $(call objects,$(wildcard bindings/*.c) bindings/app/golua.c) $(BUILD)/scripts.o
APP := $(call objects,$(filter-out %/golua.c,$(wildcard bindings/app/*.c)))
CORE_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/core/*_test.c))
C_FILES := $(shell find core bindings tests doc -name '*.[ch]')

.PHONY: all run test test-browser sanitize lint format clean test-core test-lua tidy
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PROGRAM) $(addprefix $(BUILD)/,libgolua.a libgolua.so golua.so golua.pc)

run:
	@sh .ci/packages build
	@$(MAKE) --no-print-directory $(JOBS) $(PROGRAM)
	./$(PROGRAM) experiments/coevo_cfsa.lua $(ARGS)

test:
	@sh .ci/packages test
	@$(MAKE) --no-print-directory $(JOBS) all $(CORE_TESTS)
	@$(MAKE) --no-print-directory test-core test-lua

test-core: $(CORE_TESTS)
	@for test in $^; do $$test || exit; done

# A process for each spec, side by side. Each one's output comes whole, when it ends.
test-lua: all
	@specs=$$(find $(SPECS) -name '*_spec.lua') && ls -r $$specs | \
	  GOLUA=$(abspath $(PROGRAM)) GOLUA_BUILD=$(abspath $(BUILD)) xargs -n 1 -P $(CORES) sh -c \
	  'out=$$("$$GOLUA" tests/run.lua "$$0" 2>&1); status=$$?; printf "%s\n%s\n" "$$0" "$$out"; [ $$status = 0 ]'

test-browser:
	@sh .ci/packages browser
	@$(MAKE) --no-print-directory $(JOBS) SPECS=tests/browser test-lua

# The core's tests, and those that abuse the Lua module, under AddressSanitizer and UBSan.
sanitize:
	@sh .ci/packages test
	@$(MAKE) --no-print-directory $(JOBS) BUILD=$(BUILD)/sanitized PROGRAM=$(BUILD)/sanitized/golua \
	  CFLAGS="-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all" SPECS=tests/lua \
	  test-core test-lua

lint:
	@sh .ci/packages lint
	clang-format --dry-run --Werror $(C_FILES)
	luacheck --quiet scripts experiments tests
	sh .ci/typecheck
	tsc --allowJs --checkJs --noEmit --strict --noUnusedLocals --target es2020 scripts/golua/report/page.js
	tsc --allowJs --checkJs --noEmit --noUnusedLocals --target es2020 tests/browser/controls.js
	@$(MAKE) --no-print-directory $(JOBS) tidy

tidy: $(patsubst %.c,$(BUILD)/%.tidy,$(filter %.c,$(C_FILES)))

format:
	clang-format -i $(C_FILES)

clean:
	rm -rf $(BUILD) $(PROGRAM)

$(PROGRAM): $(APP) $(LIBRARY)
	@echo "  LD  $@"
	@$(LINK) -o $@ $^ $(LUA_LIBS) $(EDIT_LIBS) -lm

# One object with only the public names left global, so that none can clash with a host's.
$(BUILD)/libgolua.a: $(LIBRARY)
	@echo "  AR  $@"
	@$(LD) -r -o $(BUILD)/libgolua.o $^
	@objcopy --localize-hidden $(BUILD)/libgolua.o
	@$(AR) rcs $@ $(BUILD)/libgolua.o

$(BUILD)/libgolua.so: $(LIBRARY)
	@echo "  LD  $@"
	@$(LINK) -shared -Wl,-soname,libgolua.so -o $@ $^ $(LUA_LIBS) -lm

# The module for the stock interpreter, which has Lua in it already.
$(BUILD)/golua.so: $(LIBRARY)
	@echo "  LD  $@"
	@$(LINK) -shared -o $@ $^ -lm

$(BUILD)/golua.pc: bindings/app/golua.h Makefile
	@mkdir -p $(BUILD)/include
	@cp $< $(BUILD)/include
	@printf '%s\n' 'Name: golua' 'Description: An engine for evolving game players' 'Version: $(VERSION)' \
	  'Cflags: -I$${pcfiledir}/include $(LUA_CFLAGS)' \
	  'Libs: -L$${pcfiledir} -Wl,-rpath,$${pcfiledir} -lgolua $(LUA_LIBS) -pthread -lm' >$@

# So that installing libedit is noticed.
$(BUILD)/bindings/app/editor.o: $(BUILD)/editor-$(if $(EDIT_LIBS),on,off)
$(BUILD)/editor-%:
	@mkdir -p $(@D)
	@rm -f $(BUILD)/editor-*
	@touch $@

# Planes are fastest in ordinary registers.
$(BUILD)/core/survey/%.o: LANGUAGE += -fno-tree-vectorize -fno-tree-slp-vectorize

$(BUILD)/core/%.o: core/%.c Makefile
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) -c -o $@ $<

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(COMPILE) $(BINDING_FLAGS) -c -o $@ $<

# The folders are prerequisites too, so that removing a script is noticed.
$(BUILD)/scripts.c: bindings/app/embed.sh $(SCRIPTS) $(sort $(filter scripts/%,$(dir $(SCRIPTS))))
	@mkdir -p $(@D)
	@echo "  LUA scripts/golua"
	@sh $< $(SCRIPTS) >$@

$(BUILD)/scripts.o: $(BUILD)/scripts.c
	@$(COMPILE) $(BINDING_FLAGS) -c -o $@ $<

$(BUILD)/tests/core/%: $(BUILD)/tests/core/%.o $(CORE)
	@$(LINK) -o $@ $^ -lcmocka -lm

$(BUILD)/%.tidy: %.c $(filter %.h,$(C_FILES)) .clang-tidy
	@mkdir -p $(@D)
	@echo "  TIDY $<"
	@clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) $(BINDING_FLAGS) -Ibindings/app 2>$@.log || { cat $@.log; exit 1; }
	@touch $@

-include $(shell find $(BUILD) -type f -name '*.d' 2>/dev/null)
