#pragma once

#include <functional>

namespace discern::testing {

// Gives all freed memory back to the system.
void tidy_heap();

// The most megabytes that the process held during `work`, beyond what it held before.
double peak_megabytes(const std::function<void()>& work);

}  // namespace discern::testing
