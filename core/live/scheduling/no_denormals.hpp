#pragma once

namespace discern {

// Flushes denormal numbers to zero while it lives. They are slow, and hosts differ on them, which
// would make a model depend on where it was trained.
class NoDenormals {
 public:
  NoDenormals();
  ~NoDenormals();
  NoDenormals(const NoDenormals&) = delete;
  NoDenormals& operator=(const NoDenormals&) = delete;

 private:
  unsigned long long previous_;
};

}  // namespace discern
