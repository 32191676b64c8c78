# make            the installable folder, build/discern/
# make core       the plain C++ library, build/libdiscern-core.a
# make run        the first tutorial in Pd or, without a display, the drum demo
# make run DATA=train.csv TEST=test.csv [OBJECT=discern.knn]
#                 train on one file and test on another, in Pd
# make test       the tests; ARGS go to doctest, as in ARGS='--test-case=*knn*'
# make sanitize   the tests under the address, undefined-behaviour and thread sanitizers
# make bench      the benchmarks; ONLY=name picks some
# make fuzz       libFuzzer on each file reader, for SECONDS each; READERS picks some
# make lint       clang-format and clang-tidy; `make format` mends the layout
# make clean
#
# BUILD=folder builds elsewhere, and V=1 shows each command. `make` and `make core` install
# nothing; the targets that run something first install the Debian packages that they lack.

BUILD := build
OBJECT := discern
DATA :=
TEST :=
SECONDS := 600
READERS := csv grt arff text timbreid patch any

ifeq ($(MAKELEVEL),0)
  # A -j on the command line wins over this one.
  MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

include make/helpers.mk
include make/platform.mk
include make/flags.mk
include make/library.mk
include make/tests.mk
include make/lint.mk

.PHONY: all core run test sanitize bench fuzz lint format clean

all: $(LIBRARY) $(PATCHES)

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

test:
	@scripts/install-packages.sh build pd test
	@$(MAKE) run-tests WERROR=$(STRICT_WERROR)

sanitize:
	@scripts/install-packages.sh build pd test
	@$(MAKE) --output-sync=line sanitized-address sanitized-thread

bench:
	@scripts/install-packages.sh build pd bench
	@$(MAKE) all $(BENCH_PROGRAM)
	@$(BENCH_PROGRAM) $(ONLY)

fuzz:
	@scripts/install-packages.sh build fuzz
	@$(MAKE) $(BUILD)/fuzz/discern-fuzz CXX=clang++ SANITIZER=fuzz BUILD=$(BUILD)/fuzz UNIFIED=1 \
	  INSTRUCTION_SETS=portable CPPFLAGS=-DDISCERN_PORTABLE_ONLY
	@scripts/fuzz.sh $(BUILD)/fuzz/discern-fuzz $(BUILD)/fuzz $(SECONDS) $(READERS)

lint:
	@scripts/install-packages.sh build test bench lint
	@$(MAKE) --keep-going --output-sync check-format tidy

format:
	@scripts/install-packages.sh lint
	@clang-format -i $(CXX_FILES)

clean:
	rm -rf $(call quote,$(BUILD))
