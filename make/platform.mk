# What depends on the processor and the operating system that the compiler builds for.

MACHINE := $(shell $(CXX) -dumpmachine 2>/dev/null)

# The kernels' instruction sets, lowest first.
ifneq ($(filter x86_64-%,$(MACHINE)),)
  INSTRUCTION_SETS := portable sse4 avx2 avx512
else ifneq ($(filter aarch64-% arm64-%,$(MACHINE)),)
  INSTRUCTION_SETS := portable neon
else
  INSTRUCTION_SETS := portable
endif

# Highway is used as headers alone, one instruction set at a time, so libhwy is never linked.
HIGHWAY_STATIC := -DHWY_COMPILE_ONLY_STATIC -DHWY_DISABLE_PCLMUL_AES
ISA_FLAGS_portable := -DHWY_COMPILE_ONLY_SCALAR
# Highway wants the cryptographic extension to be on. We call none of it, so a Raspberry Pi 4, which
# lacks it, runs these too.
ISA_FLAGS_neon := $(HIGHWAY_STATIC) -march=armv8-a+crypto
ISA_FLAGS_sse4 := $(HIGHWAY_STATIC) -msse4.2
ISA_FLAGS_avx2 := $(HIGHWAY_STATIC) -mavx2 -mfma -mbmi -mbmi2 -mf16c
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512vl -mavx512dq -mavx512bw

# Pd's and Deken's name for the processor.
PROCESSOR := $(patsubst x86_64,amd64,$(patsubst aarch64,arm64,$(patsubst i%86,i386,$\
  $(patsubst arm,armv7,$(firstword $(subst -, ,$(MACHINE)))))))

PLATFORM_FLAGS := -pthread -fPIC
PLATFORM_LIBS := -pthread

ifneq ($(findstring mingw,$(MACHINE)),)
  SYSTEM := Windows
  EXTENSION_32 := dll
  EXTENSION_64 := windows-$(PROCESSOR)-64.dll
  PDLIBDIR ?= $(if $(APPDATA),$(APPDATA)/Pd)
  # GCC keeps wide vectors on a stack that Windows aligns to 16 bytes only.
  PLATFORM_FLAGS := -pthread -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj
  PLATFORM_LIBS := -static -pthread
  LIBRARY_LDFLAGS := -shared -Wl,--gc-sections
else ifneq ($(findstring darwin,$(MACHINE)),)
  SYSTEM := Darwin
  EXTENSION_32 := pd_darwin
  EXTENSION_64 := darwin-$(PROCESSOR)-64.so
  PDLIBDIR ?= $(HOME)/Library/Pd
  BREW := $(shell brew --prefix)
  EIGEN_INCLUDE ?= $(BREW)/include/eigen3
  PDINCLUDEDIR ?= $(lastword $(sort $(wildcard /Applications/Pd*.app/Contents/Resources/src)))
  C_ARCHIVES ?= $(BREW)/lib/libcsv.a $(BREW)/lib/libb64.a
  # The first whose C++ library prints floating-point numbers with std::to_chars.
  export MACOSX_DEPLOYMENT_TARGET ?= 13.3
  PLATFORM_FLAGS += -isystem $(BREW)/include -isystem $(BREW)/include/utf8cpp
  LIBRARY_LDFLAGS := -bundle -undefined dynamic_lookup -Wl,-exported_symbol,_discern_setup \
    -Wl,-dead_strip
else
  SYSTEM := Linux
  EXTENSION_32 := pd_linux
  EXTENSION_64 := linux-$(PROCESSOR)-64.so
  PDLIBDIR ?= $(HOME)/.local/lib/pd/extra
  PLATFORM_FLAGS += -fno-plt
  # The standard library's templates stay visible under -fvisibility=hidden; the list hides them.
  LIBRARY_LDFLAGS := -shared -Wl,--version-script=make/exports.map -Wl,--gc-sections
endif

EIGEN_INCLUDE ?= /usr/include/eigen3
PDINCLUDEDIR ?= /usr/include/pd
C_ARCHIVES ?= -l:libcsv.a -l:libb64.a
CORE_LIBS := $(C_ARCHIVES) $(PLATFORM_LIBS)
