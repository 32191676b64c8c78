# How C++ is compiled. CPPFLAGS, CXXFLAGS and LDFLAGS are the user's, and come last.

EIGEN_INCLUDE ?= /usr/include/eigen3
PDINCLUDEDIR ?= /usr/include/pd

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion \
  -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
# Warnings stop the tests, but not a user's build with a newer compiler.
STRICT_WERROR ?= -Werror

LANGUAGE_FLAGS := -std=c++20 -I. -isystem $(EIGEN_INCLUDE) \
  -DEIGEN_DONT_PARALLELIZE -DEIGEN_MPL2_ONLY

# Never -ffast-math: it would remove the checks for NaN. Multiply-adds are fused only in the
# kernels, so that the rest rounds the same on every processor.
CODE_FLAGS := -pthread -fPIC -fvisibility=hidden -fvisibility-inlines-hidden \
  -ffunction-sections -fno-math-errno -ffp-contract=off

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

$(BUILD)/objects/%.o: %.cpp $(call value_of,COMPILE_SETTINGS)
	$(call compile,$(OBJECT_FLAGS))

$(BUILD)/objects/%.folder.o: $(BUILD)/objects/%.folder.cpp $(call value_of,COMPILE_SETTINGS)
	$(call compile,$(OBJECT_FLAGS) $(if $(findstring clang,$(CXX)),,-Wno-subobject-linkage))

.PRECIOUS: $(BUILD)/objects/%.folder.cpp
$(BUILD)/objects/%.folder.cpp: FORCE
	@mkdir -p $(@D) && $(call unify,$*,$@.new)
	@$(keep_if_changed)

-include $(call files_under,$(BUILD)/objects,*.d)
