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
ISA_FLAGS_neon := $(HIGHWAY_STATIC)
ISA_FLAGS_sse4 := $(HIGHWAY_STATIC) -msse4.2
ISA_FLAGS_avx2 := $(HIGHWAY_STATIC) -mavx2 -mfma -mbmi -mbmi2 -mf16c
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512vl -mavx512dq -mavx512bw

LIBRARY_EXTENSION := pd_linux
# The standard library's templates stay visible under -fvisibility=hidden; the list hides them.
EXPORT_LIST := make/exports.map
LIBRARY_LDFLAGS := -shared -Wl,--version-script=$(EXPORT_LIST) -Wl,--gc-sections
CORE_LIBS := -l:libcsv.a -l:libb64.a -pthread
