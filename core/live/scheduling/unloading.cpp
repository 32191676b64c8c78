#include "core/live/scheduling/unloading.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <exception>
#endif

namespace discern {

#ifdef _WIN32

void call_before_unloading(void (* /*join_threads*/)()) {
  static const wchar_t address_in_library = 0;
  HMODULE library = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     &address_in_library, &library);
}

#else

void call_before_unloading(void (*join_threads)()) {
  // A static's destructor is tied to its own library on every system, which atexit() is not.
  struct Caller {
    void (*function)();
    ~Caller() { function(); }
  };
  static const Caller caller{join_threads};

  // A cancelled job throws. Before glibc 2.35, the first use of the C++ library's thread-local data
  // takes the lock that dlclose() holds, so that use is made now.
  std::current_exception();
}

#endif

}  // namespace discern
