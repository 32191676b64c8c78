# Small functions that the other makefiles share.
# Every path that make itself handles is relative, so the checkout's own path may hold spaces.

# $(call quote,TEXT): one word for the shell.
quote = '$(subst ','\'',$(1))'

# $(call files_under,FOLDER,PATTERN): the matching files, at any depth.
files_under = $(sort $(wildcard $(1)/$(2)) \
  $(foreach folder,$(wildcard $(1)/*/.),$(call files_under,$(folder:/.=),$(2))))

# $(call units_of,SOURCES): the folders that are compiled as one. Those of the library take their
# subfolders along, but for the kernels.
unit_of = $(or $(filter core/simd/tuned tests%,$(1)),$(if $(filter externals%,$(1)),externals),$\
  core/$(word 2,$(subst /, ,$(1))))
units_of = $(sort $(foreach folder,$(patsubst %/,%,$(dir $(1))),$(call unit_of,$(folder))))
sources_of_unit = $(foreach source,$(call files_under,$(1),*.cpp),$\
  $(if $(filter $(1),$(call units_of,$(source))),$(source)))

# $(call objects_of,SOURCES), or $(call objects_of,SOURCES,64) in double precision.
objects_in = $(BUILD)/objects$(if $(filter 64,$(1)),-64)
objects_of = $(if $(UNIFIED),$(patsubst %,$(call objects_in,$(2))/%.folder.o,$(call units_of,$(1))),$\
  $(patsubst %.cpp,$(call objects_in,$(2))/%.o,$(1)))

# $(call unify,FOLDER,FILE) writes a source that includes all of the folder's.
unify = printf '\#include "%s"  // NOLINT(bugprone-suspicious-include)\n' $(call sources_of_unit,$(1)) >$(2)

# $(call step,VERB) opens a recipe line: it makes the target's folder and names the step.
step = $(if $(V),,@echo '  $(1) $@' && )mkdir -p $(@D) &&

keep_if_changed = if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

# A target that depends on $(call value_of,NAME) is made again when that variable changes.
value_of = $(BUILD)/values/$(1)
.PRECIOUS: $(call value_of,%)
$(call value_of,%): FORCE
	@mkdir -p $(@D) && printf '%s\n' $(call quote,$($*)) >$@.new
	@$(keep_if_changed)

.PHONY: FORCE
FORCE:
