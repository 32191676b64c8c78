# The C libraries that decode, resample and transform sound. Each is compiled inside one of the core's
# C files, which gives it names of ours, so that an app may link its own copy beside libdiscern.a.

SOUND_LIBRARIES ?= .deps/sound
.deps/sound:
	@scripts/fetch-sound-libraries.sh $@

# They serve either float size.
SOUND_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o,$(call files_under,core,*.c))

# Their undefined behaviour, such as shifting a negative sample, is not ours to mend.
$(SOUND_OBJECTS): $(BUILD)/objects/%.o: %.c $(COMPILE_NEEDS) | $(SOUND_LIBRARIES)
	$(call step,compile) $(CXX) -x c -std=gnu11 -I. -isystem $(SOUND_LIBRARIES) $(CODE_FLAGS) \
	  $(MODE_FLAGS) -fno-sanitize=undefined -fwrapv -DNDEBUG -w $(CPPFLAGS) $(CFLAGS) \
	  -MMD -MP -c $< -o $@
