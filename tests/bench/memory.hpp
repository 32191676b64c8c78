#pragma once

#include <functional>

namespace discern::testing {

// The most megabytes that the process held during `work`, beyond what it held before.
double peak_megabytes(const std::function<void()>& work);

}  // namespace discern::testing
