# make test          the core's tests, Python's, and the specs but for the tests tagged #long (SPECS=FILE picks some)
# make test-long     only the long tests; .ci/run calls both
# make test-lua      the specs, with their long tests
# make test-browser  the report and the review, in Chromium
# make sanitize      the tests under AddressSanitizer and UBSan, and the threaded ones under ThreadSanitizer
# make fuzz          each parser for FUZZ_SECONDS (PARSERS picks some)
# make lint          format, lint and types; `make format` lays out the C and the Python

unexport GOLUA_JUDGE
# The tests' Python is the one that the system's packages are for.
export TEST_PYTHON ?= /usr/bin/python3

SPECS ?= tests/lua tests/cli
THREADED_SPECS = tests/lua/play/arena_spec.lua tests/lua/play/threads_spec.lua
# The specs whose long tests reach C that the quick ones do not.
LONG_SANITIZED_SPECS = tests/lua/misuse_spec.lua tests/lua/games tests/lua/models/conformance_spec.lua \
  tests/lua/models/value_models_spec.lua tests/lua/agents/search_spec.lua tests/lua/agents/puct_spec.lua \
  tests/lua/learners/cma_spec.lua tests/lua/learners/magnitude_spec.lua tests/lua/learners/td_spec.lua \
  tests/lua/papers/zela_local_spec.lua
# These start first, so that no core is idle at the end.
SLOWEST_SPECS = tests/cli/manual_spec.lua tests/cli/cluster_spec.lua tests/cli/experiment_spec.lua \
  tests/cli/study_spec.lua tests/lua/misuse_spec.lua tests/lua/models/conformance_spec.lua
