# TARGET=arm64 and TARGET=windows: Debian's cross compilers, and the libraries that they lack.

TOOLS_arm64 := aarch64-linux-gnu-
TOOLS_windows := x86_64-w64-mingw32-
TOOLS := $(TOOLS_$(TARGET))

ifneq ($(TARGET),)
  ifeq ($(TOOLS),)
    $(error TARGET is '$(TARGET)'; expected arm64 or windows)
  endif
  # MinGW's other flavour has no std::thread.
  CXX := $(TOOLS)g++$(if $(filter windows,$(TARGET)),-posix)
  AR := $(TOOLS)ar

  SYSROOT := .deps/$(TARGET)
  SYSROOT_READY := $(SYSROOT)/lib/libcsv.a
  CROSS_FLAGS := -isystem $(SYSROOT)/include
  C_ARCHIVES := $(SYSROOT)/lib/libcsv.a $(SYSROOT)/lib/libb64.a

$(SYSROOT_READY):
	@scripts/fetch-sysroot.sh $(TOOLS) $(SYSROOT)
endif
