# make install     PREFIX says where, and DESTDIR goes before every path, for packagers
# make uninstall   with the same two
# make dist        writes build/golua-VERSION.tar.gz

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
LUA_MODULEDIR ?= $(LIBDIR)/lua/5.4
# A folder under the prefix that Python searches, if there is one, and otherwise its usual place there.
PYTHON ?= python3
PYTHON_MODULEDIR ?= $(or $(shell $(PYTHON) -c 'import site, sys; \
  searched = [*site.getsitepackages(), site.getusersitepackages()]; \
  print(next((folder for folder in searched if folder.startswith(sys.argv[1] + "/lib/")), \
    "%s/lib/python%d.%d/site-packages" % (sys.argv[1], *sys.version_info[:2])))' "$(PREFIX)" 2>/dev/null), \
  $(PREFIX)/lib/python3/site-packages)

.PHONY: install uninstall dist

# $(call each_file,ACTION) calls ACTION with a mode, a file, and the folder that it belongs in. The
# library's source goes with the declarations of the C module, since editors read annotations in both.
each_file = \
  $1 755 $(PROGRAM) "$(BINDIR)" && \
  $1 644 $(BUILD)/libgolua.a "$(LIBDIR)" && \
  $1 755 $(BUILD)/libgolua.so "$(LIBDIR)" && \
  $1 755 $(BUILD)/golua.so "$(LUA_MODULEDIR)" && \
  $1 644 bindings/host/golua.h "$(INCLUDEDIR)" && \
  $1 644 doc/golua.1 "$(DATADIR)/man/man1" && \
  for file in $(PYTHON_PACKAGE); do $1 644 $$file "$(PYTHON_MODULEDIR)/golua" || exit; done && \
  for file in README.md experiments/*.lua $$(find doc -type f ! -name golua.1) $$(find scripts -name '*.lua'); do \
    $1 644 $$file "$(DATADIR)/golua/$$(dirname $$file)" || exit; \
  done

install: all
	@put() { install -d "$(DESTDIR)$$3" && install -m $$1 $$2 "$(DESTDIR)$$3"; }; $(call each_file,put)
	@install -d "$(DESTDIR)$(LIBDIR)/pkgconfig"
	@$(call describe_package,$(INCLUDEDIR),$(LIBDIR)) >"$(DESTDIR)$(LIBDIR)/pkgconfig/golua.pc"
	@chmod 644 "$(DESTDIR)$(LIBDIR)/pkgconfig/golua.pc"
	@echo "Installed $(DESTDIR)$(BINDIR)/golua. The experiments and the manual are in $(DESTDIR)$(DATADIR)/golua."
	@echo "The Python package is in $(DESTDIR)$(PYTHON_MODULEDIR)."

# Anything else that has been put in those folders stays.
uninstall:
	@take() { rm -f "$(DESTDIR)$$3/$${2##*/}"; }; $(call each_file,take)
	@rm -f "$(DESTDIR)$(LIBDIR)/pkgconfig/golua.pc"
	@rm -rf "$(DESTDIR)$(PYTHON_MODULEDIR)/golua/__pycache__"
	@for folder in "$(DESTDIR)$(DATADIR)/golua" "$(DESTDIR)$(PYTHON_MODULEDIR)/golua"; do \
	  [ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; \
	done

SOURCES = Makefile README.md bindings core doc experiments scripts tests \
  .ci .clang-format .clang-tidy .gitattributes .gitignore .luacheckrc .luarc.json

dist:
	@mkdir -p $(BUILD)
	@echo $(COMMIT) >$(BUILD)/.commit
	@tar -czf $(BUILD)/golua-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --numeric-owner --exclude __pycache__ \
	  --transform 's,^,golua-$(VERSION)/,' $(SOURCES) -C $(BUILD) .commit
	@echo "Wrote $(BUILD)/golua-$(VERSION).tar.gz"
