#pragma once

#include "core/live/classifier.hpp"
#include "core/methods/planes/plane_family.hpp"

namespace discern {

// Sets a classifier's planes by hand. They stand until its next training.
class PlaneEditor {
 public:
  explicit PlaneEditor(Classifier& classifier) : classifier_(classifier) {}

  // `labels` and `index` name a plane, as the method's PlaneForm asks.
  void set_plane(std::span<const Label> labels, std::size_t index, std::span<const Real> weights);
  void set_prototype(const Label& label, std::size_t index, std::span<const Real> features);
  void set_code(const Label& label, const Code& code);
  void clear_codes();
  // One perceptron correction. Returns the example that called for it, if any did.
  std::optional<ExampleId> step();

 private:
  Plane place(Dataset& dataset, std::span<const Label> labels, std::size_t index,
              std::size_t width) const;
  void install(Dataset dataset, const std::vector<Plane>& planes);

  Classifier& classifier_;
  ExampleId next_step_ = 0;
};

}  // namespace discern
