# The core, and the folder that Pd loads.

KERNEL_SOURCES := $(wildcard core/simd/tuned/*.cpp)
CORE_SOURCES := $(filter-out $(KERNEL_SOURCES),$(call files_under,core,*.cpp))
EXTERNAL_SOURCES := $(call files_under,externals,*.cpp)

# Of several copies of an inline function the linker keeps the first. So the kernels are always
# linked last, lowest set first, and no shared function uses instructions that a processor lacks.
KERNEL_OBJECTS := $(foreach set,$(INSTRUCTION_SETS), \
  $(patsubst %.cpp,$(BUILD)/objects/%.$(set).o,$(KERNEL_SOURCES)))
CORE_OBJECTS := $(call objects_of,$(CORE_SOURCES))
ARCHIVE_OBJECTS := $(CORE_OBJECTS) $(KERNEL_OBJECTS)
LIBRARY_OBJECTS := $(call objects_of,$(EXTERNAL_SOURCES)) $(ARCHIVE_OBJECTS)

CORE_ARCHIVE := $(BUILD)/libdiscern-core.a
LIBRARY := $(BUILD)/discern/discern.$(LIBRARY_EXTENSION)
PATCHES := $(patsubst help-patches/%,$(BUILD)/discern/%,$(call files_under,help-patches,*.pd))

$(call objects_of,$(EXTERNAL_SOURCES)): OBJECT_FLAGS += -isystem $(PDINCLUDEDIR) -fno-plt

# Each list passes through these, and their short loops are worth vectorising.
ifndef SANITIZER
  $(call objects_of,$(wildcard core/model/*.cpp)): OBJECT_FLAGS += -O3
endif

# $(call kernel_flags,SET)
kernel_flags = -O3 -ffp-contract=fast -DDISCERN_ISA=$(1) $(ISA_FLAGS_$(1))

# Eigen's products take minutes to instrument, and none of their code is ours.
$(BUILD)/objects/core/simd/tuned/products.%.o: private MODE_FLAGS := -O2 -DNDEBUG

define kernel_rule
$$(BUILD)/objects/%.$(1).o: %.cpp $$(call value_of,COMPILE_SETTINGS) \
    $$(call value_of,ISA_FLAGS_$(1))
	$$(call compile,$$(call kernel_flags,$(1)))
endef
$(foreach set,$(INSTRUCTION_SETS),$(eval $(call kernel_rule,$(set))))

$(CORE_ARCHIVE): $(ARCHIVE_OBJECTS) $(call value_of,ARCHIVE_OBJECTS)
	$(call step,archive) rm -f $@ && $(AR) qcs $@ $(ARCHIVE_OBJECTS)

$(LIBRARY): $(LIBRARY_OBJECTS) $(EXPORT_LIST) $(call value_of,LIBRARY_OBJECTS)
	$(call step,link) $(LINKER) $(LIBRARY_LDFLAGS) $(LIBRARY_OBJECTS) $(CORE_LIBS) -o $@

$(BUILD)/discern/%.pd: help-patches/%.pd
	@mkdir -p $(@D) && cp $< $@
