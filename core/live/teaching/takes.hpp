#pragma once

#include <optional>

#include "core/live/teaching/dataset_store.hpp"

namespace discern {

// Groups the examples that one learner is taught into takes. `now_ms` is the host's clock, which
// is 0 at load time.
class Takes {
 public:
  // A `record` that is under way.
  struct Open {
    Label label;
    std::size_t count = 0;
    std::size_t limit = 0;  // 0 for none
    std::optional<ExampleId> first = {};
  };

  // Adds of one label that follow closely form one take, unless one `stands_apart`.
  ExampleId add(DatasetStore& store, const Label& label, const Input& input, double now_ms,
                bool stands_apart = false);

  // Each of these two returns the recording that it ends, if there was one.
  std::optional<Open> record(DatasetStore& store, const Label& label, std::size_t limit);
  std::optional<Open> stop(DatasetStore& store);
  [[nodiscard]] const std::optional<Open>& recording() const { return recording_; }
  // Returns the recording as it stands. It ends by itself at its limit. Rows join one take, while
  // each movement or sound is its own.
  Open add_to_recording(DatasetStore& store, const Input& input, double now_ms);

  void follow_relabel(const Label& old_label, const Label& new_label);
  // The next example begins a new take. A recording goes on.
  void close();

 private:
  struct LastAdd {
    Label label;
    ExampleId take;
    double ms;
  };

  std::optional<LastAdd> last_add_;
  std::optional<Open> recording_;
};

}  // namespace discern
