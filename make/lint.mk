# The order of the folders, clang-format and clang-tidy, on all C++.

CXX_FILES := $(foreach folder,core externals examples tests,$(call files_under,$(folder),*.[ch]pp)) \
  $(call files_under,core,*.[ch])
CXX_SOURCES := $(filter-out examples/%,$(filter %.cpp,$(CXX_FILES)))
SOURCE_FOLDERS := $(call units_of,$(CXX_SOURCES))
TIDY_TARGETS := $(addprefix tidy/,$(SOURCE_FOLDERS))

.PHONY: check-layers check-format tidy tidy/examples $(TIDY_TARGETS)

check-layers:
	@scripts/check-layers.sh .

check-format:
	@clang-format --dry-run --Werror $(CXX_FILES)

tidy: $(TIDY_TARGETS) tidy/examples

# Most of clang-tidy's time goes into library headers, so it reads each folder as one unit:
# `make tidy/core/data`. Its analyser follows included sources only under this file name.
unified_source = $(BUILD)/lint/UnifiedSource-$(subst /,-,$*).cpp

# By default the analyser spends seconds on each function that calls into a template library.
ANALYSER_BUDGET := -Xclang -analyzer-config -Xclang max-nodes=10000

tidy/examples tidy/tests tidy/tests/%: TIDY_FLAGS = $(TEST_FLAGS)
tidy/externals: TIDY_FLAGS = -isystem $(PDINCLUDEDIR)
tidy/core/simd/tuned: TIDY_FLAGS = $(call kernel_flags,$(lastword $(INSTRUCTION_SETS)))

# $(call tidy,SOURCES)
tidy = clang-tidy --quiet --config-file=.clang-tidy $(1) -- \
  $(LANGUAGE_FLAGS) $(TIDY_FLAGS) $(ANALYSER_BUDGET) -fno-caret-diagnostics

$(TIDY_TARGETS): tidy/%: | $(LIBPD_READY)
	@echo '  tidy $*' && mkdir -p $(BUILD)/lint
	@$(call unify,$*,$(unified_source))
	@$(call tidy,$(unified_source))

# Each of these is a program of its own.
tidy/examples: | $(LIBPD_READY)
	@echo '  tidy examples' && $(call tidy,$(wildcard examples/*.cpp))
