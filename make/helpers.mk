# Small functions that the other makefiles share.
# Every path that make itself handles is relative, so the checkout's own path may hold spaces.

# $(call quote,TEXT): one word for the shell.
quote = '$(subst ','\'',$(1))'

# $(call files_under,FOLDER,PATTERN): the matching files, at any depth.
files_under = $(sort $(wildcard $(1)/$(2)) \
  $(foreach folder,$(wildcard $(1)/*/.),$(call files_under,$(folder:/.=),$(2))))

# $(call objects_of,SOURCES)
objects_of = $(patsubst %.cpp,$(BUILD)/objects/%.o,$(1))

# $(call step,VERB) opens a recipe line: it makes the target's folder and names the step.
step = $(if $(V),,@echo '  $(1) $@' && )mkdir -p $(@D) &&

# A target that depends on $(call value_of,NAME) is made again when that variable changes.
value_of = $(BUILD)/values/$(1)
.PRECIOUS: $(call value_of,%)
$(call value_of,%): FORCE
	@mkdir -p $(@D) && printf '%s\n' $(call quote,$($*)) >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

.PHONY: FORCE
FORCE:
