# How C++ is compiled. CPPFLAGS, CXXFLAGS and LDFLAGS are the user's, and come last.

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion \
  -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
# GCC takes each source that a folder's unit includes for a header.
ifeq ($(findstring clang,$(shell $(CXX) --version 2>/dev/null)),)
  WARNINGS += -Wno-subobject-linkage
  # Its manual says that the sanitizers set this one off falsely. The plain build keeps it.
  WARNINGS += $(if $(SANITIZER),-Wno-maybe-uninitialized)
endif
# Warnings stop the tests, but not a user's build with a newer compiler.
STRICT_WERROR ?= -Werror

LANGUAGE_FLAGS := -std=c++20 -I. -isystem $(EIGEN_INCLUDE) $(CROSS_FLAGS) \
  -DEIGEN_DONT_PARALLELIZE -DEIGEN_MPL2_ONLY

# Never -ffast-math: it would remove the checks for NaN. Multiply-adds are fused only in the
# kernels, so that the rest rounds the same on every processor.
CODE_FLAGS := $(PLATFORM_FLAGS) -fvisibility=hidden -fvisibility-inlines-hidden \
  -ffunction-sections -fno-math-errno -ffp-contract=off
# Linux never unloads a plug-in that exports one of GCC's unique symbols.
ifeq ($(SYSTEM)$(findstring clang,$(shell $(CXX) --version 2>/dev/null)),Linux)
  CODE_FLAGS += -fno-gnu-unique
endif

# SANITIZER=address or SANITIZER=thread; each needs a BUILD folder of its own.
# The checks that are left out double the time to compile Eigen, and mostly repeat the address ones.
SANITIZER_FLAGS_address := -fsanitize=address,undefined -fno-sanitize-recover=all \
  -fno-sanitize=alignment,null,object-size,pointer-overflow,vptr
SANITIZER_FLAGS_thread := -fsanitize=thread
SANITIZER_FLAGS_fuzz := $(SANITIZER_FLAGS_address) -fsanitize=fuzzer-no-link
ifdef SANITIZER
  MODE_FLAGS := -O1 -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS \
    $(SANITIZER_FLAGS_$(SANITIZER))
else
  MODE_FLAGS := -O2 -DNDEBUG
endif

COMPILER = $(CXX) $(LANGUAGE_FLAGS) $(CODE_FLAGS) $(MODE_FLAGS)
USER_FLAGS = $(CPPFLAGS) $(CXXFLAGS)
LINKER = $(CXX) $(SANITIZER_FLAGS_$(SANITIZER)) $(LDFLAGS)

# A change here compiles everything again; a change of warnings compiles nothing.
COMPILE_SETTINGS = $(COMPILER) $(USER_FLAGS)

# $(call compile,FLAGS): the recipe for one object.
compile = $(call step,compile) $(COMPILER) $(1) $(WARNINGS) $(WERROR) $(USER_FLAGS) \
  -MMD -MP -c $< -o $@

# What every object waits for.
COMPILE_NEEDS = $(call value_of,COMPILE_SETTINGS) $(SYSROOT_READY)

# $(call object_rules,FLOATSIZE,FLAGS)
define object_rules
$(call objects_in,$(1))/%.o: %.cpp $(COMPILE_NEEDS)
	$$(call compile,$(2) $$(OBJECT_FLAGS))

$(call objects_in,$(1))/%.folder.o: $(BUILD)/folders/%.cpp $(COMPILE_NEEDS)
	$$(call compile,$(2) $$(OBJECT_FLAGS))
endef
$(eval $(call object_rules,32,))
$(eval $(call object_rules,64,-DDISCERN_DOUBLE -DPD_FLOATSIZE=64))

.PRECIOUS: $(BUILD)/folders/%.cpp
$(BUILD)/folders/%.cpp: FORCE
	@mkdir -p $(@D) && $(call unify,$*,$@.new)
	@$(keep_if_changed)

-include $(foreach size,32 64,$(call files_under,$(call objects_in,$(size)),*.d))
