# The test program and the benchmarks. Both load the built library through libpd.

# libpd, with the Pd program and the extra objects of its version. Fetched unless it is there.
PD_PREFIX ?= .deps/pd
LIBPD_HEADER := $(PD_PREFIX)/include/pd/z_libpd.h
LIBPD_FOLDER := $(abspath $(PD_PREFIX))/lib/$(MACHINE)
LIBPD_LIBS := -L$(call quote,$(LIBPD_FOLDER)) -lpd -ldl \
  -Xlinker -rpath -Xlinker $(call quote,$(LIBPD_FOLDER))

$(LIBPD_HEADER):
	@scripts/fetch-libpd.sh $(call quote,$(PD_PREFIX))

# $(call string_macro,NAME,TEXT)
string_macro = -D$(1)=$(call quote,"$(2)")
TEST_FLAGS := -isystem $(PD_PREFIX)/include/pd -isystem $(PD_PREFIX)/include \
  $(call string_macro,DISCERN_SOURCE_DIR,$(CURDIR)) \
  $(call string_macro,DISCERN_BUILD_DIR,$(abspath $(BUILD))) \
  $(call string_macro,DISCERN_PD_EXTRA,$(abspath $(PD_PREFIX))/lib/puredata/extra) \
  $(call string_macro,DISCERN_PD_PROGRAM,$(abspath $(PD_PREFIX))/bin/puredata)

SUPPORT_OBJECTS := $(call objects_of,$(wildcard tests/support/*.cpp))
CASE_OBJECTS := $(call objects_of,$(wildcard tests/main.cpp tests/core/*.cpp tests/pd/*.cpp))
NATIVE_OBJECTS := $(call objects_of,$(wildcard tests/bench/*_native.cpp))
BENCH_OBJECTS := $(filter-out $(NATIVE_OBJECTS),$(call objects_of,$(wildcard tests/bench/*.cpp)))

$(SUPPORT_OBJECTS) $(CASE_OBJECTS) $(BENCH_OBJECTS) $(NATIVE_OBJECTS): \
  $(call value_of,TEST_FLAGS) | $(LIBPD_HEADER)
$(SUPPORT_OBJECTS) $(BENCH_OBJECTS): OBJECT_FLAGS := $(TEST_FLAGS)
# Optimising the test cases would take longer than running them.
$(CASE_OBJECTS): OBJECT_FLAGS := $(TEST_FLAGS) -O0
# The libraries that we compare with get the best code for this processor.
$(NATIVE_OBJECTS): OBJECT_FLAGS := $(TEST_FLAGS) -O3 -march=native -ffp-contract=fast

# The core comes first, so that its optimised copies of inline functions are the ones kept.
TEST_PROGRAM := $(BUILD)/tests/discern-tests
TEST_PROGRAM_OBJECTS := $(CORE_OBJECTS) $(SUPPORT_OBJECTS) $(CASE_OBJECTS) $(KERNEL_OBJECTS)
BENCH_PROGRAM := $(BUILD)/tests/discern-bench
BENCH_PROGRAM_OBJECTS := $(CORE_OBJECTS) $(SUPPORT_OBJECTS) $(BENCH_OBJECTS) $(NATIVE_OBJECTS) \
  $(KERNEL_OBJECTS)

$(TEST_PROGRAM): $(TEST_PROGRAM_OBJECTS) $(call value_of,TEST_PROGRAM_OBJECTS)
	$(call step,link) $(LINKER) $(filter %.o,$^) -lrapidcheck $(LIBPD_LIBS) $(CORE_LIBS) -o $@

$(BENCH_PROGRAM): $(BENCH_PROGRAM_OBJECTS) $(call value_of,BENCH_PROGRAM_OBJECTS)
	$(call step,link) $(LINKER) $(filter %.o,$^) -llinear -lsvm -lfaiss -llapack -lblas -fopenmp \
	  $(LIBPD_LIBS) $(CORE_LIBS) -o $@

.PHONY: run-tests
run-tests: all $(TEST_PROGRAM)
	@$(TEST_PROGRAM) $(foreach option,$(TEST_OPTIONS),$(call quote,$(option))) $(ARGS)

# The suite `data` is too slow for these, and only some tests set threads against each other.
SANITIZED_OPTIONS_address := --test-suite-exclude=data
SANITIZED_OPTIONS_thread := --test-suite-exclude=data \
  --source-file=*/allocation_*,*/backup_*,*/feedback_*,*/lifetime_*,*/random_edits_*,*/training_*

# With only the direct caller of each allocation on record, the suppression spares Pd's leaks alone.
sanitized-address: export ASAN_OPTIONS ?= malloc_context_size=2
sanitized-address: export LSAN_OPTIONS ?= suppressions=tests/support/leaks.supp:print_suppressions=0

# Both wait for libpd, so that it is fetched once.
.PHONY: sanitized-address sanitized-thread
sanitized-address sanitized-thread: sanitized-%: | $(LIBPD_HEADER)
	@$(MAKE) run-tests UNIFIED=1 SANITIZER=$* BUILD=$(BUILD)/$* WERROR=$(STRICT_WERROR) \
	  TEST_OPTIONS='$(SANITIZED_OPTIONS_$*)'

READER_SOURCES := $(wildcard tests/fuzz/*.cpp core/data/*.cpp core/io/*.cpp core/model/*.cpp core/simd/*.cpp)
$(BUILD)/discern-fuzz: $(call objects_of,$(READER_SOURCES)) $(KERNEL_OBJECTS)
	$(call step,link) $(LINKER) -fsanitize=fuzzer $^ $(CORE_LIBS) -o $@
