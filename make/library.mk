# The core, the static library, and the folder that Pd loads.

KERNEL_SOURCES := $(wildcard core/simd/tuned/*.cpp)
CORE_SOURCES := $(filter-out $(KERNEL_SOURCES),$(call files_under,core,*.cpp))
EXTERNAL_SOURCES := $(call files_under,externals,*.cpp)

# Of several copies of an inline function the linker keeps the first. So the kernels are always
# linked last, lowest set first, and no shared function uses instructions that a processor lacks.
# They compute in single precision for either Pd.
KERNEL_OBJECTS := $(foreach set,$(INSTRUCTION_SETS), \
  $(patsubst %.cpp,$(BUILD)/objects/%.$(set).o,$(KERNEL_SOURCES)))

# $(call kernel_flags,SET)
kernel_flags = -O3 -ffp-contract=fast -DDISCERN_ISA=$(1) $(ISA_FLAGS_$(1))

# Eigen's products take minutes to instrument, and none of their code is ours.
$(BUILD)/objects/core/simd/tuned/products.%.o: private MODE_FLAGS := -O2 -DNDEBUG

define kernel_rule
$(BUILD)/objects/%.$(1).o: %.cpp $(COMPILE_NEEDS) $(call value_of,ISA_FLAGS_$(1))
	$$(call compile,$$(call kernel_flags,$(1)))
endef
$(foreach set,$(INSTRUCTION_SETS),$(eval $(call kernel_rule,$(set))))

# $(call library_rules,FLOATSIZE)
define library_rules
EXTERNAL_OBJECTS_$(1) := $(call objects_of,$(EXTERNAL_SOURCES),$(1))
CORE_OBJECTS_$(1) := $(call objects_of,$(CORE_SOURCES),$(1)) $(SOUND_OBJECTS)
LIBRARY_OBJECTS_$(1) := $$(EXTERNAL_OBJECTS_$(1)) $$(CORE_OBJECTS_$(1)) $(KERNEL_OBJECTS)
LIBRARY_$(1) := $(BUILD)/discern/discern.$(EXTENSION_$(1))

$$(EXTERNAL_OBJECTS_$(1)): OBJECT_FLAGS += -isystem $(call quote,$(PDINCLUDEDIR))
# Each list passes through these, and their short loops are worth vectorising.
$(call objects_of,$(call files_under,core/methods,*_model.cpp),$(1)): OBJECT_FLAGS += $(if $(SANITIZER),,-O3)

$$(LIBRARY_$(1)): $$(LIBRARY_OBJECTS_$(1)) make/exports.map $(call value_of,LIBRARY_OBJECTS_$(1)) \
    $(if $(filter Windows,$(SYSTEM)),$(BUILD)/pd$(filter 64,$(1)).dll.a)
	$$(call step,link) $$(LINKER) $$(LIBRARY_LDFLAGS) $$(filter %.o %.dll.a,$$^) $$(CORE_LIBS) -o $$@

# A DLL must name the DLL that Pd's functions are in.
$(BUILD)/pd$(filter 64,$(1)).dll.a: $$(EXTERNAL_OBJECTS_$(1))
	$$(call step,import) scripts/import-library.sh '$(TOOLS)' $(call quote,$(PDINCLUDEDIR)) $$@ $$^
endef
$(foreach size,32 64,$(eval $(call library_rules,$(size))))

STATIC_ARCHIVE := $(BUILD)/libdiscern$(filter 64,$(floatsize)).a
CORE_ARCHIVE := $(BUILD)/libdiscern$(filter 64,$(floatsize))-core.a

# One object each, which keeps the kernels in their order and brings the C libraries along.
$(STATIC_ARCHIVE): $(LIBRARY_OBJECTS_$(floatsize))
$(CORE_ARCHIVE): $(CORE_OBJECTS_$(floatsize)) $(KERNEL_OBJECTS)
$(STATIC_ARCHIVE) $(CORE_ARCHIVE): $(call value_of,LIBRARY_OBJECTS_$(floatsize))
	$(call step,archive) $(CXX) -r -nostdlib $(filter %.o,$^) $(C_ARCHIVES) -o $@.o
	@rm -f $@ && $(AR) qcs $@ $@.o && rm $@.o

# What goes into the folder beside the binary.
PATCHES := $(patsubst help-patches/%,%,$(call files_under,help-patches,*.pd))
PAPERS := README.md CHANGELOG.md LICENSE $(wildcard docs/* licenses/*)
FOLDER_FILES := $(addprefix $(BUILD)/discern/,$(PATCHES) $(PAPERS))

$(addprefix $(BUILD)/discern/,$(PATCHES)): $(BUILD)/discern/%: help-patches/%
	@mkdir -p $(@D) && cp $< $@
$(addprefix $(BUILD)/discern/,$(PAPERS)): $(BUILD)/discern/%: %
	@mkdir -p $(@D) && cp $< $@