FOUND_SPECS = $(sort $(shell find $(SPECS) -name '*_spec.lua'))
PARSERS ?= $(basename $(notdir $(wildcard tests/fuzz/parsers/*.lua)))
FUZZ_SECONDS ?= 600

CORE_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/core/*/*_test.c))
EMBEDDERS = $(addprefix $(BUILD)/tests/embed/,engines arrays sandbox)
HOSTS = $(BUILD)/tests/hunger/host $(EMBEDDERS)
C_FILES := $(shell find core bindings tests doc -name '*.[ch]')
RUFF = sh .ci/tools ruff
RUFF_FLAGS = --quiet --no-cache --config bindings/python/pyproject.toml bindings/python doc/examples tests
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all

# $(call variant,NAME,FLAGS) is make, for another build in a folder of its own.
variant = $(MAKE) --no-print-directory $(JOBS) BUILD=$(BUILD)/$1 PROGRAM=$(BUILD)/$1/golua MPICC= \
  CFLAGS="-O1 -g1 -DGOLUA_PLAIN_FEATURES -DGOLUA_FORK_ALONE $2"

.PHONY: test test-long test-core test-hunger test-engines test-lua test-python test-browser sanitize fuzz fuzz-all
.PHONY: lint lint-lua lint-types lint-js lint-python tidy format
.SECONDARY: $(CORE_TESTS:=.o)

test:
	@sh .ci/packages test
	@$(MAKE) --no-print-directory $(JOBS) all $(CORE_TESTS) $(HOSTS)
	@$(MAKE) --no-print-directory $(JOBS) GOLUA_TRIALS=2 BUSTED_FLAGS="--exclude-tags=long $(BUSTED_FLAGS)" \
	  test-lua test-python test-core

test-long:
	@sh .ci/packages test
	@$(MAKE) --no-print-directory $(JOBS) BUSTED_FLAGS="--tags=long $(BUSTED_FLAGS)" test-lua test-hunger

test-core: $(CORE_TESTS) $(BUILD)/tests/embed/arrays test-engines test-hunger
	@for test in $(filter $(BUILD)/%,$^); do $$test || exit; done

test-hunger: $(BUILD)/tests/hunger/host
	@$< tests/hunger/trials.lua

test-engines: $(BUILD)/tests/embed/engines
	@folder=$$(mktemp -d) && cd $$folder && $(LAUNCH) $(abspath $<); status=$$?; rm -r $$folder; exit $$status

# A process for each spec, side by side. Each one's output comes whole, when it ends.
test-lua: all $(BUILD)/tests/embed/sandbox
	@find $(SPECS) >/dev/null
	@printf '%s\n' $(filter $(FOUND_SPECS),$(SLOWEST_SPECS)) $(filter-out $(SLOWEST_SPECS),$(FOUND_SPECS)) | \
	  GOLUA=$(abspath $(PROGRAM)) GOLUA_BUILD=$(abspath $(BUILD)) xargs -n 1 -P $(CORES) $(LAUNCH) sh -c \
	  'out=$$("$$GOLUA" tests/run.lua "$$0" $(BUSTED_FLAGS) 2>&1); status=$$?; printf "%s\n%s\n" "$$0" "$$out"; [ $$status = 0 ]'

test-python: python
	@PYTHONPATH=$(abspath $(BUILD))/python $(TEST_PYTHON) -B -m unittest discover --quiet --start-directory tests/python

test-browser:
	@sh .ci/packages browser
	@$(MAKE) --no-print-directory $(JOBS) SPECS=tests/browser test-lua

# Most long tests only repeat, at length, what the quick ones ask of the C, and these builds have no MPI.
# ThreadSanitizer cannot start where addresses are as random as new kernels make them.
sanitize:
	@sh .ci/packages test
	@+$(call variant,sanitized,$(SANITIZERS)) SPECS=tests/lua BUSTED_FLAGS=--exclude-tags=long,ranks \
	  test-lua test-core
	@+$(call variant,sanitized,$(SANITIZERS)) SPECS="$(LONG_SANITIZED_SPECS)" BUSTED_FLAGS=--tags=long test-lua
	@+$(call variant,threaded,-fsanitize=thread) SPECS="$(THREADED_SPECS)" \
	  LAUNCH="$$(setarch -R true 2>/dev/null && echo setarch -R)" test-engines test-lua

fuzz:
	@sh .ci/packages fuzz
	@+$(call variant,fuzz,$(SANITIZERS) -fsanitize=fuzzer-no-link) CC=clang fuzz-all

fuzz-all: $(addprefix fuzz-,$(PARSERS))

# The corpus stays, so each time goes on from the last. A finding is saved beside it. Leaks are
# looked for once, at the end, since to libFuzzer Lua's garbage looks like one after every input.
fuzz-%: $(BUILD)/tests/fuzz/target
	@mkdir -p $(BUILD)/$*/corpus $(BUILD)/$*/scratch
	@GOLUA_PARSER=$* GOLUA_FUZZ_FOLDER=$(BUILD)/$* $< $(BUILD)/$*/corpus -dict=$(BUILD)/$*/words \
	  -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=20 -detect_leaks=0 -artifact_prefix=$(BUILD)/$*/ \
	  >$(BUILD)/$*/log 2>&1 || { tail -n 40 $(BUILD)/$*/log; exit 1; }
	@echo "$*: nothing found. $$(tail -n 1 $(BUILD)/$*/log)"

lint:
	@sh .ci/packages lint
	clang-format --dry-run --Werror $(C_FILES)
	@$(MAKE) --no-print-directory $(JOBS) lint-types lint-lua lint-js lint-python tidy

lint-lua:
	luacheck --quiet scripts experiments tests bindings/*.rockspec

lint-types:
	sh .ci/typecheck

lint-js:
	tsc --allowJs --checkJs --noEmit --strict --noUnusedLocals --target es2020 $(filter %.js,$(SCRIPTS))
	tsc --allowJs --checkJs --noEmit --noUnusedLocals --target es2020 tests/browser/*.js

lint-python:
	$(RUFF) check $(RUFF_FLAGS)
	$(RUFF) format --diff $(RUFF_FLAGS)
	$(TEST_PYTHON) -m mypy --config-file bindings/python/pyproject.toml --cache-dir $(BUILD)/mypy bindings/python doc/examples

tidy: $(patsubst %.c,$(BUILD)/%.tidy,$(filter %.c,$(C_FILES)))

format:
	@clang-format -i $(C_FILES)
	@$(RUFF) format $(RUFF_FLAGS)

$(BUILD)/tests/core/%: $(BUILD)/tests/core/%.o $(CORE)
	@$(LINK) -o $@ $^ -lcmocka -lm

$(BUILD)/tests/bench/resnet: $(BUILD)/tests/bench/resnet.o $(CORE)
	@$(LINK) -o $@ $^ -lm

$(BUILD)/tests/hunger/host: $(BUILD)/tests/hunger/host.o $(LIBRARY)
	@$(LINK) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=luaL_newstate \
	  -o $@ $^ $(LUA_LIBS) -lm

$(EMBEDDERS:=.o) $(BUILD)/tests/bench/batch.o: BINDING_FLAGS += -Ibindings/host
$(EMBEDDERS) $(BUILD)/tests/bench/batch: %: %.o $(LIBRARY)
	@$(LINK) -o $@ $^ $(LUA_LIBS) $(SYSTEM_LIBS)

$(BUILD)/tests/fuzz/target: $(BUILD)/tests/fuzz/target.o $(LIBRARY)
	@$(LINK) -fsanitize=fuzzer -o $@ $^ $(LUA_LIBS) -lm

$(BUILD)/bindings/app/mpi.tidy: BINDING_FLAGS += $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(MPICC) -show)))

$(BUILD)/%.tidy: %.c $(filter %.h,$(C_FILES)) .clang-tidy
	@mkdir -p $(@D)
	@echo "  TIDY $<"
	@clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) $(BINDING_FLAGS) -Ibindings/host 2>$@.log || { cat $@.log; exit 1; }
	@touch $@
