# Small functions that the other makefiles share.
# Every path that make itself handles is relative, so the checkout's own path may hold spaces.

# $(call quote,TEXT): one word for the shell.
quote = '$(subst ','\'',$(1))'

# $(call files_under,FOLDER,PATTERN): the matching files, at any depth.
files_under = $(sort $(wildcard $(1)/$(2)) \
  $(foreach folder,$(wildcard $(1)/*/.),$(call files_under,$(folder:/.=),$(2))))

# $(call objects_of,SOURCES). With UNIFIED=1 each folder is compiled as one unit, which takes a third
# of the time when all of it has to be built.
objects_of = $(if $(UNIFIED),$(patsubst %/,$(BUILD)/objects/%.folder.o,$(sort $(dir $(1)))),$\
  $(patsubst %.cpp,$(BUILD)/objects/%.o,$(1)))

# $(call unify,FOLDER,FILE) writes a source that includes all of the folder's.
unify = printf '\#include "%s"  // NOLINT(bugprone-suspicious-include)\n' $(wildcard $(1)/*.cpp) >$(2)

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
