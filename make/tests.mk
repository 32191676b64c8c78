# The test program and the benchmarks. Both load the built library through libpd.

# libpd, with the Pd and Pd64 programs and the extra objects of its version. Fetched unless
# PD_PREFIX says where they are.
PD_PREFIX ?= .deps/pd
LIBPD_READY := $(if $(TARGET),,$(PD_PREFIX)/bin/puredata64)
LIBPD_FOLDER := $(abspath $(PD_PREFIX))/lib/$(MACHINE)
LIBPD_LIBS := -L$(call quote,$(LIBPD_FOLDER)) -lpd -ldl \
  -Xlinker -rpath -Xlinker $(call quote,$(LIBPD_FOLDER))

.deps/pd/bin/puredata64:
	@scripts/fetch-pd.sh backports .deps/pd

# The newest Pd that Debian has as source. Delete both folders to look for a newer one.
NEWEST_PD := .deps/pd-newest/bin/pd
.deps/pd-source:
	@scripts/fetch-pd.sh source $@
$(NEWEST_PD): | .deps/pd-source
	@scripts/build-pd.sh .deps/pd-source .deps/pd-newest

# $(call string_macro,NAME,TEXT)
string_macro = -D$(1)=$(call quote,"$(2)")
TEST_FLAGS := -isystem $(PD_PREFIX)/include/pd -isystem $(PD_PREFIX)/include \
  $(call string_macro,DISCERN_SOURCE_DIR,$(CURDIR)) \
  $(call string_macro,DISCERN_BUILD_DIR,$(abspath $(BUILD))) \
  $(call string_macro,DISCERN_BUILD_NAME,$(BUILD)) \
  $(call string_macro,DISCERN_UNIFIED,$(UNIFIED)) \
  $(call string_macro,DISCERN_PD_PREFIX,$(abspath $(PD_PREFIX))) \
  $(call string_macro,DISCERN_NEWEST_PD,$(abspath $(NEWEST_PD)))

