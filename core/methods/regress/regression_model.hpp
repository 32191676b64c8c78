#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "core/base/real.hpp"
#include "core/numeric/plane_bank.hpp"

namespace discern {

// Continuous outputs: for each, a plane plus a sum of Gaussian potentials. It never changes, so
// threads share it freely.
class RegressionModel {
 public:
  // Takes an input x to u = factor * (x - centre), with x - centre kept between low and high.
  struct InputScale {
    double centre = 0;
    double low = 0;
    double high = 0;
    double factor = 0;
  };
  // An output is mean + unit * its function. Low and high are the least and most that was taught.
  struct OutputScale {
    double mean = 0;
    double unit = 0;
    double low = 0;
    double high = 0;
  };
  struct Spec {
    std::vector<InputScale> inputs;
    std::vector<OutputScale> outputs;
    // For each potential exp(-s |u - z|²), z… s. The first `centres` have s = 1, and stand for the
    // examples in the familiarity.
    Grid<float> potentials;
    std::size_t centres = 0;
    Grid<float> weights;   // for each output: over u, over the potentials, and a bias
    Grid<float> plateaus;  // for each, z… r: within r of z, u is drawn towards z
    float reach = 1;       // the distance from the nearest centre that is half familiar
  };

  explicit RegressionModel(Spec spec);

  [[nodiscard]] const Spec& spec() const { return spec_; }
  [[nodiscard]] std::size_t inputs() const { return spec_.inputs.size(); }
  [[nodiscard]] std::size_t outputs() const { return spec_.outputs.size(); }
  [[nodiscard]] std::size_t function_count() const { return exponents_.size() + outputs(); }
  [[nodiscard]] std::size_t scratch_size() const {
    return first_potential_ + simd::room_for(exponents_.size());
  }

  // Returns the familiarity, from 0 to 1. With `clip`, each output stays within what was taught.
  // Allocates nothing, and takes scratch_size() floats of a simd::Buffer.
  float predict(std::span<const Real> input, bool clip, float* scratch,
                std::span<Real> output) const noexcept;

  [[nodiscard]] nlohmann::json to_json() const;
  // Throws an Error if it is damaged.
  static std::shared_ptr<const RegressionModel> from_json(const nlohmann::json& json);

 private:
  void draw_to_plateau(float* u) const noexcept;

  Spec spec_;
  std::size_t first_potential_;  // the scratch holds u, |u|², zeros, and from here the potentials
  PlaneBank exponents_;          // over u and |u|²
  PlaneRows functions_;          // over the scratch
};

using RegressionModelPtr = std::shared_ptr<const RegressionModel>;

}  // namespace discern
