# make            the folder that Pd loads, build/discern/
# make run        the first tutorial in Pd or, without a display, the drum demo
# make run DATA=train.csv TEST=test.csv [OBJECT=discern.knn]
#                 train on one file and test on another, in Pd
# make install    into your Pd folder, or $(DESTDIR)$(PDLIBDIR); `make uninstall` undoes it
# make package    packages for Deken, in build/packages/
# make static     for apps that embed libpd, build/libdiscern.a
# make core       for plain C++, build/libdiscern-core.a
# make test       the tests; ARGS go to doctest, as in ARGS='--test-case=*knn*'
# make sanitize   the tests under the address, undefined-behaviour and thread sanitizers
# make bench      the benchmarks; ONLY=name picks some
# make fuzz       libFuzzer on each file reader, for SECONDS each; READERS picks some
# make lint       the folders' order, clang-format and clang-tidy; `make format` mends the layout
# make clean
#
# floatsize=64 builds and installs for Pd64. TARGET=arm64 or TARGET=windows cross-compiles.
# BUILD=folder builds elsewhere, and V=1 shows each command. `make`, `make static` and `make core`
# install no Debian package; the other targets first install those that they lack.
# The first build downloads three C libraries into .deps/sound, or SOUND_LIBRARIES says where they are.

floatsize := 32
TARGET :=
BUILD := build$(if $(TARGET),/$(TARGET))
OBJECT := discern
DATA :=
TEST :=
SECONDS := 600
READERS := csv grt arff text timbreid regression movements sound labels patch any
# Each folder is compiled as one unit, in a third of the time. UNIFIED= compiles file by file, which
# needs less memory and is quicker after a small edit.
UNIFIED := 1

ifeq ($(filter 32 64,$(floatsize)),)
  $(error floatsize is '$(floatsize)'; expected 32 or 64)
endif

ifneq ($(and $(filter 64,$(floatsize)),$(filter run test sanitize bench fuzz,$(MAKECMDGOALS))),)
  $(error floatsize=64 is for building and installing; plain 'make test' tries Pd64 too)
endif

ifeq ($(MAKELEVEL),0)
  # A -j on the command line wins over this one.
  MAKEFLAGS += -j$(shell scripts/count-jobs.sh)
  # Several goals take turns, since most start a make of their own.
  ifneq ($(word 2,$(MAKECMDGOALS)),)
    .NOTPARALLEL:
  endif
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

include make/helpers.mk
include make/cross.mk
include make/platform.mk
include make/flags.mk
include make/sound.mk
include make/library.mk
include make/shipping.mk
include make/tests.mk
include make/embedding.mk
include make/lint.mk

.PHONY: all run install uninstall package static core test sanitize bench fuzz lint format clean

all: $(LIBRARY_$(floatsize)) $(FOLDER_FILES)

static: $(STATIC_ARCHIVE)

core: $(CORE_ARCHIVE)

# These targets build in a second make, because the first may have started without a compiler.
run:
	@scripts/install-packages.sh build pd $(if $(DATA)$(TEST),,gui)
	@$(MAKE) all
ifeq ($(DATA)$(TEST),)
	@scripts/run-demo.sh $(call quote,$(BUILD))
else
	@scripts/run-files.sh $(foreach name,BUILD OBJECT DATA TEST,$(call quote,$($(name))))
endif

install:
	@scripts/install-packages.sh build $(TARGET)
	@$(MAKE) install-files

uninstall:
	@scripts/install.sh remove $(INSTALL_ARGUMENTS)

package:
	@scripts/install-packages.sh build package $(TARGET)
	@$(MAKE) package-files

test:
	@scripts/install-packages.sh build $(if $(TARGET),$(TARGET) test-$(TARGET),pd package test test-window)
	@$(MAKE) run-tests$(if $(TARGET),-$(TARGET)) WERROR=$(STRICT_WERROR)

sanitize:
	@scripts/install-packages.sh build pd test test-window
	@$(MAKE) --output-sync=line sanitized-address sanitized-thread

bench:
	@scripts/install-packages.sh build pd bench
	@$(MAKE) all $(BENCH_PROGRAM)
	@$(BENCH_PROGRAM) $(ONLY)

fuzz:
	@scripts/install-packages.sh build fuzz
	@$(MAKE) $(BUILD)/fuzz/discern-fuzz CXX=clang++ SANITIZER=fuzz BUILD=$(BUILD)/fuzz \
	  INSTRUCTION_SETS=portable CPPFLAGS=-DDISCERN_PORTABLE_ONLY
	@scripts/fuzz.sh $(BUILD)/fuzz/discern-fuzz $(BUILD)/fuzz $(SECONDS) $(READERS)

lint:
	@scripts/install-packages.sh build test bench lint
	@$(MAKE) --keep-going --output-sync check-layers check-format tidy

format:
	@scripts/install-packages.sh lint
	@clang-format -i $(CXX_FILES)

clean:
	rm -rf $(call quote,$(BUILD))
