#pragma once

#include "core/methods/compressed/compressed_model.hpp"
#include "core/methods/method.hpp"

namespace discern {

template <const Method& Inner>
CalibratedModel fit_compressed(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const CompressedSet& compressed = compressed_set_of(set, stop);
  const CalibratedModel inner = Inner.fit(compressed.set, settings, stop);
  return {std::make_shared<CompressedModel>(compressed.compression, inner.model), inner.sharpness};
}

// The method `Inner`, on compressed features.
template <const Method& Inner>
constexpr Method on_compressed_features(std::string_view name) {
  return {.name = name,
          .candidates = nullptr,
          .fit = fit_compressed<Inner>,
          .work = [](const Shape& shape, const Settings& settings) {
            return compression_work(shape) + Inner.work(shape, settings);
          }};
}

}  // namespace discern
