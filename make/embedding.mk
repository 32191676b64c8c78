# The hosts that tests/pd/hosts_test.cpp runs under the address sanitizer. Debian's libpd has only one
# instance, so theirs is built from the newest Pd's source.

HOSTS := $(BUILD)/hosts
PD_SOURCE := .deps/pd-source

# Makes libpd.so and libpd.a by Pd's own rules, which must not see this make's settings. Optimising
# would take longer than the tests do.
$(HOSTS)/libpd/libpd.a: | $(PD_SOURCE)
	$(call step,build) ln -sf $(foreach part,src extra,$(call quote,$(abspath $(PD_SOURCE))/$(part))) \
	  $(HOSTS)
	@env -u MAKEFLAGS make --silent --no-print-directory -C $(@D) \
	  -f $(call quote,$(abspath $(PD_SOURCE))/libpd/Makefile) \
	  CODECFLAGS='-w -g1 -fsanitize=address' MORELDFLAGS=-fsanitize=address

HOST_OBJECTS := $(patsubst %.cpp,$(BUILD)/objects/%.o,$(call files_under,tests/hosts,*.cpp))
$(HOST_OBJECTS): OBJECT_FLAGS := -isystem $(PD_SOURCE)/src -O0
$(HOST_OBJECTS): | $(PD_SOURCE)
host_objects = $(patsubst %,$(BUILD)/objects/tests/hosts/%.o,$(1))

$(HOSTS)/instances: $(call host_objects,instances instance) $(STATIC_ARCHIVE) $(HOSTS)/libpd/libpd.a
	$(call step,link) $(LINKER) $(filter-out %/libpd.a,$^) -L$(HOSTS)/libpd -lpd \
	  -Wl,-rpath,'$$ORIGIN/libpd' -pthread -o $@

# It has no list of exports, which would hide a symbol that keeps it loaded.
$(HOSTS)/plug-in.so: $(call host_objects,plug_in instance) $(STATIC_ARCHIVE) $(HOSTS)/libpd/libpd.a
	$(call step,link) $(LINKER) -shared $^ -ldl -pthread -o $@

$(HOSTS)/reload: $(call host_objects,reload/reload)
	$(call step,link) $(LINKER) $^ -ldl -pthread -o $@

ifeq ($(SANITIZER),address)
run-tests: $(HOSTS)/instances $(HOSTS)/plug-in.so $(HOSTS)/reload
endif