objects_under = $(call objects_of,$(wildcard $(addsuffix /*.cpp,$(1))))
COMMON_OBJECTS := $(call objects_under,tests/common)
SUPPORT_OBJECTS := $(COMMON_OBJECTS) $(call objects_under,tests/support)
CORE_CASE_OBJECTS := $(call objects_under,tests tests/core)
CASE_OBJECTS := $(CORE_CASE_OBJECTS) $(call objects_under,tests/pd)
NATIVE_OBJECTS := $(call objects_under,tests/bench/native)
BENCH_OBJECTS := $(call objects_under,tests/bench) $(BUILD)/objects/tests/pd/allocation_counter.o

$(SUPPORT_OBJECTS) $(CASE_OBJECTS) $(BENCH_OBJECTS) $(NATIVE_OBJECTS): \
  $(call value_of,TEST_FLAGS) | $(LIBPD_READY)
$(SUPPORT_OBJECTS) $(BENCH_OBJECTS): OBJECT_FLAGS := $(TEST_FLAGS)
# Optimising the test cases would take longer than running them.
$(CASE_OBJECTS): OBJECT_FLAGS := $(TEST_FLAGS) -O0
# The libraries that we compare with get the best code for this processor.
$(NATIVE_OBJECTS): OBJECT_FLAGS := $(TEST_FLAGS) -O3 -march=native -ffp-contract=fast

# The core comes first, so that its optimised copies of inline functions are the ones kept.
TEST_PROGRAM := $(BUILD)/tests/discern-tests
TEST_PROGRAM_OBJECTS := $(CORE_OBJECTS_32) $(SUPPORT_OBJECTS) $(CASE_OBJECTS) $(KERNEL_OBJECTS)
BENCH_PROGRAM := $(BUILD)/tests/discern-bench
BENCH_PROGRAM_OBJECTS := $(CORE_OBJECTS_32) $(SUPPORT_OBJECTS) $(BENCH_OBJECTS) $(NATIVE_OBJECTS) \
  $(KERNEL_OBJECTS)

$(TEST_PROGRAM): $(TEST_PROGRAM_OBJECTS) $(call value_of,TEST_PROGRAM_OBJECTS)
	$(call step,link) $(LINKER) $(filter %.o,$^) -lrapidcheck $(LIBPD_LIBS) $(CORE_LIBS) -o $@

$(BENCH_PROGRAM): $(BENCH_PROGRAM_OBJECTS) $(call value_of,BENCH_PROGRAM_OBJECTS)
	$(call step,link) $(LINKER) $(filter %.o,$^) -laubio -llinear -lsvm -lfaiss -llapack -lblas -fopenmp \
	  $(LIBPD_LIBS) $(CORE_LIBS) -o $@

EXAMPLES := $(BUILD)/examples/core $(BUILD)/examples/libpd
$(BUILD)/examples/core: examples/core.cpp $(CORE_ARCHIVE)
	$(call step,build) $(CXX) -std=c++20 -I. $(WARNINGS) $(WERROR) $^ -pthread -o $@
$(BUILD)/examples/libpd: examples/libpd.cpp $(STATIC_ARCHIVE) | $(LIBPD_READY)
	$(call step,build) $(CXX) -isystem $(PD_PREFIX)/include/pd -isystem $(PD_PREFIX)/include \
	  $(WARNINGS) $(WERROR) $^ $(LIBPD_LIBS) -pthread -o $@

.PHONY: run-tests run-tests-arm64 run-tests-windows
run-tests: $(LIBRARY_32) $(FOLDER_FILES) $(TEST_PROGRAM) \
  $(if $(SANITIZER),,$(LIBRARY_64) $(EXAMPLES) $(NEWEST_PD))
	@$(TEST_PROGRAM) $(foreach option,$(TEST_OPTIONS),$(call quote,$(option))) $(ARGS)

# Other platforms have no libpd, so there the core is tested alone.
CORE_TEST_PROGRAM := $(BUILD)/tests/core-tests$(if $(filter Windows,$(SYSTEM)),.exe)
$(CORE_TEST_PROGRAM): $(CORE_OBJECTS_32) $(COMMON_OBJECTS) $(CORE_CASE_OBJECTS) $(KERNEL_OBJECTS)
	$(call step,link) $(LINKER) $^ $(CORE_LIBS) -o $@

ARM_PD_ROOT := .deps/arm64-pd
ARM_EMULATOR := qemu-aarch64 -L $(ARM_PD_ROOT)
$(ARM_PD_ROOT):
	@scripts/fetch-pd.sh arm64 $@

run-tests-arm64: $(LIBRARY_32) $(FOLDER_FILES) $(CORE_TEST_PROGRAM) | $(ARM_PD_ROOT)
	@rm -rf $(BUILD)/smoke
	@for action in teach open; do \
	  tests/smoke/run.sh $$action $(BUILD)/smoke arm64 \
	    $(ARM_EMULATOR) $(ARM_PD_ROOT)/usr/bin/puredata -path $(BUILD) || exit; \
	done
	@$(ARM_EMULATOR) $(CORE_TEST_PROGRAM) $(ARGS)

run-tests-windows: $(LIBRARY_32) $(FOLDER_FILES) $(CORE_TEST_PROGRAM)
	@LC_ALL=C.UTF-8 WINEDEBUG=-all WINEPREFIX=$(call quote,$(abspath $(BUILD)/wine)) \
	  wine $(CORE_TEST_PROGRAM) $(ARGS)

# The suite `data` is too slow for these, and only some tests set threads against each other.
SANITIZED_OPTIONS_address := --test-suite-exclude=data
SANITIZED_OPTIONS_thread := --test-suite-exclude=data \
  --source-file=*/allocation_*,*/backup_*,*/feedback_*,*/lesson_file_*,*/lifetime_*,*/scheduling_*,*/random_edits_*,*/training_*

# With only the direct caller of each allocation on record, the suppression spares Pd's leaks alone.
sanitized-address: export ASAN_OPTIONS ?= malloc_context_size=2
sanitized-address: export LSAN_OPTIONS ?= suppressions=tests/support/leaks.supp:print_suppressions=0

# Both wait for the libraries, so that they are fetched once.
.PHONY: sanitized-address sanitized-thread
sanitized-address sanitized-thread: sanitized-%: | $(LIBPD_READY) $(SOUND_LIBRARIES)
	@$(MAKE) run-tests SANITIZER=$* BUILD=$(BUILD)/$* WERROR=$(STRICT_WERROR) \
	  TEST_OPTIONS='$(SANITIZED_OPTIONS_$*)'

READER_SOURCES := $(wildcard tests/fuzz/*.cpp) \
  $(filter-out core/live/% core/plot/%,$(CORE_SOURCES))
$(BUILD)/discern-fuzz: $(call objects_of,$(READER_SOURCES)) $(SOUND_OBJECTS) $(KERNEL_OBJECTS)
	$(call step,link) $(LINKER) -fsanitize=fuzzer $^ $(CORE_LIBS) -o $@
