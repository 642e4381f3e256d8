# make            builds ./golua, the libraries and the Python package
# make run        runs the main job (ARGS="--generations 100" passes flags)
# make test       runs the tests; tests/tests.mk has the other checks
# make install    installs everything; bindings/app/install.mk says where, and has uninstall and dist
#
# `run`, `test` and `lint` first install the packages they lack; plain `make` installs nothing.

BUILD ?= build
PROGRAM ?= golua
CFLAGS ?= -O3 -g
CORES := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
JOBS := $(if $(findstring -j,$(MAKEFLAGS)),,-j$(CORES))

LUA_PACKAGE := $(shell for name in lua5.4 lua-5.4 lua54 lua; do \
                 pkg-config --exists "$$name >= 5.4" "$$name < 5.5" 2>/dev/null && echo $$name && break; done)
LUA_CFLAGS ?= $(if $(LUA_PACKAGE),$(shell pkg-config --cflags $(LUA_PACKAGE)),-I/usr/include/lua5.4)
# LUA_DIR is where a Lua of your own is installed, as LuaRocks names it.
OWN_LUA := $(if $(LUA_DIR),$(firstword $(wildcard $(foreach name,lua5.4 lua-5.4 lua54 lua, \
             $(foreach folder,$(LUA_DIR)/lib64 $(LUA_DIR)/lib $(LUA_DIR)/lib/*-gnu*, \
               $(addprefix $(folder)/lib$(name),.so .dylib .a))))))
LUA_LIBS ?= $(if $(OWN_LUA),$(OWN_LUA) $(RPATH)$(dir $(OWN_LUA)), \
              $(if $(LUA_PACKAGE),$(shell pkg-config --libs $(LUA_PACKAGE)),-llua5.4))
RPATH = -Wl,-rpath,

SYSTEM ?= $(shell uname -s)
ifeq ($(SYSTEM),Darwin)
  SYSTEM_LIBS = -lm -liconv
  LIBRARY_FLAGS = -dynamiclib -install_name @rpath/libgolua.so
  MODULE_FLAGS = -shared -undefined dynamic_lookup
  # Its linker has already made the hidden names local.
  LOCALISE = true
else
  SYSTEM_LIBS = -lm
  LIBRARY_FLAGS = -shared -Wl,-soname,libgolua.so
  MODULE_FLAGS = -shared
  LOCALISE = objcopy --localize-hidden
endif

# Line editing in the REPL, if libedit is there.
EDIT_LIBS ?= $(shell pkg-config --libs libedit 2>/dev/null)
# Clusters, if MPI is there; MPICC= leaves them out.
MPICC ?= $(shell mpicc -E -include mpi.h -x c /dev/null >/dev/null 2>&1 && echo mpicc)
OPTIONS := editor-$(if $(EDIT_LIBS),on,off).mpi-$(notdir $(firstword $(MPICC)))
VERSION := $(shell sed -n 's/.*GOLUA_VERSION "\(.*\)"/\1/p' bindings/host/golua.h)
# The sources of `make dist` have no history, and name their commit in a file.
COMMIT := $(shell test -e .git && git describe --always --abbrev=40 --dirty --exclude '*' 2>/dev/null || \
            cat .commit 2>/dev/null)

# Fused multiply-adds would make results depend on the processor.
LANGUAGE = -std=c11 -D_GNU_SOURCE -ffp-contract=off -pthread -Icore
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
BINDING_FLAGS = -I. $(patsubst -I%,-isystem %,$(LUA_CFLAGS)) $(if $(EDIT_LIBS),-DGOLUA_LIBEDIT)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -fPIC -fvisibility=hidden $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread

objects = $(patsubst %.c,$(BUILD)/%.o,$1)
SCRIPTS := $(sort $(shell find scripts/golua -type f) $(wildcard experiments/*.lua)) doc/reference.md
CORE := $(call objects,$(sort $(shell find core -name '*.c')))
BINDINGS := $(sort $(shell find bindings -name '*.c' ! -path 'bindings/app/*' ! -path 'bindings/python/*'))
LIBRARY := $(CORE) $(call objects,$(BINDINGS)) $(BUILD)/scripts.o
APP := $(call objects,$(filter-out %/mpi.c,$(wildcard bindings/app/*.c))) $(BUILD)/plugins.o
PYTHON_PACKAGE := $(addprefix $(BUILD)/python/golua/,$(notdir $(wildcard bindings/python/golua/*.py)) py.typed libgolua.so)

.PHONY: all python run clean
.DELETE_ON_ERROR:

all: $(PROGRAM) $(addprefix $(BUILD)/,libgolua.a libgolua.so golua.so golua.pc) $(PYTHON_PACKAGE)

run:
	@sh .ci/packages build
	@$(MAKE) --no-print-directory $(JOBS) $(PROGRAM)
	./$(PROGRAM) experiments/coevo_cfsa.lua $(ARGS)

clean:
	rm -rf $(BUILD) $(PROGRAM)

# A Lua that is linked statically must be visible to the C modules that scripts load.
$(PROGRAM): $(APP) $(LIBRARY)
	@echo "  LD  $@"
	@$(LINK) -rdynamic -o $@ $^ $(LUA_LIBS) $(EDIT_LIBS) $(SYSTEM_LIBS) -ldl

# One object with only the public names left global, so that none can clash with a host's.
$(BUILD)/libgolua.a: $(LIBRARY)
	@echo "  AR  $@"
	@$(LD) -r -o $(BUILD)/libgolua.o $^
	@$(LOCALISE) $(BUILD)/libgolua.o
	@$(AR) rcs $@ $(BUILD)/libgolua.o

$(BUILD)/libgolua.so $(BUILD)/python/golua/libgolua.so: $(LIBRARY)
	@mkdir -p $(@D)
	@echo "  LD  $@"
	@$(LINK) $(LIBRARY_FLAGS) -o $@ $^ $(LUA_LIBS) $(SYSTEM_LIBS)

# The module for the stock interpreter, which has Lua in it already.
$(BUILD)/golua.so: $(LIBRARY)
	@echo "  LD  $@"
	@$(LINK) $(MODULE_FLAGS) -o $@ $^ $(SYSTEM_LIBS)

# The Python package has a copy of the library, so that it never meets another version's.
python: $(PYTHON_PACKAGE)
$(BUILD)/python/golua/%: bindings/python/golua/%
	@install -d $(@D) && install -m 644 $< $@
$(BUILD)/python/golua/libgolua.so: $(BUILD)/bindings/python/interrupts.o

# $(call describe_package,INCLUDEDIR,LIBDIR) prints the file for pkg-config.
describe_package = printf '%s\n' 'includedir=$1' 'libdir=$2' 'Name: golua' 'Version: $(VERSION)' \
  'Description: An engine for evolving game players' 'Cflags: -I$${includedir} $(LUA_CFLAGS)' \
  'Libs: -L$${libdir} -Wl,-rpath,$${libdir} -lgolua $(LUA_LIBS) -pthread $(SYSTEM_LIBS)'

$(BUILD)/golua.pc: bindings/host/golua.h Makefile
	@mkdir -p $(BUILD)/include
	@cp $< $(BUILD)/include
	@$(call describe_package,$${pcfiledir}/include,$${pcfiledir}) >$@

# So that installing libedit or MPI is noticed.
$(BUILD)/bindings/app/editor.o $(BUILD)/plugins.c: $(BUILD)/options.$(OPTIONS)
$(BUILD)/options.%:
	@mkdir -p $(@D)
	@rm -f $(BUILD)/options.*
	@touch $@

$(BUILD)/bindings/host/library.o: $(BUILD)/commit.$(COMMIT)_
$(BUILD)/bindings/host/library.o: BINDING_FLAGS += -DGOLUA_COMMIT='"$(COMMIT)"'
$(BUILD)/commit.%:
	@mkdir -p $(@D)
	@rm -f $(BUILD)/commit.*
	@touch $@

# Planes are fastest in ordinary registers.
$(BUILD)/core/games/go/features/%.o: LANGUAGE += -fno-tree-vectorize -fno-tree-slp-vectorize

# A comparison that need not trap can be vectorised.
$(BUILD)/core/models/blueprint/network.o: LANGUAGE += -fno-trapping-math

# A square root that need not set errno can be vectorised.
$(BUILD)/core/learn/td.o: LANGUAGE += -fno-math-errno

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
	@sh $< golua_scripts $(SCRIPTS) >$@

$(BUILD)/mpi.so: bindings/app/mpi.c bindings/app/transport.h Makefile
	@mkdir -p $(@D)
	@echo "  MPI $<"
	@$(MPICC) $(LANGUAGE) -I. $(WARNINGS) -O2 -fPIC -shared -o $@ $<

$(BUILD)/plugins.c: bindings/app/embed.sh $(if $(MPICC),$(BUILD)/mpi.so)
	@sh $< golua_plugins $(filter %.so,$^) >$@

$(BUILD)/scripts.o $(BUILD)/plugins.o: %.o: %.c
	@$(COMPILE) $(BINDING_FLAGS) -c -o $@ $<

include bindings/app/install.mk tests/tests.mk
-include $(shell find $(BUILD) -type f -name '*.d' 2>/dev/null)
